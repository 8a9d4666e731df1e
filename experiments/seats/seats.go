// Package seats measures how the two seats fare in the whole game. The engine plays from the
// empty board, so it makes the contract or the swap too.
package seats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/ordered"
	"unlur/solver/estimate"
)

// DefaultOpeningPlayouts is the budget for a move of the opening, which has many contracts to rate.
const DefaultOpeningPlayouts = 20_000

// Config sets up the games. The zero value is ready to use.
type Config struct {
	// Analyst says what is proved. Nil means the built-in tables and the engine's solver.
	Analyst *analysis.Analyst
	// Engine plays both seats. Its Timeout is for all games together, and its Swap offers the swap in Hex.
	Engine estimate.Config
	// OpeningPlayouts is the budget for each move until the colours are settled. Zero means the default.
	OpeningPlayouts int
	// OnGame, if set, gets each game in turn. Its error ends the run.
	OnGame func(Game) error
}

// A Score is seat 1's in the whole game. Unless it is proved, it measures one engine at one strength.
type Score struct {
	// Seat1Wins counts a draw as half, and Low and High are its 95% Wilson interval.
	// Without a proof or a game they are NaN, 0 and 1.
	Seat1Wins, Low, High float64
	Basis                basis.Basis
	Games, Draws         int
	// Stones is the mean number of stones in an opening, or NaN without a game.
	Stones float64
	// Openings is the number of different positions that they led to, up to symmetry.
	Openings int
}

// Measure returns seat 1's score if the existing proofs or the endgame solver decide it, and otherwise calls [Play].
func Measure(ctx context.Context, b *game.Board, config Config) (Score, error) {
	if err := config.complete(); err != nil {
		return Score{}, err
	}
	glance := config.Engine
	glance.Playouts, glance.Timeout = 1, 0
	study, err := config.Analyst.Study(config.start(b), glance)
	if err != nil {
		return Score{}, err
	}
	if _, err := study.Analyse(ctx); err != nil {
		return Score{}, err
	}
	start := study.Report().Position
	if start.Result == contracts.Undecided {
		return Play(ctx, b, config)
	}
	score := map[contracts.Result]float64{contracts.Win: 1, contracts.Draw: 0.5, contracts.Loss: 0}[start.Result]
	return Score{Seat1Wins: score, Low: score, High: score, Basis: start.Basis, Stones: math.NaN()}, nil
}

// Play plays the engine's number of games, one to a thread. If the timeout passes or ctx ends, it returns the score
// so far, without an error. A game counts only once all earlier ones have ended, so that short ones are not favoured.
func Play(ctx context.Context, b *game.Board, config Config) (Score, error) {
	if err := config.complete(); err != nil {
		return Score{}, err
	}
	if config.Engine.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, config.Engine.Timeout)
		defer cancel()
	}
	type outcome struct {
		game Game
		err  error
	}
	numbers := func(yield func(int) bool) {
		for i := 0; i < cmp.Or(config.Engine.Games, estimate.DefaultGames) && yield(i); i++ {
		}
	}
	play := func(ctx context.Context, i int) (o outcome) {
		o.game, o.err = config.play(ctx, b, rand.New(rand.NewPCG(config.Engine.Seed, uint64(i))))
		return o
	}
	games := tally{openings: map[game.Position]bool{}}
	err := ordered.Run(ctx, numbers, cmp.Or(config.Engine.Threads, runtime.GOMAXPROCS(0)), play, func(o outcome) error {
		if o.err != nil {
			return o.err
		}
		games.add(o.game)
		if config.OnGame == nil {
			return nil
		}
		return config.OnGame(o.game)
	})
	if errors.Is(err, ctx.Err()) {
		err = nil
	}
	return games.score(), err
}

// complete checks the configuration, and fills in its defaults.
func (c *Config) complete() error {
	if c.Engine.Games < 0 || c.Engine.Games > estimate.MaxGames {
		return fmt.Errorf("%d games is out of range: the most is %d", c.Engine.Games, estimate.MaxGames)
	}
	c.Analyst = cmp.Or(c.Analyst, &analysis.Analyst{Solver: c.Engine.Solver, FreshGames: true})
	c.OpeningPlayouts = cmp.Or(c.OpeningPlayouts, DefaultOpeningPlayouts)
	return nil
}

// A tally adds up games.
type tally struct {
	games, draws, stones int
	points               float64
	openings             map[game.Position]bool
	basis                basis.Basis
}

func (t *tally) add(g Game) {
	t.games++
	t.points += g.Seat1Score()
	t.stones += g.Stones()
	t.basis = basis.Estimated.Inherit(t.basis).Inherit(g.Basis)
	if g.Winner == game.Draw {
		t.draws++
	}
	class, _ := g.Start.Canonical()
	t.openings[class] = true
}

func (t *tally) score() Score {
	n := float64(t.games)
	low, high := estimate.Wilson(t.points, t.games)
	return Score{
		Seat1Wins: t.points / n, Low: low, High: high, Basis: t.basis,
		Games: t.games, Draws: t.draws, Stones: float64(t.stones) / n, Openings: len(t.openings),
	}
}
