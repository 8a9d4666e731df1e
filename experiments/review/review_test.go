package review

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/record"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

func exact(t *testing.T) Config {
	t.Helper()
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return Config{Engine: estimate.Config{Solver: s}, Timeout: time.Hour}
}

func reviewOf(t *testing.T, b *game.Board, moves string, config Config) Review {
	t.Helper()
	r := record.FromMoves(b)
	for name := range strings.FieldsSeq(moves) {
		m, err := b.ParseMove(name)
		if err != nil {
			t.Fatal(err)
		}
		r.Steps = append(r.Steps, record.Step{Move: m})
	}
	result, err := Game(t.Context(), r, config)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestMarksAndTheLosingMove(t *testing.T) {
	unlur, hex := gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 3, 3)
	for _, c := range []struct {
		name         string
		board        *game.Board
		moves, marks string
		loser        game.Seat
		losing       int
		proved       bool
	}{
		{"an early pass", unlur, "b2 pass", "safe-stone,early-pass", game.SecondSeat, 1, false},
		{
			"a stone too many", unlur, "b2 c4 d2 pass", "safe-stone,safe-stone,stone-too-many,good-pass",
			game.FirstSeat, 2, false,
		},
		{
			"a missed pass", unlur, "b2 c4 d2 c3 pass", "safe-stone,safe-stone,stone-too-many,missed-pass,good-pass",
			game.SecondSeat, 3, true,
		},
		{"still in the contract", unlur, "b2", "safe-stone", game.NoSeat, -1, false},
		{"the last of two mistakes", hex, "a1 c3 b1 b2", "mistake,mistake,mistake,", game.FirstSeat, 2, true},
		{"lost from the start", hex, "b2 a1 b1 a2 b3", ",,,,", game.SecondSeat, -1, false},
		{"a good swap", hex, "b2 swap-sides", ",", game.FirstSeat, -1, false},
		{"a bad swap", hex, "a1 swap-pieces", "mistake,mistake", game.SecondSeat, 1, true},
		{"resigning a won game", hex, "b2 a1 resign", ",,mistake", game.FirstSeat, 2, true},
	} {
		r := reviewOf(t, c.board, c.moves, exact(t))
		var marks []string
		for _, m := range r.Moves {
			marks = append(marks, m.Mark.String())
		}
		if got := strings.Join(marks, ","); got != c.marks || r.Loser != c.loser || r.Losing != c.losing ||
			r.LosingBasis.IsExact() != c.proved {
			t.Errorf("%s: marks %q, seat %s lost at index %d, proved %t",
				c.name, got, r.Loser, r.Losing, r.LosingBasis.IsExact())
		}
	}
}

func TestValuesAgreeWithTheSolverOnRandomGames(t *testing.T) {
	rng, config, check := rand.New(rand.NewPCG(5, 5)), exact(t), exact(t).Engine.Solver
	for i := range 24 {
		b := gametest.Unlur(t, 3, game.Rules(i%4))
		r := record.FromPosition(gametest.Random(rng, b, 11))
		for g, _ := r.Game(); !g.Ending().Over(); g, _ = r.Game() {
			r.Steps = append(r.Steps, record.Step{Move: game.Place(gametest.Pick(rng, g.Position().Empty()))})
		}
		result, err := Game(t.Context(), r, config)
		if err != nil {
			t.Fatal(err)
		}
		for k, m := range result.Moves {
			p := m.Game.Position()
			before, _ := check.Solve(t.Context(), p)
			after, _ := check.Solve(t.Context(), p.Play(m.Move.Cell()))
			if m.Before.Proved != before.Winner || m.After.Proved != after.Winner ||
				(m.Mark == Mistake) != (before.Winner != after.Winner) {
				t.Fatalf("%s, move %d: %s to %s, %q; want %s to %s",
					b, k+1, m.Before.Proved, m.After.Proved, m.Mark, before.Winner, after.Winner)
			}
			if k == result.Losing && (m.Mark != Mistake || !result.LosingBasis.IsExact()) ||
				k > result.Losing && m.Seat == result.Loser && m.Mark == Mistake {
				t.Fatalf("%s: move %d is %q, and the losing move is %d", b, k+1, m.Mark, result.Losing+1)
			}
		}
	}
}

func TestWithoutAProofValuesAreEstimates(t *testing.T) {
	config := Config{Engine: estimate.Config{Games: 16, Playouts: 100}, Timeout: time.Hour}
	r := reviewOf(t, gametest.Hex(t, 6, 6), "d3 a1 c5 f6 resign", config)
	if v := r.Moves[3].After; v.IsProved() || v.Games != 16 || v.Favourite() != game.BlackWins {
		t.Errorf("after two white corners the value is %+v", v)
	}
	if last := r.Moves[4]; r.Losing != 4 || r.LosingBasis.IsExact() || last.Mark != Mistake ||
		last.MarkBasis().IsExact() {
		t.Errorf("the losing move is at %d (proved: %t), and the resignation is %q",
			r.Losing, r.LosingBasis.IsExact(), last.Mark)
	}
}

func TestWithoutTimeNothingIsJudged(t *testing.T) {
	r := reviewOf(t, gametest.Unlur(t, 6, game.Standard), "f6 pass f7 resign", Config{Timeout: time.Nanosecond})
	if r.Losing != -1 ||
		slices.ContainsFunc(r.Moves, func(m Move) bool { return m.After.IsKnown() || m.Mark != Unmarked }) {
		t.Errorf("got %+v", r)
	}
}

func ExampleGame() {
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	b, _ := game.NewHex(3, 3)
	r := record.FromMoves(b, game.Place(b.At(0, 0)), game.Place(b.Centre()))
	result, err := Game(context.Background(), r, Config{Engine: estimate.Config{Solver: s}, Timeout: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.MoveName(result.Moves[result.Losing].Move), result.LosingBasis)
	// Output: a1 proved
}

func TestAMoveIsNamedOnlyIfItsDropIsClear(t *testing.T) {
	b := gametest.Hex(t, 5, 5)
	for seed := range uint64(2) {
		config := Config{
			Engine: estimate.Config{NoModel: true, Seed: seed, Games: 12, Playouts: 60}, Timeout: time.Hour,
		}
		r := reviewOf(t, b, "a1 c3 e5 b4 resign", config)
		if r.Losing != 0 || r.LosingBasis.IsExact() || !r.Suspects[0].Clear || r.Moves[0].Mark != Mistake {
			t.Errorf("seed %d: after the acute corner, the losing move is at %d, with the suspects %+v",
				seed, r.Losing, r.Suspects)
		}
		r = reviewOf(t, b, "c3 c2 b3 resign", config)
		if r.Losing != -1 || !r.Unclear {
			t.Errorf("seed %d: White was never ahead, and the losing move is at %d", seed, r.Losing)
		}
	}
}
