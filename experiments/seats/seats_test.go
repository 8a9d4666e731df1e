package seats_test

import (
	"context"
	"embed"
	"math"
	"reflect"
	"testing"

	"unlur/experiments/analysis"
	"unlur/experiments/panel"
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
	config := seats.Config{Panel: panel.Panel{Engine: engine}, OpeningPlayouts: 500, OnGame: keep}
	score, err := seats.Play(ctx, b, config)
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
	config := seats.Config{Analyst: analyst, Panel: panel.Panel{Engine: estimate.Config{Solver: s}}}
	for rules, want := range map[game.Rules]float64{game.Standard: 1, game.NoFoul: 0.5} {
		got, err := seats.Measure(t.Context(), gametest.Unlur(t, 3, rules), config)
		if err != nil || got.Basis != basis.Proved || got.Mean != want || got.Games != 0 {
			t.Errorf("%s: got %+v, %v", rules, got, err)
		}
	}
}

func TestTheEngineFindsTheProvedOpeningOfSide3(t *testing.T) {
	s, err := solver.New(solver.Config{Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	score, games := played(t.Context(), t, gametest.Unlur(t, 3, game.Standard), estimate.Config{Games: 9, Solver: s})
	if score.Games != 9 || score.Mean != 1 || score.Basis != basis.Estimated {
		t.Errorf("got %+v from %+v", score, games)
	}
}

func TestTheRefereeAgreesWithEachGameAndTheScoreAddsThemUp(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	score, games := played(t.Context(), t, b, estimate.Config{Games: 8})
	var wins, stones float64
	for _, g := range games {
		referee := game.NewGame(b)
		if _, err := referee.PlayAll(g.Opening); err != nil || referee.InContract() || referee.Position() != g.Settled {
			t.Fatalf("%+v: %v", g, err)
		}
		if winner, _ := g.Winner.Winner(); referee.SeatOf(winner) == game.FirstSeat {
			wins++
		}
		stones += float64(len(g.Opening) - 1)
	}
	if score.Mean != wins/8 || score.Stones != stones/8 || score.Openings < 2 {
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
	if !math.IsNaN(got.Mean) || got.Low != 0 || got.High != 1 || got.Basis != basis.Unknown {
		t.Errorf("got %+v", got)
	}
}

func TestAPiesOpeningHasOnlyItsStonesWhicheverColourSeat2Takes(t *testing.T) {
	for rules, black := range map[string]game.Seat{"opening=pie": game.FirstSeat, "white=y,opening=pie": game.NoSeat} {
		_, games := played(t.Context(), t, gametest.Unlur(t, 4, gametest.Rules(t, rules)), estimate.Config{Games: 3})
		for _, g := range games {
			if g.Stones() != 1 || g.Settled.ToMove != game.White || black != game.NoSeat && g.Black != black {
				t.Errorf("%s: the opening leads to %s, and seat %s is Black", rules, g.Settled, g.Black)
			}
		}
	}
}
