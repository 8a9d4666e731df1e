package estimate

import (
	"errors"
	"fmt"
	"math"
	"sync"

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
	fit, found := builtInFits()[fitKey{b.Kind().String(), b.Size(), b.Rules().String(), engine}]
	return fit, found
}

// fitFor returns the engine's fit on a board, or nil.
func (c Config) fitFor(b *game.Board) *Fit {
	if fit, found := FitOf(b, c.Engine(b)); found {
		return &fit
	}
	return nil
}

type fitKey struct{ game, size, rules, engine string }

var builtInFits = sync.OnceValue(func() map[fitKey]Fit {
	fits, err := readFits()
	if err != nil {
		panic(fmt.Sprintf("the built-in fits are broken: %v", err))
	}
	return fits
})

func readFits() (map[fitKey]Fit, error) {
	file, err := results.Estimates().Open("fairness-fit.tsv")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	fits := map[fitKey]Fit{}
	columns := table.Columns{Required: []string{"game", "size", "rules", "engine", "intercept", "slope", "precision"}}
	return fits, table.ReadEach(file, columns, func(field table.Fields) error {
		intercept, errIntercept := table.ParseDecimal(field("intercept"))
		slope, errSlope := table.ParseDecimal(field("slope"))
		precision, errPrecision := table.ParseDecimal(field("precision"))
		fits[fitKey{field("game"), field("size"), field("rules"), field("engine")}] = Fit{intercept, slope, precision}
		return errors.Join(errIntercept, errSlope, errPrecision)
	})
}
