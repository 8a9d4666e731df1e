// Package atlas rates every class of contracts of a board that is too large to solve, predicts
// the panel's score from that rating, and advises on the contract phase. A [Race] finds the fair ones.
package atlas

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/ordered"
	"unlur/solver/estimate"
)

// A Row is what is known or estimated of one class.
type Row struct {
	contracts.Class
	// Rating is Black's chance after a pass, by a search.
	Rating float64
	// BlackWins is Black's score if Basis is exact, or else in the panel's Games on this class, if the
	// program has any. Otherwise it is [Row.Predicted]. Low and High are its 95% interval.
	// Without games or a fit it is the rating, and they are NaN.
	BlackWins, Low, High float64
	Games                int
	Basis                basis.Basis
	// Playouts is the budget of its last search, and Engine names the network that searched it.
	Playouts int
	Engine   string
	// Sampled is set for a class that was drawn at random from those with its number of stones.
	Sampled bool

	// Advice is the best move of the seat to move. It is [game.NoMove] for some stone that leads out of the atlas.
	Advice game.Move
	// Chance is that seat's score, if the proofs decide it, or else on the contract at which the advised
	// moves end in a pass. ChanceLow and ChanceHigh are that contract's interval. All three are NaN,
	// and ChanceBasis is unknown, if those moves lead out of the atlas.
	Chance, ChanceLow, ChanceHigh float64
	ChanceBasis                   basis.Basis
}

// Predicted returns the score that the board's [estimate.Fit] predicts from the row's rating alone.
func (r *Row) Predicted() estimate.Prediction {
	return estimate.Predict(r.Position.Board, r.Engine, r.Rating)
}

// Config sets up [Survey].
type Config struct {
	// Engine judges the contracts. Its Playouts are for the closest ones, and zero means [DefaultPlayouts].
	Engine estimate.Config
	// Analyst says what is proved. Nil means the built-in tables and the engine's solver.
	Analyst *analysis.Analyst
	// Sample is how many random classes to add for each number of stones in Beyond, which lies above the range.
	Sample int
	Beyond contracts.Range
	// Done holds rows of an earlier survey with the same engine, which are not searched again.
	Done []Row
	// OnRow, if set, gets each row that this survey has searched, without its advice. Its error ends the survey.
	OnRow func(Row) error
	// OnProgress, if set, gets the classes that are done, and their number.
	OnProgress func(done, total int)
}

// DefaultPlayouts is the budget for the closest contracts.
const DefaultPlayouts = 32_000

const (
	maxClasses = 1_000_000
	maxSample  = 10_000
)

// A stage searches a class again, with a share of the playouts, if its rating so far lies within some distance of even.
type stage struct{ within, share float64 }

var stages = []stage{{0.5, 1.0 / 100}, {0.25, 1.0 / 10}, {0.1, 1}}

// Check returns the error that [Survey] would for a range, at little cost.
func (c Config) Check(ctx context.Context, b *game.Board, stones contracts.Range) error {
	n, err := contracts.CountContext(ctx, b, stones)
	switch cells := b.ContractCells().Len(); {
	case err != nil:
		return err
	case n > maxClasses:
		return fmt.Errorf("%s has %d such classes of contracts, and the limit is %d: "+
			"ask for a narrower range of stones", b, n, maxClasses)
	case c.Sample < 0 || c.Sample > maxSample:
		return fmt.Errorf("a sample of %d classes is out of range: the most is %d", c.Sample, maxSample)
	case c.Sample > 0 && (c.Beyond.Min <= stones.Max || c.Beyond.Max > cells):
		return fmt.Errorf("a sample needs more stones than the %d of the whole classes, and at most %d",
			stones.Max, cells)
	}
	return nil
}

// Survey returns a row for each class in a range, in the order of [contracts.Classes], and then any sample.
// It takes what is proved, searches each other class briefly, and the close ones again and
// deeper. A row's rating depends on its class and the seed alone. If ctx ends, Survey returns the rows
// that it has, with the error.
func Survey(ctx context.Context, b *game.Board, stones contracts.Range, config Config) ([]Row, error) {
	all, err := config.list(ctx, b, stones)
	if err != nil {
		return nil, err
	}
	rows, err := config.rateAll(ctx, all)
	return rows, cmp.Or(err, Prove(ctx, rows, config.analyst()))
}

func (c Config) analyst() *analysis.Analyst {
	return cmp.Or(c.Analyst, &analysis.Analyst{Solver: c.Engine.Solver})
}

