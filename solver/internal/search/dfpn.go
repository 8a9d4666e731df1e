package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/order"
)

// DFPN proves the job's position, which must be unfinished, by depth-first
// proof-number search. It reports false if the job was stopped first.
func (w *Worker) DFPN(job *Job) (Verdict, bool) { return w.DFPNWithin(job, order.NoLimits) }

// DFPNWithin is DFPN, and also gives up once one of the position's numbers has reached its limit.
func (w *Worker) DFPNWithin(job *Job, limits order.Limits) (Verdict, bool) {
	root := w.start(job)
	w.dfpn(root, limits)
	return w.finish(root)
}

// dfpn searches f until it is proved, or one of its numbers reaches its limit.
func (w *Worker) dfpn(f *Frame, limits order.Limits) {
	w.enter(f)
	if f.hasHalves {
		w.dfpnByHalves(f, limits)
		w.leave(f)
		return
	}
	w.estimateMoves(f)
	for f.status == open {
		if w.renewRatings(f) {
			continue
		}
		moves := w.updateNumbers(f)
		if limits.ReachedBy(&f.Order) || w.interrupted(f) {
			break
		}
		if !f.Order.Ranked {
			w.lookAhead(f)
			w.updateNumbers(f)
		}
		w.announce(f)
		if f.status != open {
			break
		}
		next := w.choose(f, moves)
		child := w.descend(f, next.Move)
		w.dfpn(child, limits.Below(&f.Order, next))
		w.backUp(f, child)
	}
	w.leave(f)
}

// choose picks the next of the moves to search.
func (w *Worker) choose(f *Frame, moves arena.Set) order.Choice {
	return f.Order.Choose(w.withoutIntrusions(f, moves), w.uses(core.Focus))
}

// descend returns the next frame, set to the position after the move m.
func (w *Worker) descend(f *Frame, m arena.Cell) *Frame {
	if !f.possible().Has(m) {
		panic("search: the move order has picked a move that is not a candidate")
	}
	w.notify(f, f.visited.With(m))
	child := &w.frames[f.depth+1]
	child.reached, child.depth, child.lastMove = f.position.Play(m), f.depth+1, m
	child.Order.Expected = f.Order.ExpectedAfter(m)
	return child
}

// backUp updates f after a search of its child.
func (w *Worker) backUp(f, child *Frame) {
	m := child.lastMove
	f.visited = f.visited.With(m)
	f.Order.Move(m).Numbers = order.Negate(child.Order.Numbers)
	f.Order.NoteWork(m, child.work, child.isNew)
	if child.status != open {
		w.applyResult(f, m, child.status, *child.zone())
	}
	if w.shared {
		w.readChildren(f)
	}
	w.askStore(f)
}

// updateNumbers brings f's numbers up to date, and returns the moves to choose from.
func (w *Worker) updateNumbers(f *Frame) arena.Set {
	moves := w.distinctMoves(f)
	f.Order.Update(moves, f.possible().Minus(f.live()))
	return moves
}

// estimateMoves gives each of f's moves its first numbers: those in the table, or else the guide's.
func (w *Worker) estimateMoves(f *Frame) {
	if f.status == open {
		f.Order.Estimate(f.possible())
		w.readChildren(f)
	}
}

// readChildren updates the numbers of f's moves from the table, and applies the
// results of those that are proved. A number that the table has dropped stays as it is.
func (w *Worker) readChildren(f *Frame) {
	for m := range f.live().Intersect(f.visited).All() {
		if f.status != open {
			return
		}
		if !f.live().Has(m) {
			continue // The refutation of an earlier move has refuted this one too.
		}
		e, found := w.memory.nodes.Find(w.nodeKey(f.position.Play(m)))
		if !found {
			f.Order.Move(m).Threads = 0
			continue
		}
		reply, z := e.Value.status, *e.Value.zone()
		*f.Order.Move(m) = order.Move{Numbers: order.Negate(e.Value.order.Numbers), Threads: e.Value.threads}
		e.Release()
		if reply != open {
			w.applyResult(f, m, reply, z)
		}
	}
}
