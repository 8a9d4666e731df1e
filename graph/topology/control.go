package topology

import (
	"unlur/game"
)

const numSides = 6

// A side is numbered as by [game.Board.Side], anticlockwise.
type side uint8

func (s side) plus(n side) side { return (s + n) % numSides }
func (s side) next() side       { return s.plus(1) }
func (s side) previous() side   { return s.plus(numSides - 1) }
func (s side) opposite() side   { return s.plus(numSides / 2) }

func (s side) bit() game.Sides { return 1 << s }

// flanks returns the two sides next to s.
func (s side) flanks() game.Sides { return s.next().bit() | s.previous().bit() }

// A control is a chain that joins the two sides next to a side.
type control struct {
	side  side
	chain game.Set
}

// controls is all that one colour controls.
type controls struct {
	sides game.Sides
	list  []control
}

func (an *analyser) controls(stones game.Set) controls {
	var all controls
	for _, chain := range an.graph.Chains(stones) {
		all.add(chain.Cells, chain.Sides)
	}
	return all
}

// add notes what a chain on the given sides controls.
func (c *controls) add(chain game.Set, touched game.Sides) {
	for s := range side(numSides) {
		if touched.Contains(s.flanks()) {
			c.sides |= s.bit()
			c.list = append(c.list, control{s, chain})
		}
	}
}

// controlled returns the sides that each colour controls.
func (an *analyser) controlled(p game.Position) [2]game.Sides {
	return [2]game.Sides{
		game.Black: an.controls(p.Stones[game.Black]).sides,
		game.White: an.controls(p.Stones[game.White]).sides,
	}
}

// wins returns one instance of each pattern in an unfinished position.
func (an *analyser) wins(p game.Position) []Win {
	return an.match(an.controls(p.Stones[game.Black]), an.controls(p.Stones[game.White]))
}

// match returns one instance of each pattern that the two colours' controls make.
func (an *analyser) match(black, white controls) []Win {
	var wins []Win
	if stones, ok := white.controlOneOf(an.board.Goals().Winning(game.White)); ok {
		wins = append(wins, Win{Opposite, stones})
	}
	if stones, ok := black.controlOneOf(an.board.Goals().Winning(game.Black)); ok {
		wins = append(wins, Win{Alternating, stones})
	}
	for _, w := range white.list {
		for _, b := range black.list {
			if b.side == w.side.opposite() && an.board.Grow(w.chain).Meets(b.chain) {
				return append(wins, Win{Adjacent, w.chain.Union(b.chain)})
			}
		}
	}
	return wins
}

// mayMatch reports whether controls of these sides can make a pattern, if their chains touch.
func (an *analyser) mayMatch(black, white game.Sides) bool {
	const half = numSides / 2
	_, alternating := controls{sides: black}.controlOneOf(an.board.Goals().Winning(game.Black))
	facingWhite := white>>half | white<<half
	return alternating || facingWhite&(white|black) != 0
}

// controlOneOf finds the first of the sets whose sides are all controlled, and returns one chain for each side.
func (c controls) controlOneOf(sets []game.Sides) (stones game.Set, ok bool) {
	for _, wanted := range sets {
		if !c.sides.Contains(wanted) {
			continue
		}
		for _, control := range c.list {
			if wanted&control.side.bit() != 0 {
				stones = stones.Union(control.chain)
				wanted &^= control.side.bit()
			}
		}
		return stones, true
	}
	return game.Set{}, false
}
