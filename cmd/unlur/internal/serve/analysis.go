package serve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"time"

	"unlur/experiments/opening"
	"unlur/game"
)

const (
	// Each round gives the engine four times the playouts of the last, and the solver twice the time.
	firstPlayouts  = 2 << 10
	mostPlayouts   = 2 << 20
	firstProofTime = 40 * time.Millisecond
	// manyEmptyCells is where the solver seldom finishes, so that estimates get most of the time.
	manyEmptyCells = 50
)

var errGameOver = errors.New("the game is over")

func (s *server) findings(r *http.Request) (*findings, error) {
	l, err := s.line(r)
	if err != nil {
		return nil, err
	}
	if l.current.Ending().Over() {
		return nil, errGameOver
	}
	f, err := newFindings(&s.proofs, l)
	if err != nil {
		return nil, err
	}
	f.expected, _ = s.replies.get(situation{l.current, l.swap})
	return f, nil
}

// keepReplies notes the replies that the page shows to the best move and to the pass, for the analysis after them.
func (s *server) keepReplies(f *findings) {
	for i, v := range f.snapshot().Moves {
		m, _ := f.line.board().ParseMove(v.Move) // our own name for it
		if len(v.Line) > 0 && (i == 0 || m == game.Pass) {
			after := f.line.current
			_ = after.Play(m) // legal
			s.replies.put(situation{after, f.line.swap}, v.Line[0])
		}
	}
}

// analysis streams a snapshot whenever the values have changed.
func (s *server) analysis(w http.ResponseWriter, r *http.Request) error {
	f, err := s.findings(r)
	if err != nil {
		return err
	}
	stream(w, func() error { return s.analyse(r.Context(), f) }, func(p progress) snapshot {
		snap := f.snapshot()
		snap.progress = p
		return snap
	})
	return nil
}

// analyse takes turns between proofs and estimates, with rising budgets, until
// every move is proved or ctx ends. The solver's table carries its work from round to round.
func (s *server) analyse(ctx context.Context, f *findings) error {
	proofTime := firstProofTime
	for playouts := firstPlayouts; ctx.Err() == nil && !f.allProved(); playouts = min(4*playouts, 2*mostPlayouts) {
		if err := s.proveMoves(ctx, f, proofTime); err != nil {
			return err
		}
		start := time.Now()
		if playouts <= mostPlayouts && !f.allProved() {
			if err := s.estimateMoves(ctx, f, playouts); err != nil {
				return err
			}
			s.keepChance(f)
			s.keepReplies(f)
		}
		if len(f.open()) == 0 {
			break
		}
		proofTime *= 2
		if f.line.current.Position().Empty().Len() < manyEmptyCells {
			proofTime = max(proofTime, 6*time.Since(start))
		}
	}
	return s.proveContractPhase(ctx, f)
}

func (s *server) solve(ctx context.Context, p game.Position, limit time.Duration) (verdict, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r, err := s.solver.Solve(ctx, p)
	return verdictOf(r), err
}

// prove solves the position of f, or one that a move leads to.
func (s *server) prove(ctx context.Context, f *findings, p game.Position, limit time.Duration) error {
	v, err := s.solve(ctx, p, limit)
	if err != nil {
		return err
	}
	return f.prove(p, v)
}

// proveMoves gives half of the time to the position, which can settle all moves
// at once, and shares the rest among the moves, the most one-sided first.
func (s *server) proveMoves(ctx context.Context, f *findings, limit time.Duration) error {
	end := time.Now().Add(limit)
	if g := f.line.current; !g.InContract() && f.needsSearch() {
		if err := s.prove(ctx, f, g.Position(), limit/2); err != nil {
			return err
		}
	}
	open := f.open()
	slices.SortStableFunc(open, func(a, b option) int { return cmp.Compare(b.oneSided(), a.oneSided()) })
	for i, o := range open {
		if ctx.Err() != nil || time.Until(end) <= 0 {
			break
		}
		// A move may use the shares of a few later ones, which are likely to be harder.
		part := time.Until(end) / time.Duration(1+(len(open)-i)/4)
		if err := s.prove(ctx, f, o.after.Position(), part); err != nil {
			return err
		}
	}
	return nil
}

func (o option) oneSided() float64 {
	if !o.opinion.hasFigure() {
		return 0
	}
	return math.Abs(o.opinion.Chance - 0.5)
}

// proveContractPhase solves the longer contracts that the values of safe stones depend on.
func (s *server) proveContractPhase(ctx context.Context, f *findings) error {
	if f.book == nil || !f.line.current.InContract() || ctx.Err() != nil || f.allProved() {
		return nil
	}
	b := f.line.board()
	if solvedOnTheSpot(b) && b.ContractCells().Len() < maxBookCells {
		return f.book.fill(ctx, s.solver)
	}
	var contradiction error
	_, err := opening.Solve(ctx, s.solver, b, opening.Options{
		Contract: f.line.current.Position().Stones[game.Black],
		AllMoves: true,
		Parallel: s.threads,
		Progress: func(p opening.Progress) {
			contradiction = cmp.Or(contradiction, f.book.record(p.Position, verdictOf(p.Result)))
		},
	})
	return cmp.Or(err, contradiction)
}
