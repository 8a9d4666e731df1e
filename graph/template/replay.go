package template

import (
	"context"
	"errors"
	"fmt"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/graph/internal/strategycheck"
)

// The limits of a replay: the most positions for a complete one, and the games of a
// sample. Minimality rests on a strategy for each cell, so each of those gets less.
const (
	verdictPositions, verdictGames = 20_000, 1000
	minimalPositions, minimalGames = 300, 8
)

// A Coverage says how much of a strategy was replayed.
type Coverage uint8

// The coverages.
const (
	// NotReplayed means that time ran out first.
	NotReplayed Coverage = iota
	// Sampled means some games with random intrusions.
	Sampled
	// Complete means every intrusion at every turn.
	Complete
)

func (c Coverage) String() string { return [...]string{"unknown", "sampled", "complete"}[c] }

// A Replay is the check of a proved strategy. The strategy is played out, and
// Gonum's routines judge where each game ends, with no code of the search.
type Replay struct {
	Coverage Coverage
	// Games is the number of games whose end was judged.
	Games int
}

// Replay proves that the connection holds, and replays the owner's strategy. The
// seed chooses the sample, if the strategy is too large to replay whole. It is
// an error if the connection does not hold, or is too large to search.
func (c Connection) Replay(ctx context.Context, seed uint64) (Replay, error) {
	p, err := newProver(c, Options{Seed: seed})
	if err != nil {
		return Replay{}, err
	}
	switch p.solve(ctx, p.start(), shannon.Opponent).Winner {
	case shannon.Owner:
		return p.replayVerdict(ctx, shannon.Owner)
	case shannon.Opponent:
		return Replay{}, errors.New("the connection does not hold")
	default:
		return Replay{}, nil
	}
}

// A prover searches positions of one connection, and has its strategies replayed.
type prover struct {
	connection Connection
	game       shannon.Game
	solver     shannon.Solver
	seed       uint64
	// reported are the moves that a report shows. A replay must test these, and not others that win too.
	reported map[turn]shannon.Result
}

// A turn is a position with a player to move.
type turn struct {
	strategycheck.Position
	mover shannon.Player
}

func newProver(c Connection, options Options) (*prover, error) {
	p := &prover{connection: c, game: c.game(), seed: options.Seed, reported: map[turn]shannon.Result{}}
	p.solver.Progress = options.Progress
	return p, p.game.Validate()
}

func (p *prover) start() strategycheck.Position {
	return strategycheck.Position{Stones: p.game.Stones, Empty: p.game.Empty}
}

// without returns the start with the opponent on one cell.
func (p *prover) without(c game.Cell) strategycheck.Position {
	return strategycheck.Position{Stones: p.game.Stones, Empty: p.game.Empty.Without(c)}
}

func (p *prover) solve(ctx context.Context, at strategycheck.Position, mover shannon.Player) shannon.Result {
	if r, known := p.reported[turn{at, mover}]; known {
		return r
	}
	g := p.game
	g.Stones, g.Empty = at.Stones, at.Empty
	return p.solver.Solve(ctx, g, mover)
}

// report solves a position, and remembers the result, so that the replay tests the move that users see.
func (p *prover) report(ctx context.Context, at strategycheck.Position, mover shannon.Player) shannon.Result {
	r := p.solve(ctx, at, mover)
	p.reported[turn{at, mover}] = r
	return r
}

func (p *prover) replayVerdict(ctx context.Context, winner shannon.Player) (Replay, error) {
	return p.replay(ctx, p.start(), winner, strategycheck.Limits{
		Positions: verdictPositions, Games: verdictGames, Seed: p.seed,
	})
}

// replayMinimal replays the template without each spare cell, or if there is none, without each cell.
func (p *prover) replayMinimal(ctx context.Context, spare game.Set) (Replay, error) {
	cells, winner := spare, shannon.Owner
	if spare.IsEmpty() {
		cells, winner = p.game.Empty, shannon.Opponent
	}
	all, limits := Replay{Coverage: Complete}, strategycheck.Limits{
		Positions: minimalPositions, Games: minimalGames, Seed: p.seed,
	}
	for c := range cells.All() {
		one, err := p.replay(ctx, p.without(c), winner, limits)
		if err != nil || one.Coverage == NotReplayed {
			return Replay{}, err
		}
		all.Games += one.Games
		if one.Coverage == Sampled {
			// The whole can no longer be complete, so the rest are sampled at once.
			all.Coverage, limits.Positions = Sampled, 0
		}
	}
	return all, nil
}

// replay checks the strategy of the winner of a position in which the opponent is to move.
func (p *prover) replay(
	ctx context.Context, start strategycheck.Position, winner shannon.Player, limits strategycheck.Limits,
) (Replay, error) {
	claim := strategycheck.Claim{
		Board: p.connection.Board, Start: start, Ends: p.connection.Ends, Holds: winner == shannon.Owner,
	}
	strategy := func(at strategycheck.Position) strategycheck.Plan {
		r := p.solve(ctx, at, winner)
		return strategycheck.Plan{Move: r.Move, Carrier: r.Carrier}
	}
	result, err := strategycheck.Check(ctx, claim, strategy, limits)
	switch {
	case errors.Is(err, strategycheck.ErrBroken):
		return Replay{}, fmt.Errorf("a fault in the search: %w", err)
	case err != nil: // ctx has ended
		return Replay{}, nil
	case result.Complete:
		return Replay{Complete, result.Games}, nil
	}
	return Replay{Sampled, result.Games}, nil
}
