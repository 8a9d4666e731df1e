package catalogue

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"unlur/game"
	"unlur/internal/sidename"
	"unlur/internal/table"
)

// stored is the output of `make catalogue`.
//
//go:embed catalogue.tsv
var stored string

// StoredSides returns the board sizes that [Stored] has.
func StoredSides() []int { return []int{4, 5, 6} }

// StoredLimits returns the limits within which [Stored] is complete.
func StoredLimits() Limits { return Limits{OneSide: 19, EitherSide: 12, BothSides: 19} }

// Stored returns what [Search] finds within [StoredLimits], without searching.
// Templates do not depend on the rule set.
func Stored(b *game.Board) ([]Entry, error) {
	if side, _ := b.Dimensions(); b.Kind() != game.Unlur || !slices.Contains(StoredSides(), side) {
		return nil, fmt.Errorf("the stored catalogue has Unlur's sides 4 to 6, not %s", b)
	}
	columns := []string{"size", "stone", "goal", "sides", "carrier", "forces_corner", "forces_third_side"}
	var entries []Entry
	err := table.ReadEach(strings.NewReader(stored), table.Columns{Required: columns}, func(field table.Fields) error {
		if field("size") != b.Size() {
			return nil
		}
		e, err := parseEntry(b, field)
		entries = append(entries, e)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("the stored catalogue: %w", err)
	}
	return entries, nil
}

func parseEntry(b *game.Board, field table.Fields) (Entry, error) {
	var errs []error
	cells := func(column string) game.Set {
		s, err := b.ParseCells(field(column))
		errs = append(errs, err)
		return s
	}
	goal, err := ParseGoal(field("goal"))
	e := Entry{
		Board: b, Stone: cells("stone").First(), Goal: goal, Carrier: cells("carrier"),
		Corner: cells("forces_corner").First(), ThirdSide: cells("forces_third_side").First(),
	}
	for i := range b.NumSides() {
		if slices.Contains(strings.Split(field("sides"), ","), sidename.Of(b, i)) {
			e.Sides |= 1 << i
		}
	}
	return e, errors.Join(append(errs, err)...)
}
