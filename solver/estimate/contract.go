package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"unlur/game"
	"unlur/game/basis"
)

// A contractStone is a contract stone. The other seat then takes Black, or adds a stone itself.
//
// Its value looks two stones ahead. Past those, a seat to move is taken to get
// Black's chance or an even game, whichever is better. So a stone is bad if it
// makes Black the favourite, and good if it does not while every further stone would.
// Any other stone gets that even game, which orders it among the rest and is no figure.
type contractStone struct {
	contract *ensemble
	// further holds the contracts of one more stone, once they matter.
	further []*ensemble
	listed  bool
}

// safelyWhite is a chance for Black so low that the contract needs no closer look.
const safelyWhite = 0.3

func (o *contractStone) search(ctx context.Context, playouts int) (spent int) {
	if o.listed && len(o.further) > 0 && o.contract.blackChance() < 0.5 {
		spent = o.searchFurther(ctx, playouts/2)
	}
	spent += o.contract.search(ctx, playouts-spent)
	if !o.listed && o.contract.blackChance() < 0.5 {
		spent += o.listFurther(ctx, playouts)
	}
	return spent
}

// searchFurther looks for the further contract that is worst for Black.
// One that has had little search gets the benefit of the doubt.
func (o *contractStone) searchFurther(ctx context.Context, playouts int) (spent int) {
	const step, uncertainty = 8 * playoutsPerEvaluation, 0.3
	lowerBound := func(p *ensemble) float64 { return p.blackChance() - uncertainty/math.Sqrt(float64(p.visits()+1)) }
	for spent < playouts && o.weakest().blackChance() > safelyWhite {
		n := o.leastBy(lowerBound).search(ctx, min(step, playouts-spent))
		if n == 0 {
			break
		}
		spent += n
	}
	return spent
}

// listFurther looks at the further stones, until one leaves White safely ahead.
// It goes on where the budget last stopped it.
func (o *contractStone) listFurther(ctx context.Context, playouts int) (spent int) {
	p := o.contract.position
	after := func(c game.Cell) game.Position { return withStone(p, c) }
	classes := classesAfter(p.Board.ContractMoves(p.Stones[game.Black]), after)
	for _, class := range classes[len(o.further):] {
		if ctx.Err() != nil || spent >= playouts {
			return spent
		}
		next := o.contract.forPosition(class.position)
		spent += next.search(ctx, 1)
		o.further = append(o.further, next)
		if next.blackChance() <= safelyWhite {
			break
		}
	}
	o.listed = true
	return spent
}

// weakest returns the further contract that is worst for Black.
func (o *contractStone) weakest() *ensemble { return o.leastBy((*ensemble).blackChance) }

// leastBy returns the first of the further contracts with the lowest figure.
func (o *contractStone) leastBy(figure func(*ensemble) float64) *ensemble {
	return slices.MinFunc(o.further, func(a, b *ensemble) int { return cmp.Compare(figure(a), figure(b)) })
}

// decider returns the contract whose value is the stone's, or nil if the value lies further ahead.
// The other seat either takes Black on this one, or must add a stone after which we do.
func (o *contractStone) decider() *ensemble {
	black := o.contract.blackChance()
	switch {
	case black >= 0.5 || o.listed && len(o.further) == 0:
		return o.contract
	case !o.listed || o.weakest().blackChance() <= 0.5:
		return nil
	case black >= 1-o.weakest().blackChance():
		return o.contract
	}
	return o.weakest()
}

func (o *contractStone) chance() float64 {
	switch decider := o.decider(); decider {
	case nil:
		return 0.5
	case o.contract:
		return 1 - decider.blackChance()
	default:
		return decider.blackChance()
	}
}

func (o *contractStone) proved() bool { return o.contract.proved() == game.BlackWins }

func (o *contractStone) option() Option {
	option := Option{Chance: math.NaN(), Low: math.NaN(), High: math.NaN()}
	switch decider := o.decider(); decider {
	case nil:
	case o.contract:
		option = decider.figures(game.White)
		option.Line = append([]game.Move{game.Pass}, decider.line()...)
	default:
		added := decider.position.Stones[game.Black].Minus(o.contract.position.Stones[game.Black])
		option = decider.figures(game.Black)
		option.Line = []game.Move{game.Place(added.First()), game.Pass}
	}
	if option.Basis.IsExact() && !o.proved() { // The line ends in an exact contract, but need not be the best.
		option.Low, option.High, option.Basis = math.NaN(), math.NaN(), basis.Estimated.Inherit(option.Basis)
	}
	option.Visits = o.contract.visits()
	return option
}

func (o *contractStone) bytes() int64 {
	total := o.contract.bytes()
	for _, next := range o.further {
		total += next.bytes()
	}
	return total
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

func withStone(contract game.Position, c game.Cell) game.Position {
	contract.Stones[game.Black] = contract.Stones[game.Black].With(c)
	return contract
}
