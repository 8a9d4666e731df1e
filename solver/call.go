package solver

import (
	"context"
	"sync/atomic"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/core"
	"unlur/solver/internal/stored"
	"unlur/solver/internal/wide"
	"unlur/tt"
)

// A call is one use of a solver, with its own worker and its own clock.
type call struct {
	solver  *Solver
	engine  *engine
	worker  core.Worker // nil if the context ended before one was free
	began   time.Time
	stopped atomic.Bool
	nodes   atomic.Uint64
	end     func()
}

func (s *Solver) begin(ctx context.Context, root game.Position) (*call, error) {
	c := &call{solver: s}
	release, err := c.takeWorker(ctx, wide.Of(root.Board))
	if err != nil {
		return nil, err
	}
	c.began = time.Now()
	cancel := context.CancelFunc(func() {})
	if s.config.Timeout > 0 {
		ctx, cancel = context.WithTimeout(ctx, s.config.Timeout)
	}
	c.stopped.Store(ctx.Err() != nil)
	unwatch := context.AfterFunc(ctx, func() { c.stopped.Store(true) })
	c.end = func() {
		unwatch()
		cancel()
		release()
	}
	return c, nil
}

// takeWorker waits for a thread, and then for a worker of the engine of a width, unless ctx ends first.
func (c *call) takeWorker(ctx context.Context, width wide.Width) (release func(), err error) {
	s := c.solver
	thread, err := s.threads.take(ctx)
	if thread == nil {
		return func() {}, err
	}
	c.engine, err = s.engines.enter(width)
	if err != nil {
		s.threads.giveBack(thread)
		return nil, err
	}
	slot, _ := c.engine.workers.take(ctx) // That pool is never closed.
	if slot != nil {
		c.worker = c.engine.workerIn(slot)
	}
	return func() {
		if slot != nil {
			c.engine.workers.giveBack(slot)
		}
		s.engines.leave(c.engine)
		s.threads.giveBack(thread)
	}, nil
}

// solve returns the winner of p, which is the call's root or follows it by a
// move that neither wins nor fouls, and a best move.
func (c *call) solve(p game.Position) Result {
	if p.Empty().IsEmpty() {
		return Result{Winner: game.Draw, BestMove: game.NoCell, Basis: basis.Proved}
	}
	store := c.solver.store
	record, known := store.LookUp(p)
	if !known {
		before := c.nodes.Load()
		record.Record = c.outcome(p)
		record.Nodes = c.nodes.Load() - before
		if record.Winner != game.Unknown {
			record.Basis = store.Basis()
		}
		store.Keep(p, record)
	}
	if record.Basis.IsImported() {
		store.Used.Store(true)
	}
	return Result{Winner: record.Winner, BestMove: record.Move, Basis: record.Basis}
}

// outcome finds the result of p, by the one or two [core.Searches] that it takes.
func (c *call) outcome(p game.Position) tt.Record {
	searches := core.Searches(p)
	record := c.decide(p, searches[0])
	if len(searches) == 1 || record.Winner != p.ToMove.Other().Wins() {
		return record
	}
	record = c.decide(p, searches[1])
	if record.Winner == p.ToMove.Wins() {
		record.Winner, record.Zone = game.Draw, p.Board.Cells()
	}
	return record
}

// decide returns the winner of p when a draw counts as a win for drawGoesTo.
func (c *call) decide(p game.Position, drawGoesTo game.Colour) tt.Record {
	if c.stopped.Load() {
		return tt.Record{Move: game.NoCell}
	}
	verdict, ok := c.search(p, drawGoesTo)
	if !ok {
		return tt.Record{Move: game.NoCell}
	}
	return stored.RecordOf(p.ToMove, verdict)
}
