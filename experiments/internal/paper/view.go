package paper

import (
	"slices"
	"strconv"
	"strings"

	"unlur/experiments/claims"
	"unlur/game/basis"
	"unlur/internal/table"
)

// A view is a table as people read it.
type view struct {
	// Label is its name in the text, such as "Table 2", and Name that of its file.
	Label, Name, Title, Note string
	Columns                  []column
	Rows                     []viewRow
	// Findings, if set, take the place of the columns and the rows.
	Findings []claims.Finding
	// Sources is the basis of the measures that it draws on. The caption says if that is imported.
	Sources basis.Basis
	// Long is set if it may run over a page.
	Long bool
}

type column struct {
	Heading string
	// A column of numbers is set to the right, and one of prose is wrapped.
	Number, Prose bool
}

type viewRow struct {
	Basis basis.Basis
	Cells []string
}

// headings returns columns of which the first few hold words, and the rest numbers.
func headings(words int, names ...string) (columns []column) {
	for i, name := range names {
		columns = append(columns, column{Heading: name, Number: i >= words})
	}
	return columns
}

func (v *view) add(b basis.Basis, texts ...string) {
	v.Rows = append(v.Rows, viewRow{b.Unmarked(), texts})
}

func (v *view) drop(heading string) {
	at := slices.IndexFunc(v.Columns, func(c column) bool { return c.Heading == heading })
	v.Columns = slices.Delete(v.Columns, at, at+1)
	for i, row := range v.Rows {
		v.Rows[i].Cells = slices.Delete(row.Cells, at, at+1)
	}
}

// basis returns the join of all that it shows.
func (v *view) basis() basis.Basis {
	rows := basis.JoinAll(v.Rows, func(r viewRow) basis.Basis { return r.Basis })
	findings := basis.JoinAll(v.Findings, func(f claims.Finding) basis.Basis { return f.Basis })
	return rows.Join(findings).Inherit(v.Sources)
}

// Caption is the title and the note, and says if all rows are estimates, or any is imported.
func (v *view) Caption() string {
	estimated := len(v.Rows) > 0 && !slices.ContainsFunc(v.Rows, func(r viewRow) bool { return r.Basis != basis.Estimated })
	return strings.TrimSpace(v.Title+" "+v.Note) + when(estimated, " [%s]", basis.Estimated) +
		when(v.Sources.IsImported(), " [%s]", importedLabel)
}

// sheetRows is the most rows of a sheet in LaTeX. CSV and JSON have them all.
const sheetRows = 40

// isOptional reports whether a column is shown only if some row has something in it.
func isOptional(column string) bool {
	return column == "source" || strings.HasPrefix(column, "draw") || strings.Contains(column, "unknown")
}

// viewOf leaves out the board if the title names it, and the optional columns that are empty or zero.
func viewOf(s table.Sheet) *view {
	s = s.Head(sheetRows)
	names := slices.DeleteFunc(slices.Clone(s.Columns), func(name string) bool {
		filled := func(r table.Row) bool { return strings.Trim(field(r, name), "0.-") != "" }
		return isOptional(name) && !slices.ContainsFunc(s.Rows, filled)
	})
	if slices.ContainsFunc(s.Rows, func(r table.Row) bool { return r.Board != s.Rows[0].Board }) {
		names = append([]string{"size", "rules"}, names...)
	}
	v := &view{Name: s.Name, Title: s.Title + ".", Note: s.Note}
	for _, name := range names {
		v.Columns = append(v.Columns, column{Heading: strings.ReplaceAll(name, "_", " "), Number: slices.ContainsFunc(s.Rows, func(r table.Row) bool {
			_, err := strconv.ParseFloat(field(r, name), 64)
			return err == nil
		})})
	}
	for _, r := range s.Rows {
		var texts []string
		for _, name := range names {
			rough := table.BasisOf(r).Unmarked() == basis.Estimated && (name == "black_wins" || name == "low" || name == "high")
			texts = append(texts, when(rough, "~")+field(r, name))
		}
		v.add(table.BasisOf(r), texts...)
	}
	return v
}

func field(r table.Row, name string) string {
	switch {
	case name == "size" && r.Board != nil:
		return r.Board.Size()
	case name == "rules" && r.Board != nil:
		return r.Board.Rules().String()
	}
	return r.Values[name].String()
}
