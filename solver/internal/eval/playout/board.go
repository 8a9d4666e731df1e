package playout

import (
	"math/bits"
	"slices"

	"unlur/game"
)

// A point is a cell's number plus one row, so that all six neighbours of every
// cell have a place in an array of pointLimit entries.
type point = uint16

const (
	pointLimit = game.CellLimit
	pointMask  = pointLimit - 1 // spares the hot path its bounds checks
	noPoint    = point(0)
)

// A ring is a set of the six directions around a cell, in clockwise order.
type ring = uint8

const fullRing ring = 0b111111

func turnLeft(r ring) ring  { return (r<<1 | r>>5) & fullRing }
func turnRight(r ring) ring { return (r>>1 | r<<5) & fullRing }

// A geometry is what a playout needs to know of a game.Board, as flat tables.
type geometry struct {
	board   *game.Board
	offset  point // from a cell to its point
	size    int   // points in use
	steps   [8]point
	runs    [64][4]point // by ring, a step to each of its runs of adjacent directions
	points  []point
	outside [pointLimit]ring               // the directions that leave the board
	goal    [2][pointLimit]ring            // those of them that cross a side which the colour can use
	verdict [2][game.SideSets]game.Outcome // of a chain, by its colour and its sides
}

func newGeometry(b *game.Board) *geometry {
	columns, _ := b.Dimensions()
	stride := point(columns + 1)
	if b.Kind() == game.Unlur {
		stride = point(2 * columns)
	}
	g := &geometry{board: b, offset: stride}
	g.steps = [8]point{1, stride, stride - 1, ^point(0), -stride, 1 - stride}
	for r := range fullRing {
		for i, starts := 0, r&^turnLeft(r); starts != 0; i, starts = i+1, starts&(starts-1) {
			g.runs[r][i] = g.steps[bits.TrailingZeros8(starts)]
		}
	}
	g.runs[fullRing][0] = g.steps[0]
	for c := range b.Cells().All() {
		p := g.point(c)
		g.points = append(g.points, p)
		g.size = int(p+stride) + 1
		for d, step := range g.steps[:6] {
			if !b.Cells().Has(g.cell(p + step)) {
				g.outside[p] |= 1 << d
			}
		}
		for colour := game.Black; colour <= game.White; colour++ {
			usesCell := func(goal game.Sides) bool { return goal&b.SidesOf(c) != 0 }
			if slices.ContainsFunc(b.Goals().Winning(colour), usesCell) {
				g.goal[colour][p] = g.outside[p]
			}
		}
	}
	for colour := game.Black; colour <= game.White; colour++ {
		for sides := range g.verdict[colour] {
			g.verdict[colour][sides] = b.Judge(colour, game.Sides(sides)).Outcome
		}
	}
	return g
}

func (g *geometry) point(c game.Cell) point { return point(c) + g.offset }
func (g *geometry) cell(p point) game.Cell  { return game.Cell(p - g.offset) }

// A spot is the changing state of one point.
type spot struct {
	around [2]ring    // the neighbouring stones, by colour
	parent point      // of a stone, towards the root of its chain
	slot   uint16     // of an empty cell, in board.empty
	sides  game.Sides // of an empty cell, or of a whole chain at its root
}

// A board is a position that takes a stone in a few dozen instructions. Its
// chains are a union-find forest. It has no undo: each playout runs on a copy.
type board struct {
	geometry
	spots   [pointLimit]spot
	empty   [pointLimit]point // the empty points, and after them the moves played, the latest first
	empties int
	mover   game.Colour
	last    point // the previous move, or noPoint
}

// newBoard returns an empty board.
func newBoard(of *game.Board) *board {
	b := &board{geometry: *newGeometry(of)}
	for i, at := range b.points {
		b.spots[at] = spot{parent: at, slot: uint16(i), sides: of.SidesOf(b.cell(at))}
	}
	b.empties = copy(b.empty[:], b.points)
	return b
}

// setUp puts the stones of p on an empty board. The last move may be [game.NoCell].
func (b *board) setUp(p game.Position, last game.Cell) {
	for colour := range p.Stones {
		for c := range p.Stones[colour].All() {
			b.mover = game.Colour(colour)
			b.play(b.point(c))
		}
	}
	b.mover, b.last = p.ToMove, noPoint
	if last != game.NoCell {
		b.last = b.point(last)
	}
}

