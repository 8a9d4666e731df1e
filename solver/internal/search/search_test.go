package search_test

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/search"
	"unlur/solver/internal/solvertest"
)

type algorithm func(*search.Worker, *search.Job) (search.Verdict, bool)

var algorithms = []algorithm{(*search.Worker).DFPN, (*search.Worker).AlphaBeta}

// A searcher is a worker whose memory can be cleared, so that a case does not depend on those before it.
type searcher struct {
	memory *search.Memory
	worker *search.Worker
}

func newSearcher(t *testing.T, disabled core.Techniques) searcher {
	t.Helper()
	memory := solvertest.NewMemory(t, 16<<20, false)
	return searcher{memory, search.NewWorker(memory, disabled, new(atomic.Uint64))}
}

func (s searcher) cleared() *search.Worker {
	s.memory.Clear()
	return s.worker
}

func drawAlgorithm(judge *solvertest.Judge) algorithm {
	return algorithms[judge.Rand().IntN(len(algorithms))]
}

// check solves p, and has the judge check the winner, the move and the zone.
func check(
	t rapid.TB, judge *solvertest.Judge, run algorithm, w *search.Worker, a *arena.Arena, p arena.Position,
) search.Verdict {
	t.Helper()
	v, ok := run(w, solvertest.Job(a, p))
	if !ok {
		t.Fatalf("the search of %s gave up", a.BoardPosition(p))
	}
	judge.CheckVerdict(a, p, v)
	return v
}

func winnerOf(p arena.Position, v search.Verdict) game.Colour {
	if v.MoverWins {
		return p.ToMove
	}
	return p.ToMove.Other()
}

func TestPlainAgreesWithMinimax(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		minimax := solvertest.Minimax{}
		plain := solvertest.NewWorker(t, 1<<20, true, 0)
		solvertest.NewJudge(t).Check(t, 9, func(t *rapid.T, judge *solvertest.Judge) {
			drawnOn, drawn := judge.Draw(t, b, 7)
			p := drawnOn.BoardPosition(drawn)
			for drawGoesTo := game.Black; drawGoesTo <= game.White; drawGoesTo++ {
				want, decisive := minimax.Outcome(p).Winner()
				if !decisive {
					want = drawGoesTo
				}
				a := arena.New(b, drawGoesTo)
				if v, _ := plain.Plain(solvertest.Job(a, a.Position(p))); v.MoverWins != (want == p.ToMove) {
					t.Fatalf("%s wins %s if a draw goes to %s", want, p, drawGoesTo)
				}
			}
		})
	})
}

// Each rule is checked with as few others as it can work with, since one rule can hide the faults of another.
func TestEachRuleAgreesWithPlain(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		judge := solvertest.NewJudge(t)
		for _, rule := range solvertest.Rules {
			t.Run(rule.Name, func(t *testing.T) {
				s := newSearcher(t, rule.Others())
				judge.Check(t, 15, func(t *rapid.T, judge *solvertest.Judge) {
					a, p := judge.Draw(t, b, 9)
					check(t, judge, drawAlgorithm(judge), s.cleared(), a, p)
				})
			})
		}
	})
}

// checkTree checks the zone of each position that the search of p has proved, down to some depth.
func checkTree(judge *solvertest.Judge, known search.Tables, a *arena.Arena, p arena.Position, depth int) {
	v, ok := known.Result(p)
	if !ok {
		return
	}
	judge.CheckVerdict(a, p, v)
	if depth == 0 {
		return
	}
	for m := range a.Empty(p).All() {
		checkTree(judge, known, a, p.Play(m), depth-1)
	}
}

func TestZonesHoldWhenTheLosersStonesChangeOutsideThem(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		s, smaller := newSearcher(t, core.Connections), false
		solvertest.NewJudge(t).Check(t, 18, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Draw(t, b, 10)
			w := s.cleared()
			v := check(t, judge, (*search.Worker).DFPN, w, a, p)
			smaller = smaller || v.Zone.Empty != a.Empty(p)
			checkTree(judge, w.Tables(solvertest.Job(a, p)), a, p, 3)
		})
		if smaller != b.Goals().Exclusive() {
			t.Errorf("some zone is smaller than the board: %t", smaller)
		}
	})
}

func TestLemmasAnswerTheVariantsAndImagesOfAProvedPosition(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 4, game.NoFoul),
		gametest.Hex(t, 5, 5)} {
		s := newSearcher(t, core.FillIn)
		asked, recalled := 0, 0
		solvertest.NewJudge(t).Check(t, 30, func(t *rapid.T, judge *solvertest.Judge) {
			a, p := judge.Draw(t, b, 9)
			w := s.cleared()
			v := check(t, judge, (*search.Worker).DFPN, w, a, p)
			q := a.Symmetries[judge.Rand().IntN(len(a.Symmetries))].Position(judge.Variant(a, p,
				winnerOf(p, v), v.Zone))
			before := w.Nodes
			check(t, judge, (*search.Worker).DFPN, w, a, q)
			asked++
			if w.Nodes-before <= 1 {
				recalled++
			}
			// One stone more for the loser, inside the zone, must not be answered by the old lemma.
			var loser arena.Chains
			a.FindChains(&loser, p, winnerOf(p, v).Other())
			if inside := v.Zone.Empty.Minus(loser.Wins).Minus(loser.Fouls); !inside.IsEmpty() {
				p.Stones[loser.Colour] = loser.Stones.With(inside.First())
				check(t, judge, (*search.Worker).DFPN, w, a, p)
			}
		})
		if recalled < asked*3/4 {
			t.Errorf("%s: only %d of %d variants were answered without search", b, recalled, asked)
		}
	}
}

