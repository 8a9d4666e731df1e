package game

import (
	"iter"
	"math/bits"
)

// A Cell is a place on a [Board]. Cells sort by row, then along the row. Their
// numbers have gaps, and mean nothing without the board.
type Cell int16

// NoCell stands for the absence of a cell.
const NoCell Cell = -1

const setWords = 8

// CellLimit is above the number of every cell on every board.
const CellLimit = 64 * setWords

// A Set is a set of cells. The zero value is empty, and sets compare with ==.
type Set struct{ w [setWords]uint64 }

// SetOf returns the set of the given cells.
func SetOf(cells ...Cell) Set {
	var s Set
	for _, c := range cells {
		s.w[c>>6] |= 1 << (c & 63)
	}
	return s
}

// Has reports whether c is in the set.
func (s Set) Has(c Cell) bool {
	return uint16(c) < CellLimit && s.w[c>>6]>>(c&63)&1 != 0
}

// With returns the set with c added.
func (s Set) With(c Cell) Set {
	s.w[c>>6] |= 1 << (c & 63)
	return s
}

// Without returns the set with c removed.
func (s Set) Without(c Cell) Set {
	s.w[c>>6] &^= 1 << (c & 63)
	return s
}

// Union returns the cells that are in s or in t.
func (s Set) Union(t Set) Set {
	for i := range s.w {
		s.w[i] |= t.w[i]
	}
	return s
}

// Intersect returns the cells that are in both s and t.
func (s Set) Intersect(t Set) Set {
	for i := range s.w {
		s.w[i] &= t.w[i]
	}
	return s
}

// Minus returns the cells of s that are not in t.
func (s Set) Minus(t Set) Set {
	for i := range s.w {
		s.w[i] &^= t.w[i]
	}
	return s
}

// Meets reports whether s and t share a cell.
func (s Set) Meets(t Set) bool { return !s.Intersect(t).IsEmpty() }

// SubsetOf reports whether every cell of s is in t.
func (s Set) SubsetOf(t Set) bool { return s.Minus(t).IsEmpty() }

// IsEmpty reports whether the set has no cell.
func (s Set) IsEmpty() bool {
	return s.w[0]|s.w[1]|s.w[2]|s.w[3]|s.w[4]|s.w[5]|s.w[6]|s.w[7] == 0
}

// Len returns the number of cells.
func (s Set) Len() int {
	n := 0
	for _, w := range s.w {
		n += bits.OnesCount64(w)
	}
	return n
}

// First returns the lowest cell, or [NoCell] if the set is empty.
func (s Set) First() Cell {
	for i, w := range s.w {
		if w != 0 {
			return Cell(i<<6 + bits.TrailingZeros64(w))
		}
	}
	return NoCell
}

// All yields the cells in ascending order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, w := range s.w {
			for ; w != 0; w &= w - 1 {
				if !yield(Cell(i<<6 + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

// Cells returns the cells in ascending order.
func (s Set) Cells() []Cell {
	cells := make([]Cell, 0, s.Len())
	for c := range s.All() {
		cells = append(cells, c)
	}
	return cells
}

// Compare orders sets as their cell lists are ordered in a dictionary, provided
// that they are equally long: the set with the lowest cell that the other lacks
// comes first.
func (s Set) Compare(t Set) int {
	for i := range s.w {
		if d := s.w[i] ^ t.w[i]; d != 0 {
			if s.w[i]&d&-d != 0 {
				return -1
			}
			return 1
		}
	}
	return 0
}

// Subsets yields the subsets of s that have n cells, in dictionary order.
func (s Set) Subsets(n int) iter.Seq[Set] {
	return func(yield func(Set) bool) { s.extend(Set{}, n, yield) }
}

// extend yields chosen with each n cells of s, and reports whether to go on.
func (s Set) extend(chosen Set, n int, yield func(Set) bool) bool {
	if n == 0 {
		return yield(chosen)
	}
	for s.Len() >= n {
		c := s.First()
		if s = s.Without(c); !s.extend(chosen.With(c), n-1, yield) {
			return false
		}
	}
	return true
}
