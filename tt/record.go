package tt

import (
	"errors"
	"fmt"

	"unlur/game"
	"unlur/game/basis"
)

// A Record is what is known of a position.
type Record struct {
	Winner game.Outcome
	// Move wins or holds the draw for the mover. It is [game.NoCell] if there is none.
	Move game.Cell
	// Zone is the relevance zone of the proof, or the whole board.
	Zone game.Set
	// Nodes is what the proof cost.
	Nodes uint64
	// Basis is Proved, or Imported for a record that came from elsewhere, or from a search
	// that may have used such a record. The store refuses any other.
	Basis basis.Basis
}

// Validate returns an error if the rules alone, looking one move ahead, show that
// r cannot be the result of p. A record that passes may still be false.
func (r Record) Validate(p game.Position) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.Ending().Over() {
		return errors.New("the game is already over")
	}
	if !isResult(r.Winner, p.Board) {
		return fmt.Errorf("%s is not a result of %s", r.Winner, p.Board)
	}
	wins, fouls := p.Immediate(p.ToMove)
	if !wins.IsEmpty() && r.Winner != p.ToMove.Wins() {
		return fmt.Errorf("the winner is given as %s, but %s wins at once by %s",
			r.Winner, p.ToMove, p.Board.Name(wins.First()))
	}
	moverLoses := r.Winner == p.ToMove.Other().Wins()
	switch {
	case r.Move == game.NoCell && moverLoses:
		return nil
	case r.Move == game.NoCell:
		return fmt.Errorf("%s is to move and does not lose, but has no best move", p.ToMove)
	case !p.Board.Cells().Has(r.Move):
		return errors.New("the move is off the board")
	case !p.Empty().Has(r.Move):
		return fmt.Errorf("the move %s is on a stone", p.Board.Name(r.Move))
	case moverLoses:
		return fmt.Errorf("%s is to move and loses, but has the best move %s", p.ToMove, p.Board.Name(r.Move))
	case fouls.Has(r.Move):
		return fmt.Errorf("the move %s is a foul, and loses at once", p.Board.Name(r.Move))
	}
	return r.validateReply(p.Play(r.Move))
}

// validateReply checks the winner against the position that r's move leads to.
func (r Record) validateReply(next game.Position) error {
	name := next.Board.Name(r.Move)
	if ending := next.Ending(); ending.Over() {
		if ending.Outcome != r.Winner {
			return fmt.Errorf("the winner is given as %s, but the move %s ends the game as %s",
				r.Winner, name, ending.Outcome)
		}
		return nil
	}
	if wins, _ := next.Immediate(next.ToMove); !wins.IsEmpty() {
		return fmt.Errorf("after the move %s, %s wins at once by %s", name, next.ToMove, next.Board.Name(wins.First()))
	}
	return nil
}

// isResult reports whether a game on b can end so.
func isResult(o game.Outcome, b *game.Board) bool {
	return o == game.BlackWins || o == game.WhiteWins || o == game.Draw && b.Goals().AllowsDraws()
}

func (r Record) image(s game.Symmetry) Record {
	r.Move, r.Zone = s.Cell(r.Move), s.Set(r.Zone)
	return r
}

// better returns the one to keep of two records for one position. A proved record
// beats an imported one. Between two of a kind that disagree, the old one stays.
func better(old, fresh Record) Record {
	switch {
	case fresh.Basis > old.Basis:
		return fresh
	case fresh.Basis < old.Basis, old.Winner != fresh.Winner:
		return old
	}
	hadMove, hasMove := old.Move != game.NoCell, fresh.Move != game.NoCell
	gainsMove := hasMove && !hadMove
	shrinksZone := hasMove == hadMove && fresh.Zone.Len() < old.Zone.Len()
	if !gainsMove && !shrinksZone {
		return old
	}
	fresh.Nodes = max(fresh.Nodes, old.Nodes)
	return fresh
}
