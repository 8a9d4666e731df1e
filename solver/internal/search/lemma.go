package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/order"
	"unlur/solver/internal/zone"
)

// A lemma is a proved win, stored under the winner's stones and the colour to move. By the first claim of its
// zone, it holds in every position that has those stones and that the zone admits. So a proof that was found in one
// line of play answers many others. The three functions below are the three ways to use one.

// proveByLemma proves f if a lemma of either colour admits it.
func (w *Worker) proveByLemma(f *Frame) {
	if z, move, found := w.smallestLemma(f, f.position.ToMove); found {
		f.win(move, z)
	} else if z, _, found := w.smallestLemma(f, f.position.ToMove.Other()); found {
		f.lose(z)
	}
}

// refuteByLemmas narrows f's candidates by every win that the opponent has with its present stones, when it is to move.
func (w *Worker) refuteByLemmas(f *Frame) {
	opponent := f.position.ToMove.Other()
	w.eachMatch(f.query(opponent, opponent), func(m match) {
		if m.blocked().IsEmpty() && !m.missing().Several() {
			z := w.zoneOf(m)
			w.refute(f, &z)
		}
	})
}

// lookAhead looks up the lemmas after the best moves of f, before the first move is searched.
// One that admits its position proves f won. One that nearly does makes its move more promising.
func (w *Worker) lookAhead(f *Frame) {
	f.Order.Ranked = true
	promising, worthwhile := f.Order.Promising(f.live())
	if !w.uses(core.Lemmas) || !worthwhile {
		return
	}
	nearest := w.nearestWins(f)
	for m := range f.possible().All() {
		mismatches := order.NoLemma
		if promising.Intersect(f.live()).Has(m) {
			var z zone.Zone
			if z, mismatches = w.nearestLossAfter(f, m); mismatches == 0 {
				w.applyResult(f, m, lost, z)
				return
			}
		}
		if nearest[m] > 0 {
			mismatches = min(mismatches, int(nearest[m]))
		}
		f.Order.Rank(m, mismatches)
	}
	f.Order.Shortlist(f.live(), f.possible())
}

// smallestLemma returns the smallest zone, and its move, among the lemmas that prove f a win for winner.
func (w *Worker) smallestLemma(f *Frame, winner game.Colour) (z zone.Zone, move arena.Cell, found bool) {
	w.eachMatch(f.query(winner, f.position.ToMove), func(m match) {
		if m.mismatches() > 0 {
			return
		}
		if other := w.zoneOf(m); !found || other.Size() < z.Size() {
			z, move, found = other, m.by.cellFrom(m.move), true
		}
	})
	return z, move, found
}

// nearestWins returns, for each move that has won with fewer stones, the fewest cells by which that win misses f.
func (w *Worker) nearestWins(f *Frame) (nearest [arena.MaxCells]uint8) {
	mover := f.position.ToMove
	if f.spare[mover].IsEmpty() {
		return nearest
	}
	w.eachMatch(f.query(mover, mover), func(m match) {
		n, least := uint8(m.mismatches()), &nearest[m.by.cellFrom(m.move)%arena.MaxCells]
		if *least == 0 || n < *least {
			*least = n
		}
	})
	return nearest
}

// nearestLossAfter returns the number of cells by which the nearest stored loss of the opponent fails to admit the
// position after a move. If that is none, it also returns the zone.
func (w *Worker) nearestLossAfter(f *Frame, move arena.Cell) (z zone.Zone, mismatches int) {
	mover := f.position.ToMove
	stones := f.images[mover]
	w.arena.AddImages(&stones, move.Set())
	mismatches = arena.MaxCells
	w.eachMatch(query{mover, mover.Other(), &stones, &f.images[mover.Other()], arena.Set{}}, func(m match) {
		if n := m.mismatches(); n < mismatches {
			if mismatches = n; n == 0 {
				z = w.zoneOf(m)
			}
		}
	})
	return z, mismatches
}
