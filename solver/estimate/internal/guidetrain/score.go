package guidetrain

import (
	"math"

	"unlur/solver/internal/eval"
)

// A position's score is c^(-1/sharpness) if the mover wins with a search of c nodes, and minus that if it loses. The
// guide's chance stands for it, as (1+score)/2. In a won position its moves are those with the cheapest proofs. In a
// lost one they have their shares of the work, so that the strongest defence is refuted first.
const (
	sharpness = 10
	// Where only the player has an opinion, the score is its log-odds over this, and at most maxOpenScore.
	logOddsPerScore = 10
	maxOpenScore    = 0.4
	// Scores differ by less than chances do, so they get more weight.
	extraScoreWeight = 10
	// The prior of a winning move falls with this power of its cost.
	thrift = 2
)

// scoreOf returns the score of a win that costs the given nodes, and costOf undoes that for a win or a loss.
func scoreOf(nodes float64) float64 { return math.Pow(max(1, nodes), -1.0/sharpness) }
func costOf(score float64) float64  { return math.Pow(max(math.Abs(score), 0.05), -sharpness) }

func scoreOfChance(chance float32) float64 {
	logOdds := math.Log((float64(chance) + 1e-3) / (1 - float64(chance) + 1e-3))
	return maxOpenScore * math.Tanh(logOdds/logOddsPerScore/maxOpenScore)
}

// shares sets the priors of the moves in proportion to their weights.
func shares(moves []eval.Move, weights []float64) []eval.Move {
	var total float64
	for _, w := range weights {
		total += w
	}
	for i, w := range weights {
		moves[i].Prior = float32(w / total)
	}
	return moves
}

// cheapest sets the priors of some winning moves from their costs.
// It also returns the cost that those priors lead one to expect.
func cheapest(moves []eval.Move, costs []float64) (_ []eval.Move, expected float64) {
	weights := make([]float64, len(costs))
	for i, c := range costs {
		weights[i] = math.Pow(c+1, -thrift)
	}
	var logCost float64
	for i, m := range shares(moves, weights) {
		logCost += float64(m.Prior) * math.Log(costs[i]+1)
	}
	return moves, math.Exp(logCost)
}
