package search_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
)

// zugzwang returns a position in which the mover is not threatened, but must move
// and has only fouls. Play rarely leads to one, so it colours all but a few cells at random.
func zugzwang(t *rapid.T, rng *rand.Rand, b *game.Board, mover game.Colour) game.Position {
	t.Helper()
	cells := b.Cells().Cells()
	for range 1_000_000 {
		p := game.Position{Board: b, ToMove: mover}
		for _, i := range rng.Perm(len(cells))[2+rng.IntN(2):] {
			c := rng.IntN(2)
			p.Stones[c] = p.Stones[c].With(cells[i])
		}
		if _, fouls := p.Immediate(mover); fouls != p.Empty() || p.Ending().Over() {
			continue
		}
		if threats, _ := p.Immediate(mover.Other()); threats.IsEmpty() {
			return p
		}
	}
	t.Fatal("no zugzwang found")
	return game.Position{}
}

func TestZugzwangsAndThePositionsBeforeThemAgreeWithPlain(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	searchers := []searcher{newSearcher(t, 0), newSearcher(t, core.Symmetry|core.Model)}
	for mover := game.Black; mover <= game.White; mover++ {
		solvertest.NewJudge(t).Check(t, 3, func(t *rapid.T, judge *solvertest.Judge) {
			rng, run := judge.Rand(), drawAlgorithm(judge)
			position, w := zugzwang(t, rng, b, mover), searchers[rng.IntN(2)].cleared()
			for range 6 {
				for position.ToMove = game.Black; position.ToMove <= game.White; position.ToMove++ {
					a, p := judge.Place(position)
					check(t, judge, run, w, a, p)
				}
				c := rng.IntN(2)
				position.Stones[c] = position.Stones[c].Without(gametest.Pick(rng, position.Stones[c]))
			}
		})
	}
}
