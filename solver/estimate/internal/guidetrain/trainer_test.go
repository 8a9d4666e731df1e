package guidetrain

import (
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/solvertest"
)

func TestTheExamplesOfAProofNameItsWinners(t *testing.T) {
	rng, b := rand.New(rand.NewPCG(1, 2)), gametest.Unlur(t, 3, game.Standard)
	m, err := network.New(game.Unlur, network.Shape{Blocks: 1, Trunk: 32, Inner: 32}, rng)
	if err != nil {
		t.Fatal(err)
	}
	trainer, err := New(m, Config{Player: m, Nodes: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	defer trainer.Close()
	for range 20 {
		if p := gametest.Random(rng, b, 14); !trainer.prove(p) {
			t.Fatalf("%s is not proved", p)
		}
	}
	judge, seen := solvertest.NewJudge(t), map[bool]int{}
	for _, e := range trainer.window {
		if score := 2*e.Chance - 1; max(score, -score) > maxOpenScore {
			moverWins := judge.WinnerOf(e.Position) == e.Position.ToMove
			seen[moverWins]++
			if moverWins != (score > 0) {
				t.Errorf("%s has the score %v", e.Position, score)
			}
		}
	}
	if len(seen) < 2 {
		t.Errorf("examples by whether the mover wins: %v", seen)
	}
}
