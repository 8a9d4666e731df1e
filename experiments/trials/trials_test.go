package trials_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/internal/paneltest"
	"unlur/experiments/panel"
	"unlur/experiments/trials"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

// simulate returns trials in which each network's score is drawn from a fit.
func simulate(fit estimate.Fit, set trials.Set, n int, rng *rand.Rand) (all []trials.Trial) {
	for range n {
		t := trials.Trial{Set: set, Rating: 0.2 + 0.6*rng.Float64()}
		scores := fit.Scores(t.Rating)
		scores.Src = rng
		network := func() (records [panel.Strengths]panel.Record) {
			wins := distuv.Binomial{N: 16, P: scores.Rand(), Src: rng}
			for i := range records {
				records[i] = panel.Record{Games: 16, Points: wins.Rand()}
			}
			return records
		}
		t.Panel, t.HeldOut = panel.Players{network(), network(), network()}, panel.Players{network()}
		t.Glance, t.Alone = t.Rating, panel.Sum(t.Panel[0][:]...)
		all = append(all, t)
	}
	return all
}

func TestAFitFindsPlantedScoresAndItsTestCanFail(t *testing.T) {
	planted, rng := estimate.Fit{Intercept: 0.3, Slope: 1.4, Precision: 12}, rand.New(rand.NewPCG(1, 2))
	tested := simulate(planted, trials.Wide, 1000, rng)
	misleading := simulate(estimate.Fit{Intercept: -2, Precision: 2}, trials.NearEven, 300, rng)
	fit, err := trials.FitTo(append(simulate(planted, trials.Close, 600, rng), misleading...))
	if err != nil || math.Abs(fit.Intercept-0.3) > 0.1 || math.Abs(fit.Slope-1.4) > 0.1 ||
		math.Abs(fit.Precision-12) > 2 || fit.Contracts != 600 {
		t.Fatalf("got %+v, %v", fit, err)
	}
	for _, test := range trials.Tests(fit.Fit, fit.Spread, tested) {
		isBaseline := slices.Contains([]string{"no-spread", "alone", "half"}, test.Method)
		if holds := test.Agree >= 925 && test.Agree <= 980; holds == isBaseline || test.Inside > test.Agree {
			t.Errorf("got %+v", test)
		}
		if test.Method == "panel" && (math.Abs(test.Offset) > 0.02 || test.Right < test.Favoured*9/10 ||
			test.Right == 0) {
			t.Errorf("got the verdicts %+v", test)
		}
	}
	fit.Precision *= 10
	for _, test := range trials.Tests(fit.Fit, fit.Spread/4, tested) {
		allFair := test.Fair == 1000 && math.Abs(test.FairOff-test.Error) <= 1e-9
		if test.Agree > 880 || test.Method == "half" && !allFair {
			t.Errorf("an interval that is far too narrow fares %+v", test)
		}
	}
}

func TestATrialKeepsTheHeldOutNetworkApartAndSurvivesItsTable(t *testing.T) {
	lab := trials.Lab{Board: gametest.Unlur(t, 6, game.Standard), Stones: contracts.Range{Min: 3, Max: 4}}
	lab.Engine.Host = paneltest.Coins(func(s estimate.Setup) float64 {
		return map[bool]float64{true: 1}[s.Model == lab.HeldOut]
	})
	var file bytes.Buffer
	_, _ = estimate.BuiltIn(game.Unlur).WriteTo(&file)
	lab.HeldOut, _ = estimate.ReadModel(&file)
	trial, err := lab.Try(t.Context(), trials.NearEven, 3)
	if err != nil || trial.Panel.Total().Score() != 0 || trial.Alone.Score() != 0 ||
		trial.HeldOut.Total().Score() != 1 {
		t.Fatalf("got %+v, %v", trial, err)
	}
	var text bytes.Buffer
	if err := trials.Write(&text, []trials.Trial{trial}); err != nil {
		t.Fatal(err)
	}
	if read, err := trials.Read(&text); err != nil || !reflect.DeepEqual(read, []trials.Trial{trial}) {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestABoardWhosePlayersSeemAlikeTakesTheWidestFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	six, eight := gametest.Unlur(t, 6, game.Standard), gametest.Unlur(t, 8, game.Standard)
	varied := simulate(estimate.Fit{Slope: 1, Precision: 12}, trials.Close, 100, rng)
	alike := simulate(estimate.Fit{Slope: 2, Precision: 200}, trials.Close, 100, rng)
	for i := range varied {
		varied[i].Position.Board, alike[i].Position.Board = six, eight
		alike[i].Panel[1], alike[i].Panel[2] = alike[i].Panel[0], alike[i].Panel[0]
	}
	fits, err := trials.FitAll(append(varied, alike...))
	wide, narrow := fits[six], fits[eight]
	if err != nil || wide.Spread != wide.OwnSpread || narrow.OwnSpread >= wide.Spread || narrow.Slope < 1.5 ||
		narrow.Spread != wide.Spread || narrow.Precision != wide.OwnPrecision {
		t.Errorf("got %+v and %+v, %v", wide, narrow, err)
	}
}

func TestTheBuiltInFiguresAreThoseOfTheBuiltInNetworksAndGames(t *testing.T) {
	var all []trials.Trial
	for _, side := range []int{6, 8} {
		own, err := trials.BuiltIn(gametest.Unlur(t, side, game.Standard))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, own...)
	}
	fits, err := trials.FitAll(all)
	if err != nil || len(fits) != 2 {
		t.Fatal(len(fits), err)
	}
	for b, fit := range fits {
		builtIn, _ := estimate.FitOf(b, estimate.Config{}.Engine(b))
		spread := panel.SpreadOf(b)
		if math.Abs(fit.Intercept-builtIn.Intercept)+math.Abs(fit.Slope-builtIn.Slope)+
			math.Abs(fit.Precision/builtIn.Precision-1)+10*math.Abs(float64(fit.Spread-spread)) > 0.02 {
			t.Errorf("%s: the games give %+v, and the program has %+v and %v", b, fit, builtIn, spread)
		}
		name := panel.Panel{}.Name(b)
		if trials.On(b, all)[0].Players != name {
			t.Errorf("%s: the trials are of other networks: run make fairness", b)
		}
		for _, f := range atlas.Finalists(b) {
			low, high := spread.Interval(f.Players, 0.95)
			if f.Engine != name || math.Abs(low-f.Low)+math.Abs(high-f.High) > 0.003 {
				t.Errorf("%s: %+v is of other networks, or of another spread", b, f)
			}
		}
	}
}
