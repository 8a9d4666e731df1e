package search

import (
	"math"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
)

// A position that has [know.Halves] is searched by those, in place of its moves. They
// take the places 0 and 1 of the frame's estimates, and have the same colour to move.
const halves arena.Cell = 2

// lostHalves are the halves that the mover is proved to lose, and what those proofs depend on.
type lostHalves struct {
	places arena.Set
	zone   know.Zone
}

func noLostHalves() lostHalves { return lostHalves{zone: know.Zone{Harmless: arena.Everything()}} }

// belowHalf returns the next frame, set to one half of f.
func (w *Worker) belowHalf(f *frame, i arena.Cell) *frame {
	child := &w.frames[f.depth+1]
	child.asked, child.depth, child.expected = f.halves.Position(w.arena, f.Position, int(i)), f.depth+1, 0
	return child
}

// takeInHalf updates f after a search of half i.
func (f *frame) takeInHalf(i arena.Cell, child *frame, done *lostHalves) {
	f.noteWork(i, child)
	f.moves[i] = estimate{toWin: child.proof, toRefute: child.disproof}
	if f.status != open || child.status == open {
		return
	}
	z := *child.zone()
	z.Loser = arena.Set{} // The half has stones that f lacks, and in Hex a win needs none of the loser's.
	if child.status == won {
		f.win(child.move, z)
		return
	}
	f.moves[i] = estimate{toWin: float32(math.Inf(1))}
	done.places = done.places.With(i)
	done.zone.Add(&z)
	if done.places.Several() {
		f.lose(done.zone)
	}
}

// dfpnByHalves is the loop of [Worker.dfpn] for a position that has halves.
func (w *Worker) dfpnByHalves(f *frame, limit limits) {
	done := noLostHalves()
	search := func(i arena.Cell, below limits) {
		child := w.belowHalf(f, i)
		w.dfpn(child, below)
		f.takeInHalf(i, child, &done)
	}
	w.announce(f)
	for i := arena.Cell(0); i < halves && f.status == open; i++ {
		search(i, limits{}) // only for its numbers
	}
	for f.status == open {
		next, rival := arena.Cell(0), arena.Cell(1)
		if f.moves[rival].toWin < f.moves[next].toWin {
			next, rival = rival, next
		}
		f.proof, f.disproof = f.moves[next].toWin, min(f.moves[next].toRefute+f.moves[rival].toRefute, maxNumber)
		if limit.reachedBy(f) || w.interrupted(f) {
			return
		}
		turned := limit.below(f, choice{move: next, handicap: 1, rival: float64(f.moves[rival].toWin)})
		search(next, limits{proof: turned.disproof, disproof: turned.proof})
	}
}

// alphaBetaByHalves searches each half to the end.
func (w *Worker) alphaBetaByHalves(f *frame) {
	done := noLostHalves()
	for i := arena.Cell(0); i < halves && f.status == open && !w.interrupted(f); i++ {
		child := w.belowHalf(f, i)
		w.alphaBeta(child)
		f.takeInHalf(i, child, &done)
	}
}
