package proof

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

// The two open cells next to x do not touch, and lie on one side. That joins them only for the colour of that side.
func TestOnlyAColoursOwnSideJoinsOpenCells(t *testing.T) {
	b := gametest.Hex(t, 5, 5)
	for _, c := range []struct {
		x, open string
		owner   game.Colour
	}{{"c1", "b1,d1", game.Black}, {"a3", "a2,a4", game.White}} {
		x, open := gametest.Cells(t, b, c.x).First(), gametest.Cells(t, b, c.open)
		if !isUseless(b, x, c.owner, game.Set{}, open) || isUseless(b, x, c.owner.Other(), game.Set{}, open) {
			t.Errorf("%s between %s is useless to %s alone", c.x, c.open, c.owner)
		}
	}
}
