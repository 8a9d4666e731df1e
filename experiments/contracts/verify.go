package contracts

import (
	"cmp"
	"context"
	"io"
	"iter"

	"unlur/game"
	"unlur/solver"
)

// Verify is [Solve], and passes each row's certificate through the checker.
//
// Each contract is solved alone: on one thread, from an empty table, and without
// the store. So its nodes and lemmas do not depend on what was solved before it.
// The contracts that are solved at once divide the configuration's memory.
func Verify(ctx context.Context, config solver.Config, b *game.Board, r Range, opts Options) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		config := config
		config.Threads, config.Store = 1, nil
		config.Memory = max(1, cmp.Or(config.Memory, solver.DefaultMemory)/int64(opts.workers()))
		v := verifier{idle: make(chan *solver.Solver, opts.workers()), allMoves: opts.AllMoves}
		defer v.close()
		classes, err := v.prepare(ctx, config, b, r, opts.Order)
		if err != nil {
			yield(Row{}, err)
			return
		}
		solveEach(ctx, classes, opts, v.prove, yield)
	}
}

// A verifier has a solver for each contract that is solved at once.
type verifier struct {
	idle     chan *solver.Solver
	allMoves bool
}

// prepare makes the solvers, and lists the classes.
func (v verifier) prepare(
	ctx context.Context, config solver.Config, b *game.Board, r Range, order Order,
) (iter.Seq[Class], error) {
	var last *solver.Solver
	for range cap(v.idle) {
		s, err := solver.New(config)
		if err != nil {
			return nil, err
		}
		v.idle <- s
		last = s
	}
	return inOrder(ctx, last, b, r, order)
}

func (v verifier) close() {
	for range len(v.idle) {
		_ = (<-v.idle).Close() // it only gives memory back, and every row is out already
	}
}

func (v verifier) prove(ctx context.Context, p game.Position) (solver.Result, error) {
	s := <-v.idle
	defer func() { v.idle <- s }()
	s.Clear()
	proved, err := s.Prove(ctx, p, io.Discard)
	if err != nil || !v.allMoves {
		return proved, err
	}
	if proved.Winner == game.Unknown {
		proved.UnknownMoves = p.Empty()
		return proved, nil
	}
	moves, err := s.SolveMoves(ctx, p)
	proved.WinningMoves, proved.UnknownMoves = moves.WinningMoves, moves.UnknownMoves
	proved.Elapsed += moves.Elapsed
	return proved, err
}
