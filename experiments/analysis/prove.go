package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"unlur/experiments/contracts"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/solver"
)

// worthProving reports whether the solver has a fair chance on a position within
// seconds: on a small board, or late in a game.
func worthProving(p game.Position) bool {
	const smallBoard, emptiesOnALargeOne = 64, 40
	return p.Board.Cells().Len() <= smallBoard || p.Empty().Len() <= emptiesOnALargeOne
}

// prove gives the prover some time for the study's position, or for one that a move leads to.
func (s *Study) prove(ctx context.Context, p game.Position, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	v, err := s.analyst.Prove(ctx, p)
	if err != nil {
		return err
	}
	return s.record(p, v)
}

// provePosition looks for the winner and a best move. In the contract it looks for the winner after a pass.
func (s *Study) provePosition(ctx context.Context, limit time.Duration) error {
	s.mu.Lock()
	g, v := s.line.Current, s.position
	s.mu.Unlock()
	if v.IsComplete(g.Position()) || g.InContract() && v.IsKnown() || !g.InContract() && !g.TakesTurns() {
		return nil
	}
	return s.prove(ctx, g.Position(), limit)
}

// proveMoves shares the time until the end among the open moves, the most one-sided first.
func (s *Study) proveMoves(ctx context.Context, end time.Time) error {
	open, _ := s.open()
	slices.SortStableFunc(open, func(a, b option) int { return cmp.Compare(b.oneSided(), a.oneSided()) })
	for i, o := range open {
		if ctx.Err() != nil || time.Until(end) <= 0 {
			break
		}
		// A move may use the shares of a few later ones, which are likely to be harder.
		part := time.Until(end) / time.Duration(1+(len(open)-i)/4)
		if err := s.prove(ctx, o.after.Position(), part); err != nil {
			return err
		}
	}
	return nil
}

func (o option) oneSided() float64 {
	if o.opinion == nil || math.IsNaN(o.opinion.Chance) {
		return 0
	}
	return math.Abs(o.opinion.Chance - 0.5)
}

// proveFor gives the prover a limited time: for the best move, and with allMoves then for the others.
func (s *Study) proveFor(ctx context.Context, limit time.Duration, allMoves bool) error {
	end := time.Now().Add(limit)
	ctx, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	err := s.provePosition(ctx, limit)
	switch g := s.line.Current; {
	case err != nil:
		return err
	case g.InContract() && IsSmall(g.Position().Board):
		return s.ProvePhase(ctx, allMoves)
	case g.TakesTurns() && allMoves:
		return s.proveMoves(ctx, end)
	}
	return nil
}

// solveTinyPhase is [Analyst.solveTinyPhase], if the game is in the contract.
func (s *Study) solveTinyPhase(ctx context.Context) error {
	g := s.line.Current
	if !g.InContract() {
		return nil
	}
	open, allExact := s.open()
	if allExact {
		return nil
	}
	err := s.analyst.solveTinyPhase(ctx, g.Position())
	for _, o := range open {
		if p := o.after.Position(); err == nil {
			err = s.record(p, s.analyst.remembered(p))
		}
	}
	return err
}

// ProvePhase solves the contracts that the result of the contract phase depends on, until ctx ends.
// With allMoves it goes on to the result of every move. After the pass it does nothing.
func (s *Study) ProvePhase(ctx context.Context, allMoves bool) error {
	a, g := s.analyst, s.line.Current
	_, allExact := s.open()
	isDone := allExact || !allMoves && s.Report().Position.Result != contracts.Undecided
	if isDone || !g.InContract() || a.Solver == nil || ctx.Err() != nil {
		return nil
	}
	var contradiction error
	r, err := opening.Solve(ctx, a.Solver, g.Position().Board, opening.Options{
		Contract: g.Position().Stones[game.Black],
		AllMoves: allMoves,
		Parallel: a.Threads,
		Earlier:  func(p game.Position) solver.Result { return a.LookUp(p).result() },
		Progress: func(p opening.Progress) {
			contradiction = cmp.Or(contradiction, s.record(p.Position, verdictOf(p.Result)))
		},
	})
	if err := cmp.Or(err, contradiction); err != nil || !r.Basis.IsExact() {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case r.Draw:
		s.phase = provedScore{contracts.ExactScore(0.5), r.Basis}
	case r.Winner == g.SeatToMove():
		s.phase = provedScore{contracts.ExactScore(1), r.Basis}
	default:
		s.phase = provedScore{contracts.ExactScore(0), r.Basis}
	}
	for i := range s.options {
		o := &s.options[i]
		if (o.move == r.BestMove || s.phase.Result() == contracts.Loss) && !s.score(o).IsExact() {
			s.provePhaseMove(o.move, s.phase)
		}
	}
	return nil
}

// Variation plays a position out, until the game or ctx ends. The winner's moves are proved,
// and the loser's are merely stubborn. The analyst needs a solver.
func (a *Analyst) Variation(ctx context.Context, p game.Position) (line []game.Cell, err error) {
	for !p.Ending().Over() {
		v, err := a.Prove(ctx, p)
		if err != nil || !v.IsComplete(p) {
			return line, err
		}
		if v.Move == game.NoCell {
			v.Move = a.resist(p)
		}
		line, p = append(line, v.Move), p.Play(v.Move)
	}
	return line, nil
}

// resist returns a move for a mover who loses: no foul if there is another move,
// a block if there is a threat, and otherwise what looks worst for the winner.
func (a *Analyst) resist(p game.Position) game.Cell {
	_, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	quiet := p.Empty().Minus(fouls)
	if blocks := threats.Intersect(quiet); !blocks.IsEmpty() {
		return blocks.First()
	}
	best, lowest := p.Empty().First(), math.Inf(1)
	for c := range quiet.All() {
		if guess := a.Solver.Guess(p.Play(c)); guess < lowest {
			best, lowest = c, guess
		}
	}
	return best
}
