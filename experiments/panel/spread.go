package panel

import (
	"maps"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"unlur/game"
	"unlur/internal/table"
	"unlur/results"
)

// A Spread is the root mean square by which a player's true score differs from that of all players, on the contracts
// of one board.
//
// It is measured on the scale of angles, arcsin √score. Near even that is the scale of scores, and on it the mean of
// n games has the variance 1/4n whatever the score.
//
// Players agree more on some contracts than on others. So a contract's own variance between players is taken to come
// from a gamma distribution whose mean is the square of the spread, and the contract's games update that.
type Spread float64

// variances returns equally likely values of a contract's variance, for a spread of 1.
var variances = sync.OnceValue(func() []float64 {
	const shape, steps = 2, 40
	all := make([]float64, steps)
	for i := range all {
		all[i] = distuv.Gamma{Alpha: shape, Beta: shape}.Quantile((float64(i) + 0.5) / steps)
	}
	return all
})

func angleOf(score float64) float64 { return math.Asin(math.Sqrt(score)) }

func scoreOf(angle float64) float64 { return math.Pow(math.Sin(min(max(angle, 0), math.Pi/2)), 2) }

// A disagreement is the variance between some players' angles, and the part of it that sampling explains.
type disagreement struct {
	observed, sampling float64
	freedom            float64 // its degrees of freedom
}

// disagreement compares the players that share neither network nor strength, since only those differ as independent
// ones would. It reports false if no two such players have played.
func (p Players) disagreement() (d disagreement, ok bool) {
	// Anscombe's form of the angle keeps its variance close to 1/(4n+2) in a few games too.
	angle := func(r Record) float64 { return angleOf((r.Points + 0.375) / (float64(r.Games) + 0.75)) }
	all, pairs := p.All(), 0.0
	for i, a := range all {
		for j, b := range all {
			if i/Strengths != j/Strengths && i%Strengths != j%Strengths && a.Games > 0 && b.Games > 0 {
				d.observed += math.Pow(angle(a)-angle(b), 2) / 2
				d.sampling += 1 / float64(4*a.Games+2)
				pairs++
			}
		}
	}
	return disagreement{d.observed / pairs, d.sampling / pairs, float64((len(p) - 1) * (Strengths - 1))}, pairs > 0
}

// stretched returns s, unless the players' games rule out even its widest variance, with 99% confidence. Then the
// contract is unlike those of the fit, and it returns the least spread of which that is not so.
func (s Spread) stretched(d disagreement) Spread {
	least := d.observed*d.freedom/distuv.ChiSquared{K: d.freedom}.Quantile(0.99) - d.sampling
	return max(s, Spread(math.Sqrt(max(least, 0)/slices.Max(variances()))))
}

// logLikelihood returns, up to a constant, how likely the disagreement is if the players truly have some variance.
func (d disagreement) logLikelihood(variance float64) float64 {
	expected := variance + d.sampling
	return -d.freedom / 2 * (math.Log(expected) + d.observed/expected)
}

// Interval returns the scores between which that of a further player lies, with some confidence.
//
// That player differs from the mean of all players, and so does the panel. The players of one network have much in
// common, so each network counts as one player there. The panel's games add their own sampling.
func (s Spread) Interval(players Players, confidence float64) (low, high float64) {
	total := players.Total()
	if total.Games == 0 {
		return 0, 1
	}
	n, networks := float64(total.Games), float64(min(len(players), total.Games))
	weights := make([]float64, len(variances()))
	if d, ok := players.disagreement(); ok {
		s = s.stretched(d)
		for i, v := range variances() {
			weights[i] = d.logLikelihood(v * float64(s*s))
		}
	}
	floats.AddConst(-floats.LogSumExp(weights), weights)
	covers := func(margin float64) (chance float64) {
		for i, v := range variances() {
			variance := v*float64(s*s)*(1+1/networks) + 1/(4*n)
			chance += math.Exp(weights[i]) * math.Erf(margin/math.Sqrt(2*variance))
		}
		return chance
	}
	const step, steps = 1e-4, 20_000
	margin := step * float64(sort.Search(steps, func(i int) bool { return covers(step*float64(i)) >= confidence }))
	// One more game, against each end, keeps the interval wide enough when one side has won nearly all.
	return scoreOf(angleOf(total.Points/(n+1)) - margin), scoreOf(angleOf((total.Points+1)/(n+1)) + margin)
}

// FitSpread returns the spread of some contracts, with its 95% interval: the players' disagreement, less what sampling
// explains. Each player needs several games on each contract, and the contracts must not be lopsided.
func FitSpread(contracts []Players) (s, low, high Spread) {
	var excess []float64
	for _, players := range contracts {
		if d, ok := players.disagreement(); ok {
			excess = append(excess, d.observed-d.sampling)
		}
	}
	mean, deviation := stat.MeanStdDev(excess, nil)
	normal, noise := distuv.UnitNormal, stat.StdErr(deviation, float64(len(excess)))
	margin := normal.Quantile(0.975) * noise
	root := func(variance float64) Spread { return Spread(math.Sqrt(max(variance, 0))) }
	// A variance is positive. Its mean given that, under a flat prior, keeps a small sample from making it zero.
	positive := mean + noise*normal.Prob(mean/noise)/normal.CDF(mean/noise)
	return root(positive), root(mean - margin), root(mean + margin)
}

// SpreadOf returns the spread of a board's fit. For a board without one it returns the widest.
func SpreadOf(b *game.Board) Spread {
	if s, fitted := builtInSpreads()[b]; fitted {
		return Spread(s)
	}
	return Spread(slices.Max(slices.Collect(maps.Values(builtInSpreads()))))
}

// IsTested reports whether a held-out network has tested the intervals of a board's contracts.
func IsTested(b *game.Board) bool { return builtInTests()[b] > 0 }

var (
	builtInSpreads = builtInColumn("fairness-fit.tsv", "spread")
	builtInTests   = builtInColumn("fairness-tests.tsv", "contracts")
)

// builtInColumn returns a function that gives each board's last figure in a column of a built-in table.
func builtInColumn(name, column string) func() map[*game.Board]float64 {
	return table.BuiltIn(results.Estimates(), name, []string{column}, func(field table.Fields) (float64, error) {
		return table.ParseDecimal(field(column))
	})
}
