// Package sample draws contracts at random.
package sample

import (
	"math/rand/v2"

	"unlur/experiments/contracts"
	"unlur/game"
)

// Classes draws contracts of k stones until it has n classes, or a long run
// of draws has brought no new one.
func Classes(b *game.Board, k, n int, rng *rand.Rand) []contracts.Class {
	const patience = 500
	var classes []contracts.Class
	cells, seen := b.ContractCells().Cells(), map[game.Set]bool{}
	for misses := 0; len(classes) < n && misses < patience; misses++ {
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		// The one error is a contract that holds a shape, under open-border.
		if class, err := contracts.ClassOf(b, game.SetOf(cells[:k]...)); err == nil && !seen[class.Stones()] {
			seen[class.Stones()], misses = true, 0
			classes = append(classes, class)
		}
	}
	return classes
}
