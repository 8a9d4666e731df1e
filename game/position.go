package game

import (
	"errors"
	"fmt"
)

// A Position is the stones on a board and the colour to move, after any
// contract or swap. Positions compare with ==.
type Position struct {
	Board  *Board
	Stones [2]Set // by Colour
	ToMove Colour
}

// Start returns the empty board with the colour to move that moves first: White
// where there is a contract, and Black otherwise.
func (b *Board) Start() Position {
	if b.HasContract() {
		return Position{Board: b, ToMove: White}
	}
	return Position{Board: b, ToMove: Black}
}

// ParsePosition reads two cell lists, as [Board.ParseCells] does, and checks the position.
func (b *Board) ParsePosition(black, white string, toMove Colour) (Position, error) {
	p := Position{Board: b, ToMove: toMove}
	for c, list := range [2]string{black, white} {
		stones, err := b.ParseCells(list)
		if err != nil {
			return Position{}, fmt.Errorf("%s stones: %w", Colour(c), err)
		}
		p.Stones[c] = stones
	}
	return p, p.Validate()
}

// Validate returns an error if a stone is off the board, a cell has both
// colours, or two separate chains have each ended the game. Empty and finished
// positions are valid, and the numbers of stones are free.
func (p Position) Validate() error {
	b := p.Board
	switch {
	case b == nil:
		return errors.New("the position has no board")
	case p.ToMove > White:
		return fmt.Errorf("unknown colour number %d to move", uint8(p.ToMove))
	case !p.Stones[Black].Union(p.Stones[White]).SubsetOf(b.cells):
		return fmt.Errorf("a stone is off the board (%s, size %s)", b.kind, b.Size())
	}
	if both := p.Stones[Black].Intersect(p.Stones[White]); !both.IsEmpty() {
		return fmt.Errorf("cell %s is named twice, as black and as white", b.Name(both.First()))
	}
	ended := ""
	for c := Black; c <= White; c++ {
		for chain := range b.Chains(p.Stones[c]) {
			if !b.Judge(c, b.Touched(chain)).Over() {
				continue
			}
			this := fmt.Sprintf("the %s chain at %s", c, b.Name(chain.First()))
			if ended != "" {
				return fmt.Errorf("no game reaches this position: %s and %s have each ended it", ended, this)
			}
			ended = this
		}
	}
	return nil
}

// Empty returns the cells without a stone.
func (p Position) Empty() Set { return p.Board.cells.Minus(p.Stones[Black]).Minus(p.Stones[White]) }

// At returns the colour of the stone on c, if there is one.
func (p Position) At(c Cell) (Colour, bool) {
	if p.Stones[White].Has(c) {
		return White, true
	}
	return Black, p.Stones[Black].Has(c)
}

// Play returns the position after the mover puts a stone on the empty cell c.
// It checks nothing: a [Game] does.
func (p Position) Play(c Cell) Position {
	p.Stones[p.ToMove] = p.Stones[p.ToMove].With(c)
	p.ToMove = p.ToMove.Other()
	return p
}

// Ending returns how the game has ended in a valid position, or the zero Ending if it goes on.
func (p Position) Ending() Ending {
	b := p.Board
	for c := Black; c <= White; c++ {
		for chain := range b.Chains(p.Stones[c]) {
			if e := b.Judge(c, b.Touched(chain)); e.Over() {
				return e
			}
		}
	}
	if p.Empty().IsEmpty() {
		return Ending{Draw, ByFullBoard}
	}
	return Ending{}
}

// Immediate returns the empty cells on which a stone of colour c wins at once,
// and those on which it loses at once by a foul.
func (p Position) Immediate(c Colour) (wins, fouls Set) {
	b, own, empty := p.Board, p.Stones[c], p.Empty()
	var reach [6]Set // the empty cells from which a stone's chain touches each side
	for s, side := range b.sides {
		reach[s] = b.Grow(b.Flood(side, own)).Union(side).Intersect(empty)
	}
	joining := func(sets []Sides) (cells Set) {
		for _, sides := range sets {
			onAll := empty
			for s := range sides.All() {
				onAll = onAll.Intersect(reach[s])
			}
			cells = cells.Union(onAll)
		}
		return cells
	}
	wins, fouls = joining(b.goals.Winning(c)), joining(b.goals.Fouling(c))
	return wins, fouls.Minus(wins)
}
