package paper

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"unlur/experiments/claims"
	"unlur/experiments/internal/sheets"
	"unlur/game/basis"
	"unlur/internal/table"
)

// A view is a table as people read it.
type view struct {
	// Label is its name in the text, such as "Table 2", and Name that of its file. Text starts its caption.
	Label, Name, Text string
	Columns           []column
	Rows              []viewRow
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

var proseColumn, numberColumn = column{Prose: true}, column{Number: true}

var errNoTable = errors.New("this comes before the first table")

func (v *view) addColumns(kind column, headings []string) error {
	if v == nil {
		return errNoTable
	}
	for _, kind.Heading = range headings {
		v.Columns = append(v.Columns, kind)
	}
	return nil
}

func (v *view) addRow(b basis.Basis, cells []string) error {
	if v == nil {
		return errNoTable
	}
	if len(cells) != len(v.Columns) {
		return fmt.Errorf("the row has %s, and the table %s",
			plural(len(cells), "cell"), plural(len(v.Columns), "column"))
	}
	v.Rows = append(v.Rows, viewRow{b.Unmarked(), cells})
	return nil
}

func (v *view) dropColumn(heading string) error {
	if v == nil {
		return errNoTable
	}
	at := slices.IndexFunc(v.Columns, func(c column) bool { return c.Heading == heading })
	if at < 0 {
		return fmt.Errorf("the table has no column %.40q", heading)
	}
	v.Columns = slices.Delete(v.Columns, at, at+1)
	for i, row := range v.Rows {
		v.Rows[i].Cells = slices.Delete(row.Cells, at, at+1)
	}
	return nil
}

// basis returns the join of all that it shows.
func (v *view) basis() basis.Basis {
	rows := basis.JoinAll(v.Rows, func(r viewRow) basis.Basis { return r.Basis })
	return rows.Join(basisOfClaims(v.Findings)).Inherit(v.Sources)
}

// Caption is the text, and says if all rows are estimates, or any is imported.
func (v *view) Caption() string {
	caption := v.Text
	if len(v.Rows) > 0 && !slices.ContainsFunc(v.Rows, func(r viewRow) bool { return r.Basis != basis.Estimated }) {
		caption += " [" + basis.Estimated.String() + "]"
	}
	if v.Sources.IsImported() {
		caption += " [" + importedLabel + "]"
	}
	return caption
}

// Path is that of its LaTeX. The prefix keeps it apart from the sheets, of which the claims are one.
func (v *view) Path() string {
	if v.Name == claimsTable {
		return "tables/" + v.Name + ".tex"
	}
	return "tables/paper-" + v.Name + ".tex"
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
	if !slices.Contains(names, "size") && !strings.Contains(s.Title, ": side ") {
		names = append([]string{"size", "rules"}, names...)
	}
	v := &view{Name: s.Name, Text: strings.TrimSpace(s.Title + ". " + s.Note)}
	for _, name := range names {
		isNumber := slices.ContainsFunc(s.Rows, func(r table.Row) bool {
			_, err := strconv.ParseFloat(field(r, name), 64)
			return err == nil
		})
		v.Columns = append(v.Columns, column{Heading: strings.ReplaceAll(name, "_", " "), Number: isNumber})
	}
	for _, r := range s.Rows {
		row := viewRow{Basis: table.BasisOf(r).Unmarked()}
		for _, name := range names {
			cell := field(r, name)
			if name == "engine" {
				cell = sheets.EngineKind(cell)
			}
			if row.Basis == basis.Estimated && (name == "black_wins" || name == "low" || name == "high") {
				cell = "~" + cell
			}
			row.Cells = append(row.Cells, cell)
		}
		v.Rows = append(v.Rows, row)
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
