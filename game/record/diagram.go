package record

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"unlur/game"
)

// findDiagram returns where the next diagram starts, or its heading.
func findDiagram(text []byte) int {
	start, found := findRows(text)
	for at, line := range lines(text[:start]) {
		if startsCaption(line) {
			return at
		}
	}
	if !found {
		return -1
	}
	return start
}

// findRows returns where the first row of a board stands, or else the length of the text.
func findRows(text []byte) (int, bool) {
	var previous row
	for at, line := range lines(text) {
		r := readRow(line)
		switch {
		case !r.hasCells():
			previous = r
			previous.offset = at
		case previous.resembles(r):
			return previous.offset, true
		default:
			return at, true
		}
	}
	return len(text), false
}

// A drawing is one diagram and the words around it.
type drawing struct {
	caption
	rows []row
}

// complete reports whether no further row can belong to the board.
func (d *drawing) complete() bool {
	n := len(d.rows)
	if n < 3 {
		return false
	}
	first, last := d.rows[0], d.rows[n-1]
	return len(d.rows[1].marks) > len(first.marks) && len(last.marks) == len(first.marks) &&
		len(d.rows[n-2].marks) == len(d.rows[1].marks) && first.number == 0
}

// parseDiagram reads one diagram. Under one heading a command may draw a position
// several times with other marks, and that is one record.
func parseDiagram(text []byte, defaults Defaults) (*Record, int, error) {
	first, end := scanDrawing(text)
	marked := first.hasMarks()
	for end < len(text) && isRow(firstLine(text[end:])) {
		next, n := scanDrawing(text[end:])
		if !marked && !next.hasMarks() || next.head.settings != (settings{}) ||
			!slices.EqualFunc(first.rows, next.rows, row.sameStones) {
			break
		}
		end += n
	}
	r, err := first.record(defaults)
	return r, end, err
}

func (d *drawing) hasMarks() bool {
	return slices.ContainsFunc(d.rows, func(r row) bool { return strings.ContainsAny(string(r.marks), markSymbols) })
}

// scanDrawing returns a diagram with the text around it, and its length.
func scanDrawing(text []byte) (drawing, int) {
	var d drawing
	start, _ := findRows(text)
	end := d.scanRows(text, start)
	gap, another := findRows(text[end:])
	above, below := text[:start], text[end:end+gap]
	if d.fromPbmserv() {
		blank := func(side []byte) []byte { return bytes.Repeat([]byte("_"), len(side)) }
		above, below = pbmSide().ReplaceAllFunc(above, blank), pbmSide().ReplaceAllFunc(below, blank)
	}
	d.readAbove(above)
	for _, r := range d.rows {
		d.head.add(readHeading([]byte(r.beside), r.offset))
	}
	return d, end + d.readBelow(below, end, another)
}

func (d *drawing) fromPbmserv() bool { return len(d.rows) > 0 && d.rows[0].pbmLetter != 0 }

// scanRows takes the rows from an offset on, and returns where they end. Empty lines may stand between them.
func (d *drawing) scanRows(text []byte, start int) int {
	firstBlank := -1 // since the last row
	for at, line := range lines(text[start:]) {
		at += start
		if isBlank(line) {
			if firstBlank < 0 {
				firstBlank = at
			}
			continue
		}
		r := readRow(line)
		switch {
		case len(d.rows) == 0 || d.goesOnWith(r, firstBlank >= 0):
		case firstBlank >= 0:
			return firstBlank
		default:
			return at
		}
		r.offset, firstBlank = at, -1
		if len(d.rows) <= 2*game.MaxUnlurSide { // More fit no board.
			d.rows = append(d.rows, r)
		}
	}
	return len(text)
}

// goesOnWith reports whether r is the next row of the board.
func (d *drawing) goesOnWith(r row, afterBlank bool) bool {
	n, first := len(d.rows), d.rows[0]
	if d.complete() || r.number == 1 {
		return false
	}
	if !afterBlank {
		return r.hasCells() || r.resembles(d.rows[n-1])
	}
	// Only labels could tell two rhombuses from one with an empty line in it.
	isSquare := first.number == 0 && n >= len(first.marks) && n > 1 && len(d.rows[1].marks) == len(first.marks)
	return r.hasCells() && !isSquare
}

