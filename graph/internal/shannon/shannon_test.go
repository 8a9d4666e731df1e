package shannon_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/internal/gametest"
)

// plain is minimax with a table and no other pruning.
type plain map[plainKey]bool

type plainKey struct {
	stones, empty game.Set
	mover         shannon.Player
}

func (p plain) ownerWins(g shannon.Game, mover shannon.Player) bool {
	key := plainKey{g.Stones, g.Empty, mover}
	if _, known := p[key]; !known {
		p[key] = p.search(g, mover)
	}
	return p[key]
}

func (p plain) search(g shannon.Game, mover shannon.Player) (ownerWins bool) {
	if joined(g) || !joined(g.Owning(g.Empty)) {
		return joined(g)
	}
	for c := range g.Empty.All() {
		if mover == shannon.Owner && p.ownerWins(g.Owning(game.SetOf(c)), shannon.Opponent) {
			return true
		}
		if mover == shannon.Opponent && !p.ownerWins(g.Within(g.Empty.Without(c)), shannon.Owner) {
			return false
		}
	}
	return mover == shannon.Opponent
}

// randomGame returns a game with two or three ends, which are sides, pairs of sides or stones.
func randomGame(rng *rand.Rand, b *game.Board, empties int) shannon.Game {
	for {
		g := shannon.Game{Board: b}
		for g.Empty.Len() < empties {
			g.Empty = g.Empty.With(gametest.Pick(rng, b.Cells()))
		}
		for c := range b.Cells().Minus(g.Empty).All() {
			if rng.IntN(2) == 0 {
				g.Stones = g.Stones.With(c)
			}
		}
		for range 2 + rng.IntN(2) {
			end := b.Side(rng.IntN(6))
			if kind := rng.IntN(4); kind == 0 {
				end = end.Union(b.Side(rng.IntN(6)))
			} else if kind == 1 && !g.Stones.IsEmpty() {
				end = game.SetOf(gametest.Pick(rng, g.Stones))
			}
			g.Ends = append(g.Ends, end)
		}
		if !joined(g) && joined(g.Owning(g.Empty)) {
			return g
		}
	}
}

// The test covers dead cells, captured pairs, reversible moves,
// must-play and the table, which one solver keeps from game to game.
func TestPruningKeepsWinnersMovesAndCarriers(t *testing.T) {
	rng, b := rand.New(rand.NewPCG(1, 2)), gametest.Unlur(t, 3, game.Standard)
	var s shannon.Solver
	wins := map[shannon.Player]int{}
	for i := range 700 {
		g, p := randomGame(rng, b, 5+i%5), plain{}
		for _, mover := range []shannon.Player{shannon.Owner, shannon.Opponent} {
			r := s.Solve(t.Context(), g, mover)
			wins[r.Winner]++
			want := p.ownerWins(g, mover)
			narrowed, next, other := g.Within(r.Carrier), g.Owning(game.SetOf(max(r.Move, 0))), shannon.Opponent
			if !want {
				narrowed, next, other = g.Owning(g.Empty.Minus(r.Carrier)), g.Within(g.Empty.Without(max(r.Move,
					0))), shannon.Owner
			}
			switch {
			case want != (r.Winner == shannon.Owner):
				t.Fatalf("game %d, mover %d: winner %d", i, mover, r.Winner)
			case !r.Carrier.SubsetOf(g.Empty) || p.ownerWins(narrowed, mover) != want:
				t.Fatalf("game %d, mover %d: the carrier %s does not hold", i, mover, b.FormatCells(r.Carrier))
			case r.Winner == mover && (!g.Empty.Has(r.Move) || p.ownerWins(next, other) != want):
				t.Fatalf("game %d, mover %d: the move %s does not win", i, mover, b.Name(r.Move))
			}
		}
	}
	if wins[shannon.Owner] < 300 || wins[shannon.Opponent] < 300 {
		t.Errorf("the games are one-sided: %v", wins)
	}
}

// Some slips in a carrier show only in games too large for minimax. Solving again finds them.
func TestCarriersHoldInLargerGames(t *testing.T) {
	rng, b := rand.New(rand.NewPCG(9, 10)), gametest.Unlur(t, 4, game.Standard)
	var s, again shannon.Solver
	for i := range 3000 {
		g, mover := randomGame(rng, b, 14+i%8), shannon.Owner+shannon.Player(i/8%2)
		r := s.Solve(t.Context(), g, mover)
		narrowed := g.Within(r.Carrier)
		if r.Winner == shannon.Opponent {
			narrowed = g.Owning(g.Empty.Minus(r.Carrier))
		}
		if again.Solve(t.Context(), narrowed, mover).Winner != r.Winner {
			t.Fatalf("game %d: the carrier %s does not hold", i, b.FormatCells(r.Carrier))
		}
	}
}

func hexGame(t testing.TB, side int) shannon.Game {
	b := gametest.Hex(t, side, side)
	return shannon.Game{Board: b, Empty: b.Cells(), Ends: []game.Set{b.Side(0), b.Side(2)}}
}

func TestFirstPlayerWinsHex(t *testing.T) {
	var s shannon.Solver
	for _, mover := range []shannon.Player{shannon.Owner, shannon.Opponent} {
		if r := s.Solve(t.Context(), hexGame(t, 5), mover); r.Winner != mover {
			t.Errorf("mover %d: winner %d", mover, r.Winner)
		}
	}
}

func TestNobodyWinsWithoutBudget(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	running := shannon.Solver{Progress: func(uint64) { cancel() }}
	for name, r := range map[string]shannon.Result{
		"node limit":     (&shannon.Solver{Limit: 10}).Solve(t.Context(), hexGame(t, 6), shannon.Owner),
		"cancelled":      running.Solve(ended, hexGame(t, 7), shannon.Opponent),
		"too many cells": new(shannon.Solver).Solve(t.Context(), hexGame(t, 9), shannon.Owner),
	} {
		if r.Winner != shannon.Nobody {
			t.Errorf("%s: winner %d", name, r.Winner)
		}
	}
}

// joined reports whether a chain of the owner already meets every end.
func joined(g shannon.Game) bool {
	for chain := range g.Board.Chains(g.Stones) {
		if !slices.ContainsFunc(g.Ends, func(end game.Set) bool { return !end.Meets(chain) }) {
			return true
		}
	}
	return false
}
