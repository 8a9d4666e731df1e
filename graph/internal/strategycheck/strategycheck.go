// Package strategycheck checks the strategy behind a template by playing it out.
//
// It trusts nothing that the strategy says, and shares no code with the search:
// it knows no dead or captured cells, and Gonum judges where each line ends.
package strategycheck

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"unlur/game"
	"unlur/graph"
)

// A Position is the owner's stones and the empty cells. All other cells are the opponent's.
type Position struct{ Stones, Empty game.Set }

// A Claim says who wins a connection game in which the opponent moves first.
type Claim struct {
	Board *game.Board
	Start Position
	// Ends are the sets that one chain of the owner must meet, each of them.
	Ends []game.Set
	// Holds says that the owner wins. Otherwise the opponent does.
	Holds bool
}

// A Plan is the winner's move, and the empty cells in which the winner will go
// on playing. The replay gives all the others to the loser at once.
type Plan struct {
	Move    game.Cell
	Carrier game.Set
}

// A Strategy returns the plan for a position with the winner to move.
type Strategy func(Position) Plan

// Limits bound a replay.
type Limits struct {
	// Positions is the most for a complete replay.
	Positions int
	// Games is the size of the sample that takes the place of a longer one, and Seed chooses it.
	Games int
	Seed  uint64
}

// A Result says how much of a strategy was replayed.
type Result struct {
	// Complete means that the strategy met every intrusion at every turn. Otherwise it played a sample of games.
	Complete bool
	// Games is the number of lines of play that were judged at their end.
	Games int
}

// ErrBroken is the cause of every error that a strategy is to blame for.
var ErrBroken = errors.New("the strategy fails its replay")

var errTooLarge = errors.New("too many positions")

// Check replays a strategy. The error is that of ctx, or else wraps [ErrBroken] and gives the moves.
func Check(ctx context.Context, claim Claim, strategy Strategy, limits Limits) (Result, error) {
	r := newReplayer(claim, strategy, limits)
	start, err := r.opening(ctx)
	if err != nil {
		return Result{}, err
	}
	err = r.meetEveryIntrusion(ctx, start, true)
	if !errors.Is(err, errTooLarge) {
		return Result{Complete: err == nil, Games: r.games}, err
	}
	return Result{Games: limits.Games}, r.sample(ctx, start)
}

type replayer struct {
	Claim
	strategy   Strategy
	limits     Limits
	judge      *graph.Board
	neighbours [game.CellLimit]game.Set // as the judge has them
	won        map[string]bool          // by the key of a position that was replayed in full
	games      int
	moves      []game.Cell // from the start to the position at hand
}

func newReplayer(claim Claim, strategy Strategy, limits Limits) *replayer {
	r := &replayer{
		Claim: claim, strategy: strategy, limits: limits, judge: graph.New(claim.Board), won: map[string]bool{},
	}
	whole := r.judge.Induced(claim.Board.Cells())
	for c := range claim.Start.Stones.Union(claim.Start.Empty).All() {
		for next := whole.From(int64(c)); next.Next(); {
			r.neighbours[c] = r.neighbours[c].With(game.Cell(next.Node().ID()))
		}
	}
	return r
}

// opening returns the first position with the loser to move.
func (r *replayer) opening(ctx context.Context) (Position, error) {
	if r.Holds || r.isOver(r.Start) {
		return r.Start, nil
	}
	next, _, err := r.follow(ctx, r.Start)
	return next, err
}

// isOver reports whether the winner has won: the owner has the chain, or could not make it with every empty cell.
func (r *replayer) isOver(p Position) bool {
	if r.Holds {
		return r.joins(p.Stones)
	}
	return !r.joins(p.Stones.Union(p.Empty))
}

func (r *replayer) joins(stones game.Set) bool {
	return slices.ContainsFunc(r.judge.Chains(stones), func(chain graph.Chain) bool {
		return !slices.ContainsFunc(r.Ends, func(end game.Set) bool { return !end.Meets(chain.Cells) })
	})
}

// give returns the position after the winner, or else the loser, gets some empty cells.
func (r *replayer) give(p Position, cells game.Set, toWinner bool) Position {
	p.Empty = p.Empty.Minus(cells)
	if toOwner := toWinner == r.Holds; toOwner {
		p.Stones = p.Stones.Union(cells)
	}
	return p
}

