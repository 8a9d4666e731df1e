package connect_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/search"
	"unlur/solver/internal/solvertest"
)

// canFoul tries every filling of the carrier, with a stone on key if that is a cell.
func canFoul(a *arena.Arena, chains *arena.Chains, key arena.Cell, carrier arena.Set) bool {
	stones := chains.Stones
	if key != arena.NoCell {
		stones = stones.With(key)
	}
	cells := slices.Collect(carrier.All())
	for choice := range 1 << len(cells) {
		filled := stones
		for i, x := range cells {
			if choice>>i&1 == 1 {
				filled = filled.With(x)
			}
		}
		for rest := filled.Intersect(carrier); !rest.IsEmpty(); {
			chain, _, touched := a.Flood(rest.First().Set(), filled)
			if a.Goals.IsFoul(chains.Colour, touched) {
				return true
			}
			rest = rest.Minus(chain)
		}
	}
	return false
}

// checkSafety asks one safety test about several carriers in each position.
func checkSafety(t *testing.T, colours []game.Colour, positions, carriers int) {
	t.Helper()
	for _, side := range []int{3, 4, 5} {
		b := gametest.Unlur(t, side, game.Standard)
		for _, c := range colours {
			seen := map[bool]int{}
			gametest.CheckCases(t, positions, func(t *rapid.T) {
				p, rng := gametest.DrawPosition(t, b, 8+side), gametest.DrawRand(t)
				a, chains := arena.New(b, game.White), new(arena.Chains)
				a.FindChains(chains, a.Position(p), c)
				holds := connect.Safety(a, chains)
				for range carriers {
					key, carrier := arena.NoCell, arena.Set{}
					for x := range chains.Empty.All() {
						if rng.IntN(3) > 0 {
							carrier = carrier.With(x)
						}
					}
					if rng.IntN(4) > 0 {
						key = a.Cell(gametest.Pick(rng, p.Empty()))
						carrier = carrier.With(key)
					}
					safe := !canFoul(a, chains, key, carrier)
					seen[safe]++
					if holds(key, carrier) != safe {
						t.Fatalf("%s: for %s with key %s, the safety of %s is %t",
							p, c, b.Name(a.BoardCell(key)), b.FormatCells(a.Unpack(carrier)), safe)
					}
				}
			})
			if len(seen) < 2 && (c == game.Black || side == 3) { // white fouls are rare on larger boards
				t.Errorf("%s for %s: carriers by safety are %v", b, c, seen)
			}
		}
	}
}

func TestSafetyAgreesWithEveryFilling(t *testing.T) {
	checkSafety(t, []game.Colour{game.Black, game.White}, 400, 1)
}

func TestRememberedFoulLinesChangeNoAnswer(t *testing.T) {
	checkSafety(t, []game.Colour{game.Black}, 40, 40)
}

// checkThreats checks the threats of both colours, by control or else by a shape, in n positions, each as a win within
// its carrier, and counts them by colour.
func checkThreats(t *testing.T, b *game.Board, n int, control bool) (found [2]int) {
	t.Helper()
	k := new(connect.Finder)
	solvertest.NewJudge(t).Check(t, n, func(t *rapid.T, judge *solvertest.Judge) {
		a, p := judge.Place(gametest.DrawPosition(t, b, 10+judge.Rand().IntN(6)))
		k.Reset(a, true, !a.Goals.AllowsDraws())
		for p.ToMove = game.Black; p.ToMove <= game.White; p.ToMove++ {
			var chains arena.Chains
			a.FindChains(&chains, p, p.ToMove)
			for _, threat := range k.Threats(&chains, chains.Empty) {
				if k.IsControl(&threat) == control && threat.Carrier.Len() <= 9 {
					found[p.ToMove]++
					judge.CheckZone(a, p, p.ToMove, k.ZoneOf(&threat))
				}
			}
		}
	})
	return found
}

func TestSafeConnectionsWinWithinTheirCarriers(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		if !b.Goals().Exclusive() {
			t.Skip("the search uses no connections in a race")
		}
		found := checkThreats(t, b, 60, false)
		if min(found[game.Black], found[game.White]) == 0 {
			t.Errorf("threats by colour: %v", found)
		}
	})
}

func TestControlOfTwoSidesWinsOnlyForWhiteAndWithFouls(t *testing.T) {
	for _, rules := range []game.Rules{game.Standard, game.NoFoul} {
		found := checkThreats(t, gametest.Unlur(t, 4, rules), 500, true)
		if found[game.Black] > 0 || (found[game.White] > 0) != (rules == game.Standard) {
			t.Errorf("%s: wins by control, by colour: %v", rules, found)
		}
	}
}

// Only a connection that holds by an OR of three or more has cells, beside its key, that are in
// no pair. Those need room.
func TestOrsOfManySemiConnectionsKeepOnlyTruePairs(t *testing.T) {
	b, k, checked := gametest.Hex(t, 7, 7), new(connect.Finder), 0
	solvertest.NewJudge(t).Check(t, 3000, func(t *rapid.T, judge *solvertest.Judge) {
		a, p := judge.Place(gametest.DrawPosition(t, b, 30))
		k.Reset(a, true, true)
		var chains arena.Chains
		a.FindChains(&chains, p, p.ToMove)
		for _, threat := range k.Threats(&chains, chains.Empty) {
			if k.HasOrOfMany(&threat) {
				z := k.ZoneOf(&threat)
				checked += judge.CheckVariants(a.BoardPosition(p),
					(&search.Verdict{MoverWins: true, Move: arena.NoCell, Zone: z}).OnBoard(a))
			}
		}
	})
	if checked < 20 {
		t.Errorf("only %d variants were checked", checked)
	}
}
