package listing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"unlur/cmd/unlur/internal/cli"
	"unlur/internal/table"
	"unlur/internal/wrap"
)

// A Tally is the [Summary] that counts the rows by the value of one column.
type Tally struct {
	// Noun names the rows, in the plural.
	Noun string
	// Column is the one to count by. A row without it or an error is not counted.
	Column string

	counts              map[string]int
	rows, bad, imported int
}

// StartTally is [Flags.Start] on standard output, for a list that counts its own rows.
func (f *Flags) StartTally(t Tally, columns ...string) *List {
	l := f.Start(f.cmd.OutOrStdout(), &t, columns...)
	l.count = t.add
	return l
}

func (t *Tally) add(row table.Row) {
	switch value := row.Values[t.Column].String(); {
	case row.Values["error"].String() != "":
		t.rows++
		t.bad++
	case value != "":
		if t.counts == nil {
			t.counts = map[string]int{}
		}
		t.rows++
		t.counts[value]++
	}
	if row.Values["source"].String() == cli.Imported {
		t.imported++
	}
}

// Answer gives the counts. A single row is its own answer.
func (t *Tally) Answer() string {
	if t.rows < 2 {
		return ""
	}
	var counts []string
	for _, value := range slices.Sorted(maps.Keys(t.counts)) {
		counts = append(counts, value+" "+comma(t.counts[value]))
	}
	if t.bad > 0 {
		counts = append(counts, "bad input "+comma(t.bad))
	}
	text := fmt.Sprintf("%s %s, by %s: %s.", comma(t.rows), t.Noun, t.Column, strings.Join(counts, ", "))
	return wrap.Text(text, "") + importedNote(t.imported)
}

// Totals is empty, since the answer has them.
func (t *Tally) Totals() string { return "" }

func importedNote(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("This may rest on results that were not proved here: source is %s in %s.\n",
		cli.Imported, english.Plural(rows, "row", "rows"))
}

func comma(n int) string { return humanize.Comma(int64(n)) }
