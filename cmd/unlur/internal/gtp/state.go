package gtp

import (
	"errors"

	"unlur/game"
)

// A state is the board. It is freer than a [game.Game], because a controller
// sets up a position by playing its stones in any order.
type state struct {
	game.Position
	inContract bool
	swappable  bool // the only move so far is a stone
	inOpening  bool // the stones of a pie or a handicap are being laid, or the pie is on offer
}

func start(b *game.Board) state { return stateOf(game.NewGame(b)) }

func stateOf(g game.Game) state {
	return state{Position: g.Position(), inContract: g.InContract(), inOpening: g.StonesToLay() > 0 || g.PieIsOffered()}
}

// turnOf returns the state with c to move. White has no move in the contract, so its turn ends that.
// A move out of turn ends any other opening.
func (s state) turnOf(c game.Colour) state {
	s.ToMove, s.inContract, s.inOpening = c, s.inContract && c == game.Black, s.inOpening && c == s.ToMove
	return s
}

// after returns the state after c makes a move.
func (s state) after(c game.Colour, m game.Move) (state, error) {
	switch {
	case m == game.Pass:
		return s.afterPass(c)
	case m == game.SwapPieces || m == game.SwapSides || s.turnOf(c).inOpening:
		g, err := s.turnOf(c).game()
		if err == nil {
			err = g.Play(m)
		}
		return stateOf(g), err
	}
	b, cell := s.Board, m.Cell()
	if _, taken := s.At(cell); taken {
		return s, errors.New("occupied")
	}
	// HexGui lets play go on, which in Hex cannot change the winner.
	if b.Kind() == game.Unlur && s.Ending().Over() {
		return s, errors.New("the game is over")
	}
	next := state{Position: s.turnOf(c).Play(cell), swappable: b.Kind() == game.Hex && s.Empty() == b.Cells()}
	next.inContract = s.inContract && c == game.Black && b.ContractMoves(s.Stones[game.Black]).Has(cell)
	return next, nil
}

// afterPass ends Unlur's contract. In Hex it gives the turn away, as Hex programs allow.
func (s state) afterPass(c game.Colour) (state, error) {
	switch {
	case s.Board.Kind() == game.Hex:
		return state{Position: s.turnOf(c.Other()).Position}, nil
	case s.inContract:
		return s.turnOf(game.White), nil
	}
	return s, errors.New("in Unlur a pass is legal only during the contract")
}

// mover returns the colour whose stone comes next.
func (s state) mover() game.Colour {
	if s.inContract {
		return game.Black
	}
	return s.ToMove
}

// game returns the state as a game, in which the contract or the swap is still open if it is here.
func (s state) game() (game.Game, error) {
	g, p := game.NewGame(s.Board), s.Position
	moves := p.Stones[game.Black]
	if !s.inContract && !s.inOpening {
		moves = game.Set{}
		if first := p.ToMove.Other(); s.swappable && !p.Stones[first].IsEmpty() {
			moves, p = p.Stones[first], game.Position{Board: s.Board, ToMove: first}
		}
		if err := g.SetUp(p); err != nil {
			return g, err
		}
	}
	for c := range moves.All() {
		if err := g.Play(game.Place(c)); err != nil {
			return g, err
		}
	}
	return g, nil
}
