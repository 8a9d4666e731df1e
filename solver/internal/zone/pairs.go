package zone

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

// A Pair is two cells, the lower first, of which the winner needs only one. It
// gets one by answering a move on either with the other, as in a bridge.
type Pair [2]cell

// PairOf returns the pair of two cells.
func PairOf(a, b cell) Pair { return Pair{min(a, b), max(a, b)} }

// Cells returns the pair as a set.
func (p Pair) Cells() set { return p[0].Set().With(p[1]) }

// Pairs is a list of pairs that share no cell. Dropping a pair is always sound: its cells must then both be empty.
type Pairs struct {
	Cells set
	count uint8
	list  [core.MaxPairs]Pair
}

// List returns the pairs.
func (ps *Pairs) List() []Pair { return ps.list[:ps.count] }

// Has reports whether p is listed.
func (ps *Pairs) Has(p Pair) bool { return slices.Contains(ps.List(), p) }

// Add lists a pair whose cells are in no other, if there is room.
func (ps *Pairs) Add(p Pair) {
	if ps.count < core.MaxPairs {
		ps.list[ps.count], ps.Cells = p, ps.Cells.Union(p.Cells())
		ps.count++
	}
}

// Break drops the pairs that have one of the cells.
func (ps *Pairs) Break(cells set) {
	if !ps.Cells.Meets(cells) {
		return
	}
	kept := uint8(0)
	for _, p := range ps.List() {
		if p.Cells().Meets(cells) {
			ps.Cells = ps.Cells.Minus(p.Cells())
		} else {
			ps.list[kept] = p
			kept++
		}
	}
	clear(ps.list[kept:ps.count])
	ps.count = kept
}

func (ps *Pairs) image(s *arena.Symmetry) Pairs {
	var image Pairs
	for _, p := range ps.List() {
		image.Add(PairOf(s.Cell(p[0]), s.Cell(p[1])))
	}
	return image
}
