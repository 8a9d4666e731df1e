package strategycheck_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/graph/internal/strategycheck"
	"unlur/internal/gametest"
)

var (
	whole   = strategycheck.Limits{Positions: 1000}
	sampled = strategycheck.Limits{Games: 200, Seed: 1}
)

// toBottom claims that the first of some stones on a Hex board reaches its last row.
func toBottom(t *testing.T, columns, rows int, stones, empty string) strategycheck.Claim {
	b := gametest.Hex(t, columns, rows)
	start := strategycheck.Position{Stones: gametest.Cells(t, b, stones), Empty: gametest.Cells(t, b, empty)}
	return strategycheck.Claim{
		Board: b, Start: start, Ends: []game.Set{game.SetOf(start.Stones.First()), b.Side(2)}, Holds: true,
	}
}

func ziggurat(t *testing.T) strategycheck.Claim {
	return toBottom(t, 4, 3, "c1", "d1,b2,c2,d2,a3,b3,c3,d3")
}

// searched returns the strategy of the search. Where that loses, it plays the first cell.
func searched(ctx context.Context, claim strategycheck.Claim) strategycheck.Strategy {
	var s shannon.Solver
	winner := shannon.Opponent
	if claim.Holds {
		winner = shannon.Owner
	}
	return func(p strategycheck.Position) strategycheck.Plan {
		r := s.Solve(ctx, shannon.Game{Board: claim.Board, Stones: p.Stones, Empty: p.Empty, Ends: claim.Ends}, winner)
		if r.Winner != winner {
			return strategycheck.Plan{Move: p.Empty.First(), Carrier: p.Empty}
		}
		return strategycheck.Plan{Move: r.Move, Carrier: r.Carrier}
	}
}

func TestSoundStrategyPasses(t *testing.T) {
	claim := ziggurat(t)
	for limits, complete := range map[strategycheck.Limits]bool{whole: true, sampled: false} {
		r, err := strategycheck.Check(t.Context(), claim, searched(t.Context(), claim), limits)
		if err != nil || r.Complete != complete || r.Games < 2 {
			t.Errorf("%+v: got %+v, %v", limits, r, err)
		}
	}
}

func TestBrokenStrategyIsCaught(t *testing.T) {
	claim := ziggurat(t)
	sound := searched(t.Context(), claim)
	for name, spoil := range map[string]func(strategycheck.Position, *strategycheck.Plan){
		"a wrong first reply": func(p strategycheck.Position, plan *strategycheck.Plan) {
			if p.Empty == claim.Start.Empty.Minus(gametest.Cells(t, claim.Board, "c2")) {
				*plan = strategycheck.Plan{Move: gametest.Cells(t, claim.Board, "d3").First(), Carrier: p.Empty}
			}
		},
		"a carrier that lacks a cell": func(_ strategycheck.Position, plan *strategycheck.Plan) {
			plan.Carrier = plan.Carrier.Minus(gametest.Cells(t, claim.Board, "c3"))
		},
		"a move onto the opponent's stone": func(p strategycheck.Position, plan *strategycheck.Plan) {
			plan.Move = claim.Start.Empty.Minus(p.Empty).Minus(p.Stones).First()
		},
		"a carrier with the opponent's stone": func(_ strategycheck.Position, plan *strategycheck.Plan) {
			plan.Carrier = claim.Start.Empty
		},
		"no move in the third exchange": func(p strategycheck.Position, plan *strategycheck.Plan) {
			if p.Stones.Len() == 3 {
				plan.Move = game.NoCell
			}
		},
	} {
		broken := func(p strategycheck.Position) strategycheck.Plan {
			plan := sound(p)
			spoil(p, &plan)
			return plan
		}
		for _, limits := range []strategycheck.Limits{whole, sampled} {
			_, err := strategycheck.Check(t.Context(), claim, broken, limits)
			if !errors.Is(err, strategycheck.ErrBroken) {
				t.Errorf("%s, with %+v: error %v", name, limits, err)
			}
		}
	}
}

func TestErrorGivesTheMoves(t *testing.T) {
	claim := toBottom(t, 3, 2, "b1", "b2,c2")
	_, err := strategycheck.Check(t.Context(), claim, searched(t.Context(), claim), whole)
	if err == nil || !strings.Contains(err.Error(), "after the moves [b2 c2] no cell is left") {
		t.Errorf("error %v", err)
	}
}

// The replay skips intrusions outside a plan, and positions with a known key. Neither may let a false claim through.
func TestOnlyTheTrueClaimPasses(t *testing.T) {
	b := gametest.Hex(t, 4, 4)
	holding := map[bool]int{}
	gametest.Check(t, func(t *rapid.T) {
		cells := rapid.Permutation(b.Cells().Cells()).Draw(t, "cells")
		stones := rapid.IntRange(2, 6).Draw(t, "stones")
		start := strategycheck.Position{
			Stones: game.SetOf(cells[:stones]...), Empty: game.SetOf(cells[stones : stones+10]...),
		}
		ends := []game.Set{b.Side(0), b.Side(2), b.Side(1)}[:rapid.IntRange(2, 3).Draw(t, "ends")]
		r := new(shannon.Solver).Solve(t.Context(), shannon.Game{
			Board: b, Stones: start.Stones, Empty: start.Empty, Ends: ends,
		}, shannon.Opponent)
		holds := r.Winner == shannon.Owner
		holding[holds]++
		for _, claimed := range []bool{true, false} {
			claim := strategycheck.Claim{Board: b, Start: start, Ends: ends, Holds: claimed}
			result, err := strategycheck.Check(t.Context(), claim, searched(t.Context(), claim),
				strategycheck.Limits{Positions: 1 << 20})
			if result.Complete != (claimed == holds) || errors.Is(err, strategycheck.ErrBroken) == result.Complete {
				t.Fatalf("holds is %t, and the claim %t gives %+v, %v", holds, claimed, result, err)
			}
		}
	})
	if min(holding[true], holding[false]) < 10 {
		t.Errorf("the games are one-sided: %v", holding)
	}
}

func TestTimeoutBlamesNoStrategy(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	claim := ziggurat(t)
	r, err := strategycheck.Check(ctx, claim, searched(ctx, claim), whole)
	if r.Complete || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", r, err)
	}
}
