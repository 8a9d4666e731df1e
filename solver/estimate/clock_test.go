package estimate

import (
	"context"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestWithNoTimeLeftAContractMoveLooksAtThePassAndAFewStones(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	g := game.NewGame(gametest.Unlur(t, 11, game.Standard))
	options, err := Analyse(ended, g, Config{Threads: 1, bestOnly: true})
	if err != nil || len(options) < 2 || len(options) > 1+ratingBatch*len(g.Position().Board.Symmetries()) {
		t.Errorf("got %d options, %v", len(options), err)
	}
	if m, err := Choose(ended, g, Config{Threads: 1}); err != nil || m == game.Pass {
		t.Errorf("got %v, %v, want a stone: the empty contract is lost for Black", m, err)
	}
}
