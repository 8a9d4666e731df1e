package arena

import "unlur/game"

// A Position is the stones on an arena and the colour to move.
type Position struct {
	Stones [2]Set
	ToMove game.Colour
}

// Position returns p in the arena's numbering.
func (a *Arena) Position(p game.Position) Position {
	return Position{[2]Set{a.Pack(p.Stones[game.Black]), a.Pack(p.Stones[game.White])}, p.ToMove}
}

// BoardPosition undoes [Arena.Position].
func (a *Arena) BoardPosition(p Position) game.Position {
	stones := [2]game.Set{a.Unpack(p.Stones[game.Black]), a.Unpack(p.Stones[game.White])}
	return game.Position{Board: a.Board, Stones: stones, ToMove: p.ToMove}
}

// Empty returns the cells of p without a stone.
func (a *Arena) Empty(p Position) Set {
	return a.All.Minus(p.Stones[game.Black].Union(p.Stones[game.White]))
}

// Mover returns the stones of the colour to move.
func (p Position) Mover() Set { return p.Stones[p.ToMove%2] }

// Opponent returns the stones of the other colour.
func (p Position) Opponent() Set { return p.Stones[p.ToMove.Other()%2] }

// Play returns the position after a move on the empty cell c.
func (p Position) Play(c Cell) Position {
	p.Stones[p.ToMove%2] = p.Mover().With(c)
	return p.Pass()
}

// Pass returns the same stones with the other colour to move.
func (p Position) Pass() Position {
	p.ToMove = p.ToMove.Other()
	return p
}
