// Package shape answers the questions about lines and Ys that several analyses ask:
// which sides make a shape, and whether further stones could make a foul.
//
// The solver and the checker of certificates each have a foul test of their own,
// the one for speed and the other to stay independent.
package shape

import (
	"unlur/game"
)

// The sets of sides that make each shape of Unlur.
var (
	Lines = [...]game.Sides{0b001001, 0b010010, 0b100100}
	Ys    = [...]game.Sides{0b010101, 0b101010}
)

// Room returns the cells of own and free that a chain can use if it is to touch only the allowed sides.
// Such a chain has no cell on another side, and none beside a stone that already reaches one.
func Room(b *game.Board, own, free game.Set, allowed game.Sides) game.Set {
	var barred game.Set
	for i := range b.NumSides() {
		if allowed&(1<<i) == 0 {
			barred = barred.Union(b.Side(i))
		}
	}
	reachingBarred := b.Flood(barred, own)
	return own.Union(free).Minus(barred).Minus(b.Grow(reachingBarred))
}

// CanFoul reports whether stones on some of the free cells give the colour a chain that
// loses: one with the opponent's shape and not its own.
//
// Such a chain touches only sides of one of the sets in foulSides, so it lies in one
// connected part of the room for that set, and that whole part fouls too. Conversely a
// part that fouls can be filled: no piece of it has the colour's own shape, in whatever
// order the stones come.
func CanFoul(p game.Position, colour game.Colour, free game.Set) bool {
	b := p.Board
	if b.Kind() == game.Hex {
		return false
	}
	for _, allowed := range foulSides[colour] {
		for part := range b.Chains(Room(b, p.Stones[colour], free, allowed)) {
			if b.Judge(colour, b.Touched(part)).Outcome == colour.Other().Wins() {
				return true
			}
		}
	}
	return false
}

// foulSides holds, by colour, the largest sets of sides with the opponent's shape and
// without the colour's own. A fourth side adds a line to any Y, so White's are the Ys.
var foulSides = [2][]game.Sides{game.Black: withoutY(), game.White: Ys[:]}

// withoutY returns the sets that lack one even side and one odd side. Each still holds a line.
func withoutY() []game.Sides {
	const all game.Sides = 0b111111
	var sets []game.Sides
	for even := 0; even < 6; even += 2 {
		for odd := 1; odd < 6; odd += 2 {
			sets = append(sets, all&^(1<<even|1<<odd))
		}
	}
	return sets
}
