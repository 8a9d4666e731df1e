package analysis

import (
	"context"
	"slices"
	"time"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/solver/estimate"
)

// Search is [estimate.Search], told what the existing proofs say of a position and its moves.
func (a *Analyst) Search(ctx context.Context, p game.Position, engine estimate.Config) (estimate.Analysis, error) {
	if err := p.Validate(); err != nil {
		return estimate.Analysis{}, err
	}
	root := a.LookUp(p)
	engine.Known = func(_ game.Position, m game.Move) estimate.Option {
		v := root.afterStone(p, m.Cell()).or(a.LookUp(p.Play(m.Cell())))
		return estimate.ExactOption(v.Winner, p.ToMove, v.Basis)
	}
	found, err := estimate.Search(ctx, p, engine)
	if err != nil || !root.IsKnown() || found.Basis >= root.Basis {
		return found, err
	}
	found.Proved, found.WinRate, found.Basis = root.Winner, contracts.ScoreOf(root.Winner, p.ToMove).Chance, root.Basis
	if i := slices.IndexFunc(found.Moves, func(m estimate.MoveValue) bool { return m.Cell == root.Move }); i >= 0 {
		// It may be the only move that is known to hold a draw.
		found.Best, found.Moves[0], found.Moves[i] = root.Move, found.Moves[i], found.Moves[0]
	}
	return found, nil
}

// proverShare is the part of a timeout that the prover gets before the engine.
const proverShare = 3

func (s *Study) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.engine.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.engine.Timeout)
}

// Analyse values every move but Hex's swap, the best first, within the engine's budget. The prover first gets
// a third of a timeout, where it has a chance. Without a timeout the values depend on the seed alone.
func (s *Study) Analyse(ctx context.Context) ([]estimate.Option, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	err := s.solveTinyPhase(ctx)
	if err == nil && s.engine.Timeout > 0 && worthProving(s.line.Current.Position()) {
		err = s.proveFor(ctx, s.engine.Timeout/proverShare, true)
	}
	if err != nil {
		return nil, err
	}
	return s.estimateMoves(ctx, s.engine.Playouts)
}

const (
	// Each round of [Study.Deepen] gives the engine four times the playouts of the last, and the prover twice the time.
	firstPlayouts  = 2 << 10
	mostPlayouts   = 2 << 20
	firstProofTime = 40 * time.Millisecond
	// manyEmptyCells is where the prover seldom finishes, so that estimates get most of the time.
	manyEmptyCells = 50
)

// Deepen takes turns between proofs and estimates, with rising budgets, until every move is proved or ctx ends.
// The solver's table carries its work from round to round. The analyst keeps the estimate for [Analyst.Graph],
// and the best lines for the reports on the next moves.
func (s *Study) Deepen(ctx context.Context) error {
	g, proofTime := s.line.Current, firstProofTime
	if err := s.solveTinyPhase(ctx); err != nil {
		return err
	}
	for playouts := firstPlayouts; ctx.Err() == nil; playouts = min(4*playouts, 2*mostPlayouts) {
		if _, allExact := s.open(); allExact {
			return nil
		}
		if err := s.proveRound(ctx, proofTime); err != nil {
			return err
		}
		start := time.Now()
		if _, allExact := s.open(); playouts <= mostPlayouts && !allExact {
			if _, err := s.estimateMoves(ctx, playouts); err != nil {
				return err
			}
			s.keepEstimate()
			s.keepReplies()
		}
		if open, _ := s.open(); len(open) == 0 {
			break
		}
		proofTime *= 2
		if g.Position().Empty().Len() < manyEmptyCells {
			proofTime = max(proofTime, 6*time.Since(start))
		}
	}
	if !IsSmall(g.Position().Board) {
		return nil
	}
	return s.ProvePhase(ctx, true)
}

// proveRound gives half of the time to the position, which can settle all moves at once, and the rest to the moves.
func (s *Study) proveRound(ctx context.Context, limit time.Duration) error {
	end := time.Now().Add(limit)
	if !s.line.Current.InContract() { // There the pass is one of the moves.
		if err := s.provePosition(ctx, limit/2); err != nil {
			return err
		}
	}
	return s.proveMoves(ctx, end)
}

// estimateMoves asks the engine about every move, and keeps its proofs and estimates.
func (s *Study) estimateMoves(ctx context.Context, playouts int) ([]estimate.Option, error) {
	g, engine := s.line.Current, s.engine
	engine.Playouts, engine.Known = playouts, s.knownOrPredicted
	options, err := estimate.Analyse(ctx, g, engine)
	if err != nil {
		return nil, err
	}
	// The engine may have played a move out to the end.
	for _, o := range options {
		p := g.Position()
		if !g.TakesTurns() || o.Move == game.SwapSides || o.Basis <= s.known(p, o.Move).Basis {
			continue
		}
		if err := s.record(p.Play(o.Move.Cell()), wonBy(o.Winner(p.ToMove), o.Basis)); err != nil {
			return nil, err
		}
	}
	s.believe(options)
	return options, nil
}

// believe takes over the estimates, the best of which comes first, except where an earlier search went deeper.
func (s *Study) believe(estimates []estimate.Option) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range estimates {
		o := s.option(e.Move)
		if e.Basis.IsExact() || o.opinion != nil && o.opinion.Visits > e.Visits {
			continue
		}
		if s.maySwap(o) && e.Chance > 0.5 {
			e = e.ForOpponent()
			e.Line = append([]game.Move{game.SwapSides}, e.Line...)
		}
		o.opinion = &e
	}
	// Hex's swap hands this position, with its best move, to the opponent.
	for _, swap := range []game.Move{game.SwapSides, game.SwapPieces} {
		if o := s.option(swap); o != nil && !estimates[0].Basis.IsExact() && s.line.Swap {
			o.opinion = new(estimates[0].ForOpponent())
			o.opinion.Line = nil
		}
	}
}
