package solver_test

import (
	"context"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/internal/solvertest"
	"unlur/tt"
)

func TestOutOfTimeIsUnknown(t *testing.T) {
	for _, algorithm := range []solver.Algorithm{solver.DFPN, solver.AlphaBeta, solver.Plain} {
		s := newSolver(t, solver.Config{Algorithm: algorithm, Threads: 2, Memory: 1 << 20,
			Timeout: 20 * time.Millisecond})
		for _, b := range []*game.Board{gametest.Hex(t, 8, 8), gametest.Unlur(t, 8, game.Standard)} {
			p := b.Start().Play(b.Cells().First())
			r := must(s.SolveMoves(t.Context(), p))
			if r.Winner != game.Unknown || r.BestMove != game.NoCell || r.UnknownMoves != p.Empty() {
				t.Errorf("%s on %s: got %s by %s", algorithm, b, r.Winner, b.Name(r.BestMove))
			}
		}
	}
}

func TestBadUseIsAnError(t *testing.T) {
	for _, config := range []solver.Config{{Threads: -1}, {Memory: -1}, {Algorithm: 9},
		{Disable: []solver.Technique{"luck"}}} {
		if _, err := solver.New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	s, b := newSolver(t, solver.Config{Memory: 1 << 20}), gametest.Unlur(t, 3, game.Standard)
	centre := game.SetOf(b.Centre())
	if _, err := s.Solve(t.Context(), game.Position{Board: b, Stones: [2]game.Set{centre, centre}}); err == nil {
		t.Error("a cell with both colours was accepted")
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Solve(t.Context(), b.Start()); err == nil {
		t.Error("a closed solver answered")
	}
}

func TestShortWinsWithOver64EmptyCells(t *testing.T) {
	b, s := gametest.Hex(t, 19, 5), newSolver(t, solver.Config{Memory: 1 << 20})
	for _, c := range []struct {
		black  string
		toMove game.Colour
	}{
		{"j1,j2,j3,j4", game.White},
		{"j1,j2,j3", game.Black},
		{"j2,j3,j4", game.White},
	} {
		p := must(b.ParsePosition(c.black, "-", c.toMove))
		r := must(s.Solve(t.Context(), p))
		if r.Winner != game.BlackWins || p.Empty().Has(r.BestMove) != (c.toMove == game.Black) {
			t.Fatalf("%s: got %s by %s", p, r.Winner, b.Name(r.BestMove))
		}
		if c.toMove == game.Black && certified(t, s, p.Play(r.BestMove)).Winner != game.BlackWins {
			t.Errorf("%s: the move %s does not win", p, b.Name(r.BestMove))
		}
	}
}

func TestNarrowHexBoardsGoToTheShorterCrossing(t *testing.T) {
	s := newSolver(t, solver.Config{Memory: 1 << 20})
	for short := 1; short <= 2; short++ {
		for _, long := range []int{short + 1, 7, game.MaxHexSide} {
			for b, want := range map[*game.Board]game.Outcome{gametest.Hex(t, long, short): game.BlackWins,
				gametest.Hex(t, short, long): game.WhiteWins} {
				for toMove := game.Black; toMove <= game.White; toMove++ {
					if r := must(s.Solve(t.Context(), game.Position{Board: b, ToMove: toMove})); r.Winner != want {
						t.Errorf("%s, %s to move: got %s", b, toMove, r.Winner)
					}
				}
			}
		}
	}
}

func openStore(t *testing.T) *tt.Store {
	t.Helper()
	store := must(tt.Open(t.TempDir()))
	t.Cleanup(func() {
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	return store
}

func TestAStoreOfManyBoardsAnswersASecondSolver(t *testing.T) {
	store, rng := openStore(t), solvertest.Rand()
	plain := newSolver(t, solver.Config{Algorithm: solver.Plain, Memory: 16 << 20})
	first := newSolver(t, solver.Config{Store: store, Memory: 1 << 20})
	want := map[game.Position]solver.Result{}
	for _, b := range solvertest.Boards(t) {
		p := gametest.Random(rng, b, 9)
		want[p] = must(plain.SolveMoves(t.Context(), p))
		must(first.SolveMoves(t.Context(), p))
	}
	second := newSolver(t, solver.Config{Store: store, Memory: 1 << 20})
	for p, w := range want {
		if r := must(second.SolveMoves(t.Context(), p)); r.Winner != w.Winner || r.WinningMoves != w.WinningMoves ||
			r.Nodes != 0 {
			t.Errorf("%s: got %s after %d nodes, want %s after none", p, r.Winner, r.Nodes, w.Winner)
		}
	}
}

// The guide is the seeded playouts, so the counts of nodes depend on no network's weights.
func TestASearchGoesOnFromStoredInnerPositions(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	p := must(b.ParsePosition("b2,b3,c4,d4,d6,e2,f3", "c3,c5,e3,e4", game.White))
	config := solver.Config{Threads: 1, Memory: 16 << 20, Disable: []solver.Technique{"model"}, Store: openStore(t)}
	fresh := must(newSolver(t, config).Solve(t.Context(), p))

	// A second store gets every record but that of p itself.
	inner := openStore(t)
	must(0, config.Store.Sync())
	config.Store.EachLemma(b, game.Position{}, func(q game.Position, l tt.Lemma) bool {
		if q.Empty().Len() < p.Empty().Len() {
			inner.PutLemma(q, l)
		}
		return true
	})
	must(0, inner.Sync())
	config.Store = inner
	resumed := must(newSolver(t, config).Solve(t.Context(), p))
	if resumed.Winner != fresh.Winner || resumed.Nodes == 0 || resumed.Nodes > fresh.Nodes/4 {
		t.Errorf("got %s after %d nodes, and at first %s after %d",
			resumed.Winner, resumed.Nodes, fresh.Winner, fresh.Nodes)
	}
}

func TestAnEndedContextSearchesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := must(newSolver(t, solver.Config{Memory: 1 << 20}).Solve(ctx, gametest.Unlur(t, 3, game.Standard).Start()))
	if r.Winner != game.Unknown || r.Nodes != 0 {
		t.Errorf("got %s after %d nodes", r.Winner, r.Nodes)
	}
}

// A table of one bucket loses nearly all work between two turns of a move. Without
// longer turns this takes over 66,000 nodes. The guide is the seeded playouts.
func TestATinyTableDoesNotStallTheSearch(t *testing.T) {
	b := gametest.Unlur(t, 4, game.NoFoul)
	p := must(b.ParsePosition("a1,a2,b3,b4,c1,c2,c3,c5,d2,d3,d4,d6,e2,f2,f4,g4", "a3,a4,b2,b5,c4,c6,d1,d7,f1,f5,g1",
		game.White))
	s := newSolver(t, solver.Config{Threads: 1, Memory: 1000, Disable: []solver.Technique{"model"}})
	if r := must(s.Solve(t.Context(), p)); r.Winner != game.Draw || r.Nodes > 45_000 {
		t.Errorf("got %s after %d nodes", r.Winner, r.Nodes)
	}
}
