package game

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Name returns a cell's name, or "-" for [NoCell]. In Unlur that is the row's
// letter, from a at the bottom, and the place in the row. In Hex it is the
// column's letter and the row's number, from a1 at the top left.
func (b *Board) Name(c Cell) string {
	if !b.cells.Has(c) {
		return "-"
	}
	x, y := b.XY(c)
	if b.kind == Hex {
		return string(rune('a'+x)) + strconv.Itoa(y+1)
	}
	return string(rune('a'+y)) + strconv.Itoa(x-b.rowStart(y)+1)
}

// rowStart returns the x of the first cell in row y.
func (b *Board) rowStart(y int) int {
	if b.kind == Hex {
		return 0
	}
	return max(0, b.width/2-y)
}

// Names returns the names of a set's cells in ascending order. It is never nil.
func (b *Board) Names(s Set) []string {
	names := make([]string, 0, s.Len())
	for c := range s.All() {
		names = append(names, b.Name(c))
	}
	return names
}

// FormatCells returns a set's cells joined by commas, or "-" for the empty set.
func (b *Board) FormatCells(s Set) string {
	if s.IsEmpty() {
		return "-"
	}
	return strings.Join(b.Names(s), ",")
}

// ParseCell reads a cell's name, in either letter case.
func (b *Board) ParseCell(name string) (Cell, error) {
	s := strings.ToLower(strings.TrimSpace(name))
	if len(s) < 2 || s[0] < 'a' || s[0] > 'z' || strings.Trim(s[1:], "0123456789") != "" {
		return NoCell, fmt.Errorf("%.40q is not a cell: write a letter and a number, such as %s",
			name, b.Name(b.Centre()))
	}
	letter, c := int(s[0]-'a'), NoCell
	if number, err := strconv.Atoi(s[1:]); err == nil && number >= 1 && number <= CellLimit {
		if b.kind == Hex {
			c = b.At(letter, number-1)
		} else {
			c = b.At(b.rowStart(letter)+number-1, letter)
		}
	}
	if c == NoCell {
		return NoCell, fmt.Errorf("cell %.40s is off the board (%s, size %s)", s, b.kind, b.Size())
	}
	return c, nil
}

// ParseCells reads a list of cells, separated by commas, semicolons or spaces.
// A blank list or "-" is the empty set. A cell named twice is an error.
func (b *Board) ParseCells(list string) (Set, error) {
	var s Set
	for _, name := range splitList(list) {
		c, err := b.ParseCell(name)
		if err != nil {
			return Set{}, err
		}
		if s.Has(c) {
			return Set{}, fmt.Errorf("cell %s is named twice", b.Name(c))
		}
		s = s.With(c)
	}
	return s, nil
}

func splitList(list string) []string {
	if strings.TrimSpace(list) == "-" {
		return nil
	}
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

var moveNames = map[Move]string{NoMove: "-", Pass: "pass", SwapSides: "swap-sides", SwapPieces: "swap-pieces",
	Resign: "resign"}

// MoveName returns a cell's name, "pass", "swap-sides", "swap-pieces" or "resign", or "-" for [NoMove].
func (b *Board) MoveName(m Move) string {
	if name, ok := moveNames[m]; ok {
		return name
	}
	return b.Name(m.Cell())
}

// MoveNames returns the [Board.MoveName] of each move.
func (b *Board) MoveNames(moves []Move) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = b.MoveName(m)
	}
	return names
}

// ParseMove reads what [Board.MoveName] writes, in either letter case.
// A bare "swap" is [SwapPieces] in Hex, and [SwapSides] in Unlur.
func (b *Board) ParseMove(name string) (Move, error) {
	word := strings.ToLower(strings.TrimSpace(name))
	if word == "swap" {
		return [...]Move{Unlur: SwapSides, Hex: SwapPieces}[b.kind], nil
	}
	for m, n := range moveNames {
		if n == word && m != NoMove {
			return m, nil
		}
	}
	c, err := b.ParseCell(name)
	return Place(c), err
}
