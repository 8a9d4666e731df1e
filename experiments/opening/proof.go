package opening

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/solver"
	"unlur/solver/certificate"
	"unlur/solver/proof"
)

var errUnproved = errors.New("the certificate is not complete: the search was stopped")

// A spool is a solver that also keeps a certificate of each position in a folder.
type spool struct {
	*solver.Solver
	dir string
}

// Solve builds the certificate at once, while the table still holds the proof.
func (s spool) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	r, err := s.Solver.Solve(ctx, p)
	if err == nil && r.Winner != game.Unknown {
		_ = s.ensure(ctx, p, r.Winner) // If the strategy rests on p, WriteProof tries again, and reports a failure.
	}
	return r, err
}

func (s spool) path(p game.Position) string {
	name := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %s", p.Board, p.Board.FormatCells(p.Stones[game.Black]), p.Board.FormatCells(p.Stones[game.White]), p.ToMove))
	return filepath.Join(s.dir, fmt.Sprintf("%x.proof", name[:16]))
}

// ensure makes the certificate of p with the given winner, unless the folder has a valid one.
func (s spool) ensure(ctx context.Context, p game.Position, winner game.Outcome) error {
	if f, err := os.Open(s.path(p)); err == nil {
		report, err := proof.Verify(ctx, f)
		if _ = f.Close(); err == nil && report.Subject == proof.Position && report.Start == p && report.Winner == winner {
			return nil
		}
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	return atomicfile.Write(s.path(p), func(w io.Writer) error {
		r, err := s.Prove(ctx, p, w)
		if err == nil && r.Winner == game.Unknown {
			return cmp.Or(ctx.Err(), errUnproved)
		}
		if err == nil && r.Winner != winner {
			return falseRecord(p, r.Winner)
		}
		return err
	})
}

// WriteProof writes the certificate of a result of [Solve] that is not unknown.
// The options are those of that call, and must name a spool.
func WriteProof(ctx context.Context, w io.Writer, s *solver.Solver, r Result, opts Options) error {
	if len(r.Strategies) == 0 || opts.Spool == "" {
		return errors.New("a certificate needs a proved result and a spool folder")
	}
	claim := proof.Claim{Subject: proof.Opening, Start: r.Strategies[0].Start, Seat: r.Winner}
	if opts.Swap && r.Strategies[0].Root.Proved == nil {
		claim.Subject = proof.OpeningWithSwap
	}
	parts, steps := spool{s, opts.Spool}, r.provedSteps()
	if opts.Prover != nil {
		return writeBy(ctx, w, opts.Prover, claim, steps)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(opts.Parallel, 0), runtime.GOMAXPROCS(0)))
	for _, step := range steps {
		group.Go(func() error { return parts.ensure(ctx, step.Position, step.Proved.Winner) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	out := certificate.NewWriter(w, claim)
	for _, step := range steps {
		f, err := os.Open(parts.path(step.Position))
		if err != nil {
			return err
		}
		if err := errors.Join(out.AddCertificate(f), f.Close()); err != nil {
			return err
		}
	}
	return out.Close()
}

func falseRecord(p game.Position, winner game.Outcome) error {
	return fmt.Errorf("the outcome rests on a false record of %s, whose winner is proved to be %s: solve it again", p, winner)
}

// writeBy has a prover write the certificate. Some winners may have come from the store, so it proves each first.
func writeBy(ctx context.Context, w io.Writer, prover Prover, claim proof.Claim, steps []*Step) error {
	var positions []game.Position
	for _, step := range steps {
		r, err := prover.Solve(ctx, step.Position)
		if err != nil || r.Winner == game.Unknown {
			return cmp.Or(err, ctx.Err(), errUnproved)
		}
		if r.Winner != step.Proved.Winner {
			return falseRecord(step.Position, r.Winner)
		}
		positions = append(positions, step.Position)
	}
	return prover.WriteProof(ctx, w, claim, positions)
}

// provedSteps returns one step for each solved position that a strategy rests on.
func (r Result) provedSteps() []*Step {
	var steps []*Step
	seen := map[game.Position]bool{}
	for _, strategy := range r.Strategies {
		for _, step := range strategy.Steps() {
			if step.Proved != nil && !seen[step.Position] {
				seen[step.Position] = true
				steps = append(steps, step)
			}
		}
	}
	return steps
}
