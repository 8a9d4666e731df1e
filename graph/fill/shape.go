package fill

import (
	"unlur/game"
	"unlur/graph"
)

// A shape says which sets of sides a chain must not touch. It holds for every
// superset of a set for which it holds.
type shape func(game.Sides) bool

func isY(s game.Sides) bool { return graph.Chain{Sides: s}.IsY() }

// line returns what counts as a line of the given colour: in Hex, its connection.
func (b *Board) line(c game.Colour) shape {
	if b.board.Kind() == game.Hex {
		return func(s game.Sides) bool { return graph.Chain{Sides: s}.Spans(c) }
	}
	return func(s game.Sides) bool { return graph.Chain{Sides: s}.IsLine() }
}

// goals returns the shape with which each colour wins in Hex, or in standard Unlur.
func (b *Board) goals() [2]shape {
	if b.board.Kind() == game.Hex {
		return [2]shape{b.line(game.Black), b.line(game.White)}
	}
	return [2]shape{isY, b.line(game.White)}
}

// ownGoals is [Board.goals] under the board's own rules.
func (b *Board) ownGoals() (goals [2]shape) {
	for c, goal := range b.board.Settings().Goal {
		goals[c] = [...]shape{game.Line: b.line(game.Colour(c)), game.Y: isY, game.Either: b.shapes()[c]}[goal]
	}
	return goals
}

// shapes returns what each colour lacks on a shapeless board.
func (b *Board) shapes() [2]shape {
	if b.board.Kind() == game.Hex {
		return b.goals()
	}
	line := b.line(game.Black)
	either := func(s game.Sides) bool { return line(s) || isY(s) }
	return [2]shape{either, either}
}

// avoided is the class of the sets of sides that make the shape.
const avoided game.Sides = 0x7f

// A rule is a shape as a table.
type rule struct {
	// classOf maps a set of sides to the least set that no future tells apart from it.
	classOf [game.SideSets]game.Sides
	// ignored is true if the colour has nothing to avoid, so that its chains need no tracking.
	ignored bool
}

// newRule merges the sets of sides that the same additions complete to the
// shape. A chain's sides only ever grow by union, so two such sets make the
// shape in exactly the same futures. A nil shape avoids nothing.
func newRule(avoid shape) rule {
	if avoid == nil {
		return rule{ignored: true}
	}
	var r rule
	// Bit i of a key says that adding the set of sides i completes the shape.
	const alreadyComplete = ^uint64(0)
	first := map[uint64]game.Sides{alreadyComplete: avoided}
	for sides := range game.Sides(game.SideSets) {
		var completions uint64
		for more := range game.Sides(game.SideSets) {
			if avoid(sides | more) {
				completions |= 1 << more
			}
		}
		if _, ok := first[completions]; !ok {
			first[completions] = sides
		}
		r.classOf[sides] = first[completions]
	}
	return r
}
