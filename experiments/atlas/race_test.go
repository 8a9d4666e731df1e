package atlas_test

import (
	"context"
	"errors"
	"math"
	"sync"
	"testing"
	"time"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/internal/paneltest"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/internal/placement"
	"unlur/solver/estimate"
)

// evenRows returns 40 classes of side 6 that are all rated even, and true scores for them from 10% to 88%.
func evenRows(t *testing.T) (rows []atlas.Row, truth map[game.Position]float64) {
	t.Helper()
	classes, err := contracts.Classes(gametest.Unlur(t, 6, game.Standard), contracts.Range{Min: 2, Max: 2})
	if err != nil {
		t.Fatal(err)
	}
	truth = map[game.Position]float64{}
	for class := range classes {
		if len(rows) < 40 {
			truth[class.Position] = 0.1 + 0.02*float64(len(rows))
			rows = append(rows, atlas.Row{Class: class, Rating: 0.5, Basis: basis.Estimated})
		}
	}
	return rows, truth
}

func TestARaceFindsTheEvenContractsAndReportsFreshGames(t *testing.T) {
	rows, truth := evenRows(t)
	var mu sync.Mutex
	seeds, games := map[uint64]bool{}, map[game.Position]int{}
	race, done, total := atlas.Race{Target: 0.5, Finalists: 5}, 0, 0
	race.OnProgress = func(d, all int) { done, total = d, all }
	race.Panel.Engine.Games = 540
	race.Panel.Engine.Host = paneltest.Coins(func(s estimate.Setup) float64 {
		mu.Lock()
		defer mu.Unlock()
		seeds[s.Seed] = true
		games[s.Start]++
		return truth[s.Start]
	})
	entrants, err := race.Run(t.Context(), rows)
	if err != nil || len(entrants) != 40 || done != total || len(seeds) != total || !entrants[0].Confirmed {
		t.Fatalf("%d entrants, %d of %d games with %d seeds: %v", len(entrants), done, total, len(seeds), err)
	}
	for i, e := range entrants {
		off, isFinalist := math.Abs(truth[e.Position]-0.5), i < 5
		switch {
		case isFinalist && (e.Heat != 0 || off > 0.11 || e.Games != 540 || games[e.Position] != 540+270),
			!isFinalist && (e.Heat == 0 || e.Confirmed),
			off > 0.35 && games[e.Position] != 36:
			t.Errorf("place %d, with a score of %.2f and %d games: %+v", i, truth[e.Position], games[e.Position], e)
		}
	}
}

func TestLuckInTheHeatsConfirmsNothing(t *testing.T) {
	rows, _ := evenRows(t)
	race, played := atlas.Race{Target: 0.5, Finalists: 1}, make(chan int, 1)
	played <- 0
	race.Panel.Engine.Games = 540
	race.Panel.Engine.Host = paneltest.Coins(func(estimate.Setup) float64 {
		n := <-played
		played <- n + 1
		return map[bool]float64{true: 0.5, false: 0.8}[n < 8*36+4*72+2*162]
	})
	entrants, err := race.Run(t.Context(), rows)
	if err != nil || entrants[0].Confirmed || entrants[0].Mean < 0.7 {
		t.Errorf("got %+v, %v", entrants[0], err)
	}
}

func TestARaceThatIsCutShortClaimsNothing(t *testing.T) {
	rows, _ := evenRows(t)
	race := atlas.Race{Target: 0.5, Finalists: 1}
	race.Panel.Engine.Timeout = time.Nanosecond
	entrants, err := race.Run(t.Context(), rows)
	if err != nil || entrants[0].Confirmed || entrants[0].Basis != basis.Unknown {
		t.Errorf("a timeout gives %+v, %v", entrants, err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if entrants, err := race.Run(ctx, rows); !errors.Is(err, context.Canceled) || entrants != nil {
		t.Errorf("a stop gives %+v, %v", entrants, err)
	}
}

func TestARaceOfOneKindDrawsItsOwnEntrants(t *testing.T) {
	rows, _ := evenRows(t)
	for i := range rows {
		rows[i].Rating = 0
	}
	race := atlas.Race{Target: 0.9, Finalists: 1, Kind: "Block"}
	race.Panel.Engine.Games, race.Panel.Engine.Host = 9, paneltest.Coins(func(estimate.Setup) float64 { return 1 })
	entrants, err := race.Run(t.Context(), rows)
	if err != nil || len(entrants) != 8 {
		t.Fatal(len(entrants), err)
	}
	for _, e := range entrants {
		if placement.KindOf(e.Position.Board, e.Stones()) != placement.Block || e.Rating < 0.6 {
			t.Errorf("got %+v", e)
		}
	}
}
