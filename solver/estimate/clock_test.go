package estimate

import (
	"context"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestWithNoTimeLeftAContractMoveLooksAtThePassAndOneStone(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	g := game.NewGame(gametest.Unlur(t, 11, game.Standard))
	options, err := Analyse(ended, g, Config{Threads: 1, onClock: true})
	// The stone in a corner of the interior has five twins.
	if err != nil || len(options) != 1+6 {
		t.Errorf("got %d options, %v", len(options), err)
	}
	if m, err := Choose(ended, g, Config{Threads: 1}); err != nil || m == game.Pass {
		t.Errorf("got %v, %v, want a stone: the empty contract is lost for Black", m, err)
	}
}
