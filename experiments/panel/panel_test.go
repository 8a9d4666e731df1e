package panel_test

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"unlur/experiments/internal/paneltest"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

func judged(t *testing.T, engine estimate.Config, chance paneltest.Coins) panel.Score {
	t.Helper()
	engine.Host = chance
	s, err := panel.Panel{Engine: engine}.Judge(t.Context(), gametest.Contract(t, 6, "b2"))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func always(chance float64) paneltest.Coins { return func(estimate.Setup) float64 { return chance } }

func TestALopsidedContractIsJudgedAtTheFirstLook(t *testing.T) {
	for chance, want := range map[float64]panel.Verdict{0: panel.White, 0.97: panel.Black} {
		if s := judged(t, estimate.Config{}, always(chance)); s.Verdict != want || s.Games != 45 || s.Low == s.High {
			t.Errorf("a chance of %v gives %+v", chance, s)
		}
	}
}

func TestAnEvenScoreIsFairOnlyIfThePlayersAgree(t *testing.T) {
	engine := estimate.Config{Games: 1800}
	agreed := judged(t, engine, always(0.5))
	if agreed.Verdict != panel.Fair {
		t.Errorf("players who agree give %+v", agreed)
	}
	networks := estimate.AllBuiltIn(game.Unlur)
	for name, chance := range map[string]paneltest.Coins{
		"networks": func(s estimate.Setup) float64 {
			return map[*estimate.Model]float64{networks[0]: 0.15, networks[1]: 0.5, networks[2]: 0.85}[s.Model]
		},
		"strengths": func(s estimate.Setup) float64 {
			return map[int]float64{250: 0.15, 1000: 0.5, 4000: 0.85}[s.Playouts]
		},
	} {
		if s := judged(t, engine, chance); s.Verdict != panel.Undecided || s.Low > 0.2 || s.High < 0.8 {
			t.Errorf("%s that differ give %+v", name, s)
		}
	}
}

func TestEachRecordIsThatOfItsOwnPlayer(t *testing.T) {
	last := estimate.AllBuiltIn(game.Unlur)[2]
	s := judged(t, estimate.Config{Games: 18}, func(s estimate.Setup) float64 {
		return map[bool]float64{true: 1}[s.Model == last && s.Playouts == 250]
	})
	const want = "0/2 0/2 0/2 0/2 0/2 0/2 2/2 0/2 0/2"
	read, err := panel.ParsePlayers(want)
	if s.Players.String() != want || err != nil || !reflect.DeepEqual(read, s.Players) {
		t.Errorf("got %s, and read %v, %v", s.Players, read, err)
	}
	for _, bad := range []string{"1/2", "3/2 0/1 0/1", "1/2x 0/1 0/1", "-1/2 0/1 0/1", "NaN/2 0/1 0/1"} {
		if _, err := panel.ParsePlayers(bad); err == nil {
			t.Errorf("%q is read", bad)
		}
	}
}

func TestRandomPlayoutsAndStoppedRunsGiveNoVerdict(t *testing.T) {
	if s := judged(t, estimate.Config{NoModel: true}, always(0)); s.Verdict != panel.Undecided || s.High > 0.5 {
		t.Errorf("playouts give %+v", s)
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	s, err := panel.Panel{}.Judge(ctx, gametest.Contract(t, 6, "b2"))
	if err != nil || s.Verdict != panel.Undecided || s.Basis != basis.Unknown || s.Low != 0 || s.High != 1 {
		t.Errorf("a stopped run gives %+v, %v", s, err)
	}
}

func TestImagesOfAContractGetTheSameGamesOnAnyThreads(t *testing.T) {
	p := gametest.Contract(t, 5, "b2 c4 e6")
	image := p.Board.Symmetries()[3].Position(p)
	one, err := panel.Panel{Engine: estimate.Config{Games: 9, Playouts: 40, Threads: 1}}.Measure(t.Context(), p)
	other, _ := panel.Panel{Engine: estimate.Config{Games: 9, Playouts: 40, Threads: 3}}.Measure(t.Context(), image)
	if err != nil || image == p || one.Games != 9 || !reflect.DeepEqual(one, other) {
		t.Errorf("got %+v and %+v, %v", one, other, err)
	}
}

// simulate returns the records of a panel on one contract, and the true score of a further player. Some shares of
// the players' variance lie between the networks and between the strengths, and the rest is each player's own.
func simulate(spread, networks, strengths float64, games int, rng *rand.Rand) (panel.Players, float64) {
	size := spread * math.Sqrt(distuv.Gamma{Alpha: 2, Beta: 2, Src: rng}.Rand())
	draw := func(share float64) float64 { return size * math.Sqrt(share) * rng.NormFloat64() }
	centre, own := math.Pi/4+0.1*rng.NormFloat64(), 1-networks-strengths
	score := func(off float64) float64 { return math.Pow(math.Sin(centre+off), 2) }
	players, byStrength := make(panel.Players, 3), [...]float64{draw(strengths), draw(strengths), draw(strengths)}
	for i := range players {
		network := draw(networks)
		for j, strength := range byStrength {
			wins := distuv.Binomial{N: float64(games), P: score(network + strength + draw(own)), Src: rng}.Rand()
			players[i][j] = panel.Record{Games: games, Points: wins}
		}
	}
	return players, score(draw(1))
}

func TestAPlantedSpreadIsFoundAndTheIntervalCoversAFurtherPlayer(t *testing.T) {
	const spread, contracts = 0.08, 1500
	for _, c := range []struct {
		networks, strengths float64
		games               int
	}{{1, 0, 16}, {0, 1, 60}, {0, 0, 16}, {0.5, 0.2, 200}} {
		rng := rand.New(rand.NewPCG(1, 2))
		var all []panel.Players
		covered, coveredByWilson := 0, 0
		for range contracts {
			players, further := simulate(spread, c.networks, c.strengths, c.games, rng)
			all = append(all, players)
			if low, high := panel.Spread(spread).Interval(players, 0.95); low <= further && further <= high {
				covered++
			}
			if low, high := estimate.Wilson(players.Total().Points, 9*c.games); low <= further && further <= high {
				coveredByWilson++
			}
		}
		fitted, low, high := panel.FitSpread(all)
		if math.Abs(float64(fitted)-spread) > 0.008 || low >= fitted || high > low+0.02 ||
			covered < 0.93*contracts || covered > 0.98*contracts ||
			coveredByWilson > 0.75*contracts {
			t.Errorf("%+v: the spread is %.3f, %d are covered, and %d by Wilson's", c, fitted, covered, coveredByWilson)
		}
	}
}

func TestABoardWithoutAFitTakesTheWidestSpread(t *testing.T) {
	of := func(side int) panel.Spread { return panel.SpreadOf(gametest.Unlur(t, side, game.Standard)) }
	if of(7) != max(of(6), of(8)) || of(7) <= 0 {
		t.Errorf("sides 6 to 8 have the spreads %v, %v and %v", of(6), of(7), of(8))
	}
}
