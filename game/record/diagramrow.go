package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"unlur/game"
)

// The characters of a diagram. The commands mark empty cells with the markSymbols.
const (
	blackSymbols = "XxBb●"
	whiteSymbols = "OoWw○"
	markSymbols  = "*?!+"
	emptySymbols = ".·_" + markSymbols
	symbols      = blackSymbols + whiteSymbols + emptySymbols
)

// strayWord stands in a row for a word that is no cell.
const strayWord = utf8.RuneError

// A row is one line of a diagram.
type row struct {
	offset int
	number int    // of a Hex row, or 0
	marks  []rune // an Unlur row's letter, if it has one, and the cells
	beside string // the text to the right
	indent int    // the column of the first mark
	// split marks a gap or a row number among the cells, as between two boards side by side.
	split bool
	// pbmLetter is the label of a row of pbmserv's, which counts from A at the top, or 0.
	pbmLetter byte
}

var (
	pbmRow = pattern(`^[>\s]*(?:Side \d\s+)?([A-Z])-((?:\s+[^\s/])+)\s*(?:/[\s\d]*)?(?:Side \d\s*)?$`)
	// pbmserv also numbers the six sides of its board.
	pbmSide = pattern(`(?m)^[> \t]*Side [1-6][ \t]*\r?$`)
	// KataHex writes 1, 2 or 3 after the last three stones, in place of the space.
	numberedStones = pattern(`^([XO][123])+[XO.]?$`)
)

// readRow takes single characters and row numbers from the left of a line.
// Words may follow after a gap.
func readRow(line []byte) row {
	if len(line) >= 1024 {
		return row{}
	}
	if slices.Contains(line, '-') {
		if match := pbmRow().FindSubmatch(line); match != nil {
			return row{pbmLetter: match[1][0], marks: []rune(strings.Join(strings.Fields(string(match[2])), ""))}
		}
	}
	var r row
	rest := strings.TrimLeft(string(line), ">")
	numberRepeated, cellGap := false, 0
	for len(r.marks) <= 4*game.MaxHexSide {
		trimmed := strings.TrimLeftFunc(rest, isRowGap)
		gap := utf8.RuneCountInString(rest[:len(rest)-len(trimmed)])
		if strings.HasPrefix(rest, "\t") {
			gap = 2
		}
		word := trimmed[:strings.IndexFunc(trimmed+" ", isRowGap)]
		number, err := strconv.Atoi(strings.TrimRight(word, ":"))
		isNumber := err == nil && number > 0
		cells := cellsIn(word)
		switch {
		case word == "":
			return r
		case isNumber && r.marks == nil && r.number == 0:
			r.number = number
		case isNumber && number == r.number:
			numberRepeated = r.marks != nil
		case cells != nil:
			if r.marks == nil {
				r.indent = len(line) - len(trimmed)
			}
			r.split = r.split || numberRepeated || cellGap > 0 && gap > cellGap+1
			if r.marks != nil && cellGap == 0 {
				cellGap = gap
			}
			r.marks = append(r.marks, cells...)
		case gap < 2 || r.marks == nil:
			r.marks = append(r.marks, strayWord)
		default:
			r.beside = trimmed
			return r
		}
		rest = trimmed[len(word):]
	}
	return row{}
}

// cellsIn returns the cells that a word shows, or nil if it is a real word.
func cellsIn(word string) []rune {
	switch {
	case utf8.RuneCountInString(word) == 1 || strings.Trim(word, "XOxo.*") == "":
		return []rune(word)
	case numberedStones().MatchString(word):
		return slices.DeleteFunc([]rune(word), unicode.IsDigit)
	}
	return nil
}

func isRowGap(r rune) bool { return unicode.IsSpace(r) || r == '\\' || r == '/' || r == '|' }

// isColumnLetters reports whether r is the line "a b c" above or below a Hex board.
func (r row) isColumnLetters() bool {
	for i, mark := range r.marks {
		letter := unicode.ToLower(mark)
		if letter != 'a'+rune(i) && (letter <= 'i' || letter != 'a'+rune(i+1)) { // Go's programs skip i.
			return false
		}
	}
	return r.number == 0 && len(r.marks) > 0 && (len(r.marks) != 2 || r.marks[1] == 'b' || r.marks[0] == 'A')
}

// hasCells reports whether r is part of a board, even if with a mistake.
func (r row) hasCells() bool {
	known, stray := 0, 0
	for _, mark := range r.marks {
		if strings.ContainsRune(symbols, mark) {
			known++
		} else if mark == strayWord {
			stray++
		}
	}
	if stray > 0 {
		return known > stray && slices.Contains(r.marks, '.')
	}
	return known > 0 && 2*known >= len(r.marks)-1 && (len(r.marks) > 1 || r.number > 0) && !r.isColumnLetters()
}

// resembles reports whether r, which is next to a row of a board, is one more row
// whose cells are mostly unknown. Left out, it would make a smaller board.
func (r row) resembles(neighbour row) bool {
	if len(r.marks) != len(neighbour.marks) || len(r.marks) < 2 || (r.number == 0) != (neighbour.number == 0) ||
		r.isColumnLetters() {
		return false
	}
	marks := string(r.marks)
	isRuler := strings.Trim(marks, "-=~+0123456789") == ""
	return !isRuler && (!slices.Contains(r.marks, strayWord) || strings.Contains(marks, "."))
}

func (r row) hasLetter() bool {
	return r.number == 0 && r.pbmLetter == 0 && unicode.IsLetter(r.marks[0]) &&
		!strings.ContainsRune(symbols, r.marks[0])
}

func isRow(line []byte) bool { return readRow(line).hasCells() }

func (r row) sameStones(other row) bool {
	return slices.EqualFunc(r.marks, other.marks, func(a, b rune) bool {
		return a == b || strings.ContainsRune(emptySymbols, a) && strings.ContainsRune(emptySymbols, b)
	})
}

// place puts the stones of r on row y.
func (r row) place(p *game.Position, y int) error {
	b := p.Board
	var cells []game.Cell
	for x := range 2 * game.MaxUnlurSide {
		if c := b.At(x, y); c != game.NoCell {
			cells = append(cells, c)
		}
	}
	if b.Kind() == game.Hex && r.number != 0 && r.number != y+1 {
		return fmt.Errorf("the row is numbered %d, where row %d belongs", r.number, y+1)
	}
	if r.split && b.Kind() == game.Hex {
		return errors.New(
			"the row has a gap among its cells: put boards one under the other, with their cells evenly spaced")
	}
	if len(cells) != len(r.marks) {
		return fmt.Errorf("the row has %d cells, where %d belong", len(r.marks), len(cells))
	}
	for i, mark := range r.marks {
		switch {
		case strings.ContainsRune(blackSymbols, mark):
			p.Stones[game.Black] = p.Stones[game.Black].With(cells[i])
		case strings.ContainsRune(whiteSymbols, mark):
			p.Stones[game.White] = p.Stones[game.White].With(cells[i])
		case mark == strayWord:
			return fmt.Errorf("cell %s shows a word: put a space between the cells", b.Name(cells[i]))
		case !strings.ContainsRune(emptySymbols, mark):
			return fmt.Errorf("cell %s shows %q: use X for Black, O for White and a dot for an empty cell",
				b.Name(cells[i]), mark)
		}
	}
	return nil
}
