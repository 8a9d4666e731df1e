package schedule

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/search"
)

// Left implements [core.Tree]. It takes the colour that now looks like the winner to be the winner.
func (t *Tree) Left(g core.Grain) float64 {
	if t.result != nil {
		return 0
	}
	return t.left(t.start(g))
}

// left goes down the positions that have had real work, and stores nothing in the tables.
//
// A leaf is taken to need as much again as it has had. A move that has had little work
// is taken to cost half as much as those before it, which were stronger and had fewer lemmas.
func (t *Tree) left(f *search.Frame) float64 {
	const laterShare = 0.5
	s := t.search
	if s.Enter(f); !f.IsOpen() {
		return 0
	}
	if t.isLeaf(f) {
		return float64(s.Spent(f))
	}
	moves := s.Update(f)
	if f.Order.Proof < f.Order.Disproof {
		return t.left(s.Descend(f, t.busiest(f, moves)))
	}
	started, rest, waiting := f.Visited().Minus(f.Possible()).Len(), 0.0, 0
	for m := range moves.All() {
		if s.SpentAfter(f, m) < t.grain.Split {
			waiting++
			continue
		}
		started, rest = started+1, rest+t.left(s.Descend(f, m))
	}
	usual := (float64(s.Spent(f)) + rest) / float64(max(1, started))
	return rest + laterShare*usual*float64(waiting)
}

func (t *Tree) busiest(f *search.Frame, moves arena.Set) arena.Cell {
	best := moves.First()
	for m := range moves.All() {
		if t.search.SpentAfter(f, m) > t.search.SpentAfter(f, best) {
			best = m
		}
	}
	return best
}
