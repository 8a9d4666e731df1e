package estimate

import (
	"context"
	"math"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
)

func selfPlay(t *testing.T, p game.Position, config Config) Estimate {
	t.Helper()
	e, err := SelfPlay(t.Context(), p, config)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestWilson(t *testing.T) {
	for _, c := range []struct {
		hits, trials int
		low, high    float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {0, 0, 0, 1}} {
		if low, high := Wilson(c.hits, c.trials); math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 {
			t.Errorf("%d of %d gives %.4f to %.4f, want %v to %v", c.hits, c.trials, low, high, c.low, c.high)
		}
	}
}

func TestSelfPlayIgnoresThreadsAndTheSolversTable(t *testing.T) {
	p := gametest.Contract(t, 4, "b2,d4,f3")
	config := Config{Seed: 3, Playouts: 100, Games: 30, Solver: newSolver(t, solver.DFPN), Endgame: 12}
	var one Estimate
	for _, config.NoModel = range []bool{false, true} {
		config.Threads = 1
		one = selfPlay(t, p, config)
		config.Threads = 4
		if many := selfPlay(t, p, config); one != many {
			t.Errorf("one thread gives %+v, and four give %+v", one, many)
		}
	}
	// The contract is close for the playouts. For a network, that would depend on its training.
	if one.Games != 30 || one.Black == 0 || one.White == 0 || one.Black+one.White != 30 ||
		one.Low >= one.BlackWins || one.High <= one.BlackWins {
		t.Errorf("a close contract gives %+v", one)
	}
}

func TestSelfPlayFindsTheWinnerOfClearContracts(t *testing.T) {
	config := Config{Games: 50, Playouts: 300}
	if e := selfPlay(t, gametest.Contract(t, 4, "-"), config); e.Black > 7 {
		t.Errorf("Black won %d of 50 on the empty board", e.Black)
	}
	if e := selfPlay(t, gametest.Contract(t, 4, "b2,b4,d2,d4,d6,f2,f4"), config); e.Black < 43 {
		t.Errorf("Black won %d of 50 with seven spread stones", e.Black)
	}
}

func TestACutRunEqualsAShorterOne(t *testing.T) {
	p := gametest.Contract(t, 4, "b2,d4,f3")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cut, err := SelfPlay(ctx, p, Config{Playouts: 100, Games: MaxGames, Threads: 3, OnGame: func(e Estimate) {
		if e.Games == 10 {
			cancel()
		}
	}})
	if short := selfPlay(t, p, Config{Playouts: 100, Games: cut.Games}); err != nil || cut != short {
		t.Errorf("the cut run gives %+v (%v), and the short one %+v", cut, err, short)
	}
	e := selfPlay(t, p, Config{Playouts: MaxPlayouts, Timeout: time.Nanosecond})
	if e.Games != 0 || e.Low != 0 || e.High != 1 {
		t.Errorf("without time the estimate is %+v", e)
	}
}

func TestAnEndgameIsProvedAndNotPlayed(t *testing.T) {
	full := gametest.Contract(t, 3, "b2,b3,c2,c3,c4,d2,d3")
	e := selfPlay(t, full, Config{Solver: newSolver(t, solver.DFPN), Endgame: 12})
	want := Estimate{
		BlackWins: 1, Low: 1, High: 1, Proved: game.BlackWins, Playouts: e.Playouts, Endgame: 12, Basis: basis.Proved,
	}
	if e != want {
		t.Errorf("got %+v, want %+v", e, want)
	}
}
