// Package placement describes how the stones of a contract lie on the board.
package placement

import "unlur/game"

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

func (k Kind) String() string { return [...]string{"centre", "block", "scattered"}[k] }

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
