package template

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"unlur/game"
	"unlur/internal/textfile"
)

// MaxFileBytes is the longest text that [Read] takes.
const MaxFileBytes = 1 << 20

// A row is a row of a template, without spaces, and the number of its line.
type row struct {
	cells []rune
	line  int
}

// Parse reads one template, as [Read] does.
func Parse(text string) (Template, error) {
	all, err := Read(strings.NewReader(text))
	if err != nil {
		return Template{}, err
	}
	if len(all) > 1 {
		return Template{}, fmt.Errorf("the text has %d templates, not one", len(all))
	}
	return all[0], nil
}

// Read reads a template that has one row a line, or any number of templates that
// each have their rows on one line, joined by slashes. X is a stone, a dot is an
// empty cell and a dash is outside. The edge lies below the last row, and (x, y)
// touches (x-1, y+1) and (x, y+1). The bridge to the edge is "-X/..".
//
// A stone written as ! must connect, and of those written as ~ one must: see [Targets].
//
// Letter case, spaces and separators between cells, blank lines, a title and
// comments from # on make no difference. An error names its line.
//
// Text with HexWiki's markup gives a template for each tag. Red's stones connect
// to the bottom edge, blue and hidden cells are outside, and the label ↑ marks a stone that must connect.
func Read(in io.Reader) ([]Template, error) {
	text, err := textfile.ReadAll(in, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if hasMarkup(text) {
		return readMarkup(text)
	}
	lines := withoutTitle(splitLines(text))
	if len(lines) == 0 {
		return nil, errors.New("line 1: there is no template: write one such as -X/.. for the bridge to the edge")
	}
	if slices.ContainsFunc(lines, func(rows []row) bool { return len(rows) == 1 }) {
		lines = [][]row{slices.Concat(lines...)}
	}
	templates := make([]Template, len(lines))
	for i, rows := range lines {
		templates[i], err = fromRows(rows)
		if err != nil {
			return nil, err
		}
	}
	return templates, nil
}

// splitLines returns the rows of each line that has any.
func splitLines(text string) [][]row {
	var lines [][]row
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		line = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || strings.ContainsRune(",;\"\ufeff\u200b\x1a", r) {
				return -1
			}
			return r
		}, line)
		line = strings.Trim(line, "/")
		if line == "" {
			continue
		}
		var rows []row
		for cells := range strings.SplitSeq(line, "/") {
			rows = append(rows, row{[]rune(cells), i + 1})
		}
		lines = append(lines, rows)
	}
	return lines
}

// withoutTitle drops the first lines while they are mostly words. One as wide as
// the last row stays, since it may be a row with wrong characters.
func withoutTitle(lines [][]row) [][]row {
	for len(lines) > 1 && isTitle(lines[0], lines[len(lines)-1]) {
		lines = lines[1:]
	}
	return lines
}

func isTitle(line, lastLine []row) bool {
	inWords, all := 0, 0
	for _, r := range line {
		all += len(r.cells)
		for _, symbol := range r.cells {
			if unicode.ToUpper(symbol) != stoneSymbol && (unicode.IsLetter(symbol) || unicode.IsDigit(symbol)) {
				inWords++
			}
		}
	}
	asWideAsARow := len(lastLine) == 1 && all == len(lastLine[0].cells)
	return 2*inWords > all && !asWideAsARow
}

func fromRows(rows []row) (Template, error) {
	if err := checkRows(rows); err != nil {
		return Template{}, err
	}
	b, err := game.NewHex(len(rows[0].cells), len(rows))
	if err != nil {
		return Template{}, fmt.Errorf("line %d: %w", rows[0].line, err)
	}
	t := Template{board: b}
	for y, r := range rows {
		for x, symbol := range r.cells {
			t.place(b.At(x, y), unicode.ToUpper(symbol))
		}
		if t.carrier.Len() > MaxEmptyCells {
			return Template{}, fmt.Errorf("line %d: the template has more than the limit of %d empty cells",
				r.line, MaxEmptyCells)
		}
	}
	if t.stones.IsEmpty() {
		return Template{}, fmt.Errorf("line %d: the template has no stone: mark one with X", rows[0].line)
	}
	return t, nil
}

func (t *Template) place(c game.Cell, symbol rune) {
	switch symbol {
	case outsideSymbol:
		return
	case emptySymbol:
		t.carrier = t.carrier.With(c)
		return
	case eachSymbol:
		t.targets.Each = t.targets.Each.With(c)
	case eitherSymbol:
		t.targets.Either = t.targets.Either.With(c)
	}
	t.stones = t.stones.With(c)
}

func checkRows(rows []row) error {
	for y, r := range rows {
		x := slices.IndexFunc(r.cells, func(symbol rune) bool { return !strings.ContainsRune("Xx!~.-", symbol) })
		switch {
		case x >= 0:
			return fmt.Errorf("line %d: unknown character %q at cell %d of row %d: use X for a stone, "+
				"! or ~ for a target, . for an empty cell and - for outside", r.line, r.cells[x], x+1, y+1)
		case len(r.cells) > MaxColumns:
			return fmt.Errorf("line %d: row %d has %d cells, and the limit is %d",
				r.line, y+1, len(r.cells), MaxColumns)
		case len(r.cells) != len(rows[0].cells):
			return fmt.Errorf(
				"line %d: the template is ragged: row %d has %d cells, and row 1 has %d: fill short rows with -",
				r.line, y+1, len(r.cells), len(rows[0].cells))
		case y >= MaxRows:
			return fmt.Errorf("line %d: the template has more than the limit of %d rows", r.line, MaxRows)
		}
	}
	return nil
}
