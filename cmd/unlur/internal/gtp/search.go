package gtp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"unlur/game"
	"unlur/solver"
	"unlur/solver/estimate"
)

// proving returns the handler of a solver's command, which takes the colour to move.
func (e *engine) proving(run func(context.Context, game.Position) (string, error)) handler {
	return handler{"[COLOUR]", true, func(ctx context.Context, args []string) (string, error) {
		s, err := e.turn(args)
		if err != nil {
			return "", err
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
	e.solver.Clear()
	return "", nil
}

func (e *engine) solveState(ctx context.Context, p game.Position) (string, error) {
	if end := p.Ending(); end.Over() { // The solver refuses a board with two winning chains.
		return end.Outcome.String(), nil
	}
	r, err := e.solver.Solve(ctx, p)
	return r.Winner.String(), err
}

// findWinning fails if it is cut short, because part of the list would pass for all of it.
func (e *engine) findWinning(ctx context.Context, p game.Position) (string, error) {
	b := p.Board
	if end := p.Ending(); end.Over() {
		return "", nil
	}
	r, err := e.solver.SolveMoves(ctx, p)
	if err == nil && (r.Winner == game.Unknown || !r.UnknownMoves.IsEmpty()) {
		err = fmt.Errorf("unknown: the search was stopped; proved to win so far: %s", b.FormatCells(r.WinningMoves))
	}
	return strings.Join(b.Names(r.WinningMoves), " "), err
}

// variation plays the game out. The winner's moves are proved, and the loser's
// are merely stubborn. If it is cut short it gives the start of the line.
func (e *engine) variation(ctx context.Context, p game.Position) (string, error) {
	var line []string
	for !p.Ending().Over() {
		r, err := e.solver.Solve(ctx, p)
		if err != nil {
			return "", err
		}
		if r.Winner == game.Unknown {
			if line == nil {
				return "", errors.New("unknown: the search was stopped")
			}
			break
		}
		c := r.BestMove
		if c == game.NoCell {
			c = resist(e.solver, p)
		}
		line, p = append(line, p.Board.Name(c)), p.Play(c)
	}
	return strings.Join(line, " "), nil
}

// resist returns a move for a mover who loses: no foul if there is another move,
// a block if there is a threat, and otherwise what looks worst for the winner.
func resist(s *solver.Solver, p game.Position) game.Cell {
	_, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	quiet := p.Empty().Minus(fouls)
	if blocks := threats.Intersect(quiet); !blocks.IsEmpty() {
		return blocks.First()
	}
	best, lowest := p.Empty().First(), math.Inf(1)
	for c := range quiet.All() {
		if guess := s.Guess(p.Play(c)); guess < lowest {
			best, lowest = c, guess
		}
	}
	return best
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
	if m == game.SwapSides {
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

// choose gives the solver a third of the time, and the engine the
// rest if no win was proved. It has a move even if it is interrupted.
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
	// After swap-pieces HexGui sets the board up again, so a lone white stone has been swapped already.
	player.Swap = player.Swap && s.Stones[game.White].IsEmpty()
	ctx, cancel := context.WithTimeout(ctx, player.Timeout)
	defer cancel()
	player.Book = within(player.Timeout/2, player.Book)
	m, err := e.provedMove(ctx, g, player)
	if m == game.NoMove && err == nil {
		m, err = estimate.Choose(ctx, g, player)
	}
	return s.ToMove, m, err
}

// A book is as in [estimate.Config].
type book = func(contract game.Position) map[game.Move]float64

// within returns a book that does without an answer that is late. The first waits for a table to be read,
// which goes on meanwhile.
func within(limit time.Duration, slow book) book {
	if slow == nil {
		return nil
	}
	return func(contract game.Position) map[game.Move]float64 {
		answer := make(chan map[game.Move]float64, 1)
		go func() { answer <- slow(contract) }()
		select {
		case scores := <-answer:
			return scores
		case <-time.After(limit):
			return nil
		}
	}
}

// provedMove returns a move that is proved to win or to hold a draw, or [game.NoMove].
func (e *engine) provedMove(ctx context.Context, g game.Game, player estimate.Config) (game.Move, error) {
	p := g.Position()
	invitesSwap := player.Swap && p.Board.Kind() == game.Hex && p.Empty() == p.Board.Cells()
	if !estimate.WorthProving(p) || invitesSwap {
		return game.NoMove, nil
	}
	ctx, cancel := context.WithTimeout(ctx, player.Timeout/3)
	defer cancel()
	r, err := e.solver.Solve(ctx, p)
	switch {
	case err != nil:
		return game.NoMove, err
	case !g.InContract():
		return game.Place(r.BestMove), nil
	case r.Winner == game.BlackWins:
		return game.Pass, nil
	}
	return game.NoMove, nil
}
