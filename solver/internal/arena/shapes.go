package arena

import (
	"slices"

	"unlur/game"
)

// A Shape is two or three sides: those of a line or of a Y.
type Shape struct {
	Sides game.Sides
	// List has their numbers, the lowest first. It repeats the second of two, so that one loop serves both kinds.
	List [3]uint8
}

// IsLine reports whether the shape has two sides.
func (s Shape) IsLine() bool { return s.List[1] == s.List[2] }

// A FoulPattern is a [game.FoulPattern].
type FoulPattern struct{ Needs, Avoids Shape }

// Shapes are one colour's part of [game.Goals].
type Shapes struct {
	// A chain wins if it has one of Wins. Otherwise it loses if it has one of Fouls.
	Wins, Fouls  []Shape
	FoulPatterns []FoulPattern
	// HoldsFoul says whether a set of sides has one of Fouls among them.
	HoldsFoul [game.SideSets]bool
}

func shapesOf(goals *game.Goals, c game.Colour) (shapes Shapes) {
	for _, sides := range goals.Winning(c) {
		shapes.Wins = append(shapes.Wins, shapeOf(sides))
	}
	for _, sides := range goals.Fouling(c) {
		shapes.Fouls = append(shapes.Fouls, shapeOf(sides))
	}
	for _, p := range goals.FoulPatterns(c) {
		shapes.FoulPatterns = append(shapes.FoulPatterns, FoulPattern{shapeOf(p.Needs), shapeOf(p.Avoids)})
	}
	for sides := range game.Sides(game.SideSets) {
		shapes.HoldsFoul[sides] = slices.ContainsFunc(goals.Fouling(c), sides.Contains)
	}
	return shapes
}

func shapeOf(sides game.Sides) Shape {
	list := slices.Collect(sides.All())
	return Shape{sides, [3]uint8{uint8(list[0]), uint8(list[1]), uint8(list[len(list)-1])}}
}
