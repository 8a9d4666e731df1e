package solver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"unlur/game"
	"unlur/solver/certificate"
	"unlur/solver/internal/core"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
	"unlur/tt"
)

// ForProofs sets up a solver that is to write certificates. It ignores the store's imported records, which no
// certificate can hold. It also takes no lemmas from the store, since it would have to prove each of them again.
func (c *Config) ForProofs() { c.ProvedOnly, c.forProofs = true, true }

// Prove is [Solver.Solve], and also writes a certificate, which [proof.Verify] has
// accepted. If time runs out first, it writes nothing and the winner is [game.Unknown].
//
// It uses no imported record, and its result replaces the store's imported record of p.
//
// It costs little just after p was solved. With imported records in the store, that needs [Config.ForProofs].
func (s *Solver) Prove(ctx context.Context, p game.Position, w io.Writer) (Result, error) {
	if p.Validate() == nil && s.store.MayImport() {
		return proveWithNewSolver(ctx, s.config, p, w)
	}
	var sections [][]byte
	var failure error
	r, err := s.run(ctx, p, func(c *call, p game.Position) Result {
		r := c.solve(p)
		sections, failure = c.certify(p, r.Winner)
		return r
	})
	if errors.Is(failure, core.ErrStopped) {
		return Result{BestMove: game.NoCell, Nodes: r.Nodes, Elapsed: r.Elapsed}, err
	}
	if failure != nil && s.config.Store != nil {
		return s.proveWithoutStore(ctx, p, w)
	}
	if err = errors.Join(err, failure); err != nil || r.Winner == game.Unknown {
		return r, err
	}
	r.Lemmas, err = writeChecked(context.WithoutCancel(ctx), w, proof.Claim{Start: p, Winner: r.Winner}, sections)
	return r, err
}

// proveWithoutStore starts again after a stored result has turned out to be false. A database
// of format 1 has no mark on its imported records, so that can happen. It corrects the record of p.
func (s *Solver) proveWithoutStore(ctx context.Context, p game.Position, w io.Writer) (Result, error) {
	config := s.config
	config.Store = nil
	r, err := proveWithNewSolver(ctx, config, p, w)
	if err == nil && r.Winner != game.Unknown {
		checked := tt.Record{Winner: r.Winner, Move: r.BestMove, Zone: p.Board.Cells(), Nodes: r.Nodes}
		s.config.Store.PutChecked(p, checked)
	}
	return r, err
}

// proveWithNewSolver proves p with a new solver, whose tables hold nothing that rests on an imported record.
func proveWithNewSolver(ctx context.Context, config Config, p game.Position, w io.Writer) (Result, error) {
	config.ForProofs()
	fresh, err := New(config)
	if err != nil {
		return Result{BestMove: game.NoCell}, err
	}
	r, err := fresh.Prove(ctx, p, w)
	return r, errors.Join(err, fresh.Close())
}

// writeChecked writes a certificate once the checker has accepted it, and returns its number of lemmas.
func writeChecked(ctx context.Context, w io.Writer, claim proof.Claim, sections [][]byte) (lemmas int64, err error) {
	var file bytes.Buffer
	out := certificate.NewWriter(&file, claim)
	for _, section := range sections {
		out.AddSection(section)
	}
	if err := out.Close(); err != nil {
		return 0, err
	}
	// The checker needs no limit here: it keeps less than the builder just has.
	report, err := proof.VerifyWithin(ctx, bytes.NewReader(file.Bytes()), math.MaxInt64)
	if err != nil {
		return 0, fmt.Errorf("the checker rejects the certificate for %s: %w", claim.Start, err)
	}
	_, err = file.WriteTo(w)
	return report.Lemmas, err
}

// certify returns a section for the winner, or in a draw one for each colour.
func (c *call) certify(p game.Position, outcome game.Outcome) (sections [][]byte, err error) {
	for colour := game.Black; colour <= game.White; colour++ {
		if outcome != colour.Wins() && outcome != game.Draw {
			continue
		}
		job := core.Job{Position: p, DrawGoesTo: game.White, Stopped: c.stopped.Load}
		if outcome == game.Draw {
			job.DrawGoesTo = colour
		} else if p.Board.Goals().AllowsDraws() {
			job.DrawGoesTo = colour.Other()
		}
		if job.Stopped() {
			return nil, core.ErrStopped
		}
		header := record.Header{Position: p, Winner: colour, AllowsDraw: outcome == game.Draw}
		search := func(q game.Position) (core.Verdict, bool) { return c.search(q, job.DrawGoesTo) }
		section, err := c.worker.Certify(header, job, search)
		if err != nil {
			return nil, err
		}
		sections = append(sections, section)
	}
	return sections, nil
}
