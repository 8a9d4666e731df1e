package estimate

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/internal/eval/playout"
)

// An offer is a way to finish an opening in which seat 1 lays stones: a pie, Hex's first stone before a swap, or a
// handicap. Offers differ in their first stone.
type offer struct {
	class                 // of that stone, and the position after all of them
	later     []game.Move // the other stones
	isPie     bool        // whether seat 2 may then take either colour
	moverRate float64     // of the colour to move there, which is not the stones'
	visits    int
}

// chance is seat 1's. It is 0 until the offer is rated.
func (o offer) chance() float64 {
	if o.isPie {
		return min(o.moverRate, 1-o.moverRate)
	}
	return 1 - o.moverRate
}

// offers returns one for each symmetry class of the next stone. It spends half of the budget if more stones follow.
func offers(ctx context.Context, g game.Game, config Config) (all []offer, err error) {
	p := g.Position()
	for _, class := range classesAfter(p.Empty(), p.Play) {
		all = append(all, offer{class: class, isPie: g.PieIsAhead() || p.Board.Kind() == game.Hex, moverRate: 1})
	}
	if g.TakesTurns() {
		return all, nil
	}
	p.ToMove = game.White
	rated := append(all, offer{class: class{position: p}})
	config.bestOnly = false
	if err := rateOffers(ctx, rated, 2, config); err != nil {
		return nil, err
	}
	var gains [game.CellLimit]float64
	all, before := rated[:len(all)], logOdds(1-rated[len(all)].moverRate)
	for _, o := range all {
		for _, c := range o.cells {
			gains[c] = logOdds(1-o.moverRate) - before
		}
	}
	for i := range all {
		all[i].finish(g.StonesToLay()-1, &gains)
	}
	return all, nil
}

// finish adds the later stones to a rated offer, as if each added its own gain to Black's log-odds.
// For a pie they go towards even in equal steps, and otherwise they are the strongest.
func (o *offer) finish(stones int, gains *[game.CellLimit]float64) {
	const outOfReach = 100
	odds := logOdds(1 - o.moverRate)
	for o.moverRate, o.visits = 1, 0; stones > 0; stones-- {
		wanted := -odds / float64(stones)
		if !o.isPie {
			wanted = outOfReach
		}
		c := slices.MinFunc(o.position.Empty().Cells(), func(a, b game.Cell) int {
			return cmp.Compare(math.Abs(gains[a]-wanted), math.Abs(gains[b]-wanted))
		})
		o.position, o.later, odds = withStone(o.position, c), append(o.later, game.Place(c)), odds+gains[c]
	}
}

// rateOffers searches each offer. Together they get one of some equal parts of the budget.
// Once the time is up, each still gets a first opinion, unless only the best is wanted.
func rateOffers(ctx context.Context, all []offer, parts int, config Config) error {
	each := config
	each.Threads, each.OnAnalysis, each.Memory, each.Known = 1, nil, nil, nil
	each.Playouts, each.Timeout = config.share(parts * len(all))
	each.Timeout *= time.Duration(min(config.threads(), len(all)))
	var group errgroup.Group
	group.SetLimit(config.threads())
	for i := range all {
		each := each
		each.Seed = playout.Stream(config.Seed, uint64(len(all)*game.CellLimit+i))
		group.Go(func() error {
			if ctx.Err() != nil && config.bestOnly {
				return nil
			}
			a, err := Search(ctx, all[i].position, each)
			all[i].moverRate, all[i].visits = a.WinRate, all[i].visits+each.visitsFor(all[i].position.Board, a.Playouts)
			return err
		})
	}
	return group.Wait()
}

// share returns one of n equal parts of the budget of a search.
func (c Config) share(n int) (playouts int, timeout time.Duration) {
	if c.Timeout > 0 {
		timeout = max(c.Timeout/time.Duration(n), 1)
	}
	return max(c.searchPlayouts()/n, 1), timeout
}

// visitsFor returns the [Option.Visits] of some playouts.
func (c Config) visitsFor(b *game.Board, playouts int) int {
	if c.modelFor(b) == nil {
		return playouts
	}
	return evaluationsFor(playouts)
}

// bestOffer searches all offers, drops the worse half, and so on, with an equal share of the budget for each round.
func bestOffer(ctx context.Context, g game.Game, config Config) (game.Move, error) {
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	config.bestOnly = true
	left, err := offers(ctx, g, config)
	parts := max(bits.Len(uint(len(left)-1)), 1)
	if !g.TakesTurns() {
		parts *= 2
	}
	for ; err == nil && len(left) > 1 && ctx.Err() == nil; left = left[:(len(left)+1)/2] {
		err = rateOffers(ctx, left, parts, config)
		slices.SortStableFunc(left, func(a, b offer) int { return cmp.Compare(b.chance(), a.chance()) })
	}
	if err != nil {
		return game.NoMove, err
	}
	return game.Place(left[0].cells[0]), nil
}

// analyseOffers values each stone of a pie or a handicap, by one way to finish the opening after it.
func analyseOffers(ctx context.Context, g game.Game, config Config) (options []Option, err error) {
	all, err := offers(ctx, g, config)
	if err == nil {
		err = rateOffers(ctx, all, min(g.StonesToLay(), 2), config)
	}
	for _, o := range all {
		option := noOption()
		option.Chance, option.Basis = o.chance(), config.basisOf(game.Unknown, true)
		option.Visits, option.Line = o.visits, o.later
		if known := config.known(g.Position(), o.moves()[0]); g.TakesTurns() && known.Basis.IsExact() {
			score := min(known.Chance, 1-known.Chance)
			option = Option{Chance: score, Low: score, High: score, Basis: known.Basis}
		}
		options = append(options, forEachTwin(g.Position(), o.moves(), option)...)
	}
	return options, err
}
