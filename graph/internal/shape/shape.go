// Package shape says where a chain has room to keep to some sides, and whether further stones could make a foul.
//
// The solver and the checker of certificates each have a foul test of their own,
// the one for speed and the other to stay independent.
package shape

import (
	"unlur/game"
	"unlur/internal/sidecells"
)

// Room returns the cells of own and free that a chain can use if it is to touch only the allowed sides.
// Such a chain has no cell on another side, and none beside a stone that already reaches one.
func Room(b *game.Board, own, free game.Set, allowed game.Sides) game.Set {
	barred := sidecells.Union(b, ^allowed)
	reachingBarred := b.Flood(barred, own)
	return own.Union(free).Minus(barred).Minus(b.Grow(reachingBarred))
}

// CanFoul reports whether stones on some of the free cells give the colour a chain that loses.
//
// Such a chain fits one of the foul patterns, so it lies in one connected part of the room
// that the pattern leaves, and that whole part fouls too. Conversely a part that fouls can
// be filled: no piece of it has the colour's own shape, in whatever order the stones come.
func CanFoul(p game.Position, colour game.Colour, free game.Set) bool {
	b := p.Board
	for _, foul := range b.Goals().FoulPatterns(colour) {
		for part := range b.Chains(Room(b, p.Stones[colour], free, ^foul.Avoids)) {
			if b.Goals().IsFoul(colour, b.Touched(part)) {
				return true
			}
		}
	}
	return false
}
