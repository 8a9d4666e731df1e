package guidetrain

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/solvertest"
)

// untrained returns a source whose player and guide know nothing, so that no test depends on a network's weights.
func untrained(t *testing.T, kind game.Kind) *Source {
	t.Helper()
	rng := solvertest.Rand()
	m, err := network.New(kind, network.Shape{Blocks: 1, Trunk: 32, Inner: 32}, rng)
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewSource(m)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	s.rng, s.guide = rng, m
	return s
}

func TestTheExamplesOfAProofNameItsWinnersAndOnlyWinningMoves(t *testing.T) {
	s, b := untrained(t, game.Unlur), gametest.Unlur(t, 3, game.Standard)
	for range 20 {
		if p := gametest.Random(s.rng, b, 14); !s.prove(p, 1_000_000) {
			t.Fatalf("%s is not proved", p)
		}
	}
	judge, seen := solvertest.NewJudge(t), map[bool]int{}
	for _, e := range s.examples {
		score, mover := 2*e.Chance-1, e.Position.ToMove
		if e.NoChance || max(score, -score) <= maxOpenScore {
			continue
		}
		moverWins := judge.WinnerOf(e.Position) == mover
		if seen[moverWins]++; moverWins != (score > 0) {
			t.Errorf("%s has the score %v", e.Position, score)
		}
		for _, m := range e.Moves {
			if moverWins && judge.WinnerOf(e.Position.Play(m.Cell)) != mover {
				t.Errorf("%s teaches %s, which loses", e.Position, b.Name(m.Cell))
			}
		}
	}
	if len(seen) < 2 {
		t.Errorf("examples by whether the mover wins: %v", seen)
	}
}

func TestAComparisonTeachesTheCheapestMoveAndNotTheOneThatWon(t *testing.T) {
	s, b, corrected := untrained(t, game.Hex), gametest.Hex(t, 6, 6), 0
	for range 60 {
		p := s.look(gametest.Random(s.rng, b, 26)).position
		v, nodes, proved := s.search(p, 300)
		if !proved || !v.MoverWins || nodes < 3 {
			continue
		}
		s.compare(core.Progress{FilledIn: p, Attempt: core.Attempt{Nodes: nodes}, Lemma: &core.Lemma{Verdict: v}})
		e := s.examples[len(s.examples)-1]
		best := slices.MaxFunc(e.Moves, func(a, b eval.Move) int { return cmp.Compare(a.Prior, b.Prior) })
		taught, _ := s.solveMove(p.Play(best.Cell), 10_000)
		won, _ := s.solveMove(p.Play(v.Move), 10_000)
		if e.Position != p || taught > won {
			t.Errorf("%s teaches %s at %v nodes, and %s takes %v", p, b.Name(best.Cell), taught, b.Name(v.Move), won)
		}
		if taught < won {
			corrected++
		}
	}
	if corrected == 0 {
		t.Error("no comparison found a cheaper move")
	}
}

func TestEveryExampleOfAWalkCanBeLearnt(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 5, 5)} {
		s, examples := untrained(t, b.Kind()), 0
		for range 30 {
			for _, e := range s.Examples(s.rng, s.guide, b) {
				examples++
				sensible, sum := s.ask(s.player, e.Position), float32(0)
				for _, m := range e.Moves {
					sum += m.Prior
					isMove := func(other eval.Move) bool { return other.Cell == m.Cell }
					if sensible.Winner == game.Unknown && !slices.ContainsFunc(sensible.Moves, isMove) {
						t.Fatalf("%s teaches %s, which the network never plays", e.Position, b.Name(m.Cell))
					}
				}
				if !(e.Chance >= 0 && e.Chance <= 1) || len(e.Moves) > 0 && !(math.Abs(float64(sum)-1) < 1e-3) {
					t.Fatalf("%s has the chance %v, and priors that add up to %v", e.Position, e.Chance, sum)
				}
			}
		}
		if examples == 0 {
			t.Errorf("%s: no walk made an example", b)
		}
	}
}
