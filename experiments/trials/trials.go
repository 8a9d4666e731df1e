// Package trials plays the games that the intervals of fairness are fitted to, and those that test them.
// The tests are played by a network that has no part in the fit, or in the choice of contracts.
// docs/fairness.md has the results.
package trials

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/solver/estimate"
)

// A Set is the trials that serve one purpose.
type Set uint8

// The sets.
const (
	// Random contracts, and Close ones that are random among those rated from 40% to 60%, are played by the panel.
	// The fit is made from them.
	Random Set = iota
	Close
	// NearEven contracts are random among those that the fit puts near even, and Wide ones among those rated from
	// 10% to 90%. The panel judges each, and the held-out network plays it.
	NearEven
	Wide
	// Confirmed contracts are the built-in fair ones. The held-out network plays them, also with far more search.
	Confirmed
	// Retest is a second NearEven, for an interval that was changed after its test on the first.
	Retest
)

var setNames = []string{"random", "close", "near-even", "wide", "confirmed", "retest"}

func (s Set) String() string { return setNames[s] }

// IsTest reports whether the held-out network plays the set, which then has no part in the fit.
func (s Set) IsTest() bool { return s > Close }

// A Trial is a contract with its ratings, and the games that its set calls for.
type Trial struct {
	contracts.Class
	Set Set
	// Number is its place in the set, which decides its random choices.
	Number int
	// Rating is Black's chance as an atlas rates it, and Glance that by the atlas's first and shortest search.
	Rating, Glance float64
	// Panel and HeldOut are Black's records, with the built-in panel and with the held-out network.
	Panel, HeldOut panel.Players
	// Alone is the baseline: [estimate.SelfPlay] by default. Deep is the held-out network's at [DeepPlayouts].
	Alone, Deep panel.Record
	// Engine names the network that rated the contract, and Players those that played it.
	Engine, Players string
}

// DeepPlayouts is four times the panel's greatest strength.
const DeepPlayouts = panel.DefaultPlayouts * panel.StrengthStep * panel.StrengthStep

const (
	// A random contract gets one game for each player, since contracts differ more than games do.
	// A close one gets enough games to show how the players differ.
	fewGames    = 9
	closeGames  = 144
	closeRating = 0.1

	heldOutGames   = 144
	wideGames      = 72
	confirmedGames = 432
	deepGames      = 48
	wideRating     = 0.4
	// heldOutStream keeps its random choices apart from the panel's, which would flatter their agreement.
	heldOutStream = 1 << 61
)

// A Lab runs trials on one board.
type Lab struct {
	Board *game.Board
	// Stones is the range of a random contract. Each number in it is as likely as another.
	Stones contracts.Range
	// Engine has the solver and the threads of one trial.
	Engine  estimate.Config
	HeldOut *estimate.Model
}

// Players returns the [Trial.Players] of a set.
func (l Lab) Players(set Set) string {
	name := panel.Panel{}.Name(l.Board)
	if set.IsTest() {
		name += " " + l.HeldOut.Name()
	}
	return name
}

// Try runs one trial. It is an error if ctx ends first.
func (l Lab) Try(ctx context.Context, set Set, number int) (t Trial, err error) {
	if set.IsTest() && l.HeldOut == nil {
		return t, errors.New("a test needs the held-out network")
	}
	t = Trial{Set: set, Number: number, Engine: l.Engine.Engine(l.Board), Players: l.Players(set)}
	l.Engine.Seed = uint64(set)<<32 + uint64(number)
	if err := l.choose(ctx, &t); err != nil {
		return t, err
	}
	var errs []error
	measure := func(measure func(context.Context, game.Position) (panel.Score, error)) panel.Players {
		score, err := measure(ctx, t.Position)
		errs = append(errs, err)
		return score.Players
	}
	selfPlay := func(engine estimate.Config) panel.Record {
		e, err := estimate.SelfPlay(ctx, t.Position, engine)
		errs = append(errs, err)
		return panel.Record{Games: e.Games, Points: float64(e.Black) + float64(e.Draws)/2}
	}
	switch set {
	case Close:
		t.Panel = measure(l.panel(nil, closeGames).Measure)
	case Random:
		t.Panel = measure(l.panel(nil, fewGames).Measure)
	case Confirmed:
		deep := l.panel(l.HeldOut, deepGames).Engine
		deep.Playouts = DeepPlayouts
		t.HeldOut, t.Deep = measure(l.panel(l.HeldOut, confirmedGames).Measure), selfPlay(deep)
	default:
		games := heldOutGames
		if set == Wide {
			games = wideGames
		}
		t.Panel, t.Alone = measure(l.panel(nil, 0).Judge), selfPlay(l.Engine)
		t.HeldOut = measure(l.panel(l.HeldOut, games).Measure)
	}
	return t, errors.Join(append(errs, ctx.Err())...)
}

// panel returns the built-in one, or that of one network.
func (l Lab) panel(network *estimate.Model, games int) panel.Panel {
	if l.Engine.Model, l.Engine.Games = network, games; network != nil {
		l.Engine.Seed ^= heldOutStream
	}
	return panel.Panel{Engine: l.Engine}
}

// choose gives a trial its contract and ratings.
func (l Lab) choose(ctx context.Context, t *Trial) error {
	rng, cells := rand.New(rand.NewPCG(l.Engine.Seed, 0)), l.Board.ContractCells().Cells()
	lengths := l.Stones.Max - l.Stones.Min + 1
	for {
		var err error
		stones := l.Stones.Min + rng.IntN(lengths)
		if t.Set == Random {
			stones = l.Stones.Min + t.Number%lengths
		}
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		if t.Set == Confirmed {
			t.Class = atlas.Confirmed(l.Board)[t.Number].Class
		} else if t.Class, err = contracts.ClassOf(l.Board, game.SetOf(cells[:stones]...)); err != nil {
			return err
		}
		rated, err := atlas.Rate(ctx, t.Class, l.Engine)
		if err != nil {
			return err
		}
		if t.Set.admits(rated) {
			glance, err := atlas.Glance(ctx, t.Class, l.Engine)
			t.Rating, t.Glance = rated.Rating, glance.Rating
			return err
		}
	}
}

func (s Set) admits(r atlas.Row) bool {
	switch s {
	case Close:
		return math.Abs(r.Rating-0.5) <= closeRating
	case NearEven, Retest:
		return atlas.IsNearEven(r.Predicted().Score)
	case Wide:
		return math.Abs(r.Rating-0.5) <= wideRating
	default:
		return true
	}
}

// In returns the trials of one set.
func In(set Set, trials []Trial) (own []Trial) {
	for _, t := range trials {
		if t.Set == set {
			own = append(own, t)
		}
	}
	return own
}
