package game_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
)

func TestSetsActLikeSortedLists(t *testing.T) {
	cell := rapid.Map(rapid.IntRange(0, game.CellLimit-1), func(i int) game.Cell { return game.Cell(i) })
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 40).Draw(t, "length")
		list := rapid.SliceOfNDistinct(cell, n, n, rapid.ID)
		x, y := slices.Sorted(slices.Values(list.Draw(t, "x"))), slices.Sorted(slices.Values(list.Draw(t, "y")))
		s, u := game.SetOf(x...), game.SetOf(y...)
		if !slices.Equal(s.Cells(), x) || s.Len() != n || s.First() != x[0] || s.IsEmpty() ||
			s.Compare(u) != slices.Compare(x, y) {
			t.Fatalf("the set is %v", s.Cells())
		}
		meets, subset := false, true
		for c := game.NoCell; c <= game.CellLimit; c++ {
			inX, inY := slices.Contains(x, c), slices.Contains(y, c)
			meets, subset = meets || inX && inY, subset && (inY || !inX)
			if s.Union(u).Has(c) != (inX || inY) || s.Intersect(u).Has(c) != (inX && inY) ||
				s.Minus(u).Has(c) != (inX && !inY) ||
				s.With(y[0]).Has(c) != (inX || c == y[0]) || s.Without(y[0]).Has(c) != (inX && c != y[0]) {
				t.Fatalf("an operation is wrong at cell %d", c)
			}
		}
		if s.Meets(u) != meets || s.SubsetOf(u) != subset {
			t.Fatalf("Meets should be %t and SubsetOf %t", meets, subset)
		}
	})
}
