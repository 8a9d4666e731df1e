package mcts_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/eval/playout"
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

func TestWhatTheSearchProvesAgreesWithMinimax(t *testing.T) {
	for _, b := range []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 6, game.Standard), gametest.Hex(t, 5, 4),
		gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape),
	} {
		evaluators := []eval.Evaluator{playout.Evaluator{}}
		if m := untrained(t, b); m.Serves(b) {
			evaluators = append(evaluators, m)
		}
		for _, evaluator := range evaluators {
			minimax, proved := solvertest.Minimax{}, map[float32]int{}
			gametest.CheckCases(t, 60, func(t *rapid.T) {
				p := gametest.DrawPosition(t, b, 6)
				s := mcts.New(p, mcts.Config{Evaluator: evaluator})
				s.Run(rapid.SampledFrom([]int{20, 60, 400}).Draw(t, "evaluations"))
				if s.Winner() != game.Unknown {
					proved[eval.Score(s.Winner(), p.ToMove)]++
					if s.Winner() != minimax.Outcome(p) || s.Best().Winner != s.Winner() {
						t.Fatalf("%s: the search proves %s, by %+v", p, s.Winner(), s.Best())
					}
				}
				moves := s.Moves()
				for _, m := range moves {
					if m.Winner != game.Unknown && m.Winner != minimax.Outcome(p.Play(m.Cell)) {
						t.Fatalf("%s: the search proves %s after %s", p, m.Winner, b.Name(m.Cell))
					}
				}
				if len(moves) != p.Empty().Len() || moves[0] != s.Best() {
					t.Fatalf("%s: the moves are %+v, and the best is %+v", p, moves, s.Best())
				}
			})
			if proved[1] == 0 || proved[0] == 0 || (proved[0.5] > 0) != b.Goals().AllowsDraws() {
				t.Errorf("%s, by %T: the positions proved, by their score: %v", b, evaluator, proved)
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	for _, evaluator := range []eval.Evaluator{untrained(t, b), playout.Evaluator{}} {
		search := func(threads int, seed uint64) []mcts.Move {
			s := mcts.New(b.Start(), mcts.Config{Evaluator: eval.Parallel(evaluator, threads), Seed: seed})
			if n := s.Run(600); n != 600 {
				t.Fatalf("%d evaluations", n)
			}
			return s.Moves()
		}
		if one := search(1, 1); !slices.Equal(one, search(3, 1)) || slices.Equal(one, search(1, 2)) {
			t.Errorf("%T: the moves must depend on the seed, and not on the threads", evaluator)
		}
	}
}

// hinting is an evaluator that rates every position as even and every move alike.
// Only its all-moves-as-first results tell that one cell is good for one colour.
type hinting struct {
	colour game.Colour
	cell   game.Cell
}

func (h hinting) Evaluate(requests []eval.Request, results []eval.Evaluation) {
	for i, r := range requests {
		e, empty := &results[i], r.Position.Empty()
		e.Reset(r.Position.ToMove, game.Unknown)
		e.AMAF = [2][]eval.Tally{make([]eval.Tally, game.CellLimit), make([]eval.Tally, game.CellLimit)}
		for c := range empty.All() {
			e.Moves = append(e.Moves, eval.Move{Cell: c, Prior: 1 / float32(empty.Len())})
		}
		if empty.Has(h.cell) {
			e.AMAF[h.colour][h.cell] = eval.Tally{Weight: 1, Score: 1}
		}
	}
}

func TestRAVETriesAMoveThatDidWellLater(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	for _, colour := range []game.Colour{game.White, game.Black} {
		s := mcts.New(b.Start(), mcts.Config{Evaluator: hinting{colour, b.Centre()}})
		s.Run(5)
		if best := s.Best().Cell; (best == b.Centre()) != (colour == b.Start().ToMove) {
			t.Errorf("the centre is good for %s, and White plays %s", colour, b.Name(best))
		}
	}
}

func TestASearchStopsAtItsMemory(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	s := mcts.New(b.Start(), mcts.Config{Evaluator: untrained(t, b), Memory: 50_000})
	if n := s.Run(10_000); n == 0 || n > 200 {
		t.Errorf("%d evaluations in %d bytes", n, s.Bytes())
	}
}

func TestASampleMovesThePolicyToTheOnlyMoveThatWins(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	minimax := solvertest.Minimax{}
	winningMoves := func(p game.Position) []game.Cell {
		fails := func(c game.Cell) bool { return minimax.Outcome(p.Play(c)) != p.ToMove.Wins() }
		return slices.DeleteFunc(p.Empty().Cells(), fails)
	}
	p := solvertest.Select(t, solvertest.Rand(), b, 6, func(p game.Position) bool { return len(winningMoves(p)) == 1 })
	wins := func(c game.Cell) bool { return c == winningMoves(p)[0] }
	for seed := range uint64(10) {
		s := mcts.New(p, mcts.Config{Evaluator: untrained(t, b), Seed: seed})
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
