package playout

import (
	"math"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval"
)

func TestAnEvaluationSumsUpItsPlayouts(t *testing.T) {
	p := gametest.Unlur(t, 3, game.NoFoul).Start()
	for seed := range uint64(5) {
		got := eval.One(Evaluator{}, eval.Request{Position: p, LastMove: game.NoCell, Seed: seed})

		var chance float32
		var amaf [2][game.CellLimit]eval.Tally
		start, rng := boardOf(p), random(seed)
		for range PerEvaluation {
			b := *start
			b.playout(&rng)
			end := b.after(start, p)
			chance += eval.Score(end.Ending().Outcome, p.ToMove) / PerEvaluation
			for colour := game.Black; colour <= game.White; colour++ {
				for c := range end.Stones[colour].All() {
					amaf[colour][c].Weight += 1.0 / PerEvaluation
					amaf[colour][c].Score += eval.Score(end.Ending().Outcome, colour) / PerEvaluation
				}
			}
		}

		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
		if !near(got.Chance, chance) {
			t.Errorf("seed %d: the chance is %v, want %v", seed, got.Chance, chance)
		}
		for colour := range amaf {
			for c := range p.Empty().All() {
				got, want := got.AMAF[colour][c], amaf[colour][c]
				if !near(got.Weight, want.Weight) || !near(got.Score, want.Score) {
					t.Errorf("seed %d: %s has %v, want %v", seed, p.Board.Name(c), got, want)
				}
			}
		}
	}
}

func TestAnEvaluationAllocatesNothing(t *testing.T) {
	request := eval.Request{Position: gametest.Unlur(t, 6, game.Standard).Start(), LastMove: game.NoCell}
	var w workspace
	var e eval.Evaluation
	if n := testing.AllocsPerRun(3, func() { w.evaluate(&request, &e) }); n != 0 || len(e.Moves) == 0 {
		t.Errorf("%v allocations for %d moves", n, len(e.Moves))
	}
}
