package batch

import (
	"cmp"
	"context"
	"errors"
	"io"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/proof"
	"unlur/solver/split"
)

// A Cluster proves single positions with all the workers of a queue. Its methods
// answer as those of [solver.Solver] do, and may be called from several goroutines.
// It is also an [estimate.Host], whose games the workers play.
type Cluster struct {
	proofs *proofs
	games  *games
}

// WithCluster coordinates a queue for as long as use runs.
// If the queue fails for good, the context of use ends, and the error says why.
//
// What the workers have found stays in the store, in [Options.Parts], and in the queue, so a run that
// was cut short goes on from there. It leaves the queue once use has succeeded with every position proved.
func WithCluster(ctx context.Context, opts Options, use func(context.Context, *Cluster) error) error {
	if err := opts.check(nil); err != nil {
		return err
	}
	q, err := opts.openQueue(ctx)
	if err != nil {
		return err
	}
	defer q.close()
	c, err := newCoordinator(q, opts)
	if err != nil {
		return err
	}
	cluster := &Cluster{c.proofs, c.games}
	err = c.coordinate(ctx, opts.localWorker(), func(ctx context.Context) error { return use(ctx, cluster) })
	if err = errors.Join(err, c.proofs.close()); !q.conn.IsConnected() {
		return err
	}
	switch { // If discarding fails, what stays does no harm to the next run.
	case !c.claimed:
	case err == nil && !c.proofs.cutShort:
		_ = q.discardProofs(ctx)
	default:
		_ = q.discard(ctx, tasksStream, newsStream)
	}
	return err
}

// Solve proves who wins. If ctx ends first, the winner is [game.Unknown] and the error is nil.
// The result has the nodes of all workers, and the time of the call.
func (c *Cluster) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	_, r, err := c.proofs.await(ctx, p)
	return r, err
}

// SolveMoves is [Cluster.Solve], and also finds every winning move.
func (c *Cluster) SolveMoves(ctx context.Context, p game.Position) (solver.Result, error) {
	r, err := c.Solve(ctx, p)
	win := p.ToMove.Wins()
	if err != nil || r.Winner != win && r.Winner != game.Unknown || p.Ending().Over() {
		return r, err
	}
	for m := range p.Empty().All() {
		reply, err := c.Solve(ctx, p.Play(m))
		if err != nil {
			return r, err
		}
		r.Nodes, r.Elapsed, r.Basis = r.Nodes+reply.Nodes, r.Elapsed+reply.Elapsed, r.Basis.Inherit(reply.Basis)
		switch {
		case reply.Winner == win || m == r.BestMove:
			r.WinningMoves = r.WinningMoves.With(m)
		case reply.Winner == game.Unknown:
			r.UnknownMoves = r.UnknownMoves.With(m)
		}
	}
	if r.Winner == game.Unknown && !r.WinningMoves.IsEmpty() {
		r.Winner, r.BestMove, r.Basis = win, r.WinningMoves.First(), basis.Proved.Inherit(r.Basis)
	}
	return r, nil
}

// WriteProof writes the certificate of a claim that follows from the winners of some positions.
// It needs [Options.Parts], and first proves whichever of the positions those do not cover.
func (c *Cluster) WriteProof(ctx context.Context, w io.Writer, claim proof.Claim, positions []game.Position) error {
	var proved []*split.Proof
	for _, position := range positions {
		p, r, err := c.proofs.await(ctx, position)
		if err != nil || r.Winner == game.Unknown {
			return cmp.Or(err, ctx.Err())
		}
		proved = append(proved, p)
	}
	c.proofs.mu.Lock()
	defer c.proofs.mu.Unlock()
	return c.proofs.split.WriteCertificate(ctx, w, claim, proved...)
}

// Nodes returns the nodes that the workers have reported so far.
func (c *Cluster) Nodes() uint64 { return c.proofs.nodes.Load() }

// Room returns how many positions the present workers can best prove side by side. Threads that share one proof repeat
// some work, so it is one for every two threads. It is at least two, so that they do not wait at the end of a proof.
func (c *Cluster) Room() int { return max(2, int(c.proofs.threads.Load())/2) }
