package search_test

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/solvertest"
)

// Random positions are seldom drawn, so these are chosen for it.
func TestBlockedGoalsAgreeWithPlainInDrawsAndSpareItsWork(t *testing.T) {
	const empties, positions = 10, 15
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 5, game.NoFoul)} {
		rng, s := solvertest.Rand(), newSearcher(t, 0)
		plain := solvertest.NewWorker(t, 16<<20, true, 0)
		arenas := []*arena.Arena{arena.New(b, game.Black), arena.New(b, game.White)}
		isDrawn := func(p game.Position) bool {
			for _, a := range arenas {
				if v, _ := s.worker.DFPN(solvertest.Job(a, a.Position(p))); winnerOf(a.Position(p), v) != a.DrawGoesTo {
					return false
				}
			}
			return true
		}
		var nodes uint64
		for range positions {
			drawn := solvertest.Select(t, rng, b, empties, isDrawn)
			for _, a := range arenas {
				p, w := a.Position(drawn), s.cleared()
				nodes -= w.Nodes
				v, _ := w.DFPN(solvertest.Job(a, p))
				nodes += w.Nodes
				// The zone must hold with the loser on every cell outside it.
				worst, loser := p, a.DrawGoesTo.Other()
				worst.Stones[loser] = p.Stones[loser].Union(a.Empty(p).Minus(v.Zone.Empty))
				for _, q := range []arena.Position{p, worst} {
					want, _ := plain.Plain(solvertest.Job(a, q))
					if winnerOf(q, want) == loser || a.BoardPosition(q).Ending().Outcome == loser.Wins() {
						t.Fatalf("%s is called a draw, and %s wins %s", drawn, loser, a.BoardPosition(q))
					}
				}
			}
		}
		// A node of the plain search is about twenty times cheaper.
		if t.Logf("%s: %d nodes, and plain %d", b, nodes, plain.Nodes); 20*nodes > plain.Nodes {
			t.Error("the search is slower than the plain one")
		}
	}
}
