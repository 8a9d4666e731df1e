package game

import (
	"fmt"
	"strings"
)

// String returns the position on one line.
func (p Position) String() string {
	b := p.Board
	if b == nil {
		return "no position"
	}
	return fmt.Sprintf("%s: black %s, white %s, %s to move",
		b, b.FormatCells(p.Stones[Black]), b.FormatCells(p.Stones[White]), p.ToMove)
}

// Diagram draws the position as text, one row a line: X is Black, O is White and
// a dot is empty. A cell in marks shows that character instead. Marks may be nil.
func (p Position) Diagram(marks map[Cell]rune) string {
	b := p.Board
	var out strings.Builder
	if b.kind == Hex {
		out.WriteString("  ")
		for x := range b.width {
			fmt.Fprintf(&out, " %c", 'a'+x)
		}
		out.WriteByte('\n')
	}
	for row := range b.height {
		y := row
		if b.kind == Hex {
			fmt.Fprintf(&out, "%*d", row+2, row+1)
		} else {
			y = b.height - 1 - row
			fmt.Fprintf(&out, "%*c", max(y-b.width/2, b.width/2-y)+1, 'a'+y)
		}
		for x := range b.width {
			if c := b.At(x, y); c != NoCell {
				out.WriteByte(' ')
				out.WriteRune(p.symbol(c, marks))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (p Position) symbol(c Cell, marks map[Cell]rune) rune {
	if mark, ok := marks[c]; ok {
		return mark
	}
	if colour, ok := p.At(c); ok {
		return rune("XO"[colour])
	}
	return '.'
}
