package solve

import (
	"context"
	"io"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/experiments/batch"
	"unlur/game"
	"unlur/solver"
	"unlur/solver/proof"
)

// A prover is a solver in this process, or a cluster.
type prover interface {
	Solve(context.Context, game.Position) (solver.Result, error)
	SolveMoves(context.Context, game.Position) (solver.Result, error)
	Prove(context.Context, game.Position, io.Writer) (solver.Result, error)
	Nodes() uint64
}

// withProver calls use with the prover that the flags ask for.
func (c *command) withProver(use func(context.Context, prover) error) error {
	if c.proof != "" {
		c.search.AllowLargeHeap()
	}
	if !c.cluster.Given() {
		return c.search.WithSolver(func(s *solver.Solver) error { return use(c.Context(), s) }, c.configure)
	}
	var timeout time.Duration
	return c.search.WithSolver(func(s *solver.Solver) error {
		log := cluster.NewLog(c.ErrOrStderr())
		return c.cluster.Run(s, c.proof != "", log, func(ctx context.Context, workers *batch.Cluster) error {
			return use(ctx, remote{workers, timeout})
		})
	}, func(config *solver.Config) { timeout = config.Timeout }, c.cluster.Configure)
}

// A remote prover is a cluster with the time for each call, where zero means no limit.
type remote struct {
	*batch.Cluster
	timeout time.Duration
}

func (r remote) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	ctx, cancel := cli.WithTimeout(ctx, r.timeout)
	defer cancel()
	return r.Cluster.Solve(ctx, p)
}

func (r remote) SolveMoves(ctx context.Context, p game.Position) (solver.Result, error) {
	ctx, cancel := cli.WithTimeout(ctx, r.timeout)
	defer cancel()
	return r.Cluster.SolveMoves(ctx, p)
}

func (r remote) Prove(ctx context.Context, p game.Position, w io.Writer) (solver.Result, error) {
	result, err := r.Solve(ctx, p)
	if err != nil || result.Winner == game.Unknown {
		return result, err
	}
	return result, r.WriteProof(ctx, w, proof.Claim{Start: p, Winner: result.Winner}, []game.Position{p})
}
