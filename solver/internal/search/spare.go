package search

import (
	"math/bits"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// A losing colour mostly delays, by intruding into the winner's bridges. Each answer gives the winner a stone that
// the rest of the proof does not need. So lemmas are also looked up without such stones, and then restated for them by
// [zone.Zone.AddSpare]. Which stones are tried is only a guess: [zone.Zone.Tolerates] decides.

// mostSpares bounds the stones that a lookup tries to do without. It takes each subset of them.
const mostSpares = 5

// findSpares notes the stones that have answered an intrusion into a bridge, on the way to f.
func (w *Worker) findSpares(f *Frame) {
	f.spare = [2]arena.Set{}
	if f.depth == 0 || !w.uses(core.Spares) {
		return
	}
	above := &w.frames[f.depth-1]
	for c, own := range f.position.Stones {
		answers := w.arena.InBridges(own.Minus(above.position.Stones[c]), f.position.Stones[1-c], own)
		f.spare[c] = atMost(above.spare[c].Union(answers), mostSpares)
	}
}

func atMost(cells arena.Set, n int) arena.Set {
	for cells.Len() > n {
		cells = cells.WithoutFirst()
	}
	return cells
}

// A query asks for the lemmas that may speak of a position, whose stones are given by their images.
type query struct {
	winner, toMove game.Colour
	stones, loser  *arena.Images
	spare          arena.Set // those of the winner's stones that a lemma need not have
}

func (f *Frame) query(winner, toMove game.Colour) query {
	return query{winner, toMove, &f.images[winner], &f.images[winner.Other()], f.spare[winner]}
}

// A match is a lemma for the winner's stones of a query, less some spare ones that it tolerates.
type match struct {
	*storedLemma
	by canonical
	// These are in the lemma's orientation.
	spare, loser arena.Set
}

// blocked returns the loser's stones on cells that must be empty, and missing those that it must have and has not.
func (m match) blocked() arena.Set { return m.zone.EmptyWith(m.spare).Intersect(m.loser) }
func (m match) missing() arena.Set { return m.zone.Loser.Minus(m.loser) }

// mismatches counts the cells that keep the lemma from admitting the position.
func (m match) mismatches() int { return m.blocked().Union(m.missing()).Len() }

// zoneOf restates a match's zone for the stones of its query.
func (w *Worker) zoneOf(m match) zone.Zone {
	z := m.zone
	z.AddSpare(m.spare)
	return w.zoneFrom(m.by, &z)
}

// eachMatch visits the matches of a query. It holds a lock meanwhile, so visit must not use the table of lemmas.
func (w *Worker) eachMatch(q query, visit func(match)) {
	stones := *q.stones
	for subset := 1; ; subset++ {
		c := w.canonicalOf(&stones)
		spare, loser := q.stones[c.number].Minus(c.stones), q.loser[c.number]
		w.eachLemma(c, q.winner, q.toMove, func(l *storedLemma) {
			if l.zone.Tolerates(spare) {
				visit(match{l, c, spare, loser})
			}
		})
		// The subsets of the spare stones come in Gray's order, in which each differs from the last by one stone.
		next := q.spare
		for range bits.TrailingZeros(uint(subset)) {
			next = next.WithoutFirst()
		}
		if next.IsEmpty() {
			return
		}
		w.arena.ToggleImages(&stones, next.First())
	}
}

// withoutIntrusions leaves out the moves into the opponent's bridges while a position that looks lost has others.
// Their refutations are cheap once the lemmas of the others exist.
func (w *Worker) withoutIntrusions(f *Frame, moves arena.Set) arena.Set {
	if !f.Order.LooksLost || !w.uses(core.Spares|core.Focus) {
		return moves
	}
	rest := moves.Minus(w.arena.InBridges(moves, w.arena.Empty(f.position), f.position.Opponent()))
	if rest.IsEmpty() {
		return moves
	}
	return rest
}
