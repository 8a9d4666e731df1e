package eval_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/eval/playout"
)

// eachEvaluator runs a test on each evaluator, for small boards of every kind that it serves.
func eachEvaluator(t *testing.T, test func(t *testing.T, e eval.Evaluator, b *game.Board, rng *rand.Rand)) {
	boards := []*game.Board{gametest.Hex(t, 4, 3)}
	for rules := game.Standard; rules <= game.FirstShape; rules++ {
		boards = append(boards, gametest.Unlur(t, 3, rules))
	}
	for _, b := range boards {
		rng := rand.New(rand.NewPCG(1, 2))
		t.Run("playouts "+b.String(), func(t *testing.T) { test(t, playout.Evaluator{}, b, rng) })
		m, err := network.New(b.Kind(), network.Shape{Blocks: 1, Trunk: 32, Inner: 32}, rng)
		if err != nil {
			t.Fatal(err)
		}
		if m.Serves(b) {
			t.Run("network "+b.String(), func(t *testing.T) { test(t, m, b, rng) })
		}
	}
}

// randomGame returns a request for each position of a game, up to a win, a foul or a full board.
func randomGame(rng *rand.Rand, b *game.Board) (requests []eval.Request) {
	for p, last := b.Start(), game.NoCell; ; p = p.Play(last) {
		if _, won := p.Ending().Outcome.Winner(); won {
			return requests
		}
		requests = append(requests, eval.Request{Position: p, LastMove: last, Seed: rng.Uint64(), Temperature: 1})
		if p.Empty().IsEmpty() {
			return requests
		}
		last = gametest.Pick(rng, p.Empty())
	}
}

func lookOneMoveAhead(p game.Position) (winner game.Outcome, sensible game.Set) {
	wins, fouls := p.Immediate(p.ToMove)
	if !wins.IsEmpty() {
		return p.ToMove.Wins(), sensible
	}
	for m := range p.Empty().Minus(fouls).All() {
		if threats, _ := p.Play(m).Immediate(p.ToMove.Other()); threats.IsEmpty() {
			sensible = sensible.With(m)
		}
	}
	switch {
	case p.Empty().IsEmpty():
		return game.Draw, sensible
	case sensible.IsEmpty():
		return p.ToMove.Other().Wins(), sensible
	}
	return game.Unknown, sensible
}

func TestOnlyMovesThatLoseAtOnceAreLeftOut(t *testing.T) {
	eachEvaluator(t, func(t *testing.T, evaluator eval.Evaluator, b *game.Board, rng *rand.Rand) {
		var wins, losses, draws, restricted int
		for range 150 {
			for _, r := range randomGame(rng, b) {
				p, e := r.Position, eval.One(evaluator, r)
				var listed game.Set
				var total float64
				for _, m := range e.Moves {
					listed, total = listed.With(m.Cell), total+float64(m.Prior)
				}
				want, sensible := lookOneMoveAhead(p)
				if e.Winner != want || listed != sensible {
					t.Fatalf("%s: the winner is %s and the moves %s", p, e.Winner, b.FormatCells(listed))
				}
				if want == game.Unknown && math.Abs(total-1) > 1e-5 ||
					want != game.Unknown && e.Chance != eval.Score(want, p.ToMove) {
					t.Fatalf("%s: the chance is %v, and the priors add up to %v", p, e.Chance, total)
				}
				switch {
				case want == p.ToMove.Wins():
					wins++
				case want == p.ToMove.Other().Wins():
					losses++
				case want == game.Draw:
					draws++
				case sensible != p.Empty():
					restricted++
				}
			}
		}
		if wins == 0 || losses == 0 || restricted == 0 || (draws > 0) != (b.Rules() == game.NoFoul) {
			t.Errorf("%d wins, %d losses, %d draws, and %d with moves left out", wins, losses, draws, restricted)
		}
	})
}

func TestBatchesAndThreadsChangeNoResult(t *testing.T) {
	eachEvaluator(t, func(t *testing.T, evaluator eval.Evaluator, b *game.Board, rng *rand.Rand) {
		requests := randomGame(rng, b)
		results := make([]eval.Evaluation, len(requests))
		eval.Parallel(evaluator, 3).Evaluate(requests, results)
		for i, r := range requests {
			if alone := eval.One(evaluator, r); !reflect.DeepEqual(alone, results[i]) {
				t.Errorf("%s: alone %+v, and in a batch %+v", r.Position, alone, results[i])
			}
		}
	})
}
