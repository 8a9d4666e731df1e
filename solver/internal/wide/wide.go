// Package wide picks the engine for a size of board.
//
// The search is written once, for sets of one word, in package engine and those that it imports.
// The folders here are generated copies with wider sets. Go's generics were 3 to 15 times slower: they call
// the methods of a type parameter through a table, and cannot size an array by one.
package wide

import (
	"unlur/game"
	"unlur/solver/internal/core"
	words1 "unlur/solver/internal/engine"
	words2 "unlur/solver/internal/wide/words2/engine"
	words3 "unlur/solver/internal/wide/words3/engine"
	words6 "unlur/solver/internal/wide/words6/engine"
)

//go:generate go run ./generate

// A Width is one of the sizes of set, the narrowest first.
type Width int

// Widths is the number of widths.
const Widths = Width(len(engines))

var engines = [...]struct {
	room   int
	create func(core.Config) (core.Engine, error)
}{{words1.Room, words1.New}, {words2.Room, words2.New}, {words3.Room, words3.New}, {words6.Room, words6.New}}

// Of returns the narrowest width that holds a board.
func Of(b *game.Board) Width {
	w := Width(0)
	for engines[w].room < b.Cells().Len() {
		w++
	}
	return w
}

// New returns an engine for the boards that the width holds.
func (w Width) New(config core.Config) (core.Engine, error) { return engines[w].create(config) }
