package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/eval/playout"
)

// An Option is a legal move, with its value.
type Option struct {
	Move game.Move
	// Chance is the score that the seat which makes the move can expect: 1 for a win, and a half for a
	// draw. For a contract stone it is that on the contract where the Line ends, or NaN if the budget was too small.
	Chance float64
	// Basis is exact if Chance is the result of perfect play, unknown if it is NaN, and otherwise estimated.
	Basis basis.Basis
	// Low and High are the 95% interval of a further player's score on a contract, from its Games or else from a [Fit].
	// For an exact move they are its score. Otherwise they are NaN, and Chance is only the search's opinion.
	Low, High float64
	// Games is the number of games that Chance was measured by, if it was.
	Games int
	// Visits is the positions that a network judged after the move, or else the playouts.
	Visits int
	// Line is the best play after the move, as far as it was searched.
	Line []game.Move
}

// ExactOption returns the value of a move to colour c, if the winner after it is known.
func ExactOption(winner game.Outcome, c game.Colour, b basis.Basis) Option {
	if winner == game.Unknown {
		return Option{}
	}
	score := scoreOf(winner, c)
	return Option{Chance: score, Low: score, High: score, Basis: b}
}

// Winner returns the winner after a move by colour c, or [game.Unknown] unless the option is exact.
func (o Option) Winner(c game.Colour) game.Outcome {
	switch {
	case !o.Basis.IsExact():
		return game.Unknown
	case o.Chance == 1:
		return c.Wins()
	case o.Chance == 0:
		return c.Other().Wins()
	}
	return game.Draw
}

// ForOpponent returns the option with the other seat's figures.
func (o Option) ForOpponent() Option {
	o.Chance, o.Low, o.High = 1-o.Chance, 1-o.High, 1-o.Low
	return o
}

// Analyse values every legal move of a game on one scale, the best first: each
// stone, and in the contract the pass too. Every move is searched, and the good
// ones most. It returns when the budget is spent, the timeout passes, ctx ends or
// its memory is full. It leaves out Hex's swap. A finished game is an error.
func Analyse(ctx context.Context, g game.Game, config Config) ([]Option, error) {
	if err := config.Check(g.Position()); err != nil {
		return nil, err
	}
	if g.Ending().Over() {
		return nil, errors.New("the game is over")
	}
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	var options []Option
	var err error
	switch {
	case g.InContract():
		options, err = analyseContract(ctx, g.Position(), config)
	case g.PieIsAhead() || !g.TakesTurns():
		options, err = analyseOffers(ctx, g, config)
	default:
		options, err = analyseStones(ctx, g.Position(), config)
	}
	if err != nil {
		return nil, err
	}
	sortOptions(g, options, config.Seed)
	if g.PieIsOffered() { // The swap hands the best of those moves to the other seat.
		swap := options[0].ForOpponent()
		swap.Move, swap.Line = game.SwapSides, append([]game.Move{swap.Move}, swap.Line...)
		isOpen := func(o Option) bool { return !o.Basis.IsExact() }
		if swap.Chance > 0 && slices.ContainsFunc(options, isOpen) {
			swap.Basis, swap.Low, swap.High = basis.Estimated.Inherit(swap.Basis), math.NaN(), math.NaN()
		}
		options = append(options, swap)
		sortOptions(g, options, config.Seed)
	}
	return options, nil
}

// analyseStones values each move of a position after the contract.
func analyseStones(ctx context.Context, p game.Position, config Config) (options []Option, err error) {
	exact, err := solveMoves(ctx, p, config)
	if err != nil {
		return nil, err
	}
	for c := range p.Empty().All() {
		if end := p.Play(c).Ending(); end.Over() {
			exact[game.Place(c)] = ExactOption(end.Outcome, p.ToMove, basis.Proved)
		}
	}
	candidates := listCandidates(p, config, exact)
	searchCandidates(ctx, candidates, config)
	for _, c := range candidates {
		options = append(options, forEachTwin(p, c.moves, c.option())...)
	}
	return options, nil
}

// A valuation finds the value of one move.
type valuation interface {
	search(ctx context.Context, playouts int) (spent int)
	// chance is the mover's score so far, by which the search is shared out.
	chance() float64
	proved() bool
	option() Option
	bytes() int64
}

// A provedMove needs no search.
type provedMove Option

func (provedMove) search(context.Context, int) int { return 0 }
func (provedMove) bytes() int64                    { return 0 }
func (m provedMove) chance() float64               { return m.Chance }
func (provedMove) proved() bool                    { return true }
func (m provedMove) option() Option                { return Option(m) }

// A playedMove is a move after which its seat has a colour: a stone of the game, or the pass.
type playedMove struct {
	*ensemble
	colour game.Colour
}

func (m playedMove) chance() float64 { return m.ensemble.chance(m.colour) }
func (m playedMove) proved() bool    { return m.ensemble.proved() != game.Unknown }

func (m playedMove) option() Option {
	o := m.figures(m.colour)
	o.Visits, o.Line = m.visits(), m.line()
	return o
}

// A candidate is a move with its symmetric twins.
type candidate struct {
	valuation
	moves []game.Move
	spent int
}

func listCandidates(p game.Position, config Config, exact map[game.Move]Option) (all []*candidate) {
	var fit *Fit
	// A contract's rating is that of White's best first move, so the fit puts those moves on the scale of the pass.
	if p.Stones[game.White].IsEmpty() && p.ToMove == game.White {
		fit = config.fitFor(p.Board)
	}
	for i, class := range classesAfter(p.Empty(), p.Play) {
		c := &candidate{moves: class.moves()}
		if o, found := exact[c.moves[0]]; found {
			c.valuation = provedMove(o)
		} else {
			own := config
			own.Seed = playout.Stream(config.Seed, uint64(i))
			c.valuation = playedMove{&ensemble{config: own, position: class.position, fit: fit}, p.ToMove}
		}
		all = append(all, c)
	}
	return all
}

