package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"unlur/graph/internal/shannon"
)

// A Region is where [Find] looks: a trapezium that stands on the edge, and loses one cell with each row.
type Region struct {
	// Row is the stone's, counted from 1 at the edge.
	Row int
	// Left and Right are the numbers of cells on either side of the stone in its
	// row. Each lower row reaches as far beyond the triangle under the stone.
	Left, Right int
	// Above is the number of rows above the stone.
	Above int
}

// DefaultRegion returns the region with 2 cells left of the stone, row+1 right
// of it, and one row above it. To row 4, that holds all the known templates. It
// is lopsided because the large ones are, and mirror images need no search.
func DefaultRegion(row int) Region { return Region{Row: row, Left: 2, Right: row + 1, Above: 1} }

// Template returns the whole region as a template, or an error if it passes the limits of one.
func (r Region) Template() (Template, error) {
	width := r.Left + r.Row + r.Right
	switch {
	case r.Row < 1 || r.Row > MaxRows:
		return Template{}, fmt.Errorf("row %d is out of range: rows count from 1 at the edge, up to %d", r.Row, MaxRows)
	case min(r.Left, r.Right) < 0 || max(r.Left, r.Right, width) > MaxColumns:
		return Template{}, fmt.Errorf(
			"%d cells left and %d right of the stone are out of range: row %d has room for 0 to %d in all",
			r.Left, r.Right, r.Row, MaxColumns-r.Row)
	case r.Above < 0 || r.Above > r.Left+r.Right:
		return Template{}, fmt.Errorf("%d rows above the stone are out of range: this region has room for 0 to %d",
			r.Above, r.Left+r.Right)
	}
	height := r.Row + r.Above
	if empty := height*width - height*(height-1)/2 - 1; empty > MaxEmptyCells {
		return Template{}, fmt.Errorf("the region has %d empty cells, and the limit is %d: make it narrower or lower",
			empty, MaxEmptyCells)
	}
	rows := make([]row, height)
	for y := range rows {
		outside := height - 1 - y
		rows[y].cells = []rune(strings.Repeat("-", outside) + strings.Repeat(".", width-outside))
	}
	rows[r.Above].cells[r.Row-1+r.Left] = 'X'
	return fromRows(rows)
}

// Find lists the minimal single-stone templates within a region, smallest first.
// Of a template and its mirror image it lists one. If ctx ends first, it returns
// those that it has proved, and complete is false. [Connection.Replay] checks one.
func Find(ctx context.Context, region Region, options Options) (found []Template, complete bool, err error) {
	whole, err := region.Template()
	if err != nil {
		return nil, false, err
	}
	s := shannon.Solver{Progress: options.Progress}
	carriers, complete := s.Minimal(ctx, whole.Connection().game())
	for _, carrier := range carriers {
		t := Template{board: whole.board, stones: whole.stones, carrier: carrier}
		cropped := t.moved(func(x, _ int) int { return x })
		mirrored := t.moved(func(x, y int) int { return -x - y })
		found = append(found, slices.MinFunc([]Template{cropped, mirrored}, compare))
	}
	slices.SortFunc(found, compare)
	return slices.Compact(found), complete, nil
}

// compare orders templates by size, and then puts first the one whose stone comes first.
func compare(a, b Template) int {
	return cmp.Or(cmp.Compare(a.carrier.Len(), b.carrier.Len()), strings.Compare(b.String(), a.String()))
}
