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

func TestAPairSparesItsMovesOnlyOnceAPassIsRefuted(t *testing.T) {
	const reply, other arena.Cell = 0, 3
	pair := zone.PairOf(1, 2)
	c := zone.NewCandidates(pair.Cells().With(reply).With(other))
	z := zone.Zone{Empty: pair.Cells(), Loser: reply.Set(), Harmless: arena.Everything()}
	z.Pairs.Add(pair)
	c.AddRefutation(&z, arena.Set{})
	if c.Moves() != pair.Cells().With(other) {
		t.Errorf("a refutation that needs the mover's stone leaves %v", c.Moves())
	}
	z.Loser = arena.Set{}
	c.AddRefutation(&z, arena.Set{})
	if !c.Moves().IsEmpty() {
		t.Errorf("a refutation of a pass leaves %v", c.Moves())
	}
}