// forEachTwin gives the value of the first of some symmetric moves in p to each, with its own image of the line.
func forEachTwin(p game.Position, moves []game.Move, first Option) []Option {
	first.Move = moves[0]
	options := []Option{first}
	for _, twin := range moves[1:] {
		i := slices.IndexFunc(p.Board.Symmetries(), func(s game.Symmetry) bool {
			return s.Position(p) == p && s.Cell(first.Move.Cell()) == twin.Cell()
		})
		o := first
		o.Move, o.Line = twin, nil
		for _, m := range first.Line {
			if i < 0 {
				break // the two lead to like positions, but are not images of each other
			}
			if m != game.Pass {
				m = game.Place(p.Board.Symmetries()[i].Cell(m.Cell()))
			}
			o.Line = append(o.Line, m)
		}
		options = append(options, o)
	}
	return options
}

const (
	// The best move gets this many times the search of a clearly bad one, and the
	// extra falls by e for each step of closeness by which a move is worse.
	bestShare = 40
	closeness = 0.05
	// Each round adds this share to the search so far.
	roundShare     = 0.25
	analysisMemory = 192 << 20
)

// searchCandidates works in rounds, so that a seed gives the same values on any number of threads.
func searchCandidates(ctx context.Context, candidates []*candidate, config Config) {
	budget := config.searchPlayouts()
	for spent := 0; spent < budget; {
		round := min(budget-spent, max(len(candidates)*playoutsPerEvaluation, int(roundShare*float64(spent))))
		var group errgroup.Group
		group.SetLimit(config.threads())
		for i, share := range sharesOf(candidates, spent+round) {
			c := candidates[i]
			if c.spent == 0 || share > c.spent {
				group.Go(func() error {
					// Every move gets its first opinion, however short the time.
					c.spent += c.search(ctx, min(share-c.spent, round))
					return nil
				})
			}
		}
		_ = group.Wait() // no search fails
		before, bytes := spent, int64(0)
		spent = 0
		for _, c := range candidates {
			spent, bytes = spent+c.spent, bytes+c.bytes()
		}
		if spent == before || bytes > analysisMemory || ctx.Err() != nil {
			return
		}
	}
}

// sharesOf divides a total of playouts among the candidates. A proved one keeps what it has had.
func sharesOf(candidates []*candidate, total int) []int {
	best := 0.0
	for _, c := range candidates {
		if c.proved() {
			total -= c.spent
		} else {
			best = max(best, c.chance())
		}
	}
	weights, sum := make([]float64, len(candidates)), 0.0
	for i, c := range candidates {
		if !c.proved() {
			weights[i] = 1 + (bestShare-1)*math.Exp((c.chance()-best)/closeness)
		}
		sum += weights[i]
	}
	shares := make([]int, len(candidates))
	for i, weight := range weights {
		if weight > 0 {
			shares[i] = int(math.Ceil(float64(total) * weight / sum))
		}
	}
	return shares
}

// sortOptions orders by chance. Among equals, a move that ends the game with a win
// comes first and a foul last, a proved win before an estimate, and then the most searched.
// Stones without a figure stand where an even game would, in an order that the seed picks.
func sortOptions(g game.Game, options []Option, seed uint64) {
	var wins, fouls game.Set
	if p := g.Position(); !g.InContract() {
		wins, fouls = p.Immediate(p.ToMove)
	}
	certainty := func(o Option) float64 {
		switch {
		case o.Move != game.Pass && wins.Has(o.Move.Cell()):
			return 2
		case o.Move != game.Pass && fouls.Has(o.Move.Cell()):
			return -2
		case o.Basis.IsExact():
			return o.Chance - 0.5
		}
		return 0
	}
	if g.InContract() {
		rand.New(rand.NewPCG(seed, uint64(g.Plies()))).Shuffle(len(options), func(i, j int) {
			if math.IsNaN(options[i].Chance) && math.IsNaN(options[j].Chance) {
				options[i], options[j] = options[j], options[i]
			}
		})
	}
	standing := func(o Option) (chance float64, visits int) {
		if math.IsNaN(o.Chance) {
			return 0.5, 0
		}
		return o.Chance, o.Visits
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		chanceA, visitsA := standing(a)
		chanceB, visitsB := standing(b)
		return cmp.Or(cmp.Compare(chanceB, chanceA), cmp.Compare(certainty(b), certainty(a)),
			cmp.Compare(visitsB, visitsA))
	})
}

// A class is the moves that lead to one position, up to symmetry.
type class struct {
	cells    []game.Cell
	position game.Position // after the first of them
}

func (c class) moves() []game.Move {
	moves := make([]game.Move, len(c.cells))
	for i, cell := range c.cells {
		moves[i] = game.Place(cell)
	}
	return moves
}

func classesAfter(cells game.Set, after func(game.Cell) game.Position) []class {
	var classes []class
	places := map[game.Position]int{}
	for c := range cells.All() {
		canonical, _ := after(c).Canonical()
		if _, seen := places[canonical]; !seen {
			places[canonical] = len(classes)
			classes = append(classes, class{position: after(c)})
		}
		same := &classes[places[canonical]]
		same.cells = append(same.cells, c)
	}
	return classes
}
