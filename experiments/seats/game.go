package seats

import (
	"cmp"
	"context"
	"math/rand/v2"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Game is an opening, with the result of playing on from it.
type Game struct {
	// Opening has the moves that settled the colours, and Start is the position after them.
	Opening []game.Move
	Start   game.Position
	// Black is the seat that took that colour.
	Black  game.Seat
	Winner game.Outcome
	// Basis is exact if the winner of Start is proved, so that no game was played.
	Basis basis.Basis
}

// Stones returns the number of stones that the opening placed.
func (g Game) Stones() int { return g.Start.Board.Cells().Len() - g.Start.Empty().Len() }

// Seat1Score returns 1 if seat 1 won, 0 if it lost, and a half for a draw.
func (g Game) Seat1Score() float64 {
	colour := game.White
	if g.Black == game.FirstSeat {
		colour = game.Black
	}
	return contracts.ScoreOf(g.Winner, colour).Chance
}

func (c Config) start(b *game.Board) analysis.Line {
	line := analysis.LineAt(game.NewGame(b))
	line.Swap = c.Engine.Swap
	return line
}

// play plays one game on one thread. It is an error if ctx ends first.
func (c Config) play(ctx context.Context, b *game.Board, rng *rand.Rand) (Game, error) {
	engine := c.Engine
	engine.Threads, engine.Timeout, engine.Games, engine.Seed = 1, 0, 1, rng.Uint64()
	// A contract's rating depends on the seed. So each seat keeps one of its own, and has its own opinions.
	seeds := map[game.Seat]uint64{game.FirstSeat: rng.Uint64(), game.SecondSeat: rng.Uint64()}
	line := c.start(b)
	for !line.ColoursAreSettled() && !line.Current.Ending().Over() {
		mover := engine
		mover.Playouts, mover.Seed = c.OpeningPlayouts, seeds[line.Current.SeatToMove()]
		move, err := c.choose(ctx, line, mover)
		if err == nil {
			err = line.Current.Play(move)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Game{}, err
		}
		line.Moves = append(line.Moves, move)
	}
	g := Game{Opening: line.Moves, Start: line.Current.Position(), Black: line.Current.SeatOf(game.Black)}
	played, err := c.Analyst.Measure(ctx, g.Start, engine)
	g.Winner, g.Basis = played.Proved, played.Basis
	switch {
	case played.Black > 0:
		g.Winner = game.BlackWins
	case played.White > 0:
		g.Winner = game.WhiteWins
	case played.Draws > 0:
		g.Winner = game.Draw
	}
	return g, cmp.Or(err, ctx.Err())
}

func (c Config) choose(ctx context.Context, line analysis.Line, engine estimate.Config) (game.Move, error) {
	study, err := c.Analyst.Study(line, engine)
	if err != nil {
		return game.NoMove, err
	}
	chosen, err := study.Choose(ctx)
	return chosen.Move, err
}
