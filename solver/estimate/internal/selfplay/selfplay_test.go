package selfplay

import (
	"math"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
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
	got := examples(turns, game.WhiteWins, b.Cells())
	last := lambda + (1-lambda)*0.3
	for i, want := range []float64{last, lambda*(1-last) + (1-lambda)*0.3, 0.3, lambda*0.7 + (1-lambda)*0.3} {
		e := got[i]
		hasChain, hasReply := !e.FinalChain.IsEmpty(), e.Reply != game.NoCell
		if math.Abs(float64(e.Chance)-want) > 1e-6 || hasChain != (i < 2) || hasReply != (i == 1) {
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
				touched := b.Touched(e.FinalChain)
				if !b.Goals().Wins(e.Winner, touched) && !b.Goals().IsFoul(e.Winner.Other(), touched) {
					t.Fatalf("%s does not win by the chain %s", e.Winner, b.FormatCells(e.FinalChain))
				}
			}
		}
		if chains == 0 {
			t.Errorf("%s: no example has a chain", b)
		}
	}
}

// crossEntropy returns how far a model's policy and chance are from some examples.
func crossEntropy(m *network.Model, examples []*network.Example) (policy, chance float64) {
	for _, e := range examples {
		got := eval.One(m, eval.Request{Position: e.Position, Temperature: eval.AsTrained})
		for _, want := range e.Moves {
			i := slices.IndexFunc(got.Moves, func(m eval.Move) bool { return m.Cell == want.Cell })
			policy -= float64(want.Prior) * math.Log(float64(got.Moves[i].Prior))
		}
		chance -= float64(e.Chance)*math.Log(float64(got.Chance)) + float64(1-e.Chance)*math.Log(float64(1-got.Chance))
	}
	return policy, chance
}

func TestATrainerFitsItsGamesAndPlaysOnWithTheResult(t *testing.T) {
	start, rng := untrained(t, game.Hex), solvertest.Rand()
	rate := func(int64) float64 { return 0.01 }
	trainer := NewTrainer(start, Config{Boards: []*game.Board{gametest.Hex(t, 4, 4)}, Rate: rate})
	trainer.minWindow = 300
	gradient := trainer.learner.NewGradient()
	for trainer.progress.Steps < 5*stepsPerModel {
		before, steps := trainer.playingModel(), trainer.progress.Steps
		trainer.playOrLearn(Games{Evaluations: 8}, gradient, rng)
		p := trainer.progress
		if p.Steps > 0 && p.Positions < int64(trainer.minWindow) || p.Steps*batchSize > replays*p.Positions {
			t.Fatalf("%d steps on only %d positions", p.Steps, p.Positions)
		}
		if isNew := trainer.playingModel() != before; isNew != (p.Steps > steps && p.Steps%stepsPerModel == 0) {
			t.Fatalf("after %d steps, the players have a new model: %t", p.Steps, isNew)
		}
	}
	oldPolicy, oldChance := crossEntropy(start, trainer.window)
	policy, chance := crossEntropy(trainer.playingModel(), trainer.window)
	if !(policy < oldPolicy && chance < oldChance) {
		t.Errorf("the losses went from %.1f and %.1f to %.1f and %.1f", oldPolicy, oldChance, policy, chance)
	}
}

// An entrant that proves every start wins the game of each pair in which it has the winning colour.
func TestAMatchPlaysEachStartWithBothColours(t *testing.T) {
	const pairs = 10
	m, boards := untrained(t, game.Hex), []*game.Board{gametest.Hex(t, 3, 3)}
	perfect, blind := Entrant{m, 100_000}, Entrant{m, 0}
	wins, games := Match(t.Context(), [2]Entrant{perfect, perfect}, boards, pairs, 2, 1)
	if wins != pairs || games != 2*pairs {
		t.Errorf("between perfect players, the first wins %v of %d games", wins, games)
	}
	// The blind one does not search, so it gives away some starts that it should win.
	if wins, _ := Match(t.Context(), [2]Entrant{perfect, blind}, boards, pairs, 2, 1); wins <= pairs {
		t.Errorf("a perfect player wins only %v of %d games against one that does not search", wins, 2*pairs)
	}
}
