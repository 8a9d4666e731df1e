package catalogue_test

import (
	"context"
	"slices"
	"testing"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/graph/template/catalogue"
	"unlur/internal/gametest"
)

func stored(t *testing.T, side int) []catalogue.Entry {
	t.Helper()
	entries, err := catalogue.Stored(gametest.Unlur(t, side, game.Standard))
	if err != nil || len(entries) == 0 {
		t.Fatalf("side %d: %d entries, error %v", side, len(entries), err)
	}
	return entries
}

func TestSearchGivesTheStoredEntries(t *testing.T) {
	for side, limits := range map[int]catalogue.Limits{4: {14, 10, 14}, 5: {10, 8, 0}, 6: {10, 8, 0}} {
		want := slices.DeleteFunc(stored(t, side), func(e catalogue.Entry) bool {
			return e.Carrier.Len() > limits[e.Goal]
		})
		got, complete, err := catalogue.Search(t.Context(), want[0].Board, limits, nil)
		if err != nil || !complete || !slices.Equal(got, want) {
			t.Errorf("side %d: %d entries, want %d; complete %t, error %v", side, len(got), len(want), complete, err)
		}
	}
}

// Side 3 is small enough to list every minimal carrier by the other method, with no limit and no seeds.
func TestSearchMissesNothingOnSide3(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	entries, _, err := catalogue.Search(t.Context(), b, catalogue.Limits{18, 18, 18}, nil)
	if err != nil {
		t.Fatal(err)
	}
	type template struct {
		stone          game.Cell
		sides, carrier game.Set
		goal           catalogue.Goal
	}
	sideCells := func(e catalogue.Entry) game.Set {
		ends := e.Game().Ends
		return ends[1].Union(ends[len(ends)-1])
	}
	missing := map[template]bool{}
	var s shannon.Solver
	for stone := range b.Cells().All() {
		for _, task := range tasksOf(b, stone) {
			carriers, _ := s.Minimal(t.Context(), task.Game())
			for _, carrier := range carriers {
				single := func(e catalogue.Entry) bool {
					return e.Goal == catalogue.OneSide && e.Sides&task.Sides != 0 &&
						s.Solve(t.Context(), e.Game().Within(carrier), shannon.Opponent).Winner == shannon.Owner
				}
				if task.Goal != catalogue.EitherSide || !slices.ContainsFunc(tasksOf(b, stone), single) {
					missing[template{stone, sideCells(task), carrier, task.Goal}] = true
				}
			}
		}
	}
	for _, e := range entries {
		if !missing[template{e.Stone, sideCells(e), e.Carrier, e.Goal}] {
			t.Errorf("%s is no template, or comes twice", e)
		}
		for _, by := range b.Symmetries() {
			delete(missing, template{by.Cell(e.Stone), by.Set(sideCells(e)), by.Set(e.Carrier), e.Goal})
		}
	}
	if len(missing) > 0 || len(entries) < 5 {
		t.Errorf("%d entries leave %d templates out", len(entries), len(missing))
	}
}

func tasksOf(b *game.Board, stone game.Cell) []catalogue.Entry {
	var tasks []catalogue.Entry
	for i := range 6 {
		for j := range i + 1 {
			for _, goal := range catalogue.Goals() {
				if sides := game.Sides(1<<i | 1<<j); (i == j) == (goal == catalogue.OneSide) &&
					sides&b.SidesOf(stone) == 0 {
					tasks = append(tasks, catalogue.Entry{
						Board: b, Stone: stone, Goal: goal, Sides: sides, Carrier: b.Cells().Without(stone),
					})
				}
			}
		}
	}
	return tasks
}

// A minimal template needs each of its cells, so the opponent can force whatever it covers.
func TestStoredEntriesAreMinimalAndMarked(t *testing.T) {
	var s shannon.Solver
	for _, side := range catalogue.StoredSides() {
		for _, e := range stored(t, side) {
			b := e.Board
			if carrier, _ := s.Shrink(t.Context(), e.Game()); carrier != e.Carrier ||
				s.Solve(t.Context(), e.Game(), shannon.Opponent).Winner != shannon.Owner {
				t.Errorf("side %d: %s is no minimal template", side, e)
			}
			third := b.Touched(e.Carrier)&^(e.Sides|b.SidesOf(e.Stone)) != 0
			if e.ForcesCorner() != e.CoversCorner() || e.ForcesThirdSide() != third {
				t.Errorf("side %d: %s has the wrong marks", side, e)
			}
		}
	}
}

// An intrusion forces some cells if every reply that keeps the connection without them fails.
func TestEveryForcingIntrusionIsFound(t *testing.T) {
	var s shannon.Solver
	for _, e := range stored(t, 6) {
		b := e.Board
		var corners, thirdSides game.Set
		for c := range e.Carrier.All() {
			if len(b.Neighbours(c)) == 3 {
				corners = corners.With(c)
			}
			if b.SidesOf(c)&^(e.Sides|b.SidesOf(e.Stone)) != 0 {
				thirdSides = thirdSides.With(c)
			}
		}
		forcing := func(shunned game.Set) (intrusions game.Set) {
			for c := range e.Carrier.All() {
				rest := e.Carrier.Minus(shunned).Without(c)
				if !slices.ContainsFunc(rest.Cells(), func(reply game.Cell) bool {
					after := e.Game().Within(rest).Owning(game.SetOf(reply))
					return s.Solve(t.Context(), after, shannon.Opponent).Winner == shannon.Owner
				}) {
					intrusions = intrusions.With(c)
				}
			}
			return intrusions
		}
		corner, thirdSide := e.ForcingIntrusions()
		if corner != forcing(corners) || thirdSide != forcing(thirdSides) {
			t.Errorf("%s: %s force a corner, and %s a third side", e, b.Names(corner), b.Names(thirdSide))
		}
		if e.ForcesCorner() && !corner.Has(e.Corner) {
			t.Errorf("%s: %s force a corner, and the catalogue has %s", e, b.Names(corner), b.Name(e.Corner))
		}
	}
}

func TestBridgeIntoACorner(t *testing.T) {
	e := stored(t, 6)[0]
	b := e.Board
	if e.String() != "b2 to bottom, 2 cells" || b.Name(e.Corner) != "a2" || b.Name(e.ThirdSide) != "a2" {
		t.Errorf("%s: the corner by %s, a third side by %s", e, b.Name(e.Corner), b.Name(e.ThirdSide))
	}
}

func TestSearchSaysWhenItIsCutShort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, complete, err := catalogue.Search(ctx, gametest.Unlur(t, 4, game.Standard), catalogue.StoredLimits(),
		func(int, int) { cancel() })
	if complete || err != nil {
		t.Errorf("complete %t, error %v", complete, err)
	}
}
