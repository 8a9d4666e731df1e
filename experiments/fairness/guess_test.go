package fairness

import (
	"testing"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

func TestGamesOverruleASearchOnWhetherToPass(t *testing.T) {
	b, l := gametest.Unlur(t, 6, game.Standard), library(t)
	passes := func(stones string, games *estimate.Estimate) bool {
		book, err := contracts.NewBookAround(b, gametest.Cells(t, b, stones))
		if err != nil {
			t.Fatal(err)
		}
		move, err := l.guess(t.Context(), measure(book).Find(gametest.Cells(t, b, stones)), games, estimate.Config{Playouts: 100})
		if err != nil {
			t.Fatal(err)
		}
		return move == game.Pass
	}
	const strong, weak = "d4,d6,f4,f6,f8,h4,h6", "b2"
	if !passes(strong, nil) || passes(weak, nil) {
		t.Fatal("the search misjudges the contracts")
	}
	if passes(strong, &estimate.Estimate{Low: 0.1, High: 0.2}) || !passes(weak, &estimate.Estimate{Low: 0.8, High: 0.9}) {
		t.Error("the advice goes against the games")
	}
}
