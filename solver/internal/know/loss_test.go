package know_test

import (
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/zone"
)

// closed returns the zone of a position whose candidates are all fouls.
func closed(t rapid.TB, a *arena.Arena, p arena.Position, c *zone.Candidates) zone.Zone {
	k := new(know.Knowledge)
	k.Reset(a, 0)
	if !k.IsLost(p, c, c.Moves()) {
		t.Fatal("a position without pairs got a move back")
	}
	return *c.Zone()
}

func TestFoulZoneKeepsTheMoveAFoul(t *testing.T) {
	for _, side := range []int{3, 4, 5} {
		b := gametest.Unlur(t, side, game.Standard)
		solvertest.NewJudge(t).Check(t, 30, func(t *rapid.T, judge *solvertest.Judge) {
			position := gametest.Shrinkable(t, solvertest.Select(t, judge.Rand(), b, 6+side, solvertest.HasFoul))
			a, p := judge.Place(position)
			_, fouls := position.Immediate(p.ToMove)
			if fouls.IsEmpty() {
				t.Skip("the foul was filled")
			}
			m := gametest.Pick(judge.Rand(), fouls)
			c := zone.NewCandidates(a.Empty(p))
			c.AddThreat(&zone.Zone{Empty: a.Cell(m).Set()})
			z := closed(t, a, p, &c)
			least := p
			least.Stones[p.ToMove] = z.Loser
			for _, q := range []arena.Position{least, judge.Variant(a, p, p.ToMove.Other(), z),
				judge.Variant(a, p, p.ToMove.Other(), z)} {
				if _, fouls := a.BoardPosition(q).Immediate(p.ToMove); !fouls.Has(m) {
					t.Fatalf("%s is a foul in %s, but not in %s, which its zone admits",
						b.Name(m), position, a.BoardPosition(q))
				}
			}
		})
	}
}

func TestPassCoverIsNeededForAZoneSmallerThanTheBoard(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	a, p := solvertest.NewJudge(t).Place(gametest.Random(solvertest.Rand(), b, 6))
	c := zone.NewCandidates(a.Empty(p))
	for !c.Moves().IsEmpty() {
		c.Refute(&zone.Zone{Loser: c.Moves().First().Set()}, p.Mover())
	}
	if z := closed(t, a, p, &c); z != zone.Whole(a, p, p.ToMove.Other()) {
		t.Errorf("every refutation needs the stone that it refutes, and the zone is %+v", z)
	}
}
