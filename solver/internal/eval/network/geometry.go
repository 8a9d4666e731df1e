package network

import (
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network/vector"
)

// A point is a cell's number on a geometry, from 0 without gaps. It is also its row in each layer.
type point = vector.Row

// directions lists a cell's neighbours on the grid, in the order of a turn.
var directions = [6][2]int{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}

// A geometry is a board as the network reads it. It never changes.
type geometry struct {
	board *game.Board
	cells []game.Cell
	point [game.CellLimit]point
	// height is the rows of a layer: the points, and padding up to whole tiles.
	height int
	// near holds each point's neighbour in each direction, or offBoard. along has the same by direction.
	near  [][6]point
	along [6][]point
	sides []game.Sides
	// outcomes holds what a chain of each colour on each set of sides does to the game.
	outcomes [2][game.SideSets]game.Outcome
}

// offBoard is the row after the padding. It holds zeros.
func (g *geometry) offBoard() point { return point(g.height) }

// rows returns the most rows that a layer needs:
// its own, the one off the board, and one for each chain of several stones.
func (g *geometry) rows() int { return g.height + 1 + len(g.cells)/2 }

var geometries sync.Map // *game.Board to *geometry

func geometryOf(b *game.Board) *geometry {
	if g, ok := geometries.Load(b); ok {
		return g.(*geometry)
	}
	g, _ := geometries.LoadOrStore(b, newGeometry(b))
	return g.(*geometry)
}

func newGeometry(b *game.Board) *geometry {
	g := &geometry{board: b, cells: b.Cells().Cells()}
	g.height = vector.WholeTiles(len(g.cells))
	for i, c := range g.cells {
		g.point[c] = point(i)
	}
	for _, c := range g.cells {
		var near [6]point
		x, y := b.XY(c)
		for d, step := range directions {
			near[d] = g.offBoard()
			if neighbour := b.At(x+step[0], y+step[1]); neighbour != game.NoCell {
				near[d] = g.point[neighbour]
			}
			g.along[d] = append(g.along[d], near[d])
		}
		g.near, g.sides = append(g.near, near), append(g.sides, b.SidesOf(c))
	}
	for c := game.Black; c <= game.White; c++ {
		for sides := range game.Sides(game.SideSets) {
			g.outcomes[c][sides] = b.Judge(c, sides).Outcome
		}
	}
	return g
}

// A View is one of a board's symmetries, through which the network sees a position.
// It is taken modulo their number. The cells stay in place: a view only renames
// the directions and the sides.
type View uint8

// Views is a multiple of every board's number of symmetries.
const Views = 12

// A role is a colour as the network knows it. In Unlur the two have different
// goals, so role 0 is Black. Where their goals are the same, role 0 is the mover, and Hex is turned for that.
type role uint8

// noSide is a side that no cell lies on.
const noSide = 7

// An orientation is what a view does in one position.
type orientation struct {
	direction [6]int    // that each tap reads
	side      [2][6]int // by colour: the side that each distance leads to
	roles     [2]role   // by colour
}

func orient(p game.Position, v View) orientation {
	if p.Board.Kind() == game.Hex {
		return orientHex(p.ToMove, v%2 == 1)
	}
	o := orientation{roles: [2]role{0, 1}}
	if goal := p.Board.Settings().Goal; goal[game.Black] == goal[game.White] && p.ToMove == game.White {
		o.roles = [2]role{1, 0}
	}
	turn, mirrored := int(v%6), v%Views >= 6
	for i := range 6 {
		direction, side := turn+i, turn+i
		if mirrored {
			direction, side = turn+6-i, turn+9-i
		}
		o.direction[i] = direction % 6
		o.side[game.Black][i], o.side[game.White][i] = side%6, side%6
	}
	return o
}

// orientHex gives each colour's two sides the places of two opposite sides in
// Unlur, so that its goal is a line. With White to move it exchanges rows and columns.
func orientHex(toMove game.Colour, halfTurn bool) orientation {
	const top, right, bottom, left = 0, 1, 2, 3
	var o orientation
	o.roles[toMove.Other()] = 1
	turn := 0
	if halfTurn {
		turn = 3
	}
	for i := range 6 {
		o.direction[i] = (turn + i) % 6
		if toMove == game.White {
			o.direction[i] = (turn + 7 - i) % 6
		}
		o.side[game.Black][i], o.side[game.White][i] = noSide, noSide
	}
	o.side[game.Black][turn], o.side[game.Black][3-turn] = top, bottom
	o.side[game.White][turn], o.side[game.White][3-turn] = left, right
	return o
}