// playedSince returns the moves that were played since b was a copy of start, the latest first.
func (b *board) playedSince(start *board) []point { return b.empty[b.empties:start.empties] }

func (b *board) copyFrom(from *board) {
	if b.board != from.board {
		b.geometry = from.geometry
	}
	b.empties, b.mover, b.last = from.empties, from.mover, from.last
	copy(b.spots[:from.size], from.spots[:])
	copy(b.empty[:from.empties], from.empty[:])
}

func (b *board) spot(p point) *spot { return &b.spots[p&pointMask] }

// toward returns the neighbour of p in the first direction of r.
func (b *board) toward(p point, r ring) point { return p + b.steps[bits.TrailingZeros8(r)&7] }

func (b *board) root(p point) point {
	at := b.spot(b.spot(p).parent).parent
	for b.spot(at).parent != at {
		at = b.spot(at).parent
	}
	b.spot(p).parent = at
	return at
}

// A link is what a stone would join: up to three chains, and their sides with its own.
type link struct {
	first, second, third point
	sides                game.Sides
}

// link looks at one stone of each run of neighbours, since a run is one chain.
// Where there are fewer than three runs the step is zero, and p stands in.
func (b *board) link(p point, c game.Colour) link {
	s := b.spot(p)
	runs := &b.runs[s.around[c&1]&fullRing]
	l := link{first: b.root(p + runs[0]), second: b.root(p + runs[1]), third: p}
	if runs[2] != 0 {
		l.third = b.root(p + runs[2])
	}
	l.sides = s.sides | b.spot(l.first).sides | b.spot(l.second).sides | b.spot(l.third).sides
	return l
}

// judge returns how a stone of colour c on p would end the game, if it would.
func (b *board) judge(p point, c game.Colour) game.Outcome {
	return b.verdict[c&1][b.link(p, c).sides%game.SideSets]
}

// play puts the mover's stone on the empty point p.
func (b *board) play(p point) { b.place(p, b.link(p, b.mover)) }

func (b *board) place(p point, l link) {
	c, s := b.mover&1, b.spot(p)
	b.spot(l.second).parent, b.spot(l.third).parent, s.parent = l.first, l.first, l.first
	b.spot(l.first).sides = l.sides

	b.spot(p + b.steps[0]).around[c] |= 1 << 3
	b.spot(p + b.steps[1]).around[c] |= 1 << 4
	b.spot(p + b.steps[2]).around[c] |= 1 << 5
	b.spot(p + b.steps[3]).around[c] |= 1 << 0
	b.spot(p + b.steps[4]).around[c] |= 1 << 1
	b.spot(p + b.steps[5]).around[c] |= 1 << 2

	b.empties--
	moved := b.empty[b.empties&pointMask]
	b.empty[s.slot&pointMask], b.spot(moved).slot = moved, s.slot
	b.empty[b.empties&pointMask] = p
	b.mover, b.last = c.Other(), p
}

// sensibleMoves appends the moves that neither foul nor let the opponent win at once. If the rules decide the
// position within a move, it returns the outcome instead. A threat can only be answered on its own cell, because no
// stone elsewhere changes the chains that meet there. That holds in Hex and under every rule set.
func (b *board) sensibleMoves(moves []point) ([]point, game.Outcome) {
	if b.empties == 0 {
		return moves, game.Draw
	}
	mover, opponent := b.mover, b.mover.Other()
	threats, threat := 0, noPoint
	for _, p := range b.empty[:b.empties] {
		switch b.judge(p, mover) {
		case mover.Wins():
			return moves[:0], mover.Wins()
		case game.Unknown:
			moves = append(moves, p)
		}
		if b.judge(p, opponent) == opponent.Wins() {
			threats, threat = threats+1, p
		}
	}
	if threats > 0 {
		moves = slices.DeleteFunc(moves, func(p point) bool { return threats > 1 || p != threat })
	}
	if len(moves) == 0 {
		return moves, opponent.Wins()
	}
	return moves, game.Unknown
}
