package strength

import (
	"testing"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

func row(t *testing.T, side int, stones string, winner game.Outcome) contracts.Row {
	t.Helper()
	b := gametest.Unlur(t, side, game.Standard)
	class, err := contracts.ClassOf(b, gametest.Cells(t, b, stones))
	if err != nil {
		t.Fatal(err)
	}
	return contracts.Row{Class: class, Result: solver.Result{Winner: winner, Basis: basis.Proved}}
}

func TestNearFrontierNeedsAProvedNeighbourThatDiffers(t *testing.T) {
	rows := []contracts.Row{
		row(t, 4, "-", game.WhiteWins),
		row(t, 4, "b2", game.WhiteWins),
		row(t, 4, "f4,d4", game.BlackWins), // b2,d4 turned
		row(t, 4, "d4", game.Unknown),
		row(t, 4, "b2,d4,f3", game.BlackWins),
	}
	winners, err := WinnersOf(rows)
	if err != nil || len(winners) != 4 {
		t.Fatalf("%d winners: %v", len(winners), err)
	}
	for i, want := range map[int]bool{0: false, 1: true, 2: true, 4: false} {
		if winners.NearFrontier(rows[i].Position) != want {
			t.Errorf("%s is near the frontier: want %t", rows[i].Class, want)
		}
	}
	for _, bad := range []contracts.Row{row(t, 4, "f4", game.BlackWins), row(t, 3, "c3", game.WhiteWins)} {
		if _, err := WinnersOf(append(rows, bad)); err == nil {
			t.Errorf("%s on %s is accepted", bad.Class, bad.Position.Board)
		}
	}
}

func TestCalibrateCountsMissesAndTheSolversShare(t *testing.T) {
	winners, _ := WinnersOf([]contracts.Row{
		row(t, 3, "-", game.WhiteWins),
		row(t, 3, "b2", game.BlackWins), // false, so the engine must miss it
		row(t, 3, "b2,b3,c2,c3,c4,d2,d3", game.BlackWins),
	})
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	config := CalibrationConfig{Engine: estimate.Config{Games: 9, Solver: s, Endgame: 12}, All: true}
	everything := func(Trial) bool { return true }
	c, err := Calibrate(t.Context(), winners, config)
	got := c.Score(everything)
	want := Score{Eligible: 3, Trials: 3, Correct: 2, BySolver: 1, Baseline: 3, Stated: max(got.Stated, 2.5)}
	if err != nil || got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	config.All, config.Sample = false, 1
	c, err = Calibrate(t.Context(), winners, config)
	if err != nil || len(c.Eligible) != 2 || len(c.Trials) != 1 {
		t.Errorf("near the frontier: %+v, %v", c.Score(everything), err)
	}
}

func TestATiePicksNobody(t *testing.T) {
	if got := (Trial{Estimate: estimate.Estimate{Games: 10, Black: 5, White: 5}}).Picked(); got != game.Unknown {
		t.Errorf("a tie picks %s", got)
	}
}
