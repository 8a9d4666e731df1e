package estimate

import (
	"context"
	"errors"
	"iter"

	"unlur/internal/ordered"
	"unlur/solver"
)

// A Host plays games: in this process, on other machines, or from a record of an earlier run.
type Host interface {
	// Play returns what [Setup.Play] would. Several goroutines may call it.
	Play(context.Context, Setup) (Game, error)
	// Slots returns the number of calls at once that keep it busy.
	Slots() int
}

// LocalHost returns the host that plays on the engine's own threads, with its solver.
func (c Config) LocalHost() Host { return localHost{c.Solver, c.threads()} }

type localHost struct {
	endgames *solver.Solver
	threads  int
}

func (h localHost) Play(ctx context.Context, s Setup) (Game, error) { return s.Play(ctx, h.endgames) }

func (h localHost) Slots() int { return h.threads }

// Play has the host play the setups side by side, and yields the games in the same order, so that a run which is cut
// short does not favour short games. It ends without an error when the timeout passes or ctx ends.
func (c Config) Play(ctx context.Context, setups iter.Seq[Setup]) iter.Seq2[Game, error] {
	host := c.Host
	if host == nil {
		host = c.LocalHost()
	}
	type outcome struct {
		game Game
		err  error
	}
	play := func(ctx context.Context, s Setup) (o outcome) {
		o.game, o.err = host.Play(ctx, s)
		return o
	}
	return func(yield func(Game, error) bool) {
		ctx, cancel := c.withTimeout(ctx)
		defer cancel()
		err := ordered.Run(ctx, setups, host.Slots(), play, func(o outcome) error {
			if o.err == nil && !yield(o.game, nil) {
				return errEnough
			}
			return o.err
		})
		if !errors.Is(err, errEnough) && !errors.Is(err, ctx.Err()) && err != nil {
			yield(Game{}, err)
		}
	}
}

var errEnough = errors.New("enough games")
