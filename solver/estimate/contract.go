package estimate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"unlur/game"
	"unlur/game/basis"
)

// A phaseSearch plays the contract phase out by alpha-beta. Every line ends in a pass, and takes its value from the
// contract there. A seat passes if Black is the favourite. Otherwise it looks for a waiting stone, which leaves White
// the favourite, and the other seat then has the same choice.
//
// A large board has too many waiting stones to try them all, and the search cannot stop at a depth. So it is repeated
// with a growing width, which is the number of stones that it tries at each turn (Ginsberg and Harvey's iterative
// broadening). Each round also rates the contracts by longer searches.
type phaseSearch struct {
	contracts *contractRatings
	width     int
	// narrowed is set when the width makes the search leave out a stone.
	narrowed bool
	// gains holds, for each cell, what a stone there has added to Black's log-odds. It orders the stones.
	gains [game.CellLimit]mean
}

// analyseContract values the pass and each stone of the contract p.
func analyseContract(ctx context.Context, p game.Position, config Config) ([]Option, error) {
	s := &phaseSearch{contracts: newContractRatings(config), width: 1}
	pass := &candidate{moves: []game.Move{game.Pass}}
	if known := s.contracts.known(ctx, p); known.Basis.IsExact() {
		pass.valuation = provedMove(known)
	} else {
		pass.valuation = playedMove{newContractEnsemble(config, p, known), game.Black}
	}
	s.contracts.spent += pass.search(ctx, 1)

	var options []Option
	var stones []*rootStone
	after := func(c game.Cell) game.Position { return withStone(p, c) }
	for _, class := range classesAfter(p.Board.ContractMoves(p.Stones[game.Black]), after) {
		if o := config.known(p, game.Place(class.cells[0])); o.Basis.IsExact() {
			options = append(options, forEachTwin(p, class.moves(), o)...)
		} else {
			stones = append(stones, &rootStone{class: class, option: noOption()})
		}
	}
	rand.New(rand.NewPCG(config.Seed, 0)).Shuffle(len(stones), func(i, j int) {
		stones[i], stones[j] = stones[j], stones[i]
	})
	s.broaden(ctx, pass, stones, config.bestOnly)

	options = append(options, forEachTwin(p, pass.moves, pass.option())...)
	for _, stone := range stones {
		o := stone.option
		if stone.isRough && !config.bestOnly {
			o = noOption()
			o.Visits = stone.option.Visits
		}
		if !stone.isWorse {
			options = append(options, forEachTwin(p, stone.moves(), o)...)
		}
	}
	if err := s.contracts.failure.Load(); err != nil {
		return nil, *err
	}
	return options, nil
}

// A rootStone is a class of stones that the seat to move may add, with its latest value.
type rootStone struct {
	class
	option Option
	// isWorse is set if the latest round has only shown that some other move is at least as good.
	isWorse bool
	// isRough is set if the search was so narrow that its value serves to choose a move, and is no finding.
	isRough bool
}

// leastWidth is the narrowest search that gives a figure, unless it has left nothing out.
const leastWidth = 4

// broaden searches in rounds until the budget is spent. In each, the pass gets as much as all had before.
func (s *phaseSearch) broaden(ctx context.Context, pass *candidate, stones []*rootStone, bestOnly bool) {
	r := s.contracts
	for ; ; s.width *= 2 {
		r.effort = s.width * s.width * playoutsPerEvaluation / 2
		forPass, toBeat := min(r.spent, (r.budget-r.spent)/2), pass.chance()
		if len(stones) == 0 {
			forPass = r.budget - r.spent
		}
		var searching sync.WaitGroup
		if !pass.proved() {
			r.spent += forPass
			r.onThread(&searching, func() { pass.search(ctx, forPass) })
		}
		s.searchRoot(ctx, stones, toBeat, bestOnly)
		searching.Wait()
		if r.exhausted(ctx) || r.effort > r.budget {
			return
		}
	}
}

