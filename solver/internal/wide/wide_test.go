package wide_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/wide"
)

func TestEveryWidthSearchesTheSameNodes(t *testing.T) {
	var workers []core.Worker
	for w := range wide.Widths {
		workers = append(workers, solvertest.NewEngine(t, w, core.DFPN, 0).NewWorker())
	}
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, rng *rand.Rand) {
		empties := 12
		if b.Goals().AreComplementary() { // Other goals take far longer.
			empties = min(20, b.Cells().Len()*2/3)
		}
		p := gametest.Random(rng, b, empties)
		want := solvertest.Solve(workers[0], p)
		for w, worker := range workers[1:] {
			if got := solvertest.Solve(worker, p); got.Move != want.Move || got.Empty != want.Empty ||
				worker.Nodes() != workers[0].Nodes() {
				t.Errorf("%s: width %d took %d nodes, and the first %d", p, w+1, worker.Nodes(), workers[0].Nodes())
			}
		}
	})
}

func TestPlainAgreesWithMinimaxOnWideBoards(t *testing.T) {
	for _, b := range solvertest.WideBoards(t) {
		minimax := solvertest.Minimax{}
		solvertest.NewJudge(t).Check(t, 4, func(t *rapid.T, judge *solvertest.Judge) {
			p := crowded(judge.Rand(), b, 6)
			want, decisive := minimax.Outcome(p).Winner()
			if !decisive {
				want = game.White
			}
			if judge.WinnerOf(p) != want {
				t.Fatalf("%s wins %s", want, p)
			}
		})
	}
}

func TestEachRuleAgreesWithPlainOnWideBoards(t *testing.T) {
	for _, b := range solvertest.WideBoards(t) {
		var engines []core.Engine
		var workers []core.Worker
		for _, rule := range solvertest.Rules {
			engine := solvertest.NewEngine(t, wide.Of(b), core.DFPN, rule.Others())
			engines, workers = append(engines, engine), append(workers, engine.NewWorker())
		}
		solvertest.NewJudge(t).Check(t, 600/b.Cells().Len()+1, func(t *rapid.T, judge *solvertest.Judge) {
			p := crowded(judge.Rand(), b, 9)
			for i, rule := range solvertest.Rules {
				t.Log(rule.Name)
				engines[i].Clear()
				judge.CheckOnBoard(p, solvertest.Solve(workers[i], p))
			}
		})
	}
}

// crowded returns an unfinished position with about the given empty cells. Random play rarely gets
// that far on a wide board, so it fills the board as far as the game goes on, and takes some stones off again.
func crowded(rng *rand.Rand, b *game.Board, empties int) game.Position {
	for {
		p := game.Position{Board: b, ToMove: game.Colour(rng.IntN(2))}
		cells := b.Cells().Cells()
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		for _, x := range cells {
			c := game.Colour(rng.IntN(2))
			for range 2 {
				if stones := p.Stones[c].With(x); !b.Judge(c, b.Touched(b.Flood(game.SetOf(x), stones))).Over() {
					p.Stones[c] = stones
					break
				}
				c = c.Other()
			}
		}
		// Opening up the cells that decide the game leaves more to think about than a random choice would.
		for tries := 0; p.Empty().Len() < empties && tries < 1000; tries++ {
			x := gametest.Pick(rng, b.Cells())
			if !p.Empty().IsEmpty() {
				x = gametest.Pick(rng, b.Grow(p.Empty()))
			}
			p.Stones[game.Black], p.Stones[game.White] = p.Stones[game.Black].Without(x),
				p.Stones[game.White].Without(x)
		}
		if wins, _ := p.Immediate(p.ToMove); wins.IsEmpty() && p.Empty().Len() <= empties {
			return p
		}
	}
}

// draw returns a position from random play where that is quick, and else a crowded one.
func draw(t *rapid.T, rng *rand.Rand, b *game.Board, empties int) game.Position {
	if wide.Of(b) == 0 {
		return gametest.DrawPosition(t, b, empties)
	}
	return crowded(rng, b, empties)
}

// A position with many empty cells is too hard for the plain search, but not once its pairs are played.
func TestPairsAndHarmlessCellsKeepTheWin(t *testing.T) {
	for _, c := range []struct {
		board          *game.Board
		empties, cases int
	}{
		{gametest.Unlur(t, 4, game.Standard), 18, 100},
		{gametest.Unlur(t, 6, game.Standard), 26, 12},
		{gametest.Hex(t, 6, 6), 20, 40},
		{gametest.Hex(t, 9, 9), 30, 8},
	} {
		engine, checked := solvertest.NewEngine(t, wide.Of(c.board), core.DFPN, 0), 0
		worker := engine.NewWorker()
		solvertest.NewJudge(t).Check(t, c.cases, func(t *rapid.T, judge *solvertest.Judge) {
			engine.Clear()
			// The proofs of the positions along one line share their lemmas.
			for p, moves := draw(t, judge.Rand(), c.board, c.empties), 0; moves < 4 && !p.Ending().Over(); moves++ {
				v := solvertest.Solve(worker, p)
				checked += judge.CheckVariants(p, v)
				switch {
				case v.MoverWins:
					p = p.Play(v.Move)
				case !v.Empty.IsEmpty():
					p = p.Play(gametest.Pick(judge.Rand(), v.Empty))
				}
			}
		})
		if checked < c.cases {
			t.Errorf("%s: only %d variants had played pairs", c.board, checked)
		}
	}
}

// Random positions seldom have regions or halves.
func TestRegionsAndHalvesAgreeWithPlainOnEveryWidth(t *testing.T) {
	b := gametest.Hex(t, 6, 6)
	for w := range wide.Widths {
		for i, off := range []core.Techniques{0, core.Regions | core.Connections} {
			engine := solvertest.NewEngine(t, w, core.Method((int(w)+i)%2), off)
			worker := engine.NewWorker()
			solvertest.NewJudge(t).Check(t, 40, func(_ *rapid.T, judge *solvertest.Judge) {
				p := judge.DrawWalled(b)
				engine.Clear()
				judge.CheckOnBoard(p, solvertest.Solve(worker, p))
			})
		}
	}
}
