// Package groups divides the measured classes of a board into groups, and finds the closest ones.
package groups

import (
	"cmp"
	"math"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
)

// A Group is the classes with one number of stones and one value of some key.
type Group struct {
	Stones int
	Key    float64
	fairness.Tally
}

// By tallies a range of classes by their stones, and then by a key of the contract.
func By(m *fairness.Measures, r contracts.Range, key func(game.Set) float64) []Group {
	type id struct {
		stones int
		key    float64
	}
	groups := map[id]*Group{}
	for c := range m.Classes(r) {
		at := id{c.Stones().Len(), key(c.Stones())}
		if groups[at] == nil {
			groups[at] = &Group{Stones: at.stones, Key: at.key}
		}
		groups[at].Add(c)
	}
	var sorted []Group
	for _, g := range groups {
		sorted = append(sorted, *g)
	}
	slices.SortFunc(sorted, func(a, b Group) int { return cmp.Or(a.Stones-b.Stones, cmp.Compare(a.Key, b.Key)) })
	return sorted
}

// Rounded returns a key for [By]: a measure of the contract, to the nearest multiple of a step.
func Rounded(b *game.Board, measure func(*game.Board, game.Set) float64, step float64) func(game.Set) float64 {
	return func(stones game.Set) float64 { return math.Round(measure(b, stones)/step) * step }
}

// ByStones tallies a range of classes by their stones.
func ByStones(m *fairness.Measures, r contracts.Range) []Group {
	return By(m, r, func(game.Set) float64 { return 0 })
}

// AllWonBy reports whether all of the group's contracts are known to have one winner.
func (g Group) AllWonBy(winner game.Outcome) bool { return g.Contracts[winner] == g.Black().All }

// Contested returns the least range outside which each number of stones has one
// known winner. If every number has, it is the whole range.
func Contested(m *fairness.Measures) contracts.Range {
	contested := slices.DeleteFunc(ByStones(m, contracts.All()), func(g Group) bool {
		return g.AllWonBy(game.BlackWins) || g.AllWonBy(game.WhiteWins) || g.AllWonBy(game.Draw)
	})
	if len(contested) == 0 {
		return contracts.All()
	}
	return contracts.Range{Min: contested[0].Stones, Max: contested[len(contested)-1].Stones}
}

// Fairest returns the number of stones at which Black's share is most surely near a
// half. It compares the bounds that are farther from a half, and in a tie the nearer ones.
func Fairest(m *fairness.Measures) Group {
	farther := func(g Group) float64 { return max(0.5-g.Black().Low(), g.Black().High()-0.5) }
	nearer := func(g Group) float64 { return min(math.Abs(0.5-g.Black().Low()), math.Abs(g.Black().High()-0.5)) }
	return slices.MinFunc(ByStones(m, contracts.All()), func(a, b Group) int {
		return cmp.Or(cmp.Compare(farther(a), farther(b)), cmp.Compare(nearer(a), nearer(b)))
	})
}

// ByCell returns, for each cell, Black's wins among the contracts in a range that hold it.
func ByCell(m *fairness.Measures, r contracts.Range) map[game.Cell]fairness.Rate {
	rates := map[game.Cell]fairness.Rate{}
	for c := range m.Classes(r) {
		images := map[game.Set]bool{}
		for _, s := range m.Board.Symmetries() {
			images[s.Set(c.Stones())] = true
		}
		for image := range images {
			for cell := range image.All() {
				rate := rates[cell]
				rate.All++
				if c.Winner == game.BlackWins {
					rate.Hits++
				}
				if c.Winner == game.Unknown {
					rate.Unknown++
				}
				rates[cell] = rate
			}
		}
	}
	return rates
}

// Extremes returns the fewest stones of a known Black win and the most of a known White win, or -1 for none.
func Extremes(m *fairness.Measures) (black, white int) {
	black, white = -1, -1
	for c := range m.Classes(contracts.All()) {
		if c.Winner == game.BlackWins && black < 0 {
			black = c.Stones().Len()
		}
		if c.Winner == game.WhiteWins {
			white = c.Stones().Len()
		}
	}
	return black, white
}
