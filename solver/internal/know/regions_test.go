package know_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/solvertest"
)

// eachWalledPosition visits positions that have regions or halves, or nearly so.
func eachWalledPosition(
	t *testing.T, off core.Techniques,
	visit func(*rapid.T, *solvertest.Judge, *know.Knowledge, *arena.Arena, arena.Position),
) {
	t.Helper()
	k := new(know.Knowledge)
	for _, b := range []*game.Board{gametest.Hex(t, 6, 6), gametest.Hex(t, 5, 7)} {
		solvertest.NewJudge(t).Check(t, 400, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Place(judge.DrawWalled(b))
			k.Reset(a, off)
			visit(t, judge, k, a, p)
		})
	}
}

func TestCapturedRegionsKeepTheWinner(t *testing.T) {
	regions := 0
	eachWalledPosition(t, 0, func(t *rapid.T, judge *solvertest.Judge, k *know.Knowledge, a *arena.Arena,
		p arena.Position) {
		filled, winner, over := k.Fill(p)
		if !slices.ContainsFunc(slices.Concat(k.FillIn.Steps[:]...), know.FillStep.IsRegion) {
			return
		}
		regions++
		if over {
			judge.CheckZone(a, p, winner, k.FillIn.Captured[winner])
		} else if judge.Winner(a, filled) != judge.Winner(a, p) {
			t.Fatalf("%s is filled to %s, which has another winner", a.BoardPosition(p), a.BoardPosition(filled))
		}
	})
	if regions < 20 {
		t.Errorf("only %d positions had a region", regions)
	}
}

func TestTheOwnerOfACutWinsJustIfItWinsBothHalves(t *testing.T) {
	var byHalvesWon [3]int
	eachWalledPosition(t, core.Regions,
		func(t *rapid.T, judge *solvertest.Judge, k *know.Knowledge, a *arena.Arena, p arena.Position) {
			p, _, over := k.Fill(p)
			if over {
				return
			}
			h, found := k.FindHalves(p)
			if !found {
				return
			}
			owner, won := p.ToMove.Other(), 0
			for i := range h.Cells {
				if judge.Winner(a, h.Position(a, p, i)) == owner {
					won++
				}
			}
			byHalvesWon[won]++
			if (won == len(h.Cells)) != (judge.Winner(a, p) == owner) {
				t.Fatalf("%s wins %d halves of %s, and %s the whole",
					owner, won, a.BoardPosition(p), judge.Winner(a, p))
			}
		})
	if min(byHalvesWon[0], byHalvesWon[1], byHalvesWon[2]) == 0 {
		t.Errorf("the owner won no half, one and both in %v positions", byHalvesWon)
	}
}
