package solver_test

import (
	"fmt"
	"sync"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/internal/solvertest"
)

// One solver serves all boards at once, so each also meets the others' entries.
func TestThreadsAndATinyTableChangeNoResult(t *testing.T) {
	plain, rng := newSolver(t, solver.Config{Algorithm: solver.Plain, Threads: 1}), solvertest.Rand()
	want := map[game.Position]solver.Result{}
	for _, b := range solvertest.Boards(t) {
		for range 4 {
			p := gametest.Random(rng, b, 10)
			want[p] = must(plain.SolveMoves(t.Context(), p))
		}
	}
	for _, config := range []solver.Config{{Threads: 1, Memory: 1}, {Threads: 8, Memory: 1 << 20},
		{Threads: 3, Memory: 1 << 20, Algorithm: solver.AlphaBeta}} {
		t.Run(fmt.Sprint(config.Algorithm, config.Threads), func(t *testing.T) {
			s := newSolver(t, config)
			var calls sync.WaitGroup
			for p, w := range want {
				calls.Go(func() {
					if r := must(s.SolveMoves(t.Context(), p)); r.Winner != w.Winner ||
						r.WinningMoves != w.WinningMoves {
						t.Errorf("%s: got %s by %s, want %s by %s", p, r.Winner, p.Board.FormatCells(r.WinningMoves),
							w.Winner, p.Board.FormatCells(w.WinningMoves))
					}
				})
			}
			calls.Wait()
		})
	}
}
