// Package sidecells gives the cells on some sides of a board. It ignores a side that the board lacks.
package sidecells

import "unlur/game"

// Each returns the cells of each side.
func Each(b *game.Board, sides game.Sides) (each []game.Set) {
	for i := range b.NumSides() {
		if sides.Has(i) {
			each = append(each, b.Side(i))
		}
	}
	return each
}

// Union returns the cells that lie on any of the sides.
func Union(b *game.Board, sides game.Sides) (cells game.Set) {
	for i := range b.NumSides() {
		if sides.Has(i) {
			cells = cells.Union(b.Side(i))
		}
	}
	return cells
}

// Corners returns the cells where two sides meet.
func Corners(b *game.Board) (cells game.Set) {
	for i := range b.NumSides() {
		cells = cells.Union(b.Side(i).Intersect(b.Side((i + 1) % b.NumSides())))
	}
	return cells
}