// searchRoot values the stones at the present width, the best of the last round first, as far as the budget goes.
func (s *phaseSearch) searchRoot(ctx context.Context, stones []*rootStone, pass float64, bestOnly bool) {
	slices.SortStableFunc(stones, func(a, b *rootStone) int { return cmp.Compare(b.option.Chance, a.option.Chance) })
	best := pass
	for batch := range slices.Chunk(stones, ratingBatch) {
		// Every stone's own contract is rated once, however short the time. On a clock only a few need to be.
		isFirst := s.width == 1 && (!bestOnly || batch[0] == stones[0])
		if !isFirst && s.contracts.exhausted(ctx) {
			for _, stone := range batch {
				stone.isWorse = stone.isWorse || s.width == 1
			}
			continue
		}
		positions := make([]game.Position, len(batch))
		for i, stone := range batch {
			positions[i] = stone.position
		}
		for i, black := range s.contracts.rate(ctx, positions) {
			stone, floor := batch[i], 0.0
			if bestOnly {
				floor = best
			}
			s.narrowed = false
			if reply, finished := s.search(ctx, stone.position, black, 0, 1-floor); finished {
				stone.option, stone.isRough = reply.ForOpponent(), s.narrowed && s.width < leastWidth
				stone.isWorse = bestOnly && stone.option.Chance <= floor
				best = max(best, stone.option.Chance)
			}
			stone.option.Visits = black.Visits
		}
	}
}

// search returns the figures of the seat to move at a contract, on which Black has the given ones. A chance that is not
// between alpha and beta is only a bound. It reports false if the budget ran out.
func (s *phaseSearch) search(
	ctx context.Context, p game.Position, black Option, alpha, beta float64,
) (best Option, finished bool) {
	best = black
	best.Line = []game.Move{game.Pass}
	if black.Chance >= min(0.5, beta) {
		return best, true
	}
	if s.contracts.exhausted(ctx) {
		return best, false
	}
	for _, next := range s.tryStones(ctx, p, black) {
		alpha = max(alpha, best.Chance)
		if alpha >= beta {
			break
		}
		reply, finished := s.search(ctx, withStone(p, next.cell), next.black, 1-beta, 1-alpha)
		if !finished {
			return best, false
		}
		if 1-reply.Chance > best.Chance {
			best = reply.ForOpponent()
			best.Line = append([]game.Move{game.Place(next.cell)}, reply.Line...)
		}
	}
	// A contract's interval says nothing of the stones that were left out, and its proof nothing of the other lines.
	if s.narrowed || best.Basis.IsExact() {
		best.Low, best.High, best.Games, best.Basis = math.NaN(), math.NaN(), 0, basis.Estimated.Inherit(best.Basis)
	}
	return best, ctx.Err() == nil
}

// A nextStone is a stone with Black's figures on the contract that it makes.
type nextStone struct {
	cell  game.Cell
	black Option
}

// tryStones rates some stones that may follow p, and returns those to search: the weakest
// that makes Black the favourite, and as many waiting stones as the width, the strongest first.
//
// Whether there is any waiting stone decides the phase. So half of the stones that it rates are the weakest ones.
func (s *phaseSearch) tryStones(ctx context.Context, p game.Position, black Option) []nextStone {
	cells := p.Board.ContractMoves(p.Stones[game.Black]).Cells()
	slices.SortStableFunc(cells, func(a, b game.Cell) int { return cmp.Compare(s.gains[a].value, s.gains[b].value) })
	weakest := min(2*s.width, len(cells))
	s.narrowed = s.narrowed || len(cells) > 2*weakest
	cells = append(cells[:weakest:weakest], spread(cells[weakest:], weakest)...)
	positions := make([]game.Position, len(cells))
	for i, c := range cells {
		positions[i] = withStone(p, c)
	}
	stones := make([]nextStone, len(cells))
	for i, after := range s.contracts.rate(ctx, positions) {
		stones[i] = nextStone{cells[i], after}
		s.gains[cells[i]].add(logOdds(after.Chance)-logOdds(black.Chance), 1)
	}
	slices.SortStableFunc(stones, func(a, b nextStone) int { return cmp.Compare(b.black.Chance, a.black.Chance) })
	tooStrong := slices.IndexFunc(stones, func(n nextStone) bool { return n.black.Chance < 0.5 })
	if tooStrong < 0 {
		tooStrong = len(stones)
	}
	s.narrowed = s.narrowed || len(stones)-tooStrong > s.width
	return slices.Concat(stones[max(tooStrong-1, 0):tooStrong], spread(stones[tooStrong:], s.width))
}

// spread returns at most n items, evenly spaced from the first.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[i*len(items)/n]
	}
	return chosen
}

func withStone(contract game.Position, c game.Cell) game.Position {
	contract.Stones[game.Black] = contract.Stones[game.Black].With(c)
	return contract
}