func TestTwinsAddTheirImagesOfTheZone(t *testing.T) {
	judge, b := solvertest.NewJudge(t), gametest.Unlur(t, 3, game.Standard)
	a, p := judge.Place(gametest.Diagram(t, b, game.Black, `
		    O X O
		   X X . X
		  O . O . O
		   X . X X
		    O X O`))
	for _, run := range algorithms {
		v := check(t, judge, run, newSearcher(t, 0).cleared(), a, p)
		b2 := a.Pack(gametest.Cells(t, b, "b2"))
		if withB2 := (arena.Position{Stones: [2]arena.Set{p.Stones[0].Union(b2), p.Stones[1]}}); v.MoverWins ||
			judge.Winner(a, withB2) != game.Black || v.Zone.Admits(withB2.Mover()) {
			t.Errorf("Black loses, but wins with b2, and the verdict is %+v", v)
		}
	}
}

// symmetric returns an unfinished position that a random symmetry keeps, with about the given empty cells.
func symmetric(rng *rand.Rand, b *game.Board, empties int) game.Position {
	for {
		p, s := game.Position{Board: b, ToMove: game.Colour(rng.IntN(2))},
			b.Symmetries()[1+rng.IntN(len(b.Symmetries())-1)]
		for p.Empty().Len() > empties {
			for c, x := rng.IntN(2), gametest.Pick(rng, p.Empty()); !p.Stones[c].Has(x); x = s.Cell(x) {
				p.Stones[c] = p.Stones[c].With(x)
			}
		}
		if p.Validate() == nil && !p.Ending().Over() {
			return p
		}
	}
}

func TestSymmetryAgreesWithPlainWhereMovesHaveTwins(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		s := newSearcher(t, core.Connections|core.Lemmas)
		solvertest.NewJudge(t).Check(t, 60, func(t *rapid.T, judge *solvertest.Judge) {
			empties := 10
			if !slices.Contains(rapid.SliceOfN(rapid.Bool(), 4, 4).Draw(t, "full size"), true) {
				empties = rapid.IntRange(4, 10).Draw(t, "empty cells") // rarely, but a failure shrinks this way
			}
			a, p := judge.Place(symmetric(judge.Rand(), b, empties))
			check(t, judge, drawAlgorithm(judge), s.cleared(), a, p)
		})
	})
}

func TestANodeAllocatesNothing(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 3, game.NoFoul),
		gametest.Hex(t, 7, 7)} {
		for i, run := range append(algorithms, (*search.Worker).Plain) {
			w, limit := solvertest.NewWorker(t, 1<<20, i == len(algorithms), 0), uint64(0)
			a := arena.New(b, game.Black)
			job := solvertest.Job(a, a.Position(b.Start()))
			job.Stopped = func() bool { return w.Nodes >= limit }
			if allocations := testing.AllocsPerRun(2, func() {
				limit = w.Nodes + 150
				run(w, job)
			}); allocations > 0 || w.Nodes == 0 {
				t.Errorf("%s: algorithm %d made %v allocations in %d nodes", b, i, allocations, w.Nodes)
			}
		}
	}
}

// checkWorstVariants checks each small zone that the search has stored, down to some
// depth, against the position in which the loser has every cell outside it.
func checkWorstVariants(
	t *rapid.T, judge *solvertest.Judge, known search.Tables, a *arena.Arena, p arena.Position, depth int,
) {
	v, ok := known.Result(p)
	if !ok || depth == 0 {
		return
	}
	winner, worst := winnerOf(p, v), p
	worst.Stones[winner.Other()] = p.Stones[winner.Other()].Union(a.Empty(p).Minus(v.Zone.Empty))
	if v.Zone.Empty.Len() <= 11 &&
		(a.BoardPosition(worst).Ending().Outcome == winner.Other().Wins() || judge.Winner(a, worst) != winner) {
		t.Fatalf("the zone of %s admits %s, which %s loses", a.BoardPosition(p), a.BoardPosition(worst), winner)
	}
	for m := range a.Empty(p).All() {
		checkWorstVariants(t, judge, known, a, p.Play(m), depth-1)
	}
}

// A fault in the fill-in seldom shows in a zone, so this takes many positions and only their worst variant.
func TestZonesHoldAfterFillInAndVulnerableMoves(t *testing.T) {
	b, s := gametest.Hex(t, 5, 5), newSearcher(t, core.Connections|core.Lemmas)
	solvertest.NewJudge(t).Check(t, 600, func(t *rapid.T, judge *solvertest.Judge) {
		a, p := judge.Place(gametest.DrawPosition(t, b, 19))
		w := s.cleared()
		w.DFPN(solvertest.Job(a, p))
		checkWorstVariants(t, judge, w.Tables(solvertest.Job(a, p)), a, p, 4)
	})
}

// A helper thread is told to stop while another call waits for a worker, and that can be over a moment later.
func TestAJobThatIsStoppedOnlyForAMomentGetsTheRightWinnerOrNone(t *testing.T) {
	b, s, finished := gametest.Hex(t, 6, 6), newSearcher(t, core.Connections), 0
	solvertest.NewJudge(t).Check(t, 150, func(t *rapid.T, judge *solvertest.Judge) {
		a, p := judge.Place(judge.DrawWalled(b))
		job := solvertest.Job(a, p)
		job.Stopped = func() bool { return judge.Rand().IntN(8) == 0 }
		if v, ok := drawAlgorithm(judge)(s.cleared(), job); ok {
			finished++
			if want := judge.Winner(a, p); winnerOf(p, v) != want {
				t.Fatalf("%s wins %s, and the search says otherwise", want, a.BoardPosition(p))
			}
		}
	})
	if finished == 0 {
		t.Error("no search came to its end")
	}
}
