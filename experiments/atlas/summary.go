package atlas

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"unlur/game"
	"unlur/internal/placement"
)

// A score from EvenLow to EvenHigh is near even. The claims and the report use the same band.
const (
	EvenLow  = 0.4
	EvenHigh = 0.6
)

// IsNearEven reports whether a score lies in that band.
func IsNearEven(score float64) bool { return score >= EvenLow && score <= EvenHigh }

// A Group sums up the rows with one number of stones. Its shares and means are over contracts, not classes.
type Group struct {
	Stones, Classes int
	Sampled         bool
	// Mean is Black's mean score. Favourite is the share in which that is over a half, and
	// NearEven the share near even.
	Mean, Favourite, NearEven float64
}

// ByStones returns a group for each number of stones, the fewest first.
func ByStones(rows []Row) []Group {
	var sums [game.CellLimit + 1]Group
	var weights [game.CellLimit + 1]float64
	for _, r := range rows {
		n, weight := r.Stones().Len(), float64(r.Orbit)
		g := &sums[n]
		g.Stones, g.Sampled = n, r.Sampled
		g.Classes++
		weights[n] += weight
		g.Mean += weight * r.BlackWins
		if r.BlackWins > 0.5 {
			g.Favourite += weight
		}
		if IsNearEven(r.BlackWins) {
			g.NearEven += weight
		}
	}
	var groups []Group
	for n, g := range sums {
		if g.Classes > 0 {
			g.Mean, g.Favourite, g.NearEven = g.Mean/weights[n], g.Favourite/weights[n], g.NearEven/weights[n]
			groups = append(groups, g)
		}
	}
	return groups
}

// Nearest returns at most n rows whose score for Black is nearest to the given one, the nearest first.
func Nearest(rows []Row, score float64, n int) []Row {
	off := func(r Row) float64 { return math.Abs(r.BlackWins - score) }
	sorted := slices.SortedStableFunc(slices.Values(rows), func(a, b Row) int { return cmp.Compare(off(a), off(b)) })
	return sorted[:min(n, len(sorted))]
}

// Worth says what the lie of a contract does for Black, as the change in its chance near an even game.
type Worth struct {
	// Stone is for one more stone, Centre for all stones one step nearer the centre, and Spread for one more
	// step between two stones on average. Each holds the other two measures fixed.
	Stone, Centre, Spread float64
	// Explained is the share of the variance of Black's log-odds that the three account for.
	Explained float64
}

// WorthOf fits Black's log-odds by least squares, over the rows of at least two stones that are not lopsided.
// Each number of stones counts alike. It reports false if the rows do not tell the measures apart.
func WorthOf(rows []Row) (Worth, bool) {
	const lopsided, terms, chanceOfLogOdds = 0.03, 4, 0.25
	rows = slices.DeleteFunc(slices.Clone(rows), func(r Row) bool {
		return r.Stones().Len() < 2 || min(r.BlackWins, 1-r.BlackWins) < lopsided
	})
	groups := ByStones(rows)
	if len(groups) < 2 || len(rows) <= terms {
		return Worth{}, false
	}
	classes := map[int]float64{}
	for _, g := range groups {
		classes[g.Stones] = float64(g.Classes)
	}
	x, y := mat.NewDense(len(rows), terms, nil), mat.NewVecDense(len(rows), nil)
	for i, r := range rows {
		b, stones := r.Position.Board, r.Stones()
		w := 1 / math.Sqrt(classes[stones.Len()])
		x.SetRow(i, []float64{
			w, w * float64(stones.Len()), -w * placement.Distance(b, stones), w * placement.Spread(b, stones),
		})
		y.SetVec(i, w*math.Log(r.BlackWins/(1-r.BlackWins)))
	}
	slopes, unexplained, fitted := fit(x, y)
	_, variance, _ := fit(x.Slice(0, len(rows), 0, 1), y)
	if !fitted {
		return Worth{}, false
	}
	slopes.ScaleVec(chanceOfLogOdds, slopes)
	return Worth{slopes.AtVec(1), slopes.AtVec(2), slopes.AtVec(3), 1 - unexplained/variance}, true
}

// fit returns the least-squares slopes of y by the columns of x, and the sum of squares that is left.
func fit(x mat.Matrix, y *mat.VecDense) (slopes *mat.VecDense, squares float64, ok bool) {
	slopes = new(mat.VecDense)
	if err := slopes.SolveVec(x, y); err != nil {
		return nil, 0, false
	}
	var miss mat.VecDense
	miss.MulVec(x, slopes)
	miss.SubVec(&miss, y)
	return slopes, mat.Dot(&miss, &miss), true
}
