package review

import (
	"context"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/solver/estimate"
)

// A Value is how a position stands. During the contract it is that of a pass.
type Value struct {
	// Value has the winner in Proved if there is a proof, and otherwise the
	// games: a panel's on a contract. With neither, the value is unknown.
	analysis.Value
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
	if c == game.White {
		return 1 - v.High, 1 - v.Low
	}
	return v.Low, v.High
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
	v.values[p] = value
	return value, err
}

// prove returns the zero value unless it finds the winner and, if there is one, a best move.
func (v *valuer) prove(ctx context.Context, p game.Position) (Value, error) {
	known := v.config.Analyst.LookUp(p)
	if p.Ending().Over() {
		return exactValue(known), nil
	}
	for c := range p.Empty().All() {
		if next := v.values[p.Play(c)]; next.Proved == p.ToMove.Wins() && next.Basis >= known.Basis {
			return exactValue(analysis.Verdict{Winner: next.Proved, Move: c, Basis: next.Basis}), nil
		}
	}
	var err error
	if !known.IsComplete(p) && v.failures < giveUpAfter {
		ctx, cancel := context.WithTimeout(ctx, v.config.Timeout/2)
		defer cancel()
		known, err = v.config.Analyst.Prove(ctx, p)
		if v.failures++; known.IsComplete(p) {
			v.failures = 0
		}
	}
	if !known.IsComplete(p) {
		return Value{}, err
	}
	return exactValue(known), err
}

func exactValue(known analysis.Verdict) Value {
	exact := estimate.Exact(known.Winner)
	exact.Basis = known.Basis
	return Value{Value: analysis.Value{Estimate: exact}, Best: known.Move, blackBySearch: exact.BlackWins}
}

func (c Config) search(ctx context.Context, p game.Position) (estimate.Analysis, error) {
	engine := c.Engine
	engine.Playouts = min(engine.Playouts, estimate.MaxPlayouts/c.searchInMoves) * c.searchInMoves
	engine.Timeout = c.Timeout / 4
	return c.Analyst.Search(ctx, p, engine)
}

// estimate searches for a best move, which can also find a short proof, and then asks for games.
func (c Config) estimate(ctx context.Context, p game.Position) (Value, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	a, err := c.search(ctx, p)
	switch {
	case err != nil:
		return Value{}, err
	case a.Proved == p.ToMove.Other().Wins():
		return exactValue(analysis.Verdict{Winner: a.Proved, Move: game.NoCell, Basis: a.Basis}), nil
	case a.Proved != game.Unknown:
		return exactValue(analysis.Verdict{Winner: a.Proved, Move: a.Best, Basis: a.Basis}), nil
	}
	engine := c.Engine
	engine.Timeout = c.Timeout
	games, err := c.Analyst.Value(ctx, p, engine)
	games.Basis = games.Basis.Inherit(a.Basis)
	v := Value{Value: games, Best: a.Best, blackBySearch: a.WinRate}
	if p.ToMove == game.White {
		v.blackBySearch = 1 - a.WinRate
	}
	return v, err
}
