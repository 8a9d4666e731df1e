package estimate

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"unlur/game"
	"unlur/internal/table"
	"unlur/results"
)

// A Fit predicts Black's score on a contract from its rating, which is Black's chance by a search. The score is that
// of one player of [unlur/experiments/panel] against itself. Contracts of one rating differ, and so do players, so the
// fit is a distribution: a beta distribution whose mean has the log-odds Intercept + Slope × the rating's log-odds,
// and whose two parameters add up to Precision.
type Fit struct{ Intercept, Slope, Precision float64 }

// Scores returns the distribution of Black's score over the players, and the contracts of one rating.
func (f Fit) Scores(rating float64) distuv.Beta {
	mean := 1 / (1 + math.Exp(-f.Intercept-f.Slope*logOdds(rating)))
	return distuv.Beta{Alpha: mean * f.Precision, Beta: (1 - mean) * f.Precision}
}

// logOdds returns those of a chance, which is never taken as certain.
func logOdds(chance float64) float64 {
	const surest = 0.999
	chance = min(max(chance, 1-surest), surest)
	return math.Log(chance / (1 - chance))
}

// A Prediction is a score with its 95% interval. Low and High are NaN if no interval was tested.
type Prediction struct{ Score, Low, High float64 }

// Predict returns the mean score of the contracts of one rating, and the interval that holds the scores of
// 95% of them. A fit rests on a few thousand games, so it never takes a contract as certain: close to 0
// and 1 the interval is widened, to hold the mean and to reach at least two points from either end.
func (f Fit) Predict(rating float64) Prediction {
	const resolution = 0.02
	scores := f.Scores(rating)
	mean := scores.Mean()
	low, high := min(mean, scores.Quantile(0.025), 1-resolution), max(mean, scores.Quantile(0.975), resolution)
	return Prediction{mean, low, high}
}

// ForOpponent returns the prediction of the other player's score.
func (p Prediction) ForOpponent() Prediction { return Prediction{1 - p.Score, 1 - p.High, 1 - p.Low} }

// Predict returns Black's score on a contract that an engine, named as by [Config.Engine], has rated.
// It uses the fit that comes with the program for that board and engine. Without one it returns the rating.
func Predict(b *game.Board, engine string, rating float64) Prediction {
	if fit, found := FitOf(b, engine); found {
		return fit.Predict(rating)
	}
	return Prediction{rating, math.NaN(), math.NaN()}
}

// FitOf returns the fit that comes with the program for a board and an engine, if there is one.
func FitOf(b *game.Board, engine string) (Fit, bool) {
	if fit, found := builtInFits()[b]; found && fit.engine == engine {
		return fit.Fit, true
	}
	return Fit{}, false
}

// fitFor returns the engine's fit on a board, or nil.
func (c Config) fitFor(b *game.Board) *Fit {
	if fit, found := FitOf(b, c.Engine(b)); found {
		return &fit
	}
	return nil
}

type enginesFit struct {
	Fit
	engine string
}

var builtInFits = table.BuiltIn(results.Estimates(), "fairness-fit.tsv",
	[]string{"engine", "intercept", "slope", "precision"}, func(field table.Fields) (enginesFit, error) {
		intercept, errIntercept := table.ParseDecimal(field("intercept"))
		slope, errSlope := table.ParseDecimal(field("slope"))
		precision, errPrecision := table.ParseDecimal(field("precision"))
		err := errors.Join(errIntercept, errSlope, errPrecision)
		return enginesFit{Fit{intercept, slope, precision}, field("engine")}, err
	})
