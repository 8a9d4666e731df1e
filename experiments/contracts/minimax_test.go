package contracts

import (
	"iter"
	"math"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
)

// The tests play on a board of four cells. A contract has a bit for each.
const toyCells, toyContracts = 4, 1 << toyCells

func searchOver(values []Score) *Minimax[int] {
	return &Minimax[int]{
		Pass: func(contract int) Score { return values[contract] },
		Stones: func(contract int) iter.Seq2[game.Cell, int] {
			return func(yield func(game.Cell, int) bool) {
				for c := range game.Cell(toyCells) {
					if next := contract | 1<<c; next != contract && !yield(c, next) {
						return
					}
				}
			}
		},
	}
}

// plainMinimax is minimax over Black's scores, with no memory and no cut-off.
func plainMinimax(scores []float64, contract int) float64 {
	best := scores[contract]
	for c := range toyCells {
		if next := contract | 1<<c; next != contract {
			best = max(best, 1-plainMinimax(scores, next))
		}
	}
	return best
}

func TestMinimaxAgreesWithPlainMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), toyContracts, toyContracts).Draw(t, "truth")
		values, chances := make([]Score, toyContracts), make([]float64, toyContracts)
		for i, score := range truth {
			values[i] = ExactScore(score)
			if rapid.Bool().Draw(t, "estimated") {
				values[i] = EstimatedScore(float64(rapid.IntRange(0, 8).Draw(t, "eighths")) / 8)
			}
			chances[i] = values[i].Chance
		}
		s := searchOver(values)
		for contract := range toyContracts {
			v, want := s.Score(contract), plainMinimax(truth, contract)
			if v.Low > want || v.High < want || v.Chance != plainMinimax(chances, contract) {
				t.Fatalf("contract %04b: got %+v, want bounds around %g and the chance %g",
					contract, v, want, plainMinimax(chances, contract))
			}
			move, _ := s.Best(contract)
			reached := truth[contract]
			if move != game.Pass {
				reached = 1 - plainMinimax(truth, contract|1<<move.Cell())
			}
			if v.IsExact() && reached != want {
				t.Fatalf("contract %04b: the move %d reaches %g, not the proved %g", contract, move, reached, want)
			}
		}
	})
}

// With Black's chance rising by a fifth with each stone, the second stone is as far as a seat can go.
func TestEstimatesArePlayedOutButProveNothing(t *testing.T) {
	values := make([]Score, toyContracts)
	for i := range values {
		stones := i&1 + i>>1&1 + i>>2&1 + i>>3
		values[i] = EstimatedScore(0.05 + 0.2*float64(stones))
	}
	s := searchOver(values)
	if move, v := s.Best(0b0001); move == game.Pass || math.Abs(v.Chance-0.55) > 1e-9 || v.IsExact() {
		t.Errorf("after one stone: the move %d and %+v, want a stone and an unproved 0.55", move, v)
	}
	if move, v := s.Best(0b0011); move != game.Pass || math.Abs(v.Chance-0.45) > 1e-9 {
		t.Errorf("after two stones: the move %d and %+v, want the pass and 0.45", move, v)
	}
}
