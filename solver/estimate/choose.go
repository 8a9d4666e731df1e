package estimate

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/internal/eval/playout"
)

// Choose returns the engine's move in any phase of a game: a contract stone or
// the pass, an opening or a swap in Hex if [Config.Swap] is set, or else the
// best move of a [Search]. It never resigns, and has a legal move even if ctx has ended.
// A finished game is an error.
func Choose(ctx context.Context, g game.Game, config Config) (game.Move, error) {
	p := g.Position()
	if err := config.Check(p); err != nil {
		return game.NoMove, err
	}
	if g.Ending().Over() {
		return game.NoMove, errors.New("the game is over")
	}
	if g.InContract() {
		return chooseInContract(ctx, g, config)
	}
	withSwap := config.Swap && p.Board.Kind() == game.Hex
	if withSwap && g.Plies() == 0 && p.Empty() == p.Board.Cells() {
		offer, err := fairestOffer(ctx, offers(p.Empty(), p.Play), config)
		return game.Place(offer.cell), err
	}
	a, err := Search(ctx, p, config)
	if err != nil {
		return game.NoMove, err
	}
	if withSwap && a.WinRate < 0.5 {
		for _, swap := range []game.Move{game.SwapPieces, game.SwapSides} {
			if trial := g; trial.Play(swap) == nil {
				return swap, nil
			}
		}
	}
	return game.Place(a.Best), nil
}

// chooseInContract plays the first move of [Analyse], among those that it had the time to look at.
func chooseInContract(ctx context.Context, g game.Game, config Config) (game.Move, error) {
	config.bestOnly = true
	options, err := Analyse(ctx, g, config)
	if err != nil {
		return game.NoMove, err
	}
	return options[0].Move, nil
}

// share returns one of n equal parts of the budget of a search.
func (c Config) share(n int) (playouts int, timeout time.Duration) {
	if c.Timeout > 0 {
		timeout = max(c.Timeout/time.Duration(n), 1)
	}
	return max(c.searchPlayouts()/n, 1), timeout
}

// An offer is a first stone of Hex, after which the other seat may take either colour.
type offer struct {
	cell      game.Cell
	position  game.Position
	moverRate float64 // of the colour to move there, which is not the stone's
}

// unfairness is what the other seat gains by its choice.
func (o offer) unfairness() float64 { return max(o.moverRate-0.5, 0.5-o.moverRate) }

// offers returns one offer of each symmetry class.
func offers(cells game.Set, after func(game.Cell) game.Position) []offer {
	var all []offer
	for _, class := range classesAfter(cells, after) {
		all = append(all, offer{class.cells[0], class.position, 0.5})
	}
	return all
}

// fairestOffer searches all offers, drops the less fair half, and so on, with an
// equal share of the budget for each round.
func fairestOffer(ctx context.Context, left []offer, config Config) (offer, error) {
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	rounds := max(bits.Len(uint(len(left)-1)), 1)
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		each := config
		each.Threads, each.OnAnalysis, each.Memory = 1, nil, nil
		each.Playouts, each.Timeout = config.share(rounds * len(left))
		each.Timeout *= time.Duration(min(config.threads(), len(left)))
		var group errgroup.Group
		group.SetLimit(config.threads())
		for i := range left {
			each := each
			each.Seed = playout.Stream(config.Seed, uint64(round*game.CellLimit+i))
			group.Go(func() error {
				if ctx.Err() != nil {
					return nil
				}
				a, err := Search(ctx, left[i].position, each)
				left[i].moverRate = a.WinRate
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return offer{}, err
		}
		slices.SortStableFunc(left, func(a, b offer) int { return cmp.Compare(a.unfairness(), b.unfairness()) })
		left = left[:(len(left)+1)/2]
	}
	return left[0], nil
}
