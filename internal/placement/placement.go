// Package placement describes how the stones of a contract lie on the board.
package placement

import (
	"math/rand/v2"

	"unlur/game"
	"unlur/internal/enum"
)

// Distance returns the stones' mean distance from the centre, or 0 for none.
func Distance(b *game.Board, stones game.Set) float64 {
	sum := 0
	for c := range stones.All() {
		sum += b.Distance(c, b.Centre())
	}
	return float64(sum) / float64(max(stones.Len(), 1))
}

// Spread returns the mean distance between two of the stones, or 0 for fewer than two.
func Spread(b *game.Board, stones game.Set) float64 {
	cells, sum, pairs := stones.Cells(), 0, 0
	for i, c := range cells {
		for _, d := range cells[:i] {
			sum += b.Distance(c, d)
			pairs++
		}
	}
	return float64(sum) / float64(max(pairs, 1))
}

// A Kind is one of the types of contract that Ragnarsson and Seierstad describe.
type Kind uint8

const (
	// Centre contracts hold the centre.
	Centre Kind = iota
	// Block contracts do not, and are one or two chains of at least two stones each.
	Block
	// Scattered contracts are the rest.
	Scattered
)

var kindNames = []string{"centre", "block", "scattered"}

func (k Kind) String() string { return kindNames[k] }

// ParseKind reads a kind's name.
func ParseKind(name string) (Kind, error) { return enum.Parse[Kind]("kind", name, kindNames) }

// KindOf returns the kind of a contract.
func KindOf(b *game.Board, stones game.Set) Kind {
	if stones.Has(b.Centre()) {
		return Centre
	}
	chains := 0
	for chain := range b.Chains(stones) {
		chains++
		if chains > 2 || chain.Len() < 2 {
			return Scattered
		}
	}
	if chains == 0 {
		return Scattered
	}
	return Block
}

// Draw returns random stones, up to a few more than the board's side, that are likely to be a contract of some kind.
func Draw(b *game.Board, kind Kind, rng *rand.Rand) (stones game.Set) {
	side, _ := b.Dimensions()
	if kind == Centre {
		stones = game.SetOf(b.Centre())
	}
	for n, chains := 2+rng.IntN(side+3), 1+rng.IntN(2); stones.Len() < n; {
		free := b.ContractCells().Minus(stones).Without(b.Centre())
		if kind == Block && stones.Len() >= chains {
			free = free.Intersect(b.Grow(stones))
		}
		if free.IsEmpty() {
			break
		}
		stones = stones.With(free.Cells()[rng.IntN(free.Len())])
	}
	return stones
}
