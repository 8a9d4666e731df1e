package atlas

import (
	"math/rand/v2"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
)

// sample draws n classes of contracts with some stones, each class being equally likely. So a sampled
// class stands for its orbit, as any other does. If there are no more than n, it returns them all.
func sample(b *game.Board, stones, n int, rng *rand.Rand) (drawn []contracts.Class, whole bool) {
	// Where the classes are few, random draws would mostly repeat.
	const few = 10
	only := contracts.Range{Min: stones, Max: stones}
	if count, err := contracts.Count(b, only); err == nil && count <= few*n {
		classes, _ := contracts.Classes(b, only) // Count has seen any error
		drawn = slices.Collect(classes)
		if len(drawn) <= n {
			return drawn, true
		}
		rng.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
		return drawn[:n], false
	}
	// Under open-border nearly every large set holds a shape, and is no contract.
	const patience = 100_000
	cells, seen := b.ContractCells().Cells(), map[game.Set]bool{}
	for misses := 0; len(drawn) < n && misses < patience; misses++ {
		for i := range stones {
			j := i + rng.IntN(len(cells)-i)
			cells[i], cells[j] = cells[j], cells[i]
		}
		// A class comes up as often as it has contracts, so it is kept once in that many times.
		class, err := contracts.ClassOf(b, game.SetOf(cells[:stones]...))
		if err == nil && rng.IntN(class.Orbit) == 0 && !seen[class.Stones()] {
			seen[class.Stones()], misses = true, 0
			drawn = append(drawn, class)
		}
	}
	return drawn, false
}
