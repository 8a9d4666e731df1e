package solver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
	"unlur/tt"
)

// A ProofFormat is the newest format that a certificate may have.
type ProofFormat uint8

const (
	// UsualFormat is format 1 on boards of up to 37 cells, where that costs little, and format 2 on larger ones.
	UsualFormat ProofFormat = iota
	// Format1 is the format that every release reads. It has no pairs and no fill-in, so its proofs are larger.
	Format1
	// Format2 has every rule of the search. A certificate that needs none of its records is still written in format 1.
	Format2
)

// format1Cells returns the cells of the largest board whose certificates keep to format 1.
func (f ProofFormat) format1Cells() int {
	const side4 = 37
	return [...]int{UsualFormat: side4, Format1: game.CellLimit, Format2: 0}[f]
}

func (f ProofFormat) allows2(b *game.Board) bool { return b.Cells().Len() > f.format1Cells() }

// ForProofs switches off what certificates cannot express: the store's imported records,
// and where they keep to format 1, pairs and Hex's fill-in. A solver so configured can build
// a certificate from the tables of its own solve, and none of its results is imported.
func (c *Config) ForProofs() { c.ProvedOnly, c.forProofs = true, true }

// canCertify reports whether all that the solver's tables may hold about p can go into a certificate.
func (s *Solver) canCertify(p game.Position) bool {
	usesFillIn := p.Board.Kind() == game.Hex && !s.engines.config.Switches.On(p.Board).NoFillIn
	return (!usesFillIn || s.config.ProofFormat.allows2(p.Board)) && !s.store.MayImport()
}

// Prove is [Solver.Solve], and also writes a certificate, which [proof.Verify] has
// accepted. If time runs out first, it writes nothing and the winner is [game.Unknown].
//
// It uses no imported record, and its result replaces the store's imported record of p.
//
// It costs little just after p was solved. In format 1, or with imported records in the
// store, that needs [Config.ForProofs].
func (s *Solver) Prove(ctx context.Context, p game.Position, w io.Writer) (Result, error) {
	if p.Validate() == nil && !s.canCertify(p) {
		return proveApart(ctx, s.config, p, w)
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

// proveWithoutStore starts again after a stored result has defied proof, as one can
// that was imported before records had a mark. It corrects the record of p.
func (s *Solver) proveWithoutStore(ctx context.Context, p game.Position, w io.Writer) (Result, error) {
	config := s.config
	config.Store = nil
	r, err := proveApart(ctx, config, p, w)
	if err == nil && r.Winner != game.Unknown {
		s.config.Store.PutChecked(p, tt.Record{Winner: r.Winner, Move: r.BestMove, Zone: p.Board.Cells(), Nodes: r.Nodes})
	}
	return r, err
}

// proveApart proves p with a new solver, whose tables hold only what a certificate can express.
func proveApart(ctx context.Context, config Config, p game.Position, w io.Writer) (Result, error) {
	config.ForProofs()
	apart, err := New(config)
	if err != nil {
		return Result{BestMove: game.NoCell}, err
	}
	r, err := apart.Prove(ctx, p, w)
	return r, errors.Join(err, apart.Close())
}

// writeChecked writes a certificate once the checker has accepted it, and returns its number of lemmas.
func writeChecked(ctx context.Context, w io.Writer, claim proof.Claim, sections [][]byte) (lemmas int64, err error) {
	var file bytes.Buffer
	out := proof.NewWriter(&file, claim)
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
		} else if p.Board.Rules() == game.NoFoul {
			job.DrawGoesTo = colour.Other()
		}
		if job.Stopped() {
			return nil, core.ErrStopped
		}
		heading := record.Header{Position: p, Winner: colour, AllowsDraw: outcome == game.Draw, Format2: c.solver.config.ProofFormat.allows2(p.Board)}
		section, err := c.worker.Certify(heading, job, func(q game.Position) (core.Verdict, bool) { return c.search(q, job.DrawGoesTo) })
		if err != nil {
			return nil, err
		}
		sections = append(sections, section)
	}
	return sections, nil
}
