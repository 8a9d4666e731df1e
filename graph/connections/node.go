package connections

import (
	"unlur/game"
	"unlur/internal/sidename"
)

// A Node is an end of a connection: a side, a chain by its lowest cell, or an empty cell.
// Its number has no meaning outside this package.
type Node int16

// The cells keep their numbers, and the sides follow them.
const (
	firstSide = game.CellLimit
	maxSides  = 6
	nodeLimit = firstSide + maxSides
)

// CellNode returns the node of an empty cell, or of the chain whose lowest cell it is.
func CellNode(c game.Cell) Node { return Node(c) }

// Side returns the number in [game.Board.Side] of a node that is a side.
func (n Node) Side() (side int, ok bool) {
	if !n.isSide() {
		return 0, false
	}
	return int(n) - firstSide, true
}

func (n Node) isSide() bool { return n >= firstSide }

// Cell returns the cell of a node, or [game.NoCell] for a side.
func (n Node) Cell() game.Cell {
	if n.isSide() {
		return game.NoCell
	}
	return game.Cell(n)
}

// Name returns the name of the side or the cell.
func (n Node) Name(b *game.Board) string {
	if side, ok := n.Side(); ok {
		return sidename.Of(b, side)
	}
	return b.Name(n.Cell())
}

// sideNodes returns a node for each of the sides.
func sideNodes(sides game.Sides) []Node {
	var nodes []Node
	for i := range sides.All() {
		nodes = append(nodes, Node(firstSide+i))
	}
	return nodes
}

// A pair is two nodes, the lower first, so that from is never a side.
type pair struct{ from, to Node }

func pairOf(a, b Node) pair { return pair{min(a, b), max(a, b)} }
