package review

import (
	"context"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Value is how a position stands. During the contract it is that of a pass.
type Value struct {
	// Estimate has the winner in Proved if there is a proof, and otherwise the
	// games of self-play. With neither, the value is unknown.
	estimate.Estimate
	// Best is a best move of the colour to move: by the proof if that colour
	// wins or draws, and else in the engine's opinion. It may be [game.NoCell].
	Best game.Cell

	blackBySearch float64
}

// IsProved reports whether the value is exact.
func (v Value) IsProved() bool { return v.Proved != game.Unknown }

// IsKnown reports whether there is a proof or an estimate.
func (v Value) IsKnown() bool { return v.IsProved() || v.Games > 0 }

// Favourite returns the proved winner, or the colour that won significantly more
// than half of the games, or else [game.Unknown].
func (v Value) Favourite() game.Outcome {
	if v.IsProved() {
		return v.Proved
	}
	if v.Games > 0 && v.High < 0.5 {
		return game.WhiteWins
	}
	if v.Low > 0.5 {
		return game.BlackWins
	}
	return game.Unknown
}

// opinionOf returns colour c's chance by the proof, or else by the engine's search.
func (v Value) opinionOf(c game.Colour) float64 {
	if c == game.Black {
		return v.blackBySearch
	}
	return 1 - v.blackBySearch
}

// intervalOf returns the 95% interval of colour c's share of the games, or its proved score.
func (v Value) intervalOf(c game.Colour) (low, high float64) {
	if v.IsProved() {
		return v.opinionOf(c), v.opinionOf(c)
	}
	points := [2]int{game.Black: 2*v.Black + v.Draws, game.White: 2*v.White + v.Draws}
	return estimate.Wilson(float64(points[c])/2, v.Games)
}

// giveUpAfter is the number of positions in a row that the solver may fail on
// before the earlier ones, which are harder still, are no longer tried.
const giveUpAfter = 2

// A valuer values the positions of a game from the last to the first, so that
// each proof helps with the next.
type valuer struct {
	config   Config
	values   map[game.Position]Value
	failures int
}

func (v *valuer) value(ctx context.Context, p game.Position, games int) (Value, error) {
	if known, ok := v.values[p]; ok {
		return known, nil
	}
	ctx, cancel := context.WithTimeout(ctx, v.config.Timeout)
	defer cancel()
	value, err := v.prove(ctx, p)
	if err == nil && !value.IsProved() {
		effort := v.config
		effort.Engine.Games = games
		value, err = effort.estimate(ctx, p)
	}
	value.Basis = value.Basis.Join(v.config.solverBasis())
	v.values[p] = value
	return value, err
}

// solverBasis is that of all that the solver has found so far.
func (c Config) solverBasis() basis.Basis {
	if c.Engine.Solver == nil {
		return basis.Proved
	}
	return c.Engine.Solver.Basis()
}

func (v *valuer) prove(ctx context.Context, p game.Position) (Value, error) {
	if e := p.Ending(); e.Over() {
		return proved(e.Outcome, game.NoCell), nil
	}
	for c := range p.Empty().All() {
		if v.values[p.Play(c)].Proved == p.ToMove.Wins() {
			return proved(p.ToMove.Wins(), c), nil
		}
	}
	if v.config.Engine.Solver == nil || v.failures >= giveUpAfter {
		return Value{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, v.config.Timeout/2)
	defer cancel()
	r, err := v.config.Engine.Solver.Solve(ctx, p)
	if r.Winner == game.Unknown {
		v.failures++
		return Value{}, err
	}
	v.failures = 0
	return proved(r.Winner, r.BestMove), nil
}

func proved(winner game.Outcome, best game.Cell) Value {
	exact := estimate.Exact(winner)
	return Value{Estimate: exact, Best: best, blackBySearch: exact.BlackWins}
}

func (c Config) search(ctx context.Context, p game.Position) (estimate.Analysis, error) {
	engine := c.Engine
	engine.Playouts = min(engine.Playouts, estimate.MaxPlayouts/c.searchInMoves) * c.searchInMoves
	engine.Timeout = c.Timeout / 4
	return estimate.Search(ctx, p, engine)
}

// estimate searches for a best move, which can also find a short proof, and then plays games.
func (c Config) estimate(ctx context.Context, p game.Position) (Value, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	a, err := c.search(ctx, p)
	switch {
	case err != nil:
		return Value{}, err
	case a.Proved == p.ToMove.Other().Wins():
		return proved(a.Proved, game.NoCell), nil
	case a.Proved != game.Unknown:
		return proved(a.Proved, a.Best), nil
	}
	engine := c.Engine
	engine.Timeout = c.Timeout
	e, err := estimate.SelfPlay(ctx, p, engine)
	v := Value{Estimate: e, Best: a.Best, blackBySearch: a.WinRate}
	if p.ToMove == game.White {
		v.blackBySearch = 1 - a.WinRate
	}
	return v, err
}
