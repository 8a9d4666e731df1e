package game

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The limits on board sizes.
const (
	MinUnlurSide = 2
	MaxUnlurSide = 11
	MaxHexSide   = 19
)

// A Board is a game, a size and a rule set. It never changes. There is one
// Board for each combination, so pointers to boards compare with ==.
//
// Both games lie on one grid, on which (x, y) touches (x±1, y), (x, y±1),
// (x-1, y+1) and (x+1, y-1). Row y = 0 is Unlur's bottom row and Hex's top row.
type Board struct {
	boardSpec
	settings   Settings
	goals      *Goals
	stride     int // one more than the width, so that a shift never wraps into the next row
	words      int // of a Set that the board uses
	cells      Set
	border     Set
	unbanned   Set // the cells on which a contract stone may lie
	sides      []Set
	touches    [CellLimit]Sides
	neighbours [CellLimit][]Cell
	symmetries []Symmetry
}

type boardSpec struct {
	kind          Kind
	rules         Rules
	width, height int
}

var boards sync.Map // boardSpec to *Board

// NewUnlur returns the hexagon with the given number of cells a side.
func NewUnlur(side int, rules Rules) (*Board, error) {
	if side < MinUnlurSide || side > MaxUnlurSide {
		return nil, fmt.Errorf("size %d is out of range: Unlur has sides %d to %d", side, MinUnlurSide, MaxUnlurSide)
	}
	if !rules.isValid() {
		return nil, fmt.Errorf("unknown rule set number %d", uint16(rules))
	}
	if err := rules.Settings().fit(side); err != nil {
		return nil, err
	}
	return boardFor(boardSpec{Unlur, rules, 2*side - 1, 2*side - 1}), nil
}

// NewHex returns the rhombus of the given columns and rows.
func NewHex(columns, rows int) (*Board, error) {
	if min(columns, rows) < 1 || max(columns, rows) > MaxHexSide {
		return nil, fmt.Errorf("size %dx%d is out of range: Hex has 1 to %d columns and rows",
			columns, rows, MaxHexSide)
	}
	return boardFor(boardSpec{Hex, Standard, columns, rows}), nil
}

// NewBoard returns the board whose size is written as by [Board.Size]: a number,
// or for Hex also "CxR".
func NewBoard(kind Kind, size string, rules Rules) (*Board, error) {
	first, second, oblong := strings.Cut(strings.ToLower(strings.TrimSpace(size)), "x")
	if !oblong {
		second = first
	}
	columns, err1 := strconv.Atoi(strings.TrimSpace(first))
	rows, err2 := strconv.Atoi(strings.TrimSpace(second))
	switch {
	case kind == Unlur && (oblong || err1 != nil):
		return nil, fmt.Errorf("size %q is not valid: Unlur takes a side from %d to %d",
			size, MinUnlurSide, MaxUnlurSide)
	case kind == Unlur:
		return NewUnlur(columns, rules)
	case err1 != nil || err2 != nil:
		return nil, fmt.Errorf("size %q is not valid: Hex takes N or CxR, from 1 to %d", size, MaxHexSide)
	case rules != Standard:
		return nil, fmt.Errorf("the rule set %s is Unlur's: Hex has only %s", rules, Standard)
	}
	return NewHex(columns, rows)
}

func boardFor(spec boardSpec) *Board {
	b, ok := boards.Load(spec)
	if !ok {
		b, _ = boards.LoadOrStore(spec, buildBoard(spec))
	}
	return b.(*Board)
}

func buildBoard(spec boardSpec) *Board {
	b := &Board{boardSpec: spec, stride: spec.width + 1}
	if spec.kind == Hex {
		b.settings, b.goals = Settings{Goal: [2]Shapes{Line, Line}, Opening: ByHandicap, Stones: 1}, hexGoals()
	} else {
		b.settings = spec.rules.Settings()
		b.goals = unlurGoals(b.settings)
	}
	b.words = (b.stride*b.height + 63) / 64
	for y := range b.height {
		for x := range b.width {
			b.addCell(x, y)
		}
	}
	for c := range b.cells.All() {
		b.neighbours[c] = b.Grow(SetOf(c)).Without(c).Cells()
	}
	b.symmetries = b.buildSymmetries()
	return b
}

// addCell adds (x, y) to the board and to its sides, unless it lies outside.
func (b *Board) addCell(x, y int) {
	distances := []int{y, b.width - 1 - x, b.height - 1 - y, x}
	if b.kind == Unlur {
		r := b.width / 2
		distances = []int{y, 2*r - x, 3*r - x - y, 2*r - y, x, x + y - r}
		if distances[2] < 0 || distances[5] < 0 {
			return
		}
	}
	if b.sides == nil {
		b.sides = make([]Set, len(distances))
	}
	c := Cell(y*b.stride + x)
	b.cells = b.cells.With(c)
	if b.HasContract() && slices.Min(distances) >= b.settings.Ban {
		b.unbanned = b.unbanned.With(c)
	}
	for s, d := range distances {
		if d == 0 {
			b.sides[s] = b.sides[s].With(c)
			b.border = b.border.With(c)
			b.touches[c] |= 1 << s
		}
	}
}

