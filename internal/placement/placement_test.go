package placement

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestShapes(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	for _, c := range []struct {
		cells            string
		kind             Kind
		distance, spread float64
	}{
		{"-", Scattered, 0, 0},
		{"d4,d6", Centre, 1, 2},
		{"b2,b3", Block, 2, 1},
		{"b2,b3,f3,f4", Block, 2, 3},
		{"b2,b3,f4", Scattered, 2, 3},
	} {
		s := gametest.Cells(t, b, c.cells)
		if kind, distance, spread := KindOf(b, s), Distance(b, s), Spread(b, s); kind != c.kind ||
			distance != c.distance || spread != c.spread {
			t.Errorf("%s: %s, distance %g, spread %g", c.cells, kind, distance, spread)
		}
	}
}
