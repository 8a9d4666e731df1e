package search_test

import (
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/zone"
)

func bridgeBoards(t *testing.T) []*game.Board {
	return []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 5, 5),
	}
}

// checkWithSpare gives the winner random stones that z tolerates, and the loser the other cells of their pairs.
// It reports whether that settled a pair.
func checkWithSpare(judge *solvertest.Judge, a *arena.Arena, p arena.Position, winner game.Colour, z zone.Zone) bool {
	var spare arena.Set
	for x := range a.All.Minus(p.Stones[winner]).All() {
		if judge.Rand().IntN(3) == 0 && z.Tolerates(spare.With(x)) {
			spare = spare.With(x)
		}
	}
	before := z.Empty
	z.AddSpare(spare)
	p.Stones[winner], p.Stones[winner.Other()] = p.Stones[winner].Union(spare), p.Stones[winner.Other()].Minus(spare)
	if p.ToMove == winner && a.BoardPosition(p).Ending().Over() {
		return false // Only a loss says that the spare stones make no foul.
	}
	judge.CheckZone(a, p, winner, z)
	return z.Empty != before
}

func TestAZoneHoldsWithTheSpareStonesThatItTolerates(t *testing.T) {
	for _, b := range bridgeBoards(t) {
		s, settled := newSearcher(t, core.FillIn|core.Spares|core.Mending), 0
		solvertest.NewJudge(t).Check(t, 250, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Place(solvertest.Bridged(judge.Rand(), b, 10))
			v, _ := s.cleared().DFPN(solvertest.Job(a, p))
			if checkWithSpare(judge, a, p, winnerOf(p, v), v.Zone) {
				settled++
			}
		})
		if settled < 10 {
			t.Errorf("%s: only %d zones had a pair settled", b, settled)
		}
	}
}

// Any two cells are tried here, and not only bridges, so that most of them must be refused.
func TestAMendedPairHoldsLikeAnyOther(t *testing.T) {
	for _, b := range bridgeBoards(t) {
		s, mended := newSearcher(t, core.FillIn|core.Spares|core.Mending|core.Connections), 0
		solvertest.NewJudge(t).Check(t, 250, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Place(solvertest.Bridged(judge.Rand(), b, 9))
			w, winner := s.cleared(), p.ToMove.Other()
			lossWith := func(stones arena.Set) (zone.Zone, bool) {
				q := p
				q.Stones[winner] = p.Opponent().Union(stones)
				if a.BoardPosition(q).Ending().Over() {
					return zone.Zone{}, false
				}
				v, _ := w.DFPN(solvertest.Job(a, q))
				return v.Zone, !v.MoverWins
			}
			whole, lost := lossWith(arena.Set{})
			for x := range whole.Unpaired().All() {
				for y := range whole.Unpaired().Without(x).All() {
					first, firstLost := lossWith(x.Set())
					second, secondLost := lossWith(y.Set())
					if z := whole; lost && firstLost && secondLost && x < y &&
						z.Mend(zone.PairOf(x, y), &[2]zone.Zone{first, second}) {
						mended++
						judge.CheckZone(a, p, winner, z)
						checkWithSpare(judge, a, p, winner, z)
					}
				}
			}
		})
		if mended < 10 {
			t.Errorf("%s: only %d pairs were mended", b, mended)
		}
	}
}

func TestSparesAndMendingShortenTheSearchAndAgreeWithPlain(t *testing.T) {
	const others = core.FillIn | core.Connections
	for _, b := range bridgeBoards(t) {
		var searchers [3]searcher
		for i, off := range [...]core.Techniques{core.Spares | core.Mending, core.Mending, 0} {
			searchers[i] = newSearcher(t, others|off)
		}
		solvertest.NewJudge(t).Check(t, 60, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Place(solvertest.Bridged(judge.Rand(), b, 12))
			for _, s := range searchers {
				s.cleared().DFPN(solvertest.Job(a, p))
			}
			checkTree(judge, searchers[2].worker.Tables(solvertest.Job(a, p)), a, p, 2)
		})
		neither, spares, both := searchers[0].worker.Nodes, searchers[1].worker.Nodes, searchers[2].worker.Nodes
		// On the other boards few pairs break.
		if b == gametest.Unlur(t, 4, game.Standard) && (both >= spares || spares >= neither) {
			t.Errorf("%s: %d nodes with neither rule, %d with spares, and %d with both", b, neither, spares, both)
		}
	}
}