// Kind returns the game that is played on the board.
func (b *Board) Kind() Kind { return b.kind }

// Rules returns the board's rule set.
func (b *Board) Rules() Rules { return b.rules }

// Settings returns those of the board's rule set. In Hex both goals are lines, and Black simply starts.
func (b *Board) Settings() Settings { return b.settings }

// Dimensions returns the columns and rows of a Hex board, or an Unlur board's side twice.
func (b *Board) Dimensions() (columns, rows int) {
	if b.kind == Unlur {
		return b.width/2 + 1, b.width/2 + 1
	}
	return b.width, b.height
}

// Size returns the size as users write it: "4", or "5x3" for an oblong Hex board.
func (b *Board) Size() string {
	columns, rows := b.Dimensions()
	if columns == rows {
		return strconv.Itoa(columns)
	}
	return fmt.Sprintf("%dx%d", columns, rows)
}

// String returns the game, size and rules, as in "unlur 4 standard".
func (b *Board) String() string { return fmt.Sprintf("%s %s %s", b.kind, b.Size(), b.rules) }

// Cells returns every cell of the board.
func (b *Board) Cells() Set { return b.cells }

// Border returns the cells that lie on a side.
func (b *Board) Border() Set { return b.border }

// Interior returns the cells that lie on no side.
func (b *Board) Interior() Set { return b.cells.Minus(b.border) }

// NumSides returns 6 for Unlur and 4 for Hex.
func (b *Board) NumSides() int { return len(b.sides) }

// Side returns the cells of side i. Unlur's sides run anticlockwise from the
// bottom (0), so side i lies opposite side i+3. Hex's are top (0), right (1),
// bottom (2) and left (3). A corner belongs to both its sides.
func (b *Board) Side(i int) Set { return b.sides[i] }

// SidesOf returns the sides that c lies on.
func (b *Board) SidesOf(c Cell) Sides { return b.touches[c] }

// Touched returns the sides on which s has a cell.
func (b *Board) Touched(s Set) Sides {
	var touched Sides
	for c := range s.Intersect(b.border).All() {
		touched |= b.touches[c]
	}
	return touched
}

// XY returns the place of c on the grid.
func (b *Board) XY(c Cell) (x, y int) { return int(c) % b.stride, int(c) / b.stride }

// At returns the cell at (x, y), or [NoCell] if that is off the board.
func (b *Board) At(x, y int) Cell {
	if x < 0 || x >= b.width || y < 0 || y >= b.height || !b.cells.Has(Cell(y*b.stride+x)) {
		return NoCell
	}
	return Cell(y*b.stride + x)
}

// Distance returns the number of steps between two cells.
func (b *Board) Distance(from, to Cell) int {
	x0, y0 := b.XY(from)
	x1, y1 := b.XY(to)
	dx, dy := x1-x0, y1-y0
	return max(dx, -dx, dy, -dy, dx+dy, -dx-dy)
}

// Centre returns the middle cell, or the one before the middle on a Hex board that has none.
func (b *Board) Centre() Cell { return b.At((b.width-1)/2, (b.height-1)/2) }

// Neighbours returns the cells that touch c, in ascending order. The caller must not change the slice.
func (b *Board) Neighbours(c Cell) []Cell { return b.neighbours[c] }

// Grow returns s with all its neighbours.
func (b *Board) Grow(s Set) Set {
	var grown Set
	row := uint(b.stride)
	for i := range b.words {
		var below, above uint64
		if i > 0 {
			below = s.w[i-1]
		}
		if i+1 < setWords {
			above = s.w[i+1]
		}
		w := s.w[i]
		g := w | w<<1 | below>>63 | w>>1 | above<<63
		g |= w<<row | below>>(64-row) | w>>row | above<<(64-row)
		g |= w<<(row-1) | below>>(65-row) | w>>(row-1) | above<<(65-row)
		grown.w[i] = g & b.cells.w[i]
	}
	return grown
}

// Flood returns the cells of within that a path inside within joins to a cell of seed.
func (b *Board) Flood(seed, within Set) Set {
	reached := seed.Intersect(within)
	for {
		next := b.Grow(reached).Intersect(within)
		if next == reached {
			return reached
		}
		reached = next
	}
}

// Chains yields the connected parts of stones, by their lowest cell.
func (b *Board) Chains(stones Set) iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for rest := stones.Intersect(b.cells); !rest.IsEmpty(); {
			chain := b.Flood(SetOf(rest.First()), rest)
			if !yield(chain) {
				return
			}
			rest = rest.Minus(chain)
		}
	}
}
