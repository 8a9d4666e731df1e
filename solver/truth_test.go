package solver_test

import (
	"cmp"
	"os"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

// truthLimits returns the most empty cells that each algorithm is given, and the
// step from one extra row to the next. UNLUR_TRUTH_ALL asks for every row within reach, which takes minutes.
func truthLimits() (maxEmpty map[solver.Algorithm]int, step int) {
	if os.Getenv("UNLUR_TRUTH_ALL") != "" {
		return map[solver.Algorithm]int{solver.DFPN: 36, solver.AlphaBeta: 36, solver.Plain: 16}, 1
	}
	return map[solver.Algorithm]int{solver.DFPN: 19, solver.AlphaBeta: 12, solver.Plain: 12}, 5
}

func TestAgreesWithIndependentValues(t *testing.T) {
	limits, step := truthLimits()
	for _, file := range []struct {
		name  string
		kind  game.Kind
		rules game.Rules
	}{
		{"unlur-positions.tsv", game.Unlur, game.Standard},
		{"unlur-no-foul.tsv", game.Unlur, game.NoFoul},
		{"unlur-first-shape.tsv", game.Unlur, game.FirstShape},
		{"unlur-variants.tsv", game.Unlur, game.Standard},
		{"hex-openings.tsv", game.Hex, game.Standard},
	} {
		rows := gametest.CommittedTruth(t, file.name)
		for i, row := range gametest.ExtraTruth(t, file.name) {
			if i%step == 0 {
				rows = append(rows, row)
			}
		}
		for algorithm, maxEmpty := range limits {
			t.Run(file.name+"/"+algorithm.String(), func(t *testing.T) {
				s := newSolver(t, solver.Config{Algorithm: algorithm, Threads: 1})
				compared := 0
				for _, row := range rows {
					rules := gametest.Rules(t, cmp.Or(row["rules"], file.rules.String()))
					b := must(game.NewBoard(file.kind, row["size"], rules))
					p := must(b.ParsePosition(row["black"], row["white"], must(game.ParseColour(row["to_move"]))))
					if p.Empty().Len() > maxEmpty {
						continue
					}
					compared++
					r := must(s.SolveMoves(t.Context(), p))
					moves := b.FormatCells(r.WinningMoves)
					if r.Winner.String() != row["winner"] || moves != cmp.Or(row["winning_moves"], moves) {
						t.Errorf("%s: got %s by %s, want %s by %s",
							p, r.Winner, moves, row["winner"], row["winning_moves"])
					}
				}
				if compared == 0 {
					t.Errorf("no row has at most %d empty cells", maxEmpty)
				}
			})
		}
	}
}

func newSolver(t testing.TB, config solver.Config) *solver.Solver {
	t.Helper()
	s, err := solver.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
