package review

import (
	"cmp"
	"context"
	"slices"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Suspect is a move that may have lost the game, looked at closely.
type Suspect struct {
	// Index is the move's place in [Review.Moves].
	Index int
	// Best is the engine's move in its place, and WithBest the value after that.
	Best     game.Cell
	WithBest Value
	// Clear reports whether the move plainly threw away a real chance.
	Clear bool
}

const (
	// maxSuspects is the moves that get a closer look, of those that seem to cost at least leastDrop.
	maxSuspects = 3
	leastDrop   = 0.1
	// A suspect gets these multiples of the games, of the search and of the time of any other move.
	suspectGames  = 4
	suspectSearch = 16
	suspectTime   = 4
	// A drop is clear if the engine's search puts it at clearDrop or more, from at least
	// realChance, and if the games' 95% intervals after the two moves do not overlap.
	clearDrop  = 0.2
	realChance = 0.4
)

// findLosingMove works back through the loser's moves. Proofs decide as far as they
// reach. A missing value ends the search, since it may hide the answer.
func (r *Review) findLosingMove(ctx context.Context, v *valuer) error {
	r.Losing = -1
	for i, m := range slices.Backward(r.Moves) {
		switch {
		case m.Seat != r.Loser:
			continue
		case !m.Before.IsKnown():
		case m.Game.InContract():
			r.Losing, r.LosingBasis = i, basis.ProvedIf(m.After.IsProved() && m.Before.Proved == game.BlackWins)
		case analysis.IsLaying(m.Game):
			r.Losing = i
		case !m.Before.IsProved():
			return r.weighSuspects(ctx, v, i)
		case m.Before.Proved == m.held().Other().Wins():
			continue
		case m.Move == game.Resign || m.After.Proved == analysis.ColourOf(m.next, r.Loser).Other().Wins():
			r.Losing, r.LosingBasis = i, basis.Proved
		case !m.After.IsProved():
			r.Losing = i
		default: // a set-up or a swap changed the winner, and this move did not
		}
		return nil
	}
	return nil
}

// weighSuspects looks for the losing move by estimates, among the loser's moves up to last.
func (r *Review) weighSuspects(ctx context.Context, v *valuer, last int) error {
	if m := r.Moves[last]; m.Move == game.Resign && m.Before.Favourite() == m.Colour().Wins() {
		r.Losing = last
		return nil
	}
	open, turnInContract := r.unrepairedMoves(last)
	slices.SortStableFunc(open, func(a, b int) int { return cmp.Compare(r.Moves[b].drop(), r.Moves[a].drop()) })
	for _, i := range open[:min(len(open), maxSuspects)] {
		if r.Moves[i].drop() < leastDrop || ctx.Err() != nil {
			break
		}
		s, err := r.examine(ctx, v, i)
		if err != nil {
			return err
		}
		r.Suspects = append(r.Suspects, s)
		if s.Clear && r.Losing < 0 {
			r.Losing, r.Moves[i].Mark = i, Mistake
		}
	}
	if r.Losing < 0 && turnInContract >= 0 && r.neverHadAChance(open) {
		r.Losing = turnInContract
	}
	r.Unclear = r.Losing < 0
	return nil
}

// unrepairedMoves returns the loser's stones up to last after which it never stood
// better again. If those go back to the contract, it also returns the loser's last turn there, or else -1.
func (r *Review) unrepairedMoves(last int) (moves []int, turnInContract int) {
	for i, m := range slices.Backward(r.Moves[:last+1]) {
		switch {
		case m.Seat != r.Loser:
			continue
		case m.Game.InContract() || analysis.IsLaying(m.Game):
			return moves, i
		case !m.Before.IsKnown():
			return moves, -1
		case m.Move.Cell() != game.NoCell && m.After.IsKnown():
			moves = append(moves, i)
		}
		if m.Before.opinionOf(m.Colour()) > 1-realChance {
			return moves, -1
		}
	}
	return moves, -1
}

// neverHadAChance reports whether the mover was far behind before each of the moves.
func (r *Review) neverHadAChance(moves []int) bool {
	return !slices.ContainsFunc(moves, func(i int) bool {
		return r.Moves[i].Before.opinionOf(r.Moves[i].Colour()) > realChance-leastDrop
	})
}

// drop returns what the move cost its colour, in the opinion of the engine's search.
func (m Move) drop() float64 { return m.Before.opinionOf(m.Colour()) - m.After.opinionOf(m.Colour()) }

// examine compares move i with the engine's best, with the same effort after each.
// Its better values replace those that the move had.
func (r *Review) examine(ctx context.Context, v *valuer, i int) (Suspect, error) {
	m, effort := &r.Moves[i], v.config
	effort.Timeout *= suspectTime
	effort.Engine.Games = min(estimate.MaxGames, suspectGames*effort.Engine.Games)
	effort.searchInMoves *= suspectSearch
	before := m.Game.Position()
	a, err := effort.search(ctx, before)
	if err != nil {
		return Suspect{}, err
	}
	s := Suspect{Index: i, Best: a.Best}
	if !m.After.IsProved() {
		closer, err := effort.estimate(ctx, m.next.Position())
		if err != nil {
			return s, err
		}
		if closer.IsProved() || closer.Games > m.After.Games {
			m.After = closer
		}
	}
	m.Before.Best, s.WithBest = a.Best, m.After
	if a.Best == m.Move.Cell() {
		return s, nil
	}
	s.WithBest, err = effort.estimate(ctx, before.Play(a.Best))
	c := m.Colour()
	withBest, asPlayed := s.WithBest.opinionOf(c), m.After.opinionOf(c)
	bestAtLeast, _ := s.WithBest.intervalOf(c)
	_, playedAtMost := m.After.intervalOf(c)
	s.Clear = withBest >= realChance && withBest-asPlayed >= clearDrop && bestAtLeast > playedAtMost
	return s, err
}
