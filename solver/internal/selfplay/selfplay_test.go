package selfplay

import (
	"math"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/mcts"
	"unlur/solver/internal/solvertest"
)

func untrained(t *testing.T, kind game.Kind) *network.Model {
	t.Helper()
	m, err := network.New(kind, network.Shape{Blocks: 1, Trunk: 32, Inner: 32, ChainPools: true}, solvertest.Rand())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAChanceIsLearntFromWhatFollowsUpToABlunder(t *testing.T) {
	b := gametest.Hex(t, 3, 3)
	p := b.Start()
	var turns []turn
	for i, c := range b.Cells().Cells()[:4] {
		turns = append(turns, turn{p, mcts.Sample{Cell: c, Chance: 0.3}, true, i == 1})
		p = p.Play(c)
	}
	got := examples(turns, game.White, b.Cells())
	last := lambda + (1-lambda)*0.3
	for i, want := range []float64{last, lambda*(1-last) + (1-lambda)*0.3, 0.3, lambda*0.7 + (1-lambda)*0.3} {
		if e := got[i]; math.Abs(float64(e.Chance)-want) > 1e-6 || e.FinalChain.IsEmpty() != (i >= 2) || (e.Reply != game.NoCell) != (i == 1) {
			t.Errorf("%d moves from the end, want the chance %.3f and got %+v", i, want, e)
		}
	}
}

func TestAGameEndsInTheChainThatItsExamplesName(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 4, 3)} {
		pl, chains := player{solvertest.Rand(), untrained(t, b.Kind())}, 0
		for range 30 {
			for _, e := range pl.trainingGame(b, 8) {
				if e.FinalChain.IsEmpty() {
					continue
				}
				chains++
				if b.Judge(e.Winner, b.Touched(e.FinalChain)).Outcome != e.Winner.Wins() && b.Judge(e.Winner.Other(), b.Touched(e.FinalChain)).Outcome != e.Winner.Wins() {
					t.Fatalf("%s does not win by the chain %s", e.Winner, b.FormatCells(e.FinalChain))
				}
			}
		}
		if chains == 0 {
			t.Errorf("%s: no example has a chain", b)
		}
	}
}

func TestTrainingBeatsNoTraining(t *testing.T) {
	boards, start := []*game.Board{gametest.Hex(t, 5, 5)}, untrained(t, game.Hex)
	trainer, rng := NewTrainer(start, Config{Boards: boards, Evaluations: 8, Rate: 0.01}), solvertest.Rand()
	trainer.fillFirst = 500
	gradient := trainer.learner.NewGradient()
	for trainer.progress.Steps < 120 {
		trainer.playOrLearn(gradient, rng)
	}
	entrants := [2]Entrant{{trainer.Model(nil), 4}, {start, 4}}
	if wins, games := Match(t.Context(), entrants, boards, 40, 2, 1); games != 80 || wins < 55 {
		t.Errorf("the trained network wins %d of %d games", wins, games)
	}
}
