package search

import (
	"math"

	"unlur/solver/internal/arena"
)

// DFPN proves the job's position by depth-first proof-number search. It reports false if the job was stopped first.
func (w *Worker) DFPN(job *Job) (Verdict, bool) {
	root := w.start(job)
	w.dfpn(root, noLimits)
	return w.finish(root)
}

// limits are the proof and disproof numbers at which the search of a position gives way to another's.
type limits struct{ proof, disproof float64 }

var noLimits = limits{math.Inf(1), math.Inf(1)}

func (l limits) reachedBy(f *frame) bool {
	return float64(f.proof) >= l.proof || float64(f.disproof) >= l.disproof
}

// dfpn searches f until it is proved, or one of its numbers reaches its limit.
func (w *Worker) dfpn(f *frame, limit limits) {
	w.enter(f)
	if f.hasHalves {
		w.dfpnByHalves(f, limit)
		w.leave(f)
		return
	}
	w.estimateMoves(f)
	for f.status == open {
		if w.renewOpinion(f) {
			continue
		}
		moves := w.distinctMoves(f)
		w.updateNumbers(f, moves)
		if limit.reachedBy(f) || w.interrupted(f) {
			break
		}
		if !f.ranked {
			w.rank(f)
			w.updateNumbers(f, moves)
		}
		next := w.choose(f, moves)
		w.announce(f)
		if f.status != open {
			break
		}
		w.mark(f, f.visited.With(next.move))
		child := w.below(f, next.move)
		w.dfpn(child, limit.below(f, next))
		w.takeIn(f, next.move, child)
	}
	w.leave(f)
}

const (
	// slack lets a move work on past its rival, so that the search changes its mind less often (Pawlewicz and Lew's 1+ε).
	slack = 1.5
	// progress keeps a child's limits above its numbers, whatever the rounding.
	progress = 1.01
	// A move's work counts as lost if the table has dropped its position after this many nodes.
	notableWork     = 16
	longerAfterLoss = 8
	maxLosses       = 40
)

// below returns the limits of the position after a move. The move may work until
// its rival looks better, or f reaches one of its own limits.
//
// If the table is too small to keep that work from one turn to the next, short
// turns would only repeat it. So each loss makes the move's later turns longer.
func (l limits) below(f *frame, next choice) limits {
	m := &f.moves[next.move]
	toWin, toRefute := float64(m.toWin), float64(m.toRefute)
	longer := 1.0
	for range f.losses[next.move] {
		longer *= longerAfterLoss
	}
	return limits{
		proof:    longer * max(l.disproof-float64(f.disproof)+toRefute, toRefute*progress),
		disproof: longer * max(min(l.proof, next.rival*slack)/next.handicap, toWin*progress),
	}
}

// takeIn updates f after a search of the move m.
func (w *Worker) takeIn(f *frame, m arena.Cell, child *frame) {
	f.visited = f.visited.With(m)
	f.moves[m].toWin, f.moves[m].toRefute = child.disproof, child.proof
	f.noteWork(m, child)
	if child.status != open {
		w.learn(f, m, child.status, *child.zone())
	}
	if w.shared {
		w.consultTable(f)
	}
	w.consultStore(f)
}

// noteWork counts how often the table has lost the work on the move m.
func (f *frame) noteWork(m arena.Cell, child *frame) {
	if child.fresh && f.worked.Has(m) {
		f.losses[m] = min(f.losses[m], maxLosses-1) + 1
	}
	if child.work >= notableWork {
		f.worked = f.worked.With(m)
	}
}

// estimateMoves gives each of f's moves its first numbers: those in the table, or else the guide's.
func (w *Worker) estimateMoves(f *frame) {
	if f.status != open {
		return
	}
	for m := range f.possible().All() {
		f.moves[m] = w.scales.priors[uint8(f.ratings[m].score)]
	}
	w.consultTable(f)
}

// consultTable updates the numbers of f's moves from the table, and takes in those
// that are proved. A number that the table has lost stays as it is.
func (w *Worker) consultTable(f *frame) {
	for m := range f.live().Intersect(f.visited).All() {
		if f.status != open {
			return
		}
		if !f.live().Has(m) {
			continue // the refutation of an earlier move has refuted it too
		}
		e, found := w.memory.nodes.Find(w.nodeKey(f.Play(m)))
		if !found {
			f.moves[m].threads = 0
			continue
		}
		reply, z := e.Value.status, *e.Value.zone()
		f.moves[m] = estimate{toWin: e.Value.disproof, toRefute: e.Value.proof, threads: e.Value.threads}
		e.Release()
		if reply != open {
			w.learn(f, m, reply, z)
		}
	}
}
