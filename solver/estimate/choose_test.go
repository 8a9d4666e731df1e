package estimate

import (
	"context"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func choose(t *testing.T, b *game.Board, moves string, config Config) game.Move {
	t.Helper()
	g, err := game.Replay(b, moves)
	if err != nil {
		t.Fatal(err)
	}
	m, err := Choose(t.Context(), g, config)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestChoosePlaysLegallyOnEveryKindOfBoard(t *testing.T) {
	boards := []*game.Board{
		gametest.Hex(t, 1, 1), gametest.Hex(t, 3, 5), gametest.Hex(t, 19, 19), gametest.Unlur(t, 11, game.Standard),
	}
	for rules := game.Standard; rules <= game.FirstShape; rules++ {
		boards = append(boards, gametest.Unlur(t, 2, rules), gametest.Unlur(t, 4, rules))
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	s := newSolver(t, solver.DFPN)
	for _, b := range boards {
		for g := game.NewGame(b); !g.Ending().Over() && g.Plies() < 40; {
			ctx := t.Context()
			if g.Plies()%3 == 2 {
				ctx = ended
			}
			m, err := Choose(ctx, g, Config{Playouts: 3, Swap: true, Solver: s, Endgame: 8})
			if err == nil {
				err = g.Play(m)
			}
			if err != nil || m == game.Resign {
				t.Fatalf("%s, after %d moves: %s: %v", b, g.Plies(), b.MoveName(m), err)
			}
		}
	}
}

func TestChoosePassesOnlyWhenBlackIsAhead(t *testing.T) {
	b, config := gametest.Unlur(t, 5, game.Standard), Config{Playouts: 3000}
	if m := choose(t, b, "", config); !b.Interior().Has(m.Cell()) {
		t.Errorf("the first move is %s", b.MoveName(m))
	}
	if m := choose(t, b, "e5 c3 g3 c5 g5 e3 e7", config); m != game.Pass {
		t.Errorf("after seven central stones the move is %s", b.MoveName(m))
	}
}

func TestAnEvenRatingMeansAnEvenOffer(t *testing.T) {
	if got := correctedRate(gametest.Unlur(t, 8, game.Standard), 0.65); got < 0.49 || got > 0.51 {
		t.Errorf("on side 8, 65%% of the playouts for White count as %.2f", got)
	}
	hex := ensemble{config: Config{NoModel: true}, position: gametest.Hex(t, 8, 8).Start()}
	hex.search(t.Context(), 200)
	if rate := hex.members[0].chance.value; hex.chance(game.Black) != rate {
		t.Errorf("in Hex %.2f of the playouts count as %.2f", rate, hex.chance(game.Black))
	}
}

func TestChooseSwapsAStrongOpening(t *testing.T) {
	b, config := gametest.Hex(t, 5, 5), Config{Playouts: 2500, Swap: true}
	if m := choose(t, b, "c3", config); m != game.SwapPieces {
		t.Errorf("the answer to the centre is %s", b.MoveName(m))
	}
	if m := choose(t, b, "a1", config); m.Cell() == game.NoCell {
		t.Errorf("the answer to the acute corner is %s", b.MoveName(m))
	}
	if m := choose(t, b, "", config); m.Cell() == b.Centre() {
		t.Error("the engine opens in the centre although the other seat may swap")
	}
	if m := choose(t, gametest.Hex(t, 5, 4), "c2", config); m != game.SwapSides {
		t.Errorf("on an oblong board the answer is %d", m)
	}
	config.Swap = false
	if choose(t, b, "c3", config).Cell() == game.NoCell {
		t.Error("the engine swaps in a game without the swap")
	}
}
