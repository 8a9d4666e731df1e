package duel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"unlur/game"
)

// A result is one finished game.
type result struct {
	start, end game.Position
	first      game.Colour // the first engine's
	outcome    game.Outcome
}

// score is the first engine's: 1 for a win, and a half for a draw.
func (r result) score() float64 {
	switch r.outcome {
	case r.first.Wins():
		return 1
	case game.Draw:
		return 0.5
	default:
		return 0
	}
}

// results are a match's games in pairs, each pair from one start. A match that was cut short may end in half a pair.
type results []result

// count returns the games with an outcome in which the first engine had a colour.
func (rs results) count(first game.Colour, outcome game.Outcome) (n int) {
	for _, r := range rs {
		if r.first == first && r.outcome == outcome {
			n++
		}
	}
	return n
}

// distinct returns the number of final positions.
func (rs results) distinct() int {
	ends := map[game.Position]bool{}
	for _, r := range rs {
		ends[r.end] = true
	}
	return len(ends)
}

// starts returns the number of different positions that the games started from.
func (rs results) starts() int {
	starts := map[game.Position]bool{}
	for _, r := range rs {
		starts[r.start] = true
	}
	return len(starts)
}

// share returns the first engine's mean score.
func (rs results) share() (mean float64) {
	for _, r := range rs {
		mean += r.score()
	}
	return mean / float64(len(rs))
}

// interval returns a 95% interval for the first engine's score, over the whole pairs.
//
// The unit is the pair, since a start that favours one colour ties its two games together. The interval is
// Agresti and Coull's, with the variance of the pairs' scores in place of a coin's: about two lost pairs
// and two won ones are added to the effective number that was played.
func (rs results) interval() (low, high float64) {
	rs = rs[:len(rs)/2*2]
	if len(rs) == 0 {
		return 0, 1
	}
	var scores []float64
	for pair := range slices.Chunk(rs, 2) {
		scores = append(scores, pair.share())
	}
	mean, variance := stat.PopMeanVariance(scores, nil)
	pairs := min(rs.unrepeatedPairs(), rs.independentPairs(mean, variance))

	z := distuv.UnitNormal.Quantile(0.975)
	added := z * z / 2
	n := pairs + 2*added
	centre := (pairs*mean + added) / n
	meanSquare := (pairs*(variance+mean*mean) + added) / n
	margin := z * math.Sqrt((meanSquare-centre*centre)/n)
	return max(0, centre-margin), min(1, centre+margin)
}

// unrepeatedPairs returns how many pairs the games are worth if one that is played again tells nothing new.
// That is Kish's effective sample size, for the colour with which the first engine repeats itself more.
func (rs results) unrepeatedPairs() float64 {
	times := map[result]float64{}
	for _, r := range rs {
		times[r]++
	}
	var squares [2]float64
	for r, n := range times {
		squares[r.first] += n * n
	}
	pairs := float64(len(rs) / 2)
	return pairs * pairs / max(squares[game.Black], squares[game.White])
}

// independentPairs returns how many pairs the games are worth if those from one start may resemble each other,
// given the mean and the variance of the pairs' scores. That is Korn and Graubard's effective sample size, and
// at least one for each start. A match from a single start is about that start alone, so all its pairs count.
func (rs results) independentPairs(mean, variance float64) float64 {
	residuals := map[game.Position]float64{}
	for pair := range slices.Chunk(rs, 2) {
		residuals[pair[0].start] += pair.share() - mean
	}
	pairs, starts := float64(len(rs)/2), float64(len(residuals))
	if starts == 1 {
		return pairs
	}
	varianceOfMean := 0.0
	for _, sum := range residuals {
		varianceOfMean += sum * sum / (pairs * pairs) * starts / (starts - 1)
	}
	effective := pairs
	if varianceOfMean*pairs > variance {
		effective = variance / varianceOfMean
	}
	// Few starts give only a rough idea of how they differ.
	ratio := distuv.UnitNormal.Quantile(0.975) / distuv.StudentsT{Sigma: 1, Nu: starts - 1}.Quantile(0.975)
	return max(starts, effective*ratio*ratio)
}
