package seats_test

import (
	"context"
	"embed"
	"math"
	"reflect"
	"testing"

	"unlur/experiments/analysis"
	"unlur/experiments/seats"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

// played returns the score and the games of a quick run.
func played(ctx context.Context, t *testing.T, b *game.Board, engine estimate.Config) (seats.Score, []seats.Game) {
	t.Helper()
	var games []seats.Game
	engine.Playouts = 40
	keep := func(g seats.Game) error {
		games = append(games, g)
		return nil
	}
	score, err := seats.Play(ctx, b, seats.Config{Engine: engine, OpeningPlayouts: 500, OnGame: keep})
	if err != nil {
		t.Fatal(err)
	}
	return score, games
}

func TestWithoutTablesSide3IsProved(t *testing.T) {
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	analyst := &analysis.Analyst{Solver: s, Tables: embed.FS{}}
	config := seats.Config{Analyst: analyst, Engine: estimate.Config{Solver: s}}
	for rules, want := range map[game.Rules]float64{game.Standard: 1, game.NoFoul: 0.5} {
		got, err := seats.Measure(t.Context(), gametest.Unlur(t, 3, rules), config)
		if err != nil || got.Basis != basis.Proved || got.Seat1Wins != want || got.Games != 0 {
			t.Errorf("%s: got %+v, %v", rules, got, err)
		}
	}
}

func TestWithItsTableSeat1WinsEveryGameOfSide4(t *testing.T) {
	score, games := played(t.Context(), t, gametest.Unlur(t, 4, game.Standard), estimate.Config{Games: 4})
	if score.Games != 4 || score.Seat1Wins != 1 || score.Basis != basis.Estimated || games[0].Basis != basis.Proved {
		t.Errorf("got %+v from %+v", score, games)
	}
}

func TestTheRefereeAgreesWithEachGameAndTheScoreAddsThemUp(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	score, games := played(t.Context(), t, b, estimate.Config{Games: 8})
	var wins, stones float64
	for _, g := range games {
		referee := game.NewGame(b)
		if _, err := referee.PlayAll(g.Opening); err != nil || referee.InContract() || referee.Position() != g.Start {
			t.Fatalf("%+v: %v", g, err)
		}
		if winner, _ := g.Winner.Winner(); referee.SeatOf(winner) == game.FirstSeat {
			wins++
		}
		stones += float64(len(g.Opening) - 1)
	}
	if score.Seat1Wins != wins/8 || score.Stones != stones/8 || score.Openings < 2 {
		t.Errorf("got %+v, from %v wins and %v stones", score, wins, stones)
	}
}

func TestASeedGivesTheSameGamesOnAnyNumberOfThreads(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	_, alone := played(t.Context(), t, b, estimate.Config{Games: 3, Threads: 1})
	_, together := played(t.Context(), t, b, estimate.Config{Games: 3, Threads: 3})
	if len(alone) != 3 || !reflect.DeepEqual(alone, together) {
		t.Errorf("one thread gives %+v, and three %+v", alone, together)
	}
}

func TestAStoppedRunClaimsNothing(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	got, _ := played(ctx, t, gametest.Unlur(t, 6, game.Standard), estimate.Config{})
	if !math.IsNaN(got.Seat1Wins) || got.Low != 0 || got.High != 1 || got.Basis != basis.Unknown {
		t.Errorf("got %+v", got)
	}
}
