// Package review goes over a played game. It values each move, by proof where
// the budget allows and by self-play elsewhere, judges the contract and the
// pass, and finds the move that lost.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/basis"
	"unlur/game/record"
	"unlur/solver/estimate"
)

// The defaults of a [Config]. They are lighter than those of one estimate, since a game has many positions.
const (
	DefaultTimeout  = 2 * time.Second
	DefaultGames    = 30
	DefaultPlayouts = 200
)

// Config sets the budget of a review.
type Config struct {
	// Engine sets the self-play, and has the solver. Zero Games and Playouts mean this
	// package's defaults, and then a move after the contract plays a third of the games unless it is a suspect.
	Engine estimate.Config
	// Analyst says what is known without a search. Nil means the built-in tables and games, and the engine's solver.
	Analyst *analysis.Analyst
	// Timeout is the time for each position, of which a proof may take half. Zero means [DefaultTimeout].
	Timeout time.Duration
	// OnMove, if set, is called as each move has been valued.
	OnMove func()

	searchInMoves int // the budget of a search, in moves of self-play
}

// A Move is one move of the game, with the values on either side of it.
type Move struct {
	Move game.Move
	Seat game.Seat
	// Game is the game as it stood before the move.
	Game          game.Game
	Before, After Value
	Mark          Mark

	next game.Game
}

// A Review is the judgement of a game.
type Review struct {
	Moves []Move
	// Loser is the seat that lost or, in an unfinished game, is clearly losing. It may be [game.NoSeat].
	Loser game.Seat
	// Losing is the index in Moves of the move that lost the game, or -1 if none clearly did.
	Losing int
	// LosingBasis is exact if the loser provably could have held the game at that move, and at no later one.
	// It is estimated if the choice rests on estimates, or on the contract, in which other stones are not tried.
	LosingBasis basis.Basis
	// Suspects are the moves that were looked at closely, where no proof names the losing one.
	Suspects []Suspect
	// Unclear says that the loser may have had a chance, and that no move clearly threw it away.
	Unclear bool
	// Basis is the join of all values, and so of the judgements.
	Basis basis.Basis
}

// Game reviews a record. An illegal move is an error. If ctx ends, the review
// comes back with the earlier values unknown.
func Game(ctx context.Context, r *record.Record, config Config) (Review, error) {
	if config.Timeout < 0 {
		return Review{}, fmt.Errorf("the timeout %s is negative", config.Timeout)
	}
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	config.Analyst = cmp.Or(config.Analyst, &analysis.Analyst{Solver: config.Engine.Solver})
	config.searchInMoves = 25
	firstGames := cmp.Or(config.Engine.Games, DefaultGames/3)
	config.Engine.Games = cmp.Or(config.Engine.Games, DefaultGames)
	config.Engine.Playouts = cmp.Or(config.Engine.Playouts, DefaultPlayouts)
	moves, err := listMoves(r)
	if err != nil {
		return Review{}, err
	}
	values := valuer{config: config, values: map[game.Position]Value{}}
	for i := range slices.Backward(moves) {
		m, games := &moves[i], firstGames
		if i == 0 || moves[i-1].Game.InContract() {
			games = config.Engine.Games // the contract is judged by these alone
		}
		m.After, err = values.value(ctx, m.next.Position(), games)
		if err != nil {
			return Review{}, err
		}
		m.Before, err = values.value(ctx, m.Game.Position(), games)
		if err != nil {
			return Review{}, err
		}
		m.Mark = m.judge()
		if config.OnMove != nil {
			config.OnMove()
		}
	}
	review := Review{Moves: moves, Loser: loser(moves)}
	if err := review.findLosingMove(ctx, &values); err != nil {
		return Review{}, err
	}
	review.Basis = basis.JoinAll(moves, func(m Move) basis.Basis { return m.Before.Basis.Join(m.After.Basis) })
	for _, s := range review.Suspects {
		review.Basis = review.Basis.Inherit(s.WithBest.Basis)
	}
	if review.Losing >= 0 {
		review.LosingBasis = cmp.Or(review.LosingBasis, basis.Estimated).Inherit(review.Basis)
	}
	return review, nil
}

func listMoves(r *record.Record) ([]Move, error) {
	history, err := r.History()
	if err != nil {
		return nil, err
	}
	var moves []Move
	for i, move := range r.Moves() {
		m := Move{Move: move, Seat: history[i].SeatToMove(), Game: history[i], next: history[i+1]}
		if m.Game.Ending().Over() {
			continue // a resignation after the end
		}
		if move == game.Resign {
			m.Seat = m.next.WinnerSeat().Other()
		} else if played := m.Game; played.Play(move) == nil {
			m.next = played // without the set-up that may follow
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// Colour returns the colour that the mover held before the move. In the contract it is Black, the stones' colour.
func (m Move) Colour() game.Colour { return analysis.ColourOf(m.Game, m.Seat) }

// held returns the colour that the mover had, or in a pie the one that was the favourite.
func (m Move) held() game.Colour {
	if m.Game.PieIsOffered() && m.Before.Favourite() == game.BlackWins {
		return game.Black
	}
	return m.Colour()
}

// Best returns the best move that was found in place of this one, or [game.NoMove].
// In the contract that can only be a pass that wins.
func (m Move) Best() game.Move {
	switch {
	case analysis.IsLaying(m.Game):
	case m.Game.PieIsOffered() && m.Before.Favourite() == game.BlackWins:
		return game.SwapSides
	case !m.Game.InContract():
		return game.Place(m.Before.Best)
	case m.Before.Favourite() == game.BlackWins:
		return game.Pass
	}
	return game.NoMove
}

func loser(moves []Move) game.Seat {
	if len(moves) == 0 {
		return game.NoSeat
	}
	last := moves[len(moves)-1]
	if last.next.Ending().Over() {
		return last.next.WinnerSeat().Other()
	}
	switch winner, hasFavourite := last.After.Favourite().Winner(); {
	case !hasFavourite || analysis.IsLaying(last.next):
		return game.NoSeat
	case last.next.PieIsOffered():
		return game.FirstSeat
	default:
		return last.next.SeatOf(winner.Other())
	}
}
