package analysis_test

import (
	"fmt"
	"testing"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

// keptWins plays the engine at each contract in which the seat to move can both win and lose.
// It returns how often the engine keeps the win, how often a random move would, and the number of those contracts.
func keptWins(t testing.TB, b *game.Board, stones contracts.Range, engine estimate.Config) (kept, random, all float64) {
	t.Helper()
	tables := new(analysis.Analyst)
	classes, err := contracts.Classes(b, stones)
	if err != nil {
		t.Fatal(err)
	}
	for class := range classes {
		g := game.NewGame(b)
		for stone := range class.Stones().All() {
			if err := g.Play(game.Place(stone)); err != nil {
				t.Fatal(err)
			}
		}
		wins, moves := map[game.Move]bool{}, 1
		if tables.LookUp(class.Position).Winner == game.BlackWins {
			wins[game.Pass] = true
		}
		for stone := range b.ContractMoves(class.Stones()).All() {
			next, _ := b.Contract(class.Stones().With(stone))
			reply, err := tables.BestInContract(t.Context(), next)
			if err != nil || !reply.Basis.IsExact() {
				t.Fatalf("%s is not proved: %v", next, err)
			}
			if moves++; reply.Chance == 0 {
				wins[game.Place(stone)] = true
			}
		}
		if len(wins) == 0 || len(wins) == moves {
			continue
		}
		move, err := estimate.Choose(t.Context(), g, engine)
		if err != nil {
			t.Fatal(err)
		}
		if wins[move] {
			kept++
		} else {
			t.Logf("after %s the engine loses by %s", class, b.MoveName(move))
		}
		random, all = random+float64(len(wins))/float64(moves), all+1
	}
	return kept, random, all
}

func TestWithTheEndgameSolverTheEngineKeepsEveryWinOfSide3(t *testing.T) {
	s, err := solver.New(solver.Config{Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	engine := estimate.Config{Playouts: 20_000, Solver: s}
	kept, random, all := keptWins(t, gametest.Unlur(t, 3, game.Standard), contracts.Range{Max: 3}, engine)
	if kept != all || random > all/2 {
		t.Errorf("the engine keeps %v of %v wins, and random moves would keep %.1f", kept, all, random)
	}
}

// The first move of side 4 depends on contracts of five stones, so a search that stopped at a depth would miss it.
func TestToldWhoWinsEachContractTheEngineKeepsEveryWinOfSide4(t *testing.T) {
	tables := new(analysis.Analyst)
	engine := estimate.Config{Playouts: 30_000, Known: func(p game.Position, m game.Move) estimate.Option {
		if m != game.Pass {
			return estimate.Option{}
		}
		v := tables.LookUp(p)
		return estimate.ExactOption(v.Winner, game.Black, v.Basis)
	}}
	kept, random, all := keptWins(t, gametest.Unlur(t, 4, game.Standard), contracts.Range{Max: 2}, engine)
	if kept != all || random > all/2 {
		t.Errorf("the engine keeps %v of %v wins, and random moves would keep %.1f", kept, all, random)
	}
}

// BenchmarkContractPhase holds the moves of the engine, which knows no table, against side 4's.
func BenchmarkContractPhase(b *testing.B) {
	for _, playouts := range []int{10_000, 100_000} {
		for _, stones := range []contracts.Range{{Max: 2}, {Min: 3, Max: 3}} {
			b.Run(fmt.Sprintf("%d playouts/%d to %d stones", playouts, stones.Min, stones.Max), func(b *testing.B) {
				for b.Loop() {
					engine := estimate.Config{Playouts: playouts}
					kept, random, all := keptWins(b, gametest.Unlur(b, 4, game.Standard), stones, engine)
					b.ReportMetric(kept, "kept")
					b.ReportMetric(random, "at-random")
					b.ReportMetric(all, "wins")
				}
			})
		}
	}
}