// follow plays the winner's plan, and also returns the cells that it keeps from the loser.
func (r *replayer) follow(ctx context.Context, p Position) (next Position, kept game.Set, err error) {
	plan := r.strategy(p)
	if ctx.Err() != nil {
		return p, kept, ctx.Err()
	}
	if !p.Empty.Has(plan.Move) || !plan.Carrier.SubsetOf(p.Empty) {
		return p, kept, r.broken("it has no plan within the empty cells")
	}
	r.moves = append(r.moves, plan.Move)
	kept = plan.Carrier.With(plan.Move)
	next = r.give(p, p.Empty.Minus(kept), false)
	return r.give(next, game.SetOf(plan.Move), true), kept, nil
}

// exchange plays an intrusion and the reply to it.
func (r *replayer) exchange(
	ctx context.Context, p Position, intrusion game.Cell,
) (next Position, kept game.Set, err error) {
	r.moves = append(r.moves, intrusion)
	return r.follow(ctx, r.give(p, game.SetOf(intrusion), false))
}

func (r *replayer) broken(reason string) error {
	names := make([]string, len(r.moves))
	for i, c := range r.moves {
		names[i] = r.Board.Name(c)
	}
	return fmt.Errorf("%w: after the moves [%s] %s", ErrBroken, strings.Join(names, " "), reason)
}

const lost = "no cell is left, and it has not won"

// meetEveryIntrusion replays all lines from a position with the loser to move.
//
// A plan gives the loser every cell that it does not keep, so it leads to the very
// same position after an intrusion on any of those, and one replay serves them all.
// At the start the strategy is asked about each all the same, since users see those replies.
func (r *replayer) meetEveryIntrusion(ctx context.Context, p Position, atStart bool) error {
	key := r.key(p)
	switch {
	case r.won[key]:
		return nil
	case r.isOver(p):
		r.games++
		return nil
	case p.Empty.IsEmpty():
		return r.broken(lost)
	case len(r.won) >= r.limits.Positions:
		return errTooLarge
	}
	depth := len(r.moves)
	for open := p.Empty; !open.IsEmpty(); {
		intrusion := open.First()
		next, kept, err := r.exchange(ctx, p, intrusion)
		if err == nil {
			err = r.meetEveryIntrusion(ctx, next, false)
		}
		r.moves = r.moves[:depth]
		if err != nil {
			return err
		}
		open = open.Without(intrusion)
		if !atStart {
			open = open.Intersect(kept)
		}
	}
	r.won[key] = true
	return nil
}

// key is equal for positions that are the same game. The rest of a game depends only
// on the empty cells, and on which of them and which ends each of the owner's chains touches.
func (r *replayer) key(p Position) string {
	var chains []string
	for _, chain := range r.judge.Chains(p.Stones) {
		text := appendCells(nil, r.around(chain.Cells).Intersect(p.Empty))
		for i, end := range r.Ends {
			if end.Meets(chain.Cells) {
				text = binary.AppendUvarint(text, uint64(i))
			}
		}
		chains = append(chains, string(binary.AppendUvarint(nil, uint64(len(text))))+string(text))
	}
	slices.Sort(chains)
	return string(appendCells(nil, p.Empty)) + strings.Join(slices.Compact(chains), "")
}

func (r *replayer) around(cells game.Set) (around game.Set) {
	for c := range cells.All() {
		around = around.Union(r.neighbours[c])
	}
	return around
}

func appendCells(text []byte, cells game.Set) []byte {
	text = binary.AppendUvarint(text, uint64(cells.Len()))
	for c := range cells.All() {
		text = binary.AppendUvarint(text, uint64(c))
	}
	return text
}

// sample plays games with random intrusions into the carrier. No first intrusion comes again until all have come.
func (r *replayer) sample(ctx context.Context, start Position) error {
	random := rand.New(rand.NewPCG(r.limits.Seed, 0))
	depth, first := len(r.moves), start.Empty.Cells()
	random.Shuffle(len(first), func(i, j int) { first[i], first[j] = first[j], first[i] })
	for i := range r.limits.Games {
		r.moves = r.moves[:depth]
		p, _, err := r.exchange(ctx, start, first[i%len(first)])
		for err == nil && !r.isOver(p) {
			if p.Empty.IsEmpty() {
				return r.broken(lost)
			}
			p, _, err = r.exchange(ctx, p, p.Empty.Cells()[random.IntN(p.Empty.Len())])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
