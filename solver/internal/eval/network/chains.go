package network

import (
	"slices"

	"unlur/game"
)

// A chain is a connected group of stones.
type chain struct {
	colour            game.Colour
	sides             game.Sides
	stones, liberties []point
}

// What a point holds, beside the two colours.
const (
	empty   = 2
	outside = 3
)

// A layout is a position's chains, and what a further stone would do.
type layout struct {
	*geometry
	position game.Position
	holds    []game.Colour // by row, up to the one off the board
	empties  []point
	chains   []chain
	// reach holds, for each empty point and colour, the sides that a stone there would touch.
	reach [][2]game.Sides

	points  []point // the memory of the chains' lists
	lastMet []int16 // for each point, the number of the latest chain that reached it, from 1
}

func newLayout(g *geometry) layout {
	n := len(g.cells)
	return layout{
		geometry: g,
		holds:    slices.Repeat([]game.Colour{outside}, g.height+1),
		empties:  make([]point, 0, n),
		chains:   make([]chain, 0, n),
		reach:    make([][2]game.Sides, n),
		points:   make([]point, 0, 7*n), // each point is a stone once, or a liberty of up to six chains
		lastMet:  make([]int16, n),
	}
}

// read finds the chains of p.
func (l *layout) read(p game.Position) {
	l.position, l.empties, l.chains, l.points = p, l.empties[:0], l.chains[:0], l.points[:0]
	clear(l.lastMet)
	for x := range l.cells {
		l.holds[x], l.reach[x] = empty, [2]game.Sides{l.sides[x], l.sides[x]}
	}
	for c := game.Black; c <= game.White; c++ {
		for cell := range p.Stones[c].All() {
			l.holds[l.point[cell]] = c
		}
	}
	for x := range point(len(l.cells)) {
		switch {
		case l.holds[x] == empty:
			l.empties = append(l.empties, x)
		case l.lastMet[x] == 0:
			l.addChain(x)
		}
	}
}

func (l *layout) addChain(seed point) {
	c, number := chain{colour: l.holds[seed]}, int16(len(l.chains)+1)
	first := len(l.points)
	l.points, l.lastMet[seed] = append(l.points, seed), number
	for i := first; i < len(l.points); i++ {
		c.sides |= l.sides[l.points[i]]
		l.meetNeighbours(l.points[i], c.colour, number)
	}
	c.stones = l.points[first:]
	for _, stone := range c.stones {
		l.meetNeighbours(stone, empty, number)
	}
	c.liberties = l.points[first+len(c.stones):]
	for _, x := range c.liberties {
		l.reach[x][c.colour] |= c.sides
	}
	l.chains = append(l.chains, c)
}

// meetNeighbours lists the neighbours of x that hold the given thing and are new to a chain.
func (l *layout) meetNeighbours(x point, holding game.Colour, chain int16) {
	for _, y := range &l.near[x] {
		if l.holds[y] == holding && l.lastMet[y] != chain {
			l.points, l.lastMet[y] = append(l.points, y), chain
		}
	}
}

// outcome returns what a stone of colour c on the empty point x does to the game.
func (l *layout) outcome(c game.Colour, x point) game.Outcome { return l.outcomes[c][l.reach[x][c]] }

// sensibleMoves appends the mover's moves that neither foul nor leave the opponent
// a win in one. It returns the winner instead if that shows already: the mover wins
// at once, or has no such move. A full board is a draw.
func (l *layout) sensibleMoves(moves []point) ([]point, game.Outcome) {
	mover, opponent := l.position.ToMove, l.position.ToMove.Other()
	if len(l.empties) == 0 {
		return moves, game.Draw
	}
	threats, threat := 0, point(0)
	for _, x := range l.empties {
		if l.outcome(mover, x) == mover.Wins() {
			return moves, mover.Wins()
		}
		if l.outcome(opponent, x) == opponent.Wins() {
			threats, threat = threats+1, x
		}
	}
	for _, x := range l.empties {
		if l.outcome(mover, x) == game.Unknown && (threats == 0 || threats == 1 && x == threat) {
			moves = append(moves, x)
		}
	}
	if len(moves) == 0 {
		return moves, opponent.Wins()
	}
	return moves, game.Unknown
}
