package zone_test

import (
	"testing"

	"pgregory.net/rapid"

	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

func TestRefuteRemovesExactlyTheMovesThatTheZoneAdmits(t *testing.T) {
	var cells arena.Set
	for c := range arena.Cell(8) {
		cells = cells.With(c)
	}
	gametest.CheckCases(t, 5000, func(t *rapid.T) {
		sparse := func(name string) (s arena.Set) {
			for _, c := range rapid.SliceOfN(rapid.Uint8Max(7), 0, 4).Draw(t, name) {
				s = s.With(arena.Cell(c))
			}
			return s
		}
		stones, z := sparse("stones"), zone.Zone{Empty: sparse("empty")}
		z.Loser = sparse("loser").Minus(z.Empty)
		c := zone.NewCandidates(cells.Minus(stones))
		c.Refute(&z, stones)
		for m := range cells.Minus(stones).All() {
			if c.Moves().Has(m) == z.Admits(stones.With(m)) {
				t.Fatalf("stones %v and zone %v leave the moves %v", stones, z, c.Moves())
			}
		}
		if c.RefutesPass() && !z.Admits(stones) {
			t.Fatalf("zone %v covers a pass with the stones %v", z, stones)
		}
	})
}
