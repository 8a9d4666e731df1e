package tt

import (
	"sync"

	"unlur/game"
)

// A numbering gives the cells of a board the numbers by which they are stored: from 0, in reading order.
type numbering struct {
	cells  []game.Cell
	number [game.CellLimit]uint16
}

var numberings sync.Map // by board

func numberingOf(b *game.Board) *numbering {
	if n, ok := numberings.Load(b); ok {
		return n.(*numbering)
	}
	n := &numbering{cells: b.Cells().Cells()}
	for i, c := range n.cells {
		n.number[c] = uint16(i)
	}
	numberings.Store(b, n)
	return n
}

func (n *numbering) bitmapSize() int { return (len(n.cells) + 7) / 8 }

// appendBitmap adds the bitmap of a set, which must lie on the board.
func (n *numbering) appendBitmap(out []byte, s game.Set) []byte {
	start := len(out)
	out = append(out, make([]byte, n.bitmapSize())...)
	for c := range s.All() {
		i := int(n.number[c])
		out[start+i/8] |= 1 << (i % 8)
	}
	return out
}

func (n *numbering) readBitmap(bitmap []byte) game.Set {
	var s game.Set
	for i, c := range n.cells {
		if bitmap[i/8]>>(i%8)&1 != 0 {
			s = s.With(c)
		}
	}
	return s
}
