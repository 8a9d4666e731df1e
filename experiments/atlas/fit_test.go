package atlas_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/atlas"
	"unlur/solver/estimate"
)

// simulate returns trials whose scores are drawn from a fit.
func simulate(fit estimate.Fit, n, games int, heldOut bool, rng *rand.Rand) (trials []atlas.Trial) {
	for range n {
		rating := 0.05 + 0.9*rng.Float64()
		scores := fit.Scores(rating)
		scores.Src = rng
		wins := distuv.Binomial{N: float64(games), P: scores.Rand(), Src: rng}.Rand()
		trials = append(trials, atlas.Trial{Rating: rating, Games: games, Wins: int(wins), HeldOut: heldOut})
	}
	return trials
}

func TestAFitFindsPlantedScoresAndItsTestCanFail(t *testing.T) {
	planted, rng := estimate.Fit{Intercept: 0.3, Slope: 1.4, Precision: 6}, rand.New(rand.NewPCG(1, 2))
	trials := append(simulate(planted, 3000, 4, false, rng), simulate(planted, 1000, 40, true, rng)...)
	fit, err := atlas.FitTo(trials)
	if err != nil || math.Abs(fit.Intercept-0.3) > 0.1 || math.Abs(fit.Slope-1.4) > 0.1 ||
		math.Abs(fit.Precision-6) > 1.5 {
		t.Fatalf("got %+v, %v", fit, err)
	}
	if test := atlas.Test(fit, trials); test.HeldOut != 1000 || test.Agree < 925 || test.Agree > 975 ||
		test.Error > test.RatingError {
		t.Errorf("the fit fares %+v", test)
	}
	fit.Precision *= 10
	if test := atlas.Test(fit, trials); test.Agree > 850 {
		t.Errorf("an interval that is far too narrow fares %+v", test)
	}
}

func TestTheBuiltInFitsAreThoseOfTheirGamesAndHoldOnOthers(t *testing.T) {
	boards, err := atlas.BuiltInTrials()
	if err != nil || len(boards) == 0 {
		t.Fatal(len(boards), err)
	}
	for b, trials := range boards {
		builtIn, found := estimate.FitOf(b, estimate.Config{}.Engine(b))
		if !found {
			t.Fatalf("%s has no fit for the built-in network: run make atlas-trials atlas-fit", b)
		}
		fit, err := atlas.FitTo(trials)
		if err != nil || math.Abs(fit.Intercept-builtIn.Intercept)+math.Abs(fit.Slope-builtIn.Slope)+
			math.Abs(fit.Precision-builtIn.Precision) > 0.02 {
			t.Errorf("%s: the games give %+v (%v), and the program has %+v", b, fit, err, builtIn)
		}
		if test := atlas.Test(builtIn, trials); test.HeldOut < 100 || 10*test.Agree < 9*test.HeldOut {
			t.Errorf("%s: %+v", b, test)
		}
	}
}
