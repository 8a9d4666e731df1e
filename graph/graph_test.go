package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unlur/game"
	"unlur/graph"
	"unlur/internal/gametest"
)

func boards(t *testing.T) []*game.Board {
	t.Helper()
	all := []*game.Board{
		gametest.Hex(t, 1, 1), gametest.Hex(t, 1, 4), gametest.Hex(t, 5, 3), gametest.Hex(t, 7, 7),
		gametest.Hex(t, 19, 19),
	}
	for _, side := range []int{2, 3, 4, 5, 6, 8, 11} {
		all = append(all, gametest.Unlur(t, side, game.Standard))
	}
	for _, rules := range []game.Rules{game.OpenBorder, game.NoFoul, game.FirstShape} {
		all = append(all, gametest.Unlur(t, 2, rules), gametest.Unlur(t, 3, rules), gametest.Unlur(t, 4, rules))
	}
	return all
}

func TestEdgesAndSidesAgreeWithTheBitBoards(t *testing.T) {
	for _, b := range boards(t) {
		g := graph.New(b)
		whole := g.Induced(b.Cells())
		for c := range b.Cells().All() {
			if got, want := g.SidesOf(c), b.SidesOf(c); got != want {
				t.Fatalf("%s: %s lies on sides %06b, want %06b", b, b.Name(c), got, want)
			}
			for d := range b.Cells().All() {
				if got, want := whole.Edge(int64(c), int64(d)) != nil, slices.Contains(b.Neighbours(c),
					d); got != want {
					t.Fatalf("%s: edge %s-%s is %v, want %v", b, b.Name(c), b.Name(d), got, want)
				}
			}
		}
		if whole.Node(-1) != nil || whole.Node(1<<16) != nil || whole.From(game.CellLimit).Len() != 0 {
			t.Errorf("%s has a node off the board", b)
		}
	}
}

func TestChainsAgreeWithTheBitBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, b := range boards(t) {
		g := graph.New(b)
		for range 100 {
			var stones game.Set
			density := rng.Float64()
			for c := range b.Cells().All() {
				if rng.Float64() < density {
					stones = stones.With(c)
				}
			}
			var want []graph.Chain
			for chain := range b.Chains(stones) {
				want = append(want, graph.Chain{Cells: chain, Sides: b.Touched(chain)})
			}
			if !slices.Equal(g.Chains(stones), want) {
				t.Fatalf("%s: the chains of %s differ", b, b.FormatCells(stones))
			}
		}
	}
}

// Random games compare three judges at every move: Gonum's components, the
// floods of Position.Ending, and the look-ahead of Position.Immediate.
func TestOutcomesAgreeWithTheBitBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	reasons := map[game.Reason]bool{}
	for _, b := range boards(t) {
		g := graph.New(b)
		cells := b.Cells().Len()
		var oddSides game.Set
		for s := 1; s < b.NumSides(); s += 2 {
			oddSides = oddSides.Union(b.Side(s))
		}
		for i := range min(100, 1+40000/(cells*cells)) {
			for p := b.Start(); !p.Ending().Over(); {
				mover, c := p.ToMove, gametest.Pick(rng, p.Empty())
				wins, fouls := p.Immediate(mover)
				// A Y without a line is rare, unless a colour keeps off three sides.
				if rest := p.Empty().Minus(oddSides); i%3 == int(mover) && !rest.IsEmpty() {
					c = gametest.Pick(rng, rest)
				}
				p = p.Play(c)
				got := g.Outcome(p.Stones)
				if got != p.Ending().Outcome || wins.Has(c) != (got == mover.Wins()) ||
					fouls.Has(c) != (got == mover.Other().Wins()) {
					t.Fatalf("after %s the graph says %s, and the bit boards %v\n%s",
						b.Name(c), got, p.Ending(), p.Diagram(nil))
				}
				reasons[p.Ending().Reason] = true
			}
		}
	}
	for r := game.ByLine; r <= game.ByFullBoard; r++ {
		if !reasons[r] {
			t.Errorf("no game ended by %s", r)
		}
	}
}
