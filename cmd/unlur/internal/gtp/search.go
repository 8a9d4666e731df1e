package gtp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"unlur/experiments/analysis"
	"unlur/game"
)

// proving returns the handler of a solver's command, which takes the colour to move.
func (e *engine) proving(run func(context.Context, game.Position) (string, error)) handler {
	return handler{"[COLOUR]", true, func(ctx context.Context, args []string) (string, error) {
		s, err := e.turn(args)
		if err != nil {
			return "", err
		}
		if s.inOpening && s.ToMove == game.Black {
			return "", errors.New("seat 1 is still laying its stones, so the colours do not take turns yet")
		}
		if e.timeLimit > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, e.timeLimit)
			defer cancel()
		}
		return run(ctx, s.Position)
	}}
}

func (e *engine) clearTable([]string) (string, error) {
	e.analyst.Clear()
	return "", nil
}

func (e *engine) solveState(ctx context.Context, p game.Position) (string, error) {
	v, err := e.analyst.Prove(ctx, p)
	return v.Winner.String(), err
}

// findWinning fails if it is cut short, because part of the list would pass for all of it.
func (e *engine) findWinning(ctx context.Context, p game.Position) (string, error) {
	b := p.Board
	if end := p.Ending(); end.Over() {
		return "", nil
	}
	r, err := e.analyst.Solver.SolveMoves(ctx, p)
	if err == nil && (r.Winner == game.Unknown || !r.UnknownMoves.IsEmpty()) {
		err = fmt.Errorf("unknown: the search was stopped; proved to win so far: %s", b.FormatCells(r.WinningMoves))
	}
	return strings.Join(b.Names(r.WinningMoves), " "), err
}

// variation plays the game out. If it is cut short it gives the start of the line.
func (e *engine) variation(ctx context.Context, p game.Position) (string, error) {
	cells, err := e.analyst.Variation(ctx, p)
	if err == nil && len(cells) == 0 && !p.Ending().Over() {
		err = errors.New("unknown: the search was stopped")
	}
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = p.Board.Name(c)
	}
	return strings.Join(names, " "), err
}

func (e *engine) generateMove(ctx context.Context, args []string) (string, error) {
	started := time.Now()
	c, m, err := e.choose(ctx, args)
	if err != nil {
		return "", err
	}
	e.clock.spend(c, time.Since(started))
	if err := e.move(c, m); err != nil {
		return "", err
	}
	if m == game.SwapSides && e.Board.Kind() == game.Hex {
		// HexGui sends no undo for a move that leaves the board as it is, so its
		// next undo is meant for the stone.
		e.history = e.history[:len(e.history)-1]
	}
	return e.Board.MoveName(m), nil
}

func (e *engine) suggestMove(ctx context.Context, args []string) (string, error) {
	_, m, err := e.choose(ctx, args)
	return e.Board.MoveName(m), err
}

// choose has a move even if it is interrupted.
func (e *engine) choose(ctx context.Context, args []string) (game.Colour, game.Move, error) {
	s, err := e.turn(args)
	if err != nil {
		return 0, game.NoMove, err
	}
	if s.Ending().Over() {
		return s.ToMove, game.Resign, nil
	}
	g, err := s.game()
	if err != nil {
		return 0, game.NoMove, err
	}
	player := e.player
	player.Timeout = e.clock.allowance(s.ToMove, s.Empty().Len(), player.Timeout)
	line := analysis.LineAt(g)
	// After swap-pieces HexGui sets the board up again, so a lone white stone has been swapped already.
	line.Swap = player.Swap && s.Stones[game.White].IsEmpty()
	ctx, cancel := context.WithTimeout(ctx, player.Timeout)
	defer cancel()
	study, err := e.analyst.Study(line, player)
	if err != nil {
		return 0, game.NoMove, err
	}
	chosen, err := study.Choose(ctx)
	return s.ToMove, chosen.Move, err
}
