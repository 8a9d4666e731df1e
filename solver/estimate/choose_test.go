package estimate

import (
	"context"
	"testing"
	"time"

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
	if rate := hex.members[0].chance.value; hex.blackChance() != rate {
		t.Errorf("in Hex %.2f of the playouts count as %.2f", rate, hex.blackChance())
	}
}

// Side 3 is won by the seat that the solver says, whatever the other seat tries in the contract.
func TestChooseIsExactInASmallContract(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	config := Config{Solver: newSolver(t, solver.DFPN), Endgame: 19}
	var wins func(g game.Game, engine game.Seat) bool
	wins = func(g game.Game, engine game.Seat) bool {
		if !g.InContract() {
			colour, _ := winner(t, config.Solver, g.Position()).Winner()
			return g.SeatOf(colour) == engine
		}
		moves := []game.Move{game.Pass}
		for c := range b.ContractMoves(g.Position().Stones[game.Black]).All() {
			moves = append(moves, game.Place(c))
		}
		if g.SeatToMove() == engine {
			m, err := Choose(t.Context(), g, config)
			if err != nil {
				t.Fatal(err)
			}
			moves = []game.Move{m}
		}
		for _, m := range moves {
			if next := g; next.Play(m) != nil || !wins(next, engine) {
				return false
			}
		}
		return true
	}
	if first, second := wins(game.NewGame(b), game.FirstSeat), wins(game.NewGame(b), game.SecondSeat); first == second {
		t.Errorf("the engine always wins as the first seat: %t, and as the second: %t", first, second)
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

func TestOnAClockASureWinGoesToTheSolver(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	p, err := b.ParsePosition("a6,b6,c6,d4,d6,d8,e6,e8,f3,f4,f5,f6,f7,f8,f9,g2,g6,g9,h3,h7,h9,i2,i4,i5,i6,i7,i8",
		"a5,b5,c5,c7,d2,d5,d7,e2,e3,e4,e5,e7,f2,g1,g3,g4,g5,g7,g8,h1,h2,h5,h6,h8,i1", game.Black)
	if err != nil {
		t.Fatal(err)
	}
	config := Config{Solver: newSolver(t, solver.DFPN), Timeout: time.Hour, Threads: 1}
	win, err := proveWin(t.Context(), p, config)
	if err != nil || win == game.NoCell {
		t.Fatalf("no proved move: %v", err)
	}
	if r, err := config.Solver.Solve(t.Context(), p.Play(win)); err != nil || r.Winner != game.BlackWins {
		t.Errorf("after %s the winner is %s: %v", b.Name(win), r.Winner, err)
	}
	even, _ := b.ParsePosition("b3,d4,d5,e4", "", game.White)
	counted := config
	counted.Playouts = 100
	for name, trial := range map[string]struct {
		game.Position
		Config
	}{"an even game": {even, config}, "a budget of playouts": {p, counted}} {
		if c, err := proveWin(t.Context(), trial.Position, trial.Config); c != game.NoCell || err != nil {
			t.Errorf("%s went to the solver: %v", name, err)
		}
	}
}
