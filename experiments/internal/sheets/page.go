package sheets

import (
	"slices"

	"unlur/internal/table"
)

// share is a column of the page alone, for share_min and share_max together.
const share = "black's_share"

// pageColumns are the columns of each table that matter most, and that together fit the width of a page.
var pageColumns = map[Name][]string{
	Compare:  {"size", "rules", "basis", "seat_1", share},
	Designed: {"size", "rules", "basis", "seat_1_wins", "fair_stones", "game_length", "engine"},
	Stones:   {"stones", "basis", "contracts", "black", "white", "draw", "unknown", share},
	Kind:     {"stones", "kind", "basis", "contracts", share},
	Distance: {"stones", "distance", "basis", "contracts", share},
	Spread:   {"stones", "spread", "basis", "contracts", share},
	Phase:    {"contract", "basis", "winner", "seat", "next_seat"},
	Frontier: {"contract", "orbit", "basis", "winner", "frontier", "lemmas"},
	Hurts:    {"contract", "basis", "winner", "added", "winner_after"},
	Classes:  {"contract", "orbit", "basis", "winner", "lemmas"},
}

// ForPage returns the table with a few columns for a paper. It leaves out those that say nothing: the
// basis if every row is proved, counts that are all 0, and a blank source.
func (s Stream) ForPage() Stream {
	needed := map[string]bool{}
	for row := range s.Rows {
		v := row.Values
		needed["basis"] = needed["basis"] || !table.BasisOf(row).IsExact()
		needed["source"] = needed["source"] || table.BasisOf(row).IsImported()
		for _, count := range []string{"draw", "unknown"} {
			needed[count] = needed[count] || v[count] != table.Int(0)
		}
	}
	if s.Name == Stones && needed["unknown"] { // That count says more than the basis, in less room.
		needed["basis"] = false
	}
	s.Columns = slices.DeleteFunc(append(slices.Clone(pageColumns[s.Name]), "source"), func(column string) bool {
		isNeeded, isOptional := needed[column]
		return isOptional && !isNeeded
	})
	rows := s.Rows
	s.Rows = func(yield func(table.Row) bool) {
		for row := range rows {
			kept := table.Values{}
			for _, column := range s.Columns {
				if v, ok := row.Values[column]; ok {
					kept[column] = v
				} else if column == share {
					kept[column] = bounds(row.Values["share_min"], row.Values["share_max"])
				}
			}
			if !yield(table.Row{Board: row.Board, Values: kept}) {
				return
			}
		}
	}
	return s
}

func bounds(least, most table.Value) table.Value {
	if least == most {
		return least
	}
	return table.Verbatim(least.String() + " to " + most.String())
}
