package topology

import (
	"encoding/binary"
	"math/bits"

	"unlur/game"
)

// A mask is a set of cells, with a bit for each cell of the board in order.
type mask uint32

func (m mask) lowest() mask        { return m & -m }
func (m mask) withoutLowest() mask { return m & (m - 1) }

// outcomes is a set of outcomes.
type outcomes = byte

func only(o game.Outcome) outcomes { return 1 << o }

// single returns the set's only outcome, or [game.Unknown] if it has several.
func single(o outcomes) game.Outcome {
	if bits.OnesCount8(o) != 1 {
		return game.Unknown
	}
	return game.Outcome(bits.TrailingZeros8(o))
}

// appendSubsets appends every subset of the cells to an empty list. An index into the list is itself a mask: its
// bit j stands for the jth of the cells. So a subset comes before all that contain it.
func appendSubsets(subsets []mask, cells mask) []mask {
	subsets = append(subsets, 0)
	for ; cells != 0; cells = cells.withoutLowest() {
		for _, m := range subsets {
			subsets = append(subsets, m|cells.lowest())
		}
	}
	return subsets
}

// wordSize is the number of outcomes that [addToSubsets] takes at once.
const wordSize = 8

// addToSubsets adds the outcomes at each index to those at all its subsets, one bit of the index after another.
// The length of the list is a power of two, and at least a word.
func addToSubsets(list []outcomes) {
	order := binary.LittleEndian
	for i := 0; i < len(list); i += wordSize {
		word := order.Uint64(list[i:])
		word |= word >> 8 & 0x00ff00ff00ff00ff
		word |= word >> 16 & 0x0000ffff0000ffff
		order.PutUint64(list[i:], word|word>>32)
	}
	for bit := wordSize; bit < len(list); bit *= 2 {
		for i := bit; i < len(list); i = (i + wordSize) | bit {
			order.PutUint64(list[i-bit:], order.Uint64(list[i-bit:])|order.Uint64(list[i:]))
		}
	}
}
