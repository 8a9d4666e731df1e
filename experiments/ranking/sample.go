package ranking

import (
	"fmt"
	"math/rand/v2"

	"unlur/experiments/contracts"
	"unlur/experiments/internal/sample"
	"unlur/game"
)

// draw returns at most size distinct classes, an equal share for each number of stones.
func draw(b *game.Board, stones contracts.Range, size int, rng *rand.Rand) ([]Contract, error) {
	most := min(stones.Max, b.ContractCells().Len())
	var drawn []Contract
	for k := max(stones.Min, 0); k <= most; k++ {
		for _, class := range sample.Classes(b, k, (size-len(drawn))/(most-k+1), rng) {
			drawn = append(drawn, Contract{Class: class})
		}
	}
	if len(drawn) == 0 {
		return nil, fmt.Errorf("found no contract of %d to %d stones on %s", stones.Min, stones.Max, b)
	}
	return drawn, nil
}