// rateAll rates blank rows side by side. With an error it returns those that it has.
func (c Config) rateAll(ctx context.Context, all []Row) (rows []Row, err error) {
	analyst := c.analyst()
	earlier := make(map[game.Set]Row, len(c.Done))
	for _, r := range c.Done {
		earlier[r.Stones()] = r
	}
	type outcome struct {
		Row
		searched bool
		err      error
	}
	judge := func(ctx context.Context, listed Row) (o outcome) {
		if r, done := earlier[listed.Stones()]; done {
			o.Row = r
		} else {
			o.Row, o.err = rate(ctx, analyst, listed.Class, c.Engine, stages)
			o.searched = true
		}
		o.Sampled = listed.Sampled
		return o
	}
	threads := cmp.Or(c.Engine.Threads, runtime.GOMAXPROCS(0))
	err = ordered.Run(ctx, slices.Values(all), threads, judge, func(o outcome) error {
		if o.err == nil && o.searched && c.OnRow != nil {
			o.err = c.OnRow(o.Row)
		}
		if o.err == nil {
			rows = append(rows, o.Row)
		}
		if c.OnProgress != nil {
			c.OnProgress(len(rows), len(all))
		}
		return o.err
	})
	return rows, err
}

// Prove puts what is proved in place of the rows' estimates, and works out their advice again.
func Prove(ctx context.Context, rows []Row, analyst *analysis.Analyst) error {
	for i := range rows {
		rows[i].takeProof(analyst)
	}
	predict(rows)
	advise(rows)
	return proveAdvice(ctx, rows, analyst)
}

func (r *Row) takeProof(analyst *analysis.Analyst) {
	if r.Basis == basis.Proved {
		return
	}
	if v := analyst.LookUp(r.Position); v.IsKnown() && v.Basis > r.Basis {
		r.Rating, r.Basis, r.Playouts = estimate.Exact(v.Winner).BlackWins, v.Basis, 0
	}
}

// list returns a blank row for each class of the survey.
func (c Config) list(ctx context.Context, b *game.Board, stones contracts.Range) (rows []Row, err error) {
	if err := c.Check(ctx, b, stones); err != nil {
		return nil, err
	}
	classes, err := contracts.Classes(b, stones)
	if err != nil {
		return nil, err
	}
	for class := range classes {
		rows = append(rows, Row{Class: class})
	}
	for n := c.Beyond.Min; n <= c.Beyond.Max && c.Sample > 0; n++ {
		drawn, whole := sample(b, n, c.Sample, rand.New(rand.NewPCG(c.Engine.Seed, uint64(n))))
		for _, class := range drawn {
			rows = append(rows, Row{Class: class, Sampled: !whole})
		}
	}
	return rows, nil
}

// Rate returns the row that a survey would give a class, without its score and advice. It uses one thread.
func Rate(ctx context.Context, class contracts.Class, engine estimate.Config) (Row, error) {
	return rate(ctx, new(analysis.Analyst), class, engine, stages)
}

// Glance is [Rate] by the first and shortest search alone.
func Glance(ctx context.Context, class contracts.Class, engine estimate.Config) (Row, error) {
	return rate(ctx, new(analysis.Analyst), class, engine, stages[:1])
}

// rate searches a class on one thread, through the stages that its rating calls for.
func rate(
	ctx context.Context, analyst *analysis.Analyst, class contracts.Class, engine estimate.Config, stages []stage,
) (Row, error) {
	r := Row{Class: class, Rating: 0.5, Engine: engine.Engine(class.Position.Board)}
	r.takeProof(analyst)
	budget := cmp.Or(engine.Playouts, DefaultPlayouts)
	engine.Threads = 1
	for c := range class.Stones().All() {
		engine.Seed = engine.Seed*game.CellLimit + uint64(c) + 1
	}
	for _, s := range stages {
		if r.Basis.IsExact() || math.Abs(r.Rating-0.5) > s.within {
			break
		}
		engine.Playouts = max(1, int(s.share*float64(budget)))
		a, err := analyst.Search(ctx, class.Position, engine)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return r, err
		}
		// The rating is rounded as a table holds it, so that a survey which was stopped gives the same rows.
		r.Rating, r.Basis, r.Playouts = math.Round(1000*(1-a.WinRate))/1000, a.Basis, engine.Playouts
	}
	return r, nil
}

// A predictor remembers [Row.Predicted] on one board. There are few ratings, and quantiles are slow.
type predictor map[rated]estimate.Prediction

type rated struct {
	engine string
	rating float64
}

func (known predictor) of(r *Row) estimate.Prediction {
	key := rated{r.Engine, r.Rating}
	if _, found := known[key]; !found {
		known[key] = r.Predicted()
	}
	return known[key]
}

// predict gives each row of one board its score and interval.
func predict(rows []Row) {
	predictions := predictor{}
	for i := range rows {
		r := &rows[i]
		p := predictions.of(r)
		games := analysis.PlayedOn(r.Position.Board)[r.Position]
		r.Games = 0
		if r.Basis.IsExact() {
			p = estimate.Prediction{Score: r.Rating, Low: r.Rating, High: r.Rating}
		} else if games.Recorded && r.Engine == estimate.BuiltIn(game.Unlur).Name() {
			p, r.Games = estimate.Prediction{Score: games.Mean, Low: games.Low, High: games.High}, games.Games
		}
		r.BlackWins, r.Low, r.High = p.Score, p.Low, p.High
	}
}
