package estimate

import (
	"context"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func newSolver(t *testing.T, algorithm solver.Algorithm) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Algorithm: algorithm, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	rapid.TB
	Context() context.Context
}

func search(t tester, p game.Position, config Config) Analysis {
	t.Helper()
	a, err := Search(t.Context(), p, config)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func winner(t tester, s *solver.Solver, p game.Position) game.Outcome {
	t.Helper()
	r, err := s.Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return r.Winner
}

// drawEndgame draws a position with 5 to 9 empty cells, or more if the mover has no quiet move before that.
// Its last stone may have ended the game.
func drawEndgame(t *rapid.T, b *game.Board) game.Position {
	p := b.Start()
	if b.HasContract() {
		for range rapid.IntRange(0, 5).Draw(t, "contract stones") {
			p.Stones[game.Black] = p.Stones[game.Black].With(gametest.DrawCell(t, b.Interior()))
		}
	}
	empties := rapid.IntRange(6, 9).Draw(t, "empty cells")
	for p.Empty().Len() > empties {
		wins, fouls := p.Immediate(p.ToMove)
		quiet := p.Empty().Minus(wins).Minus(fouls)
		if quiet.IsEmpty() {
			break
		}
		p = p.Play(gametest.DrawCell(t, quiet))
	}
	if rapid.Bool().Draw(t, "one more stone") {
		p = p.Play(gametest.DrawCell(t, p.Empty()))
	}
	return p
}

// The tree drops fouls and moves that ignore a threat, and backs up proofs.
func TestProofsAgreeWithPlainSearch(t *testing.T) {
	plain, fast := newSolver(t, solver.Plain), newSolver(t, solver.DFPN)
	boards := []*game.Board{gametest.Hex(t, 4, 4)}
	for rules := game.Standard; rules <= game.FirstShape; rules++ {
		boards = append(boards, gametest.Unlur(t, 3, rules))
	}
	for _, b := range boards {
		proved := 0 // of the positions where nobody can win at once
		gametest.Check(t, func(t *rapid.T) {
			p := drawEndgame(t, b)
			config := Config{Seed: rapid.Uint64().Draw(t, "seed"), Playouts: 3000}
			if rapid.IntRange(1, 5).Draw(t, "5 adds the solver") == 5 {
				config.Solver = fast
			}
			a, want := search(t, p, config), winner(t, plain, p)
			if config.Solver != nil && a.Proved == game.Unknown {
				t.Fatalf("%s: an endgame is not proved\n%s", b, p.Diagram(nil))
			}
			for _, m := range a.Moves {
				if m.Proved != game.Unknown && m.Proved != winner(t, plain, p.Play(m.Cell)) {
					t.Fatalf("%s, %s to move: %s is falsely proved for %s\n%s",
						b, p.ToMove, b.Name(m.Cell), m.Proved, p.Diagram(nil))
				}
			}
			if a.Proved == game.Unknown || a.Best == game.NoCell {
				return
			}
			if a.Proved != want || winner(t, plain, p.Play(a.Best)) != want {
				t.Fatalf("%s, %s to move: proved %s by %s, want %s\n%s",
					b, p.ToMove, a.Proved, b.Name(a.Best), want, p.Diagram(nil))
			}
			wins, _ := p.Immediate(p.ToMove)
			threats, _ := p.Immediate(p.ToMove.Other())
			if wins.IsEmpty() && threats.IsEmpty() {
				proved++
			}
		})
		if proved < 12 {
			t.Errorf("%s: only %d quiet positions were proved", b, proved)
		}
	}
}

func TestSearchIgnoresTheNumberOfThreads(t *testing.T) {
	p := gametest.Unlur(t, 4, game.Standard).Start()
	one := search(t, p, Config{Seed: 7, Threads: 1, Playouts: 8_001})
	if many := search(t, p, Config{Seed: 7, Threads: 5, Playouts: 8_001}); !reflect.DeepEqual(one, many) {
		t.Errorf("one thread gives %v, and five give %v", one.Moves[0], many.Moves[0])
	}
	if other := search(t, p, Config{Seed: 8, Playouts: 8_001}); reflect.DeepEqual(one, other) {
		t.Error("the seed changes nothing")
	}
	visits := 0
	for _, m := range one.Moves {
		visits += m.Visits
	}
	if visits != 8_001 || one.Playouts != visits || len(one.Moves) != 37 {
		t.Errorf("%d moves have %d visits from %d playouts", len(one.Moves), visits, one.Playouts)
	}
	if one.WinRate < 0.6 || p.Board.Border().Has(one.Best) {
		t.Errorf("White opens at %s with %.2f, want an inner cell and a clear lead",
			p.Board.Name(one.Best), one.WinRate)
	}
}

func TestSearchRanksAFoulLast(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	p := gametest.Diagram(t, b, game.Black, `
		   . . X .
		  . . X . .
		 . . . X . .
		. . . X . . .
		 . . . X . .
		  . . X . .
		   . . . .`)
	a := search(t, p, Config{Playouts: 200})
	for _, m := range a.Moves[len(a.Moves)-2:] {
		if !gametest.Cells(t, b, "a2,a3").Has(m.Cell) || m.Proved != game.WhiteWins || m.WinRate != 0 {
			t.Errorf("%s is among the last two with %+v, want the fouls a2 and a3", b.Name(m.Cell), m)
		}
	}
}

func TestSearchStopsWithAMove(t *testing.T) {
	p := gametest.Hex(t, 19, 19).Start()
	if a := search(t, p, Config{Timeout: time.Millisecond}); !p.Empty().Has(a.Best) {
		t.Errorf("after a timeout the best move is %d", a.Best)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a, err := Search(ctx, p, Config{Playouts: MaxPlayouts, OnAnalysis: func(Analysis) { cancel() }})
	if err != nil || !p.Empty().Has(a.Best) || a.Playouts == MaxPlayouts {
		t.Errorf("after the first report: best %d, %d playouts, %v", a.Best, a.Playouts, err)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	p := gametest.Unlur(t, 3, game.Standard).Start()
	for _, config := range []Config{
		{Playouts: -1}, {Playouts: MaxPlayouts + 1}, {Games: -1}, {Games: MaxGames + 1}, {Threads: -1}, {Endgame: -1},
		{Timeout: -1},
	} {
		if _, err := SelfPlay(t.Context(), p, config); err == nil {
			t.Errorf("%+v is accepted", config)
		}
	}
	if _, err := Search(t.Context(), game.Position{}, Config{}); err == nil {
		t.Error("a position without a board is accepted")
	}
}
