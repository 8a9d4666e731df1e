package atlas

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat/combin"

	"unlur/solver/estimate"
)

// FitTo returns the fit under which the games of the trials are likeliest. It leaves out those that are held out.
func FitTo(trials []Trial) (estimate.Fit, error) {
	fitAt := func(x []float64) estimate.Fit {
		return estimate.Fit{Intercept: x[0], Slope: x[1], Precision: math.Exp(x[2])}
	}
	surprise := func(x []float64) (total float64) {
		for _, t := range trials {
			if !t.HeldOut {
				total -= logChance(fitAt(x), t.Rating, t.Wins, t.Games)
			}
		}
		return total
	}
	best, err := optimize.Minimize(optimize.Problem{Func: surprise}, []float64{0, 1, 2}, nil, &optimize.NelderMead{})
	if err != nil {
		return estimate.Fit{}, err
	}
	return fitAt(best.X), nil
}

// logChance returns the logarithm of the chance of some wins, on a contract whose score is drawn from the fit.
func logChance(fit estimate.Fit, rating float64, wins, games int) float64 {
	scores := fit.Scores(rating)
	return combin.LogGeneralizedBinomial(float64(games), float64(wins)) +
		mathext.Lbeta(scores.Alpha+float64(wins), scores.Beta+float64(games-wins)) -
		mathext.Lbeta(scores.Alpha, scores.Beta)
}

// A FitTest is how a fit fares on the held-out trials.
type FitTest struct {
	// Agree counts those whose games agree with the interval of their rating, and AgreeAtAGlance
	// with that of their glance.
	HeldOut, Agree, AgreeAtAGlance int
	// Error is the mean distance of a score from the fit's, and RatingError from the bare rating.
	Error, RatingError float64
}

// Test holds a fit against the trials that had no part in it.
func Test(fit estimate.Fit, trials []Trial) (test FitTest) {
	for _, t := range trials {
		if !t.HeldOut {
			continue
		}
		test.HeldOut++
		if agrees(fit, t.Rating, t.Wins, t.Games) {
			test.Agree++
		}
		if agrees(fit, t.Glance, t.Wins, t.Games) {
			test.AgreeAtAGlance++
		}
		test.Error += math.Abs(fit.Scores(t.Rating).Mean() - t.Score())
		test.RatingError += math.Abs(t.Rating - t.Score())
	}
	test.Error /= float64(test.HeldOut)
	test.RatingError /= float64(test.HeldOut)
	return test
}

// agrees reports whether some wins agree with the fit's 95% interval, allowing for their own
// sampling: whether they lie in the middle 95% of the wins that the fit expects in as many games.
func agrees(fit estimate.Fit, rating float64, wins, games int) bool {
	below := math.Exp(logChance(fit, rating, wins, games)) / 2
	for fewer := range wins {
		below += math.Exp(logChance(fit, rating, fewer, games))
	}
	return below >= 0.025 && below <= 0.975
}
