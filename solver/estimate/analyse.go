package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/internal/playout"
)

// An Option is a legal move, with its value.
type Option struct {
	Move game.Move
	// Chance is the score that the seat which makes the move can expect: 1 for a
	// win, and a half for a draw. It is an estimate unless it is Proved.
	Chance float64
	Proved bool
	// Low and High cover the searches of which Chance is the mean, and that mean over the
	// last three quarters of their time. They do not cover a mistake of the engine's.
	Low, High float64
	// Visits is the positions that a network judged after the move, or else the playouts.
	Visits int
	// Line is the best play after the move, as far as it was searched.
	Line []game.Move
}

// Analyse values every legal move of a game on one scale, the best first: each
// stone, and in the contract the pass too. Every move is searched, and the good
// ones most. It returns when the budget is spent, the timeout passes, ctx ends or
// its memory is full. It leaves out Hex's swap. A finished game is an error.
func Analyse(ctx context.Context, g game.Game, config Config) ([]Option, error) {
	if err := config.check(g.Position()); err != nil {
		return nil, err
	}
	if g.Ending().Over() {
		return nil, errors.New("the game is over")
	}
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	scores, err := proveMoves(ctx, g, config)
	if err != nil {
		return nil, err
	}
	candidates := listCandidates(g, config, scores)
	searchCandidates(ctx, candidates, config)
	var options []Option
	for _, c := range candidates {
		if !config.onClock || c.spent > 0 || c.option().Proved {
			options = append(options, c.options(g.Position())...)
		}
	}
	sortOptions(g, options)
	return options, nil
}

// proveMoves returns the scores of the moves that the rules, the book or the solver decide.
func proveMoves(ctx context.Context, g game.Game, config Config) (map[game.Move]float64, error) {
	p, scores := g.Position(), map[game.Move]float64{}
	if g.InContract() {
		return proveContractMoves(ctx, p, config)
	}
	solved, err := solveMoves(ctx, p, config)
	if err == nil && solved == nil {
		solved, err = trySolver(ctx, p, config)
	}
	for c := range p.Empty().All() {
		winner := cmp.Or(p.Play(c).Ending().Outcome, solved[c])
		if winner != game.Unknown {
			scores[game.Place(c)] = worth(winner, p.ToMove)
		}
	}
	return scores, err
}

// WorthProving reports whether the solver has a fair chance on a position within
// seconds: on a small board, or late in a game.
func WorthProving(p game.Position) bool {
	const smallBoard, emptiesOnALargeOne = 64, 40
	return p.Board.Cells().Len() <= smallBoard || p.Empty().Len() <= emptiesOnALargeOne
}

// trySolver gives the solver a third of a timeout, and returns the winner after each move that it decides.
func trySolver(ctx context.Context, p game.Position, config Config) (map[game.Cell]game.Outcome, error) {
	if config.Solver == nil || config.Timeout == 0 || !WorthProving(p) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, config.Timeout/3)
	defer cancel()
	r, err := config.Solver.SolveMoves(ctx, p)
	if err != nil {
		return nil, err
	}
	solved := map[game.Cell]game.Outcome{}
	for c := range p.Empty().Minus(r.UnknownMoves).All() {
		switch {
		case r.WinningMoves.Has(c):
			solved[c] = p.ToMove.Wins()
		case p.Board.Rules() != game.NoFoul || r.Winner == p.ToMove.Other().Wins(): // elsewhere it may be a draw
			solved[c] = p.ToMove.Other().Wins()
		}
	}
	return solved, nil
}

func proveContractMoves(ctx context.Context, p game.Position, config Config) (map[game.Move]float64, error) {
	var booked map[game.Move]float64
	if config.Book != nil {
		booked = config.Book(p)
	}
	if len(booked) > 0 {
		return booked, nil
	}
	return solveContractPhase(ctx, p, config)
}

// An inquiry finds the value of one move.
type inquiry interface {
	search(ctx context.Context, playouts int) (spent int)
	option() Option
	bytes() int64
}

// A provedMove needs no search.
type provedMove float64

func (provedMove) search(context.Context, int) int { return 0 }
func (provedMove) bytes() int64                    { return 0 }

func (m provedMove) option() Option {
	return Option{Chance: float64(m), Low: float64(m), High: float64(m), Proved: true}
}

