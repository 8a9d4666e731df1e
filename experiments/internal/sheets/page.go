package sheets

import (
	"slices"

	"unlur/internal/table"
)

// pageColumns are the columns of each table that matter most, and that together fit the width of a page.
var pageColumns = map[Name][]string{
	Compare:  {"size", "rules", "basis", "seat_1", "share_min", "share_max", "black_from", "white_to"},
	Stones:   {"stones", "basis", "contracts", "black", "white", "draw", "unknown", "share_min", "share_max"},
	Kind:     {"stones", "kind", "basis", "contracts", "black", "share_min", "share_max"},
	Distance: {"stones", "distance", "basis", "contracts", "black", "share_min", "share_max"},
	Spread:   {"stones", "spread", "basis", "contracts", "black", "share_min", "share_max"},
	Phase:    {"contract", "basis", "winner", "seat", "next_seat"},
	Frontier: {"contract", "orbit", "basis", "winner", "frontier", "lemmas"},
	Hurts:    {"contract", "basis", "winner", "added", "winner_after"},
	Classes:  {"contract", "orbit", "basis", "winner", "lemmas"},
}

// ForPage returns the table with a few columns for a paper. It leaves out those that say nothing: the
// basis if every row is proved, counts that are all 0, a blank source, and two bounds where the share is exact.
func (s Stream) ForPage() Stream {
	needed := map[string]bool{}
	for row := range s.Rows {
		v := row.Values
		needed["basis"] = needed["basis"] || table.BasisOf(row) != table.Proved
		needed["source"] = needed["source"] || IsImported(row)
		needed["share_max"] = needed["share_max"] || v["share_min"] != v["share_max"]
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
	if i := slices.Index(s.Columns, "share_min"); i >= 0 && !needed["share_max"] {
		s.Columns[i] = "black's_share"
	}
	rows := s.Rows
	s.Rows = func(yield func(table.Row) bool) {
		for row := range rows {
			kept := table.Values{}
			for _, column := range s.Columns {
				if v, ok := row.Values[column]; ok {
					kept[column] = v
				} else if column == "black's_share" {
					kept[column] = row.Values["share_min"]
				}
			}
			if !yield(table.Row{Board: row.Board, Values: kept}) {
				return
			}
		}
	}
	return s
}
