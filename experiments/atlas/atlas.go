// Package atlas estimates Black's chance on every class of contracts of a board
// that is too large to solve, and plays the contract phase out over those chances.
package atlas

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/internal/sample"
	"unlur/game"
	"unlur/internal/ordered"
	"unlur/solver/estimate"
)

// A Row is what the engine thinks of one class.
type Row struct {
	contracts.Class
	// BlackWins is Black's chance if the seat to move passes. It is an estimate unless it is Proved.
	BlackWins float64
	Proved    bool
	// Low and High are the least and the most that the searches of the class gave.
	// They show how far more search moved it, and do not cover a mistake of the engine's.
	Low, High float64
	// Playouts is the budget of its last search.
	Playouts int
	// Engine names the network that searched it.
	Engine string
	// Sampled is set for a class that was drawn at random from those with its number of stones.
	Sampled bool
	// Advice is the best move of the seat to move, and Chance that seat's chance with it.
	// The advice is [game.NoMove] where it is some stone that leads out of the atlas.
	Advice game.Move
	Chance float64
	// ChanceLow and ChanceHigh bound Chance, whatever lies beyond the atlas, if no further stone lowers Black's chance.
	ChanceLow, ChanceHigh float64
}

// Config sets up [Survey].
type Config struct {
	// Engine judges the contracts. Its Playouts are for the closest ones, and zero means 32,000.
	Engine estimate.Config
	// Sample is how many random classes to add for each number of stones in Beyond, which lies above the range.
	Sample int
	Beyond contracts.Range
	// OnProgress, if set, gets the searches that are done in the current pass, and their number.
	OnProgress func(done, total int)
}

const (
	defaultPlayouts = 32_000
	maxClasses      = 1_000_000
	maxSample       = 10_000
)

// A pass searches the classes whose chance lies within some distance of even, with a share of the playouts.
type pass struct{ within, share float64 }

var passes = []pass{{math.Inf(1), 1.0 / 400}, {math.Inf(1), 1.0 / 100}, {0.25, 1.0 / 10}, {0.1, 1}}

// Check returns the error that [Survey] would for a range, at little cost.
func (c Config) Check(ctx context.Context, b *game.Board, stones contracts.Range) error {
	n, err := contracts.CountContext(ctx, b, stones)
	switch cells := b.ContractCells().Len(); {
	case err != nil:
		return err
	case n > maxClasses:
		return fmt.Errorf("%s has %d such classes of contracts, and the limit is %d: ask for a narrower range of stones", b, n, maxClasses)
	case c.Sample < 0 || c.Sample > maxSample:
		return fmt.Errorf("a sample of %d classes is out of range: the most is %d", c.Sample, maxSample)
	case c.Sample > 0 && (c.Beyond.Min <= stones.Max || c.Beyond.Max > cells):
		return fmt.Errorf("a sample needs more stones than the %d of the whole classes, and at most %d", stones.Max, cells)
	}
	return nil
}

// Survey returns a row for each class in a range, in the order of [contracts.Classes], and then any sample.
// It searches each class briefly, and the close ones again and deeper. For one seed
// it gives the same rows on any number of threads.
func Survey(ctx context.Context, b *game.Board, stones contracts.Range, config Config) ([]Row, error) {
	if err := config.Check(ctx, b, stones); err != nil {
		return nil, err
	}
	classes, err := contracts.Classes(b, stones)
	if err != nil {
		return nil, err
	}
	var rows []Row
	unsearched := Row{BlackWins: 0.5, Low: 1, Engine: config.Engine.Engine(b)}
	for unsearched.Class = range classes {
		rows = append(rows, unsearched)
	}
	unsearched.Sampled = true
	rng := rand.New(rand.NewPCG(config.Engine.Seed, 0))
	for n := config.Beyond.Min; n <= config.Beyond.Max && config.Sample > 0; n++ {
		for _, unsearched.Class = range sample.Classes(b, n, config.Sample, rng) {
			rows = append(rows, unsearched)
		}
	}
	for number, p := range passes {
		config.Engine.Seed += uint64(number * maxClasses)
		if err := p.run(ctx, rows, config); err != nil {
			return nil, err
		}
	}
	playOut(rows)
	return rows, nil
}

func (p pass) run(ctx context.Context, rows []Row, config Config) error {
	var near []int
	for i, r := range rows {
		if !r.Proved && math.Abs(r.BlackWins-0.5) <= p.within {
			near = append(near, i)
		}
	}
	engine := config.Engine
	engine.Threads = 1
	engine.Playouts = max(1, int(p.share*float64(cmp.Or(engine.Playouts, defaultPlayouts))))
	search := func(ctx context.Context, i int) error {
		own := engine
		own.Seed += uint64(i)
		return rows[i].search(ctx, own)
	}
	done := 0
	return ordered.Run(ctx, slices.Values(near), cmp.Or(config.Engine.Threads, runtime.GOMAXPROCS(0)), search, func(err error) error {
		done++
		if config.OnProgress != nil {
			config.OnProgress(done, len(near))
		}
		return err
	})
}

func (r *Row) search(ctx context.Context, engine estimate.Config) error {
	a, err := estimate.Search(ctx, r.Position, engine)
	if err != nil {
		return err
	}
	r.BlackWins, r.Proved, r.Playouts = 1-a.WinRate, a.Proved != game.Unknown, engine.Playouts
	r.Low, r.High = min(r.Low, r.BlackWins), max(r.High, r.BlackWins)
	if r.Proved {
		r.Low, r.High = r.BlackWins, r.BlackWins
	}
	return nil
}
