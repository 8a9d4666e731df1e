package compare

import (
	"math"
	"testing"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

func measure(t *testing.T, side int, rules string) Row {
	t.Helper()
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	r, err := Measure(t.Context(), gametest.Unlur(t, side, gametest.Rules(t, rules)), Config{
		Library: &fairness.Library{Solver: s}, FreshGames: true,
		Panel: panel.Panel{Engine: estimate.Config{Games: 4, Playouts: 80}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestABanOfTwoRingsHandsSide4ToSeat2ByTheStandardTable(t *testing.T) {
	r := measure(t, 4, "ban=2")
	if r.Seat1.Mean != 0 || r.Seat1.Basis != basis.Proved || !r.FairIsProved || r.FairShare != 0 ||
		r.Tally(contracts.All()).UnknownClasses != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestARowThatNoProofDecidesIsMeasuredAndNamesItsEngine(t *testing.T) {
	r := measure(t, 5, "cross")
	if r.Opening != fairness.Loss || r.Seat1.Basis != basis.Estimated || r.Seat1.Low >= r.Seat1.High ||
		r.Engine != estimate.PlayoutEngine || !math.IsNaN(r.FairShare) || r.FairStones != 1 || r.Length < 17 {
		t.Errorf("got %+v", r)
	}
}

func TestTheCrossingLiesOnTheLineBetweenTwoScores(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		scores []float64
		want   float64
	}{
		{[]float64{0, 0.25, 0.75, 0.1}, 1.5}, {[]float64{0.1, 0.5}, 1}, {[]float64{0.9}, 0},
		{[]float64{0, 0.4}, nan}, {[]float64{0, nan, 1}, nan},
	} {
		got := crossing(len(c.scores)-1, func(stones int) float64 { return c.scores[stones] })
		if got != c.want && !(math.IsNaN(got) && math.IsNaN(c.want)) {
			t.Errorf("%v crosses at %v, want %v", c.scores, got, c.want)
		}
	}
}

func TestEveryBuiltInRowIsOfTheBuiltInPanel(t *testing.T) {
	for side := game.MinUnlurSide; side <= 8; side++ {
		b := gametest.Unlur(t, side, game.Standard)
		if r, found := Recorded(b); !found || r.Engine != (panel.Panel{}).Name(b) {
			t.Errorf("%s has the row %+v", b, r)
		}
	}
}
