package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/order"
	"unlur/solver/internal/zone"
)

// A position that has [know.Halves] is searched by those, in place of its moves. The same colour is to move in each.
// It wins the position if it wins either half, and loses if it loses both.

// halves counts them. They are numbered as if they were the moves 0 and 1.
const halves arena.Cell = 2

// lostHalves are the halves that the mover is proved to lose, and the union of their zones.
type lostHalves struct {
	numbers arena.Set
	zone    zone.Zone
}

// dfpnByHalves is the loop of [Worker.dfpn] for a position that has halves.
func (w *Worker) dfpnByHalves(f *Frame, limits order.Limits) {
	done := lostHalves{zone: zone.None()}
	search := func(i arena.Cell, below order.Limits) {
		child := w.descendToHalf(f, i)
		w.dfpn(child, below)
		f.backUpHalf(i, child, &done)
	}
	w.announce(f)
	for i := arena.Cell(0); i < halves && f.status == open; i++ {
		search(i, order.Limits{}) // only for its numbers
	}
	for f.status == open {
		next := f.Order.ChooseHalf()
		if limits.ReachedBy(&f.Order) || w.interrupted(f) {
			return
		}
		search(next.Move, limits.BelowHalf(&f.Order, next))
	}
}

// alphaBetaByHalves searches each half to the end.
func (w *Worker) alphaBetaByHalves(f *Frame) {
	done := lostHalves{zone: zone.None()}
	for i := arena.Cell(0); i < halves && f.status == open && !w.interrupted(f); i++ {
		child := w.descendToHalf(f, i)
		w.alphaBeta(child)
		f.backUpHalf(i, child, &done)
	}
}

// descendToHalf returns the next frame, set to one half of f.
func (w *Worker) descendToHalf(f *Frame, i arena.Cell) *Frame {
	child := &w.frames[f.depth+1]
	child.reached, child.depth, child.Order.Expected = f.halves.Position(w.arena, f.position, int(i)), f.depth+1, 0
	return child
}

// backUpHalf updates f after a search of half i.
//
// If the mover loses both, the zone is the union of theirs. In each half the owner links the cutting chain to one
// side inside that half's zone. The link needs none of the cells that the owner was given, since those lie beyond the
// chain, and none of the mover's stones. The zones are disjoint, so the owner can answer in each by itself.
// If the mover wins a half, it wins against more stones than the owner has, and so here too.
func (f *Frame) backUpHalf(i arena.Cell, child *Frame, done *lostHalves) {
	f.Order.NoteWork(i, child.work, child.isNew)
	*f.Order.Move(i) = order.Move{Numbers: child.Order.Numbers}
	if f.status != open || child.status == open {
		return
	}
	z := *child.zone()
	z.Loser = arena.Set{} // The half has stones that f lacks, and in Hex a win needs none of the loser's.
	if child.status == won {
		f.win(child.move, z)
		return
	}
	f.Order.Move(i).Numbers = order.Refuted
	done.numbers = done.numbers.With(i)
	done.zone.Add(&z)
	if done.numbers.Several() {
		f.lose(done.zone)
	}
}
