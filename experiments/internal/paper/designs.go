package paper

import (
	"cmp"
	"slices"

	"unlur/experiments/compare"
	"unlur/game"
)

// designs are rows of the comparison of sizes and rule sets.
type designs []compare.Row

// Under returns those of one rule set, as output spells it.
func (d designs) Under(rules string) designs {
	return filter(d, func(r compare.Row) bool { return r.Board.Rules().String() == rules })
}

// Find returns the row of a side and a rule set, or nil.
func (d designs) Find(size, rules string) *compare.Row {
	for _, r := range d.Under(rules) {
		if r.Board.Size() == size {
			return &r
		}
	}
	return nil
}

// RuleSets names those that have a row, by their openings, and the standard one first.
func (d designs) RuleSets() (names []string) {
	byOpening := func(a, b compare.Row) int {
		x, y := a.Board.Settings(), b.Board.Settings()
		return cmp.Or(cmp.Compare(x.Opening, y.Opening), cmp.Compare(a.Board.Rules(), b.Board.Rules()))
	}
	for _, r := range slices.SortedFunc(slices.Values(d), byOpening) {
		names = append(names, r.Board.Rules().String())
	}
	return slices.Compact(names)
}

// Balanced names the rule sets on a board's side under which seat 1's interval holds a half.
func (d designs) Balanced(b *game.Board) []string {
	return designs(filter(d, func(r compare.Row) bool {
		return r.Board.Size() == b.Size() && r.Seat1.Low <= 0.5 && 0.5 <= r.Seat1.High
	})).RuleSets()
}
