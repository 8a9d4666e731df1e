package shannon_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/internal/gametest"
)

// everyMinimal tries each subset of the empty cells.
func everyMinimal(g shannon.Game) []game.Set {
	var carriers []game.Set
	cells, p := g.Empty.Cells(), plain{}
	for members := range 1 << len(cells) { // a set comes after its subsets
		var set game.Set
		for i, c := range cells {
			if members>>i&1 != 0 {
				set = set.With(c)
			}
		}
		if !slices.ContainsFunc(carriers, func(c game.Set) bool { return c.SubsetOf(set) }) &&
			p.ownerWins(g.Within(set), shannon.Opponent) {
			carriers = append(carriers, set)
		}
	}
	return sorted(carriers)
}

func sorted(sets []game.Set) []game.Set {
	slices.SortFunc(sets, game.Set.Compare)
	return sets
}

// This covers the blockers of Minimal, and the reach and the walls of Small.
func TestMinimalAndSmallListEveryCarrier(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	var s shannon.Solver
	total := 0
	gametest.Check(t, func(t *rapid.T) {
		stone := game.SetOf(rapid.SampledFrom(b.Interior().Cells()).Draw(t, "stone"))
		near := rapid.Permutation(b.Grow(b.Grow(stone)).Minus(stone).Cells()).Draw(t, "cells")
		side := rapid.IntRange(0, 5).Draw(t, "side")
		first, second := b.Side(side), b.Side((side+1)%6)
		ends := rapid.SampledFrom([][]game.Set{
			{stone, b.Border()}, {stone, first}, {stone, first.Union(second)},
			{stone, first.Union(second), b.Border().Minus(first)},
		}).Draw(t, "ends")
		g := shannon.Game{Board: b, Stones: stone, Empty: game.SetOf(near[:9]...), Ends: ends}
		want := everyMinimal(g)
		total += len(want)
		if got, complete := s.Minimal(t.Context(), g); !complete || !slices.Equal(sorted(got), want) {
			t.Fatalf("Minimal has %d carriers, want %d", len(got), len(want))
		}
		for size := 9; size >= 0; size-- {
			want = slices.DeleteFunc(want, func(c game.Set) bool { return c.Len() > size })
			if got, complete := s.Small(t.Context(), g, size, []game.Set{{}}); !complete ||
				!slices.Equal(sorted(got), want) {
				t.Fatalf("Small has %d carriers of up to %d cells, want %d", len(got), size, len(want))
			}
		}
	})
	if total < 20 {
		t.Errorf("only %d carriers were compared", total)
	}
}

// The two methods share only the solver. Here the walls need real searches.
func TestSmallAgreesWithMinimal(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	stone := gametest.Cells(t, b, "c3")
	g := shannon.Game{
		Board: b, Stones: stone, Empty: b.Grow(b.Grow(stone)).Minus(stone),
		Ends: []game.Set{stone, b.Side(0).Union(b.Side(5))},
	}
	var s shannon.Solver
	want, _ := s.Minimal(t.Context(), g)
	want = slices.DeleteFunc(sorted(want), func(c game.Set) bool { return c.Len() > 12 })
	if got, complete := s.Small(t.Context(), g, 12, []game.Set{{}}); !complete || len(want) < 5 ||
		!slices.Equal(sorted(got), want) {
		t.Errorf("Small has %d carriers, and Minimal %d", len(got), len(want))
	}
}
