// Package estimate judges positions that are too large to prove, and plays them.
// The engine is a tree search that evaluates positions by a network, or else by
// random playouts, and that hands endgames to the solver. [Train] makes a network.
//
// [Analyse] values every move in any phase of a game, [Search] looks for the best
// move of a position, [Choose] picks a move in any phase, and [SelfPlay] gives
// Black's chance with an interval. For one
// [Config.Seed] each gives the same answer on any number of threads, unless a
// timeout or a context cuts it short.
//
// The engine looks nothing up. Package [unlur/experiments/analysis] puts proofs and recorded games before it.
package estimate

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/internal/eval"
)

// The defaults and limits of a [Config].
const (
	// DefaultSearchPlayouts is the budget of [Search] and [Choose].
	DefaultSearchPlayouts = 100_000
	// DefaultGamePlayouts is the budget of each move in [SelfPlay].
	DefaultGamePlayouts = 500
	// DefaultGames is the number of games in [SelfPlay].
	DefaultGames = 100
	// DefaultEndgame is the number of empty cells that the solver decides in a few milliseconds. See [EndgameOf].
	DefaultEndgame = 19
	// MaxPlayouts is the largest budget.
	MaxPlayouts = 1_000_000_000
	// MaxGames is the largest number of games.
	MaxGames = 10_000_000
)

// Config sets the engine's strength and budget. The zero value is ready to use.
type Config struct {
	// Model is the network that judges positions. Nil means the built-in one for the
	// game. With NoModel, random playouts judge them. They also do under other goals
	// than the standard ones, unless the Model was trained for some.
	Model   *Model
	NoModel bool

	Seed uint64
	// Threads is the most threads to use. Zero means every core.
	Threads int
	// Playouts is the budget for one move. A position that a network judges counts
	// as 20, which take about as long. Zero means the default, except that [Analyse],
	// [Search] and [Choose] then use all of a Timeout.
	Playouts int
	// Timeout is the time for the whole call. Zero means no limit.
	Timeout time.Duration
	// Solver decides endgames. With nil the engine plays them out by itself.
	Solver *solver.Solver
	// Endgame is the number of empty cells at which the Solver takes over. Zero
	// means [EndgameOf] the board.
	Endgame int

	// Memory, if not nil, keeps the search for the next call.
	Memory *Memory
	// Known, if set, tells [Analyse], [Search] and [Choose] what is known of a move without a search: its Chance,
	// Low, High, Games and Basis, which is [basis.Unknown] if nothing is. In the contract, p is the position that
	// a pass would give. The engine takes the figures as they are, and searches no move whose Basis is exact.
	// Package [unlur/experiments/analysis] sets it from the tables, the database and the prover.
	Known func(p game.Position, m game.Move) Option

	// bestOnly lets [Analyse] leave out the contract stones that are not the best, or that it has no time for.
	bestOnly bool

	// Games is the number of games in [SelfPlay]. Zero means [DefaultGames].
	Games int
	// Host, if not nil, plays the games in place of this process's Threads and Solver.
	Host Host
	// Swap tells [Choose] that a game of Hex is played with the swap.
	Swap bool

	// OnAnalysis, if set, gets the state of a running [Search] about five times a second.
	OnAnalysis func(Analysis)
	// OnGame, if set, gets the estimate so far as [SelfPlay] finishes games. Calls do not overlap.
	OnGame func(Estimate)
}

// Check returns an error if a setting is out of range, or the engine cannot play p.
func (c Config) Check(p game.Position) error {
	switch {
	case c.Playouts < 0 || c.Playouts > MaxPlayouts:
		return fmt.Errorf("%d playouts is out of range: the most is %d", c.Playouts, MaxPlayouts)
	case c.Games < 0 || c.Games > MaxGames:
		return fmt.Errorf("%d games is out of range: the most is %d", c.Games, MaxGames)
	case c.Threads < 0 || c.Endgame < 0 || c.Timeout < 0:
		return fmt.Errorf("threads (%d), endgame (%d) and timeout (%s) may not be negative",
			c.Threads, c.Endgame, c.Timeout)
	}
	if err := p.Validate(); err != nil {
		return err
	}
	if m := c.modelFor(p.Board); m != nil && !m.Serves(p.Board) {
		return fmt.Errorf("the network is for %s, and the board is %s", m.subject(), p.Board)
	}
	if c.Model != nil && c.Model.IsGuide() {
		return errGuidePlays
	}
	return nil
}

func (c Config) threads() int { return cmp.Or(c.Threads, runtime.GOMAXPROCS(0)) }

// endgame returns the number of empty cells at which the solver takes over, or 0 if there is none.
func (c Config) endgame(b *game.Board) int {
	if c.Solver == nil {
		return 0
	}
	return cmp.Or(c.Endgame, EndgameOf(b))
}

// EndgameOf returns [DefaultEndgame], or fewer cells under the goals that take far longer to solve.
func EndgameOf(b *game.Board) int {
	const withoutComplements = 11
	if b.Goals().AreComplementary() {
		return DefaultEndgame
	}
	return withoutComplements
}

func (c Config) known(p game.Position, m game.Move) Option {
	if c.Known == nil {
		return Option{}
	}
	return c.Known(p, m)
}

func (c Config) isEndgame(p game.Position) bool { return p.Empty().Len() <= c.endgame(p.Board) }

// solveEndgame returns the winner of an endgame, and [game.Unknown] for any other position.
func (c Config) solveEndgame(ctx context.Context, p game.Position) (game.Outcome, error) {
	if c.Solver == nil || !c.isEndgame(p) {
		return game.Unknown, nil
	}
	r, err := c.Solver.Solve(ctx, p)
	return r.Winner, err
}

// basisOf returns the basis of a value that has a proved winner, or else an estimate, or neither.
// It is marked if an endgame so far may have been decided by an imported record.
func (c Config) basisOf(winner game.Outcome, estimated bool) basis.Basis {
	b := basis.ProvedIf(winner != game.Unknown)
	if b == basis.Unknown && estimated {
		b = basis.Estimated
	}
	if c.Solver != nil {
		b = b.Join(c.Solver.Basis())
	}
	return b
}

func (c Config) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, c.Timeout)
}

// searchPlayouts returns the budget of [Search] and [Choose].
func (c Config) searchPlayouts() int {
	if c.Playouts == 0 && c.Timeout > 0 {
		return MaxPlayouts
	}
	return cmp.Or(c.Playouts, DefaultSearchPlayouts)
}

// scoreOf returns what an outcome is worth to colour c: 1, 0, or a half for a draw or an unknown.
func scoreOf(o game.Outcome, c game.Colour) float64 { return float64(eval.Score(o, c)) }
