// Package template reads, checks and finds edge templates: stones and empty
// cells that guarantee a connection to an edge, even with the opponent to move.
//
// A template lies on a Hex board of its own size. Its stones are Black's, its
// edge is the bottom side, and its cells are named as in Hex, from a1 at the top left.
package template

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"unlur/game"
)

// The limits on a template.
const (
	MaxColumns    = game.MaxHexSide
	MaxRows       = game.MaxHexSide - 1
	MaxEmptyCells = 60
)

// A Template is a pattern that may or may not hold. It comes from [Parse], [Read] or [Find].
type Template struct {
	board           *game.Board
	stones, carrier game.Set
	targets         Targets
}

// Targets are the stones that must reach the edge. The other stones only help.
// With the zero value the targets are the stones farthest from the edge.
type Targets struct {
	// Each of these must connect. A file marks them with !.
	Each game.Set
	// One of these must connect, and the opponent may choose which. A file marks them with ~.
	Either game.Set
}

// WithTargets returns the template with other targets. They must be stones of it, and none may be of both kinds.
func (t Template) WithTargets(targets Targets) (Template, error) {
	if t.board == nil {
		return Template{}, errEmpty
	}
	named := targets.Each.Union(targets.Either)
	if !named.SubsetOf(t.board.Cells()) {
		return Template{}, errors.New("a target lies off the template's board")
	}
	if !named.SubsetOf(t.stones) {
		return Template{}, fmt.Errorf("the target %s is no stone: the stones are %s",
			t.board.Name(named.Minus(t.stones).First()), t.board.FormatCells(t.stones))
	}
	if both := targets.Each.Intersect(targets.Either); !both.IsEmpty() {
		return Template{}, fmt.Errorf("%s must connect, so it cannot also be one of several of which either will do",
			t.board.Name(both.First()))
	}
	t.targets = targets
	return t, nil
}

var errEmpty = errors.New("the template is empty")

// The characters of a template's text.
const (
	stoneSymbol   = 'X'
	eachSymbol    = '!'
	eitherSymbol  = '~'
	emptySymbol   = '.'
	outsideSymbol = '-'
)

func (t Template) symbol(c game.Cell) rune {
	switch {
	case t.targets.Each.Has(c):
		return eachSymbol
	case t.targets.Either.Has(c):
		return eitherSymbol
	case t.stones.Has(c):
		return stoneSymbol
	case t.carrier.Has(c):
		return emptySymbol
	}
	return outsideSymbol
}

// Board returns the board that names the template's cells.
func (t Template) Board() *game.Board { return t.board }

// Stones returns the stones.
func (t Template) Stones() game.Set { return t.stones }

// Carrier returns the empty cells.
func (t Template) Carrier() game.Set { return t.carrier }

// String returns the rows joined by slashes, as [Parse] reads them.
func (t Template) String() string {
	if t.board == nil {
		return ""
	}
	var out strings.Builder
	for c := range t.board.Cells().All() {
		if x, y := t.board.XY(c); x == 0 && y > 0 {
			out.WriteByte('/')
		}
		out.WriteRune(t.symbol(c))
	}
	return out.String()
}

// Diagram draws the template as text, with its coordinates and its edge. A cell
// in marks shows that character instead. Marks may be nil.
func (t Template) Diagram(marks map[game.Cell]rune) string {
	all := map[game.Cell]rune{}
	for c := range t.board.Cells().All() {
		if symbol := t.symbol(c); symbol != stoneSymbol && symbol != emptySymbol {
			all[c] = symbol
		}
	}
	maps.Copy(all, marks)
	columns, rows := t.board.Dimensions()
	p := game.Position{Board: t.board, Stones: [2]game.Set{game.Black: t.stones}}
	return p.Diagram(all) + strings.Repeat(" ", rows+2) + strings.Repeat("=", 2*columns-1) + "\n"
}

// moved returns the template with each cell at the column that to gives, without
// blank columns at its sides or blank rows above it. It must still fit a board,
// and loses its targets.
func (t Template) moved(to func(x, y int) int) Template {
	cells := t.stones.Union(t.carrier)
	_, top := t.board.XY(cells.First())
	left := to(t.board.XY(cells.First()))
	right := left
	for c := range cells.All() {
		x := to(t.board.XY(c))
		left, right = min(left, x), max(right, x)
	}
	_, rows := t.board.Dimensions()
	b, err := game.NewHex(right-left+1, rows-top)
	if err != nil {
		panic(err)
	}
	image := func(s game.Set) (image game.Set) {
		for c := range s.All() {
			x, y := t.board.XY(c)
			image = image.With(b.At(to(x, y)-left, y-top))
		}
		return image
	}
	return Template{board: b, stones: image(t.stones), carrier: image(t.carrier)}
}
