package solver_test

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/proof"
)

// certified proves p, and returns the checker's report once it agrees with the solver.
func certified(t *testing.T, s *solver.Solver, p game.Position) proof.Report {
	t.Helper()
	var file bytes.Buffer
	r, err := s.Prove(t.Context(), p, &file)
	if err != nil {
		t.Fatalf("%s: %v", p, err)
	}
	report, err := proof.Verify(t.Context(), &file)
	if err != nil || report.Claim != (proof.Claim{Start: p, Winner: r.Winner}) {
		t.Fatalf("%s: the solver says %s, and the checker %s, %v", p, r.Winner, report.Winner, err)
	}
	return report
}

// unfinished returns a position with about the given number of empty cells. It
// fills the board at random, but leaves each cell empty on which a stone would end the game.
func unfinished(rng *rand.Rand, b *game.Board, empties int) game.Position {
	p, cells := b.Start(), b.Cells().Cells()
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, cell := range cells {
		c := game.Colour(rng.IntN(2))
		wins, fouls := p.Immediate(c)
		next := p
		next.Stones[c] = p.Stones[c].With(cell)
		// Most threats are left out too, or few positions would need a proof.
		if threats, _ := next.Immediate(c); p.Empty().Len() > empties && !wins.Union(fouls).Has(cell) &&
			(threats.IsEmpty() || rng.IntN(8) == 0) {
			p = next
		}
	}
	p.ToMove = game.Colour(rng.IntN(2))
	return p
}

func TestCertificatesVerifyAndAgreeWithPlain(t *testing.T) {
	boards := []*game.Board{gametest.Hex(t, 4, 4), gametest.Hex(t, 5, 3), gametest.Hex(t, 8, 8), gametest.Hex(t, 9, 9)}
	for _, rules := range gametest.EveryGoal() {
		boards = append(boards, gametest.Unlur(t, 3, rules), gametest.Unlur(t, 4, rules))
	}
	boards = append(boards, gametest.Unlur(t, 5, game.Standard), gametest.Unlur(t, 6, game.Standard),
		gametest.Unlur(t, 6, game.NoFoul))
	plain := newSolver(t, solver.Config{Algorithm: solver.Plain, Threads: 1})
	for name, config := range map[string]solver.Config{
		"dfpn":       {Threads: 2},
		"alphabeta":  {Threads: 1, Algorithm: solver.AlphaBeta},
		"plain":      {Threads: 1, Algorithm: solver.Plain},
		"tiny table": {Threads: 1, Memory: 16 << 10},
	} {
		t.Run(name, func(t *testing.T) {
			config.ForProofs()
			s, rng := newSolver(t, config), rand.New(rand.NewPCG(3, uint64(len(name))))
			for _, b := range boards {
				for i := range 20 {
					p := unfinished(rng, b, 3+i%10)
					if p.Empty().Len() > 13 {
						continue
					}
					if got, want := certified(t, s, p).Winner, must(plain.Solve(t.Context(), p)).Winner; got != want {
						t.Fatalf("%s: certified %s, but plain says %s", p, got, want)
					}
				}
			}
		})
	}
}

func TestCertificatesOfOpenPositionsVerify(t *testing.T) {
	s, rng := newSolver(t, solver.Config{Threads: 1}), rand.New(rand.NewPCG(4, 4))
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 6, game.Standard),
		gametest.Hex(t, 5, 5)} {
		for range 12 {
			certified(t, s, unfinished(rng, b, 20))
		}
	}
	for _, rules := range gametest.EveryGoal() {
		b, empties := gametest.Unlur(t, 4, rules), 13
		if b.Goals().AreComplementary() { // Those proofs are short, and some rules need room.
			empties = 21
		}
		for range 8 {
			if p := unfinished(rng, b, empties); p.Empty().Len() <= empties+1 {
				certified(t, s, p)
			}
		}
	}
}

func TestCertificateOfAShortWinWithOver64EmptyCells(t *testing.T) {
	s, b := newSolver(t, solver.Config{Threads: 1}), gametest.Hex(t, 9, 9)
	for toMove := game.Black; toMove <= game.White; toMove++ {
		p := must(b.ParsePosition("e2,e3,e4,e5,e6,e7,e8", "a1", toMove))
		if r := certified(t, s, p); r.Winner != game.BlackWins {
			t.Errorf("%s: got %+v", p, r)
		}
	}
}

// In this proof the moves outside the search's pairs are all answered before a pass is, by answers
// that each name their move.
func TestACertificateEndsWhereOnlyAPassLacksAnAnswer(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	p := must(b.ParsePosition("b1,b3,b4,c1,c3,c4,d1,d3,d4,d5,d6,e2,e3,e5,f4", "a1,b2,b5,c5,c6,d7,e1,e4,e6,f1,f2,f3",
		game.Black))
	s := newSolver(t, solver.Config{Threads: 1, Memory: 16 << 20})
	if r := must(s.Prove(t.Context(), p, io.Discard)); r.Winner != game.WhiteWins || r.Lemmas == 0 {
		t.Errorf("got %+v", r)
	}
}

func TestProveWritesNothingWhenStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var file bytes.Buffer
	r, err := newSolver(t, solver.Config{}).Prove(ctx, gametest.Unlur(t, 4, game.Standard).Start(), &file)
	if err != nil || r.Winner != game.Unknown || file.Len() > 0 {
		t.Errorf("got %s, %v and %d bytes", r.Winner, err, file.Len())
	}
}
