package know_test

import (
	"testing"

	"pgregory.net/rapid"

	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/zone"
)

// eachHexPosition visits Hex positions, with either colour to move.
func eachHexPosition(t *testing.T, visit func(*rapid.T, *solvertest.Judge, *arena.Arena, arena.Position)) {
	t.Helper()
	for _, size := range []struct{ columns, rows, positions int }{{4, 4, 200}, {6, 5, 100}, {8, 8, 10}} {
		b := gametest.Hex(t, size.columns, size.rows)
		solvertest.NewJudge(t).Check(t, size.positions, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Place(gametest.DrawPosition(t, b, 10))
			visit(t, judge, a, p)
			visit(t, judge, a, p.Pass())
		})
	}
}

func TestDeadAndCapturedCellsKeepTheWinner(t *testing.T) {
	var dead, captured, settled int
	eachHexPosition(t, func(t *rapid.T, judge *solvertest.Judge, a *arena.Arena, p arena.Position) {
		var f know.FillIn
		filled, winner, over := f.Apply(a, p, new([2]arena.Chains))
		if over {
			settled++
			judge.CheckZone(a, p, winner, f.Captured[winner])
		} else if judge.Winner(a, filled) != judge.Winner(a, p) {
			t.Fatalf("%s is filled to %s, which has another winner", a.BoardPosition(p), a.BoardPosition(filled))
		}
		captured += f.Captured[0].Empty.Union(f.Captured[1].Empty).Len()
		dead += a.Empty(p).Minus(a.Empty(filled)).Minus(f.Captured[0].Empty).Minus(f.Captured[1].Empty).Len()
	})
	if min(dead, captured, settled) == 0 {
		t.Errorf("%d dead cells, %d captured cells, %d settled positions", dead, captured, settled)
	}
}

func TestVulnerableCellsAreNeverTheOnlyWins(t *testing.T) {
	pruned := 0
	eachHexPosition(t, func(t *rapid.T, judge *solvertest.Judge, a *arena.Arena, p arena.Position) {
		var f know.FillIn
		p, _, over := f.Apply(a, p, new([2]arena.Chains))
		if over || judge.Winner(a, p) != p.ToMove {
			return
		}
		var chains arena.Chains
		a.FindChains(&chains, p, p.ToMove)
		vulnerable := f.Vulnerable(p.ToMove, chains.Empty)
		pruned += vulnerable.Len()
		for m := range chains.Empty.Minus(vulnerable).All() {
			if chains.Wins.Has(m) || judge.Winner(a, p.Play(m)) == p.ToMove {
				return
			}
		}
		t.Fatalf("%s is won only by the vulnerable %s", a.BoardPosition(p), a.Board.FormatCells(a.Unpack(vulnerable)))
	})
	if pruned == 0 {
		t.Error("no cell was vulnerable")
	}
}

func TestTheZoneOfAVulnerableMoveHoldsAReplyThatKillsIt(t *testing.T) {
	eachHexPosition(t, func(t *rapid.T, judge *solvertest.Judge, a *arena.Arena, p arena.Position) {
		var f know.FillIn
		p, _, over := f.Apply(a, p, new([2]arena.Chains))
		if over {
			return
		}
		for m := range f.Vulnerable(p.ToMove, a.Empty(p)).All() {
			z := zone.OfWinningMove(m)
			f.AddKillers(p.ToMove, m.Set(), &z)
			reply := z.Empty.Without(m)
			if reply.Len() != 1 {
				t.Fatalf("%s in %s has %d replies in its zone",
					a.Board.Name(a.BoardCell(m)), a.BoardPosition(p), reply.Len())
			}
			exchanged, conceded := p.Play(m).Play(reply.First()), p
			conceded.Stones[p.ToMove.Other()] = p.Opponent().With(m).Union(reply)
			if !a.BoardPosition(conceded).Ending().Over() && judge.Winner(a, exchanged) != judge.Winner(a, conceded) {
				t.Fatalf("the stone on %s still matters in %s",
					a.Board.Name(a.BoardCell(m)), a.BoardPosition(exchanged))
			}
		}
	})
}
