package mcts_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/mcts"
	"unlur/solver/internal/solvertest"
)

// untrained returns a network that knows nothing, so that only the rules can make a search right.
func untrained(t *testing.T, b *game.Board) *network.Model {
	t.Helper()
	m, err := network.New(b.Kind(), network.Shape{Blocks: 1, Trunk: 32, Inner: 32}, solvertest.Rand())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestWhatTheSearchProvesAgreesWithPlain(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 6, game.Standard), gametest.Hex(t, 5, 4)} {
		m, proved := untrained(t, b), map[bool]int{}
		solvertest.NewJudge(t).Check(t, 30, func(t *rapid.T, judge *solvertest.Judge) {
			p := judge.DrawOn(t, b, 7)
			s := mcts.New(p, mcts.Config{Model: m})
			s.Run(400)
			if s.Winner() != game.Unknown {
				proved[s.Winner() == p.ToMove.Wins()]++
				if s.Winner() != judge.WinnerOf(p).Wins() || s.Best().Winner != s.Winner() {
					t.Fatalf("%s: the search proves %s, by %+v", p, s.Winner(), s.Best())
				}
			}
			moves := s.Moves()
			for _, m := range moves {
				want := judge.WinnerOf(p.Play(m.Cell)).Wins()
				if m.Winner != game.Unknown && m.Winner != want {
					t.Fatalf("%s: the search proves %s after %s", p, m.Winner, b.Name(m.Cell))
				}
			}
			if len(moves) != p.Empty().Len() || moves[0] != s.Best() {
				t.Fatalf("%s: the moves are %+v, and the best is %+v", p, moves, s.Best())
			}
		})
		if proved[true] == 0 || proved[false] == 0 {
			t.Errorf("%s: wins and losses proved: %v", b, proved)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	search := func(threads int, seed uint64) []mcts.Move {
		s := mcts.New(b.Start(), mcts.Config{Model: untrained(t, b), Seed: seed, Threads: threads})
		if n := s.Run(600); n != 600 {
			t.Fatalf("%d evaluations", n)
		}
		return s.Moves()
	}
	if !slices.Equal(search(1, 1), search(3, 1)) || slices.Equal(search(1, 1), search(1, 2)) {
		t.Error("the moves must depend on the seed, and not on the threads")
	}
}

func TestASearchStopsAtItsMemory(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	s := mcts.New(b.Start(), mcts.Config{Model: untrained(t, b), Memory: 50_000})
	if n := s.Run(10_000); n == 0 || n > 200 {
		t.Errorf("%d evaluations in %d bytes", n, s.Bytes())
	}
}

func TestASampleMovesThePolicyToTheOnlyMoveThatWins(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	minimax := solvertest.Minimax{}
	winningMoves := func(p game.Position) []game.Cell {
		return slices.DeleteFunc(p.Empty().Cells(), func(c game.Cell) bool { return minimax.Outcome(p.Play(c)) != p.ToMove.Wins() })
	}
	p := solvertest.Select(t, solvertest.Rand(), b, 6, func(p game.Position) bool { return len(winningMoves(p)) == 1 })
	wins := func(c game.Cell) bool { return c == winningMoves(p)[0] }
	for seed := range uint64(10) {
		s := mcts.New(p, mcts.Config{Model: untrained(t, b), Seed: seed})
		sample, ok := s.Sample(200)
		var total, winning float64
		for _, m := range sample.Policy {
			total += float64(m.Prior)
			if wins(m.Cell) {
				winning += float64(m.Prior)
			}
		}
		if !ok || !wins(sample.Cell) || winning < 0.99 || math.Abs(total-1) > 1e-5 {
			t.Errorf("seed %d: %+v", seed, sample)
		}
	}
}