// A playedMove is a move after which its seat has a colour: a stone of the game, or the pass.
type playedMove struct {
	*panel
	colour game.Colour
}

func (m playedMove) option() Option {
	low, high := m.spread(m.colour)
	return Option{Chance: m.chance(m.colour), Low: low, High: high, Proved: m.proved() != game.Unknown, Visits: m.visits(), Line: m.line()}
}

// A candidate is a move with its symmetric twins.
type candidate struct {
	inquiry
	moves []game.Move
	spent int
	// history holds the chance after each round that searched the move.
	history []reading
}

type reading struct {
	spent  int
	chance float64
}

func (c *candidate) searchFor(ctx context.Context, playouts int) {
	c.spent += c.search(ctx, playouts)
	c.history = append(c.history, reading{c.spent, c.option().Chance})
}

// withRange returns the candidate's option, with the range of its chance.
func (c *candidate) withRange() Option {
	o := c.option()
	for i, r := range c.history {
		stoodUntil := c.history[min(i+1, len(c.history)-1)].spent
		if !o.Proved && stoodUntil > c.spent/4 {
			o.Low, o.High = min(o.Low, r.chance), max(o.High, r.chance)
		}
	}
	return o
}

func listCandidates(g game.Game, config Config, scores map[game.Move]float64) []*candidate {
	var all []*candidate
	add := func(moves []game.Move, after game.Position, inquire func(*panel) inquiry) {
		c := &candidate{moves: moves}
		if score, proved := scores[moves[0]]; proved {
			c.inquiry = provedMove(score)
		} else {
			own := config
			own.Seed = playout.Stream(config.Seed, uint64(len(all)))
			c.inquiry = inquire(&panel{config: own, position: after, isContract: g.InContract()})
		}
		all = append(all, c)
	}
	p := g.Position()
	cells, after := p.Empty(), p.Play
	inquire := func(next *panel) inquiry { return playedMove{next, p.ToMove} }
	if g.InContract() {
		add([]game.Move{game.Pass}, p, func(next *panel) inquiry { return playedMove{next, game.Black} })
		cells, after = p.Board.ContractMoves(p.Stones[game.Black]), func(c game.Cell) game.Position { return withStone(p, c) }
		inquire = func(next *panel) inquiry { return &stoneOffer{contract: next} }
	}
	for _, class := range classesAfter(cells, after) {
		var moves []game.Move
		for _, c := range class.cells {
			moves = append(moves, game.Place(c))
		}
		add(moves, class.position, inquire)
	}
	return all
}

// options returns the candidate's value for each of its moves in p, each with its own image of the line.
func (c *candidate) options(p game.Position) []Option {
	first := c.withRange()
	first.Move = c.moves[0]
	options := []Option{first}
	for _, twin := range c.moves[1:] {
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
		round := min(budget-spent, max(len(candidates)*playoutsAnEvaluation, int(roundShare*float64(spent))))
		var group errgroup.Group
		group.SetLimit(config.threads())
		for i, share := range sharesOf(candidates, spent+round) {
			c := candidates[i]
			if c.spent == 0 || share > c.spent {
				group.Go(func() error {
					// Every move gets its first opinion, however short the time. On a clock only the pass and one stone do.
					if !config.onClock || i < 2 || ctx.Err() == nil {
						c.searchFor(ctx, min(share-c.spent, round))
					}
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
	options, best := make([]Option, len(candidates)), 0.0
	for i, c := range candidates {
		options[i] = c.option()
		if options[i].Proved {
			total -= c.spent
		} else {
			best = max(best, options[i].Chance)
		}
	}
	weights, sum := make([]float64, len(candidates)), 0.0
	for i, o := range options {
		switch {
		case o.Proved:
		case candidates[i].moves[0] == game.Pass: // it is what the contract is about
			weights[i] = bestShare + float64(len(candidates))
		default:
			weights[i] = 1 + (bestShare-1)*math.Exp((o.Chance-best)/closeness)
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
func sortOptions(g game.Game, options []Option) {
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
		case o.Proved:
			return o.Chance - 0.5
		}
		return 0
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(certainty(b), certainty(a)), cmp.Compare(b.Visits, a.Visits))
	})
}
