package estimate

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"unlur/game"
	"unlur/internal/phase"
)

// A stoneOffer is a contract stone. The other seat then takes Black, or adds a stone itself.
//
// Its value looks two stones ahead. Past those, a seat to move is taken to get
// Black's chance or an even game, whichever is better. So a stone is bad if it
// makes Black the favourite, and good if it does not while every further stone would.
type stoneOffer struct {
	contract *panel
	// further holds the contracts of one more stone, once they matter.
	further []*panel
	listed  bool
}

// safelyWhite is a chance for Black so low that the contract needs no closer look.
const safelyWhite = 0.3

func (o *stoneOffer) search(ctx context.Context, playouts int) (spent int) {
	if o.listed && len(o.further) > 0 && o.contract.blackChance() < 0.5 {
		spent = o.searchFurther(ctx, playouts/2)
	}
	spent += o.contract.search(ctx, playouts-spent)
	if !o.listed && o.contract.blackChance() < 0.5 {
		spent += o.listFurther(ctx, playouts)
	}
	return spent
}

// searchFurther looks for the further contract that is worst for Black. One that has had little search gets the benefit of the doubt.
func (o *stoneOffer) searchFurther(ctx context.Context, playouts int) (spent int) {
	const step, firstDoubt = 8 * playoutsAnEvaluation, 0.3
	hope := func(p *panel) float64 { return p.blackChance() - firstDoubt/math.Sqrt(float64(p.visits()+1)) }
	for spent < playouts && o.weakest().blackChance() > safelyWhite {
		n := o.leastBy(hope).search(ctx, min(step, playouts-spent))
		if n == 0 {
			break
		}
		spent += n
	}
	return spent
}

// listFurther looks at the further stones, until one leaves White safely ahead. It goes on where the budget last stopped it.
func (o *stoneOffer) listFurther(ctx context.Context, playouts int) (spent int) {
	p := o.contract.position
	classes := classesAfter(p.Board.ContractMoves(p.Stones[game.Black]), func(c game.Cell) game.Position { return withStone(p, c) })
	for _, class := range classes[len(o.further):] {
		if ctx.Err() != nil || spent >= playouts {
			return spent
		}
		next := o.contract.beside(class.position)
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
func (o *stoneOffer) weakest() *panel { return o.leastBy((*panel).blackChance) }

// leastBy returns the first of the further contracts with the lowest figure.
func (o *stoneOffer) leastBy(figure func(*panel) float64) *panel {
	return slices.MinFunc(o.further, func(a, b *panel) int { return cmp.Compare(figure(a), figure(b)) })
}

func (o *stoneOffer) option() Option {
	byPassing, byStone := o.contract.blackChance(), 0.5
	switch {
	case o.listed && len(o.further) == 0:
		byStone = 0
	case o.listed:
		byStone = min(0.5, 1-o.weakest().blackChance())
	}
	option := Option{Chance: 1 - max(byPassing, byStone), Visits: o.contract.visits(), Proved: o.contract.proved() == game.BlackWins}
	least, most := o.contract.spread(game.Black)
	option.Low, option.High = 1-max(most, byStone), 1-max(least, byStone)
	if byPassing >= byStone {
		option.Line = append([]game.Move{game.Pass}, o.contract.line()...)
	} else if o.listed {
		added := o.weakest().position.Stones[game.Black].Minus(o.contract.position.Stones[game.Black])
		option.Line = []game.Move{game.Place(added.First())}
	}
	return option
}

func (o *stoneOffer) bytes() int64 {
	total := o.contract.bytes()
	for _, next := range o.further {
		total += next.bytes()
	}
	return total
}

// evenedRate returns White's share of the playouts after a contract, scaled so that
// an even game has one half. Random play finds White's line more easily than Black's Y,
// the more so on a large board: contracts that are even in self-play give Black
// well under half of the playouts. The slope roughly follows the rates of such contracts
// on sides 6 and 8, beyond which it is held level.
func evenedRate(b *game.Board, white float64) float64 {
	side, _ := b.Dimensions()
	even := 0.5 - 0.03*float64(min(max(side, 3), 8)-3)
	return white * even / (white*even + (1-white)*(1-even))
}

func withStone(contract game.Position, c game.Cell) game.Position {
	contract.Stones[game.Black] = contract.Stones[game.Black].With(c)
	return contract
}

// maxExactContractCells bounds the contracts that solveContractPhase solves to 2^7, all those of side 3.
const maxExactContractCells = 7

// solveContractPhase returns the score of each move where every contract is an
// endgame. It leaves out the moves that the solver does not decide in time.
func solveContractPhase(ctx context.Context, start game.Position, config Config) (map[game.Move]float64, error) {
	if !config.isEndgame(start) || start.Board.ContractMoves(start.Stones[game.Black]).Len() > maxExactContractCells {
		return nil, nil
	}
	var failure error
	gaveUp := false
	search := phase.Search[game.Position]{
		Pass: func(p game.Position) phase.Value {
			if gaveUp {
				return phase.Unknown()
			}
			winner, err := config.solveEndgame(ctx, p)
			failure, gaveUp = err, winner == game.Unknown
			return phase.Of(winner, game.Black)
		},
		Stones: nextClasses,
	}
	scores := map[game.Move]float64{}
	for move, value := range search.Moves(start) {
		if value.Proved() {
			scores[move] = value.Chance
		}
	}
	return scores, failure
}

// nextClasses yields each legal stone, with the class of the contract that it makes.
func nextClasses(p game.Position) iter.Seq2[game.Cell, game.Position] {
	return func(yield func(game.Cell, game.Position) bool) {
		for c := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
			class, _ := withStone(p, c).Canonical()
			if !yield(c, class) {
				return
			}
		}
	}
}
