// Package paneltest stands in for the engine in tests of statistics.
package paneltest

import (
	"context"
	"math/rand/v2"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// Coins is an [estimate.Host] that tosses a coin for each game. It returns Black's chance in a setup.
type Coins func(estimate.Setup) float64

// Play implements [estimate.Host].
func (c Coins) Play(ctx context.Context, s estimate.Setup) (estimate.Game, error) {
	g := estimate.Game{Setup: s, Winner: game.WhiteWins, Basis: basis.Estimated}
	if rand.New(rand.NewPCG(s.Seed, 0)).Float64() < c(s) {
		g.Winner = game.BlackWins
	}
	return g, ctx.Err()
}

// Slots implements [estimate.Host].
func (Coins) Slots() int { return 2 }
