package estimate

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/eval/playout"
)

// contractRatings gives Black's figures on contracts, within one budget. It rates each symmetry class once, and
// again when the effort has grown. A rating depends only on the class, the seed and the effort, and not on the threads.
type contractRatings struct {
	config Config
	// effort is the playouts for a contract that looks even. A lopsided one gets fewer.
	effort        int
	spent, budget int
	classes       map[game.Position]*contractRating
	threads       chan struct{}         // holds a token for each one that is busy
	failure       atomic.Pointer[error] // of the endgame solver
}

type contractRating struct {
	black    Option
	playouts int
}

const (
	// ratingBatch is the contracts of the root that are rated together.
	ratingBatch = 8
	// A contract's share of the effort falls by e for each step of this size by which it is lopsided.
	lopsidedStep = 0.12
	// A contract is rated again when it is due this many times the playouts that it has had.
	effortGrowth = 4
	// maxRatedClasses take about [analysisMemory].
	maxRatedClasses = 400_000
)

func newContractRatings(config Config) *contractRatings {
	return &contractRatings{
		config: config, budget: config.searchPlayouts(),
		classes: map[game.Position]*contractRating{}, threads: make(chan struct{}, config.threads()),
	}
}

func (r *contractRatings) exhausted(ctx context.Context) bool {
	return r.spent >= r.budget || len(r.classes) >= maxRatedClasses || ctx.Err() != nil
}

// onThread starts some work as soon as a thread is free.
func (r *contractRatings) onThread(group *sync.WaitGroup, work func()) {
	r.threads <- struct{}{}
	group.Go(func() {
		work()
		<-r.threads
	})
}

// known returns what [Config.Known] or the endgame solver says of Black's score on a contract.
func (r *contractRatings) known(ctx context.Context, p game.Position) Option {
	o := r.config.known(p, game.Pass)
	if o.Basis.IsExact() || !r.config.isEndgame(p) {
		return o
	}
	winner, err := r.config.solveEndgame(ctx, p)
	if err != nil {
		r.failure.Store(&err)
	}
	return ExactOption(winner, game.Black, r.config.basisOf(winner, false))
}

// rate returns Black's figures on each contract. One that is rated already still counts as a playout.
func (r *contractRatings) rate(ctx context.Context, contracts []game.Position) []Option {
	ratings, spent := make([]*contractRating, len(contracts)), make([]int, len(contracts))
	started := map[*contractRating]bool{}
	var searches sync.WaitGroup
	for i, p := range contracts {
		class, _ := p.Canonical()
		if r.classes[class] == nil {
			r.classes[class] = new(contractRating)
		}
		rating := r.classes[class]
		ratings[i] = rating
		if !started[rating] && r.due(rating) > 0 {
			started[rating] = true
			r.onThread(&searches, func() { spent[i] = r.refine(ctx, class, rating) })
		}
	}
	searches.Wait()
	figures := make([]Option, len(contracts))
	for i, rating := range ratings {
		figures[i], r.spent = rating.black, r.spent+max(spent[i], 1)
	}
	return figures
}

// due returns the playouts of a rating's next search, or 0 if it has had its share.
func (r *contractRatings) due(rating *contractRating) int {
	if rating.playouts == 0 {
		return playoutsPerEvaluation
	}
	share := float64(r.effort) * math.Exp(-math.Abs(rating.black.Chance-0.5)/lopsidedStep)
	next := effortGrowth * rating.playouts
	if rating.black.Basis.IsExact() || float64(next) > share || next > r.budget-r.spent {
		return 0
	}
	return next
}

// refine searches a class until it has had its share. A search that ctx cuts short is dropped, unless it is the first.
func (r *contractRatings) refine(ctx context.Context, class game.Position, rating *contractRating) (spent int) {
	config := r.config
	for c := range class.Stones[game.Black].All() {
		config.Seed = playout.Stream(config.Seed, uint64(c))
	}
	known := r.known(ctx, class)
	if known.Basis != basis.Unknown {
		*rating = contractRating{known, math.MaxInt32}
		return 0
	}
	e := newContractEnsemble(config, class, known)
	for playouts := r.due(rating); playouts > 0; playouts = r.due(rating) {
		spent += e.search(ctx, playouts-spent)
		if ctx.Err() != nil && rating.playouts > 0 {
			break
		}
		*rating = contractRating{e.figures(game.Black), playouts}
		rating.black.Visits = e.visits()
	}
	return spent
}

// noOption returns the value of a move that the budget did not reach.
func noOption() Option {
	return Option{Chance: math.NaN(), Low: math.NaN(), High: math.NaN(), Basis: basis.Unknown}
}

// correctedRate returns White's share of the playouts after a contract, scaled so that
// an even game has one half. Random play finds White's line more easily than Black's Y,
// the more so on a large board: contracts that are even in self-play give Black
// well under half of the playouts. The slope roughly follows the rates of such contracts
// on sides 6 and 8, beyond which it is held level.
func correctedRate(b *game.Board, white float64) float64 {
	side, _ := b.Dimensions()
	even := 0.5 - 0.03*float64(min(max(side, 3), 8)-3)
	return white * even / (white*even + (1-white)*(1-even))
}
