package solver

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/core"
	"unlur/solver/internal/stored"
	"unlur/tt/table"
)

// A Result is what a search proved.
type Result struct {
	// Winner is [game.Unknown] if the search ran out of budget.
	Winner game.Outcome
	// BestMove wins for the mover, or holds the draw. It is [game.NoCell] if the
	// mover loses, the game is over, or the winner is unknown.
	BestMove game.Cell
	// WinningMoves are the moves proved to win by [Solver.SolveMoves].
	WinningMoves game.Set
	// UnknownMoves are the moves that [Solver.SolveMoves] had no time to decide.
	UnknownMoves game.Set
	Nodes        uint64
	Elapsed      time.Duration
	// Lemmas is the size of the certificate that the checker accepted in [Solver.Prove], and otherwise 0.
	Lemmas int64
	// Basis is Unknown without a winner, and otherwise Proved or Imported. Once a search has used
	// an imported record, the result of every later search is imported too, until [Solver.Clear].
	Basis basis.Basis
}

// A Solver searches positions of any boards, and keeps what it proves for later
// calls. Its methods may be called from several goroutines, which then share its threads.
type Solver struct {
	config  Config
	engines engines
	store   *stored.Results
	threads *pool
	nodes   atomic.Uint64
	runs    runs
}

// New returns a solver. The caller must close it.
func New(config Config) (*Solver, error) {
	if config.Algorithm > Plain {
		return nil, fmt.Errorf("unknown algorithm number %d", uint8(config.Algorithm))
	}
	if config.Threads < 0 || config.Memory < 0 || config.Timeout < 0 {
		return nil, fmt.Errorf("threads (%d), memory (%d) and timeout (%s) cannot be negative",
			config.Threads, config.Memory, config.Timeout)
	}
	disabled, err := flagsOf(config.Disable)
	if err != nil {
		return nil, err
	}
	threads := cmp.Or(config.Threads, runtime.GOMAXPROCS(0))
	s := &Solver{config: config, threads: newPool(threads), engines: engines{threads: threads}}
	s.store = &stored.Results{Store: config.Store, ProvedOnly: config.ProvedOnly, NoLemmas: config.forProofs}
	budget := table.NewBudget(cmp.Or(config.Memory, DefaultMemory))
	if config.Algorithm == Plain {
		disabled |= core.FillIn // Its results are about the position as it is, and so is their certificate.
	}
	s.engines.config = core.Config{Method: core.Method(config.Algorithm), Disabled: disabled, Memory: budget}
	s.engines.config.Nodes, s.engines.config.Guide = &s.nodes, config.Guide.networkFor
	// The first engine is made now, so that a table too large for the machine fails here.
	if _, err := s.engines.at(0); err != nil {
		return nil, err
	}
	return s, nil
}

// Close waits for running calls and releases the table. Later calls fail.
func (s *Solver) Close() error {
	if !s.threads.close() {
		return nil
	}
	return s.engines.close()
}

// Clear waits for running calls and forgets everything in memory, so that the solver answers as a new one does.
func (s *Solver) Clear() {
	s.threads.whileIdle(func() {
		s.engines.clear()
		s.store.Forget()
	})
}

// Nodes returns the number of nodes searched so far, running calls included.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// Basis is Imported if any result so far was imported, and otherwise Proved. An answer
// that is drawn from many results inherits this, once they are all in.
func (s *Solver) Basis() basis.Basis { return basis.Proved.ImportedIf(s.store.Used.Load()) }

// Guess returns an unproved and uncalibrated opinion of the mover's prospects,
// from -1 (an easy loss) to 1 (an easy win). It costs well under a millisecond, and serves to
// order work. It is 0 for an invalid position.
func (s *Solver) Guess(p game.Position) float64 {
	if p.Validate() != nil {
		return 0
	}
	switch p.Ending().Outcome {
	case p.ToMove.Wins():
		return 1
	case p.ToMove.Other().Wins():
		return -1
	case game.Draw:
		return 0
	default:
	}
	engine, err := s.engines.of(p.Board)
	if err != nil {
		return 0
	}
	return engine.Guess(p)
}

// Solve proves who wins. When the timeout passes or ctx ends, the winner is
// [game.Unknown] and the error is nil. An invalid position is an error.
func (s *Solver) Solve(ctx context.Context, p game.Position) (Result, error) {
	return s.run(ctx, p, (*call).solve)
}

// SolveMoves is [Solver.Solve], and also finds every winning move.
func (s *Solver) SolveMoves(ctx context.Context, p game.Position) (Result, error) {
	return s.run(ctx, p, (*call).solveMoves)
}

func (s *Solver) run(ctx context.Context, p game.Position, work func(*call, game.Position) Result) (Result, error) {
	if err := p.Validate(); err != nil {
		return Result{BestMove: game.NoCell}, err
	}
	if e := p.Ending(); e.Over() {
		return Result{Winner: e.Outcome, BestMove: game.NoCell, Basis: basis.Proved}, nil
	}
	c, err := s.begin(ctx, p)
	if err != nil {
		return Result{BestMove: game.NoCell}, err
	}
	defer c.end()
	r := work(c, p)
	r.Nodes, r.Elapsed = c.nodes.Load(), time.Since(c.began)
	return r, nil
}
