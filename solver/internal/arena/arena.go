// Package arena is the search's representation of a board. It numbers the cells without gaps, so that
// a set of them takes as few machine words as possible, and finds chains and immediate wins with those sets.
package arena

import "unlur/game"

// An Arena is a geometry and the rules played on it. It never changes.
type Arena struct {
	// ID stands for the game, size, goals and DrawGoesTo in a table's key. It is never zero.
	ID    uint32
	Board *game.Board
	All   Set
	// Near holds each cell's neighbours, Side the cells on each side, and Touches each cell's sides.
	Near    [MaxCells]Set
	Side    [6]Set
	Touches [MaxCells]game.Sides
	// Symmetries leaves out the identity.
	Symmetries []Symmetry
	// DrawGoesTo is the colour that counts as the winner of a drawn game. That
	// leaves a search two values, and two searches tell a draw from a win.
	DrawGoesTo game.Colour
	// Goals are the board's. Shapes has the same goals by colour, in the form that the search's loops take.
	Goals  *game.Goals
	Shapes [2]Shapes
	// Hex is set for Hex, where a stone never hurts its owner.
	Hex bool

	images [MaxCells]Images
	cells  []game.Cell
	index  [game.CellLimit]Cell
}

// IDBits bounds an arena's ID.
const IDBits = 20

// New returns the arena of a board of at most [Room] cells.
func New(b *game.Board, drawGoesTo game.Colour) *Arena {
	a := &Arena{Board: b, DrawGoesTo: drawGoesTo, Hex: b.Kind() == game.Hex, cells: b.Cells().Cells()}
	columns, rows := b.Dimensions()
	goals := uint32(b.Rules().Shared())
	a.ID = goals<<12 | uint32(columns)<<7 | uint32(rows)<<2 | uint32(b.Kind())<<1 | uint32(drawGoesTo)
	a.Goals = b.Goals()
	for i, c := range a.cells {
		a.index[c] = Cell(i)
		a.All = a.All.With(Cell(i))
		a.images[i][0] = Cell(i).Set()
	}
	for i, c := range a.cells {
		a.Touches[i], a.Near[i] = b.SidesOf(c), a.Pack(game.SetOf(b.Neighbours(c)...))
	}
	for s := range b.NumSides() {
		a.Side[s] = a.Pack(b.Side(s))
	}
	for c := game.Black; c <= game.White; c++ {
		a.Shapes[c] = shapesOf(a.Goals, c)
	}
	a.addSymmetries(b.Symmetries()[1:])
	return a
}

// Pack returns a set of the arena's cells in the arena's numbering.
func (a *Arena) Pack(s game.Set) Set {
	var packed Set
	for c := range s.All() {
		packed = packed.With(a.index[c])
	}
	return packed
}

// Unpack undoes [Arena.Pack].
func (a *Arena) Unpack(s Set) game.Set {
	var cells game.Set
	for c := range s.All() {
		cells = cells.With(a.cells[c])
	}
	return cells
}

// BoardCell returns the board's cell for c.
func (a *Arena) BoardCell(c Cell) game.Cell {
	if c == NoCell {
		return game.NoCell
	}
	return a.cells[c]
}

// Cell undoes [Arena.BoardCell].
func (a *Arena) Cell(c game.Cell) Cell {
	if c == game.NoCell {
		return NoCell
	}
	return a.index[c]
}
