// Package sidename names the sides of a board as diagrams show them.
package sidename

import "unlur/game"

// Of returns the name of side i of [game.Board.Side].
func Of(b *game.Board, i int) string {
	if b.Kind() == game.Hex {
		return [...]string{"top", "right", "bottom", "left"}[i]
	}
	return [...]string{"bottom", "bottom-right", "top-right", "top", "top-left", "bottom-left"}[i]
}

// All returns the names of a set of sides.
func All(b *game.Board, sides game.Sides) []string {
	var names []string
	for i := range b.NumSides() {
		if sides.Has(i) {
			names = append(names, Of(b, i))
		}
	}
	return names
}
