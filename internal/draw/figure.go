// Package draw turns one description of a board, a [Figure], into SVG or TikZ.
//
// Figures stay readable in grey: a proved value is bold and upright, an estimate
// is italic, starts with a tilde and has a dashed frame, and links differ in
// their dashes. All text is escaped for the format that it is written to.
package draw

import "unlur/game"

// A Figure is a position and what to show on it. Only Position is required.
type Figure struct {
	Position game.Position
	// Title stands above the board, and Caption below the legend. Long ones wrap.
	Title, Caption string
	// Notes annotate cells, with or without a stone.
	Notes map[game.Cell]Note
	Links []Link
	// Bonded are the stones that get a bar to each neighbour of their colour, and Latest those that get a ring.
	Bonded, Latest game.Set
	// Legend explains the notes and links, one key a line.
	Legend []Key
	// Edges are the sides that get a band. Zero means all of Hex's and none of Unlur's.
	Edges game.Sides
}

// A Note is what one cell shows beside its stone. A note with a fill should also
// have a label or a mark, so that its meaning does not rest on colour.
type Note struct {
	// Label has room for about four characters. Longer ones are set smaller.
	Label string
	// Sublabel stands below the label, smaller.
	Sublabel string
	Status   Status
	Mark     Mark
	// Fill is the cell's background. The zero value is the board's own.
	Fill RGB
}

// A Status says how far a label can be trusted.
type Status uint8

const (
	// Plain is for labels that are not results, such as move numbers.
	Plain Status = iota
	// Proved labels are bold.
	Proved
	// Estimated labels are italic, get a leading tilde, and have a dashed frame.
	Estimated
)

// A Mark is a small shape on a cell. It moves up when the cell also has a label.
type Mark uint8

// The marks.
const (
	NoMark Mark = iota
	Dot
	Ring
	Cross
	Square
	Triangle
	Diamond
)

// A Link is a line between the centres of two cells.
type Link struct {
	From, To game.Cell
	// ToSide makes the line end on the board's side number Side, at the nearest
	// place to From. To is then ignored.
	ToSide bool
	Side   int
	Stroke Stroke
	// Label stands at the middle of the line.
	Label string
}

// A Stroke is a kind of line.
type Stroke uint8

// The strokes. A [Link] with NoStroke is solid.
const (
	NoStroke Stroke = iota
	Solid
	Dashed
	Dotted
	Thick
)

// A Key is a line of the legend: a sample and its meaning. The sample is a line
// if Stroke is set, and otherwise a cell with the note.
type Key struct {
	Note   Note
	Stroke Stroke
	Text   string
}

// Annotate sets the note of each of the cells.
func (f *Figure) Annotate(cells game.Set, note Note) {
	if f.Notes == nil {
		f.Notes = map[game.Cell]Note{}
	}
	for c := range cells.All() {
		f.Notes[c] = note
	}
}