func (d *drawing) record(defaults Defaults) (*Record, error) {
	if d.head.err != nil {
		return nil, d.head.err
	}
	if len(d.rows) == 0 {
		return nil, errors.New("the heading has no diagram")
	}
	lettered := slices.ContainsFunc(d.rows, row.hasLetter) && d.rows[0].number == 0 && len(d.rows) > 1 &&
		len(d.rows[1].marks) != len(d.rows[0].marks)
	var letters []rune
	for i := range d.rows {
		if r := &d.rows[i]; lettered {
			letters, r.marks = append(letters, unicode.ToLower(r.marks[0])), r.marks[1:]
		}
	}
	b, err := d.board(defaults)
	if err != nil {
		return nil, &placedError{d.rows[0].offset, err}
	}
	p := b.Start()
	for i, r := range d.rows {
		y := i
		if b.Kind() == game.Unlur {
			y = len(d.rows) - 1 - i
		}
		if lettered && letters[i] != 'a'+rune(y) {
			return nil, &placedError{r.offset, fmt.Errorf("the row is labelled %c, where row %c belongs",
				letters[i], 'a'+y)}
		}
		if d.fromPbmserv() && r.pbmLetter != 'A'+byte(i) {
			return nil, &placedError{r.offset, fmt.Errorf("row %c of pbmserv's board belongs here", 'A'+i)}
		}
		if err := r.place(&p, y); err != nil {
			return nil, &placedError{r.offset, err}
		}
	}
	p.ToMove, err = d.turn(p, "")
	if err != nil {
		return nil, err
	}
	if d.fromPbmserv() {
		d.notes.addf(
			"pbmserv's board is read as it is drawn, and its names of the cells are left out: row a is at the bottom")
	}
	r := FromPosition(p)
	r.Notes = d.notes
	return r, nil
}

// leansLeft reports whether each row starts to the left of the one above. Such a
// rhombus has other neighbours than the usual one.
func (d *drawing) leansLeft() bool {
	for i, r := range d.rows[1:] {
		if r.indent >= d.rows[i].indent {
			return false
		}
	}
	return len(d.rows) > 1
}

// board goes by the shape: equal rows are Hex, and rows that grow and shrink are Unlur.
func (d *drawing) board(defaults Defaults) (*game.Board, error) {
	first, n := d.rows[0], len(d.rows)
	shape := settings{kind: game.Hex.String(), size: fmt.Sprintf("%dx%d", len(first.marks), n), rules: d.head.rules}
	switch {
	case first.number == 0 && n == 1:
		return nil, errors.New("the diagram has only one row")
	case n > 1 && len(d.rows[1].marks) > len(first.marks) && (first.number == 0 || d.head.kind == game.Unlur.String()):
		shape.kind, shape.size = game.Unlur.String(), strconv.Itoa(len(first.marks))
		if want := 2*len(first.marks) - 1; n != want {
			return nil, fmt.Errorf("the diagram has %d rows, but a hexagon with %d cells in its top row has %d",
				n, len(first.marks), want)
		}
	case d.leansLeft():
		return nil, errors.New(
			"the rhombus leans to the left: start each row to the right of the one above, with a1 in an acute corner")
	}
	b, err := shape.board(defaults)
	if err != nil {
		return nil, err
	}
	named := d.head.or(shape)
	if other, err := named.board(defaults); err != nil || other != b {
		return nil, fmt.Errorf("the heading says %s %s, but the diagram shows %s %s",
			named.kind, named.size, b.Kind(), b.Size())
	}
	return b, nil
}

func (r *Record) encodeDiagram() (string, error) {
	g, err := r.Game()
	p := g.Position()
	return fmt.Sprintf("%s, %s to move\n%s", p.Board, p.ToMove, p.Diagram(nil)), err
}
