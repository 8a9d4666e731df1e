package split

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/certificate"
	"unlur/solver/internal/wire"
	"unlur/solver/proof"
)

// A Local is a solver that keeps a certificate of each position that it solves, in the file of parts that a
// [Coordinator] would use. A later run goes on from there. Its methods may be called from several goroutines.
type Local struct {
	*solver.Solver
	board *game.Board
	dir   string

	mu    sync.Mutex
	parts *library
}

// NewLocal opens the parts of a board in a folder: see [Config.Parts]. The solver
// should be set up by [solver.Config.ForProofs]. The caller must close the result.
func NewLocal(s *solver.Solver, b *game.Board, dir string) (*Local, error) {
	parts, err := openLibrary(dir, b, func(wire.Entry) {})
	if err != nil {
		return nil, err
	}
	return &Local{Solver: s, board: b, dir: dir, parts: parts}, nil
}

// Close closes the file of parts, and removes it if it is empty. It leaves the solver open.
func (l *Local) Close() error {
	if err := l.parts.file.Close(); err != nil || len(l.parts.places) > 0 {
		return err
	}
	return os.Remove(l.parts.file.Name())
}

// Solve is [solver.Solver.Solve]. It builds the certificate at once, while the table still holds the proof.
func (l *Local) Solve(ctx context.Context, p game.Position) (solver.Result, error) {
	if kept, ok := l.find(p); ok {
		return solver.Result{Winner: kept.Winner, BestMove: kept.Move, Basis: basis.Proved}, nil
	}
	r, err := l.Solver.Solve(ctx, p)
	if err != nil || r.Winner == game.Unknown {
		return r, err
	}
	// If a claim needs the certificate after a failure, WriteProof tries again, and reports that.
	if kept, err := l.certify(ctx, p, r); err == nil && kept.Winner != r.Winner { // The store had a false record.
		r.Winner, r.BestMove = kept.Winner, kept.Move
	}
	return r, nil
}

func (l *Local) find(p game.Position) (keptCertificate, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept, ok := l.parts.certificates[p]
	return kept, ok
}

// certify adds a certificate of p to the parts. It is given what a search has found of p, if anything.
func (l *Local) certify(ctx context.Context, p game.Position, r solver.Result) (keptCertificate, error) {
	if p.Board != l.board {
		return keptCertificate{}, fmt.Errorf("%s is not a position of %s", p, l.board)
	}
	file, ok := oldCertificate(ctx, l.dir, proof.Claim{Start: p, Winner: r.Winner})
	if !ok {
		var built bytes.Buffer
		var err error
		if r, err = l.Prove(ctx, p, &built); err != nil || r.Winner == game.Unknown {
			return keptCertificate{}, cmp.Or(err, ctx.Err(), errors.New("the time for a certificate has run out"))
		}
		file = built.Bytes()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	root := &wire.Root{Position: p, Winner: r.Winner, Move: r.BestMove}
	if err := l.parts.append(wire.Entry{Board: p.Board, Root: root, Certificate: file}); err != nil {
		return keptCertificate{}, err
	}
	return l.parts.certificates[p], l.parts.file.Sync()
}

// oldCertificate returns a valid certificate of a claim, if an earlier release has left it as a file of its own.
func oldCertificate(ctx context.Context, dir string, claim proof.Claim) ([]byte, bool) {
	p, b := claim.Start, claim.Start.Board
	black, white := b.FormatCells(p.Stones[game.Black]), b.FormatCells(p.Stones[game.White])
	name := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %s", b, black, white, p.ToMove))
	file, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("%x.proof", name[:16])))
	if err != nil {
		return nil, false
	}
	report, err := proof.Verify(ctx, bytes.NewReader(file))
	return file, err == nil && report.Claim == claim
}

// WriteProof writes the certificate of a claim that follows from the winners of some positions,
// and first proves those that the parts lack. After an error, discard what has been written.
func (l *Local) WriteProof(ctx context.Context, w io.Writer, claim proof.Claim, positions []game.Position) error {
	var offsets []int64
	for _, p := range positions {
		kept, ok := l.find(p)
		if !ok {
			var err error
			if kept, err = l.certify(ctx, p, solver.Result{}); err != nil {
				return err
			}
		}
		offsets = append(offsets, kept.offset)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return writeChecked(ctx, w, claim, l.dir, func(out *certificate.Writer) error {
		for _, offset := range offsets {
			e, _, err := l.parts.read(offset)
			if err == nil {
				err = out.AddCertificate(bytes.NewReader(e.Certificate))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
