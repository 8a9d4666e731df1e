package atlas

import (
	"context"
	"math/rand/v2"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/solver/estimate"
)

// A Trial is a random contract with its ratings, and the result of self-play on it.
type Trial struct {
	contracts.Class
	// Rating is Black's chance as an atlas rates it, and Glance that by the atlas's first and shortest search.
	Rating, Glance float64
	Games, Wins    int
	// HeldOut is set for a trial that tests a fit, and has no part in making it.
	HeldOut bool
	Engine  string
}

// Score returns Black's share of the games.
func (t Trial) Score() float64 { return float64(t.Wins) / float64(t.Games) }

// A fit is made from few games on each of many contracts, since contracts differ more than games do.
// A held-out contract gets enough games to show its own score.
const (
	fittedGames  = 4
	heldOutGames = 40
	// The rating of a held-out contract is at least this far from 0 and 1. Lopsided ones are too easy to predict.
	heldOutMargin = 0.1
)

// Try draws a contract with a number of stones from the range, all such contracts being equally likely, and
// plays games on it. For a held-out trial it draws until the rating is not lopsided. It uses one thread.
func Try(
	ctx context.Context, b *game.Board, stones contracts.Range, heldOut bool, engine estimate.Config,
) (Trial, error) {
	analyst, rng := new(analysis.Analyst), rand.New(rand.NewPCG(engine.Seed, 0))
	t, cells := Trial{HeldOut: heldOut, Engine: engine.Engine(b)}, b.ContractCells().Cells()
	engine.Threads, engine.Games = 1, fittedGames
	if heldOut {
		engine.Games = heldOutGames
	}
	for drawn := false; !drawn; drawn = !heldOut || min(t.Rating, 1-t.Rating) >= heldOutMargin {
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		class, err := contracts.ClassOf(b, game.SetOf(cells[:stones.Min+rng.IntN(stones.Max-stones.Min+1)]...))
		if err != nil {
			return t, err
		}
		rated, err := rate(ctx, analyst, class, engine, stages)
		if err != nil {
			return t, err
		}
		t.Class, t.Rating = class, rated.Rating
	}
	glance, err := rate(ctx, analyst, t.Class, engine, stages[:1])
	if err != nil {
		return t, err
	}
	engine.Playouts = estimate.PredictedPlayouts
	played, err := analyst.Measure(ctx, t.Position, engine)
	t.Glance, t.Games, t.Wins = glance.Rating, played.Games, played.Black
	return t, err
}
