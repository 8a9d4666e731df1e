package trials

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/optimize"

	"unlur/experiments/panel"
	"unlur/game"
	"unlur/solver/estimate"
)

// A Fit is what the [Random] and [Close] trials of one board say of its contracts.
type Fit struct {
	// Fit predicts a score from a rating.
	estimate.Fit
	Spread panel.Spread
	// OwnPrecision and OwnSpread are those of the board's games, which [FitAll] may overrule.
	// SpreadLow and SpreadHigh are the 95% interval of OwnSpread.
	OwnPrecision                     float64
	OwnSpread, SpreadLow, SpreadHigh panel.Spread
	// Contracts counts the trials, and Close those from which the spread comes.
	Contracts, Close int
}

const fewestClose = 15

// FitAll returns the fit of each board that has trials.
//
// Three networks may agree by chance, and a fourth need not. So where the games cannot tell the players' spread
// from zero, the board takes the widest spread and the least precision of any.
func FitAll(trials []Trial) (fits map[*game.Board]Fit, err error) {
	fits = map[*game.Board]Fit{}
	widest, least := panel.Spread(0), math.Inf(1)
	for _, b := range Boards(trials) {
		if fits[b], err = FitTo(On(b, trials)); err != nil {
			return nil, fmt.Errorf("%s: %w", b, err)
		}
		widest, least = max(widest, fits[b].Spread), min(least, fits[b].Precision)
	}
	for b, fit := range fits {
		if fit.SpreadLow == 0 {
			fit.Spread, fit.Precision = widest, least
			fits[b] = fit
		}
	}
	return fits, nil
}

// FitTo returns the fit of one board's trials. It takes each player's record on a contract as
// beta-binomial, and maximises the product of those likelihoods.
func FitTo(trials []Trial) (Fit, error) {
	trials = append(In(Random, trials), In(Close, trials)...)
	fitAt := func(x []float64) estimate.Fit {
		return estimate.Fit{Intercept: x[0], Slope: x[1], Precision: math.Exp(x[2])}
	}
	surprise := func(x []float64) (total float64) {
		for _, t := range trials {
			s := fitAt(x).Scores(t.Rating)
			for _, r := range t.Panel.All() {
				lost := float64(r.Games) - r.Points
				total += mathext.Lbeta(s.Alpha, s.Beta) - mathext.Lbeta(s.Alpha+r.Points, s.Beta+lost)
			}
		}
		return total
	}
	best, err := optimize.Minimize(optimize.Problem{Func: surprise}, []float64{0, 1, 2}, nil, &optimize.NelderMead{})
	if err != nil {
		return Fit{}, err
	}
	var near []panel.Players
	for _, t := range In(Close, trials) {
		near = append(near, t.Panel)
	}
	fit := Fit{Fit: fitAt(best.X), Contracts: len(trials), Close: len(near)}
	fit.Spread, fit.SpreadLow, fit.SpreadHigh = panel.FitSpread(near)
	fit.OwnPrecision, fit.OwnSpread = fit.Precision, fit.Spread
	if fit.Close < fewestClose {
		return fit, fmt.Errorf("%d close contracts are too few to show how the players differ", fit.Close)
	}
	return fit, nil
}
