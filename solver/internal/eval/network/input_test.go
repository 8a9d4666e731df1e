package network

import (
	"hash/crc32"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

// Trained networks rest on every bit of their input, so a change to it needs a new format of their files.
func TestTheInputOfFormat1NeverChanges(t *testing.T) {
	const want = 0x3ad397ee
	sum := crc32.NewIEEE()
	for _, b := range []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 8, game.Standard), gametest.Unlur(t, 5, game.NoFoul),
		gametest.Hex(t, 4, 7), gametest.Hex(t, 13, 13),
	} {
		in, cells := newInput(geometryOf(b)), b.Cells().Cells()
		// A stride of 17 visits the cells of each of these boards in a scattered order.
		for p, ply := b.Start(), 0; !p.Ending().Over(); p, ply = p.Play(cells[ply*17%len(cells)]), ply+1 {
			if in.describe(p, View(ply%Views)) == game.Unknown {
				sum.Write(in.planes.Data)
			}
		}
	}
	if got := sum.Sum32(); got != want {
		t.Errorf("the checksum of the inputs is %#08x, want %#08x", got, want)
	}
}
