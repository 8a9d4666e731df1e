package sheets

import (
	"slices"
	"strings"

	"unlur/experiments/claims"
	"unlur/game"
	"unlur/internal/table"
)

// FindingColumns are the fields of [FindingRow].
func FindingColumns() []string {
	return []string{"id", "verdict", "basis", "claim", "evidence", "command", "see_also", "source", "engine"}
}

// FindingRow returns a finding as a row of a table. Its size and rules list all that the experiment used.
func FindingRow(f claims.Finding) table.Row {
	kind := game.Unlur
	if strings.HasPrefix(f.ID, "H") {
		kind = game.Hex
	}
	var sizes, rules []string
	for _, b := range f.Boards {
		if b.Kind() == kind {
			sizes, rules = appendNew(sizes, b.Size()), appendNew(rules, b.Rules().String())
		}
	}
	v := table.Values{
		"game":     table.Verbatim(kind.String()),
		"size":     table.Null(),
		"rules":    table.Verbatim(game.Standard.String()),
		"id":       table.Verbatim(f.ID),
		"verdict":  table.Verbatim(string(f.Verdict)),
		"basis":    table.Basis(f.Verdict.Basis()),
		"claim":    table.Text(f.Text),
		"evidence": table.Text(f.Evidence),
		"command":  table.Text(f.Command),
		"see_also": table.Null(),
		"source":   table.Source(f.Basis),
	}
	if sizes != nil {
		v["size"], v["rules"] = table.Verbatim(strings.Join(sizes, ",")), table.Verbatim(strings.Join(rules, ","))
	}
	v["engine"] = table.Null()
	if f.Engine != "" {
		v["engine"] = table.Text(f.Engine)
	}
	if f.See != "" {
		v["see_also"] = table.Text(f.See)
	}
	return table.Row{Values: v}
}

func appendNew(words []string, word string) []string {
	if slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}
