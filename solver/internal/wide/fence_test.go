package wide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/wide"
)

// nonsense is a network whose outputs are random, and often not even numbers.
type nonsense struct{ rng *rand.Rand }

func (n nonsense) Advise(_ game.Position, _ uint64, logits []float32) float32 {
	values := [...]float64{0, 0.5, 1, -1, 1e30, -1e30, math.Inf(1), math.Inf(-1), math.NaN()}
	for i := range logits {
		logits[i] = float32(values[n.rng.IntN(len(values))])
	}
	return float32(values[n.rng.IntN(len(values))])
}

func TestNoGuideCanChangeAResult(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, _ *rand.Rand) {
		guide := &nonsense{}
		config := core.Config{Guide: func(*game.Board) core.Network { return guide }}
		engine := solvertest.NewEngineWith(t, wide.Of(b), config)
		worker := engine.NewWorker()
		solvertest.NewJudge(t).Check(t, 12, func(t *rapid.T, judge *solvertest.Judge) {
			engine.Clear()
			p := judge.DrawOn(t, b, 11)
			guide.rng = judge.Rand()
			judge.CheckOnBoard(p, solvertest.Solve(worker, p))
		})
	})
}

func TestAnObserverIsToldTrueLemmasAndChangesNoNode(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 6, 6)} {
		engine, told := solvertest.NewEngine(t, wide.Of(b), core.DFPN, core.Model|core.Connections), 0
		solvertest.NewJudge(t).Check(t, 10, func(t *rapid.T, judge *solvertest.Judge) {
			p, log := gametest.DrawPosition(t, b, 12), &core.Log{LeastLemma: 3}
			var nodes [2]uint64
			for i, observers := range [][]core.Observer{nil, {log}} {
				engine.Clear()
				worker := engine.NewWorker()
				worker.Search(core.Job{Position: p, DrawGoesTo: game.White, Observers: observers})
				nodes[i] = worker.Nodes()
			}
			if nodes[0] != nodes[1] {
				t.Fatalf("%s takes %d nodes alone, and %d with an observer", p, nodes[0], nodes[1])
			}
			for _, l := range log.Take().Lemmas {
				told++
				judge.CheckOnBoard(l.Origin, l.Verdict)
			}
		})
		if told == 0 {
			t.Errorf("%s: the observer was told of no lemma", b)
		}
	}
}
