package analysis

import (
	"context"
	"math"
	"slices"
	"time"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// The budgets for one position of a graph.
const (
	graphPlayouts = 2000
	// graphPlayoutsOfAllMoves is for the contract and the swap, where every move needs a look.
	graphPlayoutsOfAllMoves = 5 * graphPlayouts
	graphProofTime          = 30 * time.Millisecond
)

// playoutsPerVisit is what a position that a network judges counts for in [estimate.Config.Playouts].
const playoutsPerVisit = 20

// Graph returns seat 1's value at the start of a line and after each of its moves, as far as those are known
// without a search. The others have the note [NotSearched].
func (a *Analyst) Graph(l Line, engine estimate.Config) ([]Assessment, error) {
	var points []Assessment
	verdicts := a.along(l)
	for ply, state := range l.History() {
		var v Assessment
		switch end, known := state.Ending(), verdicts[ply]; {
		case end.Over():
			score := contracts.ScoreOf(end.Outcome, ColourOf(state, state.SeatToMove()))
			v = positionAssessment(provedScore{score, basis.Proved})
		case l.at(state).ColoursAreSettled():
			v = positionAssessment(provedScore{contracts.ScoreOf(known.Winner, state.Position().ToMove), known.Basis})
		default:
			s, err := a.Study(l.at(state), engine)
			if err != nil {
				return nil, err
			}
			v = s.Report().Position
		}
		points = append(points, a.point(l.at(state), v))
	}
	return points, nil
}

// point turns the mover's value into seat 1's, with the latest estimate if it is not proved.
func (a *Analyst) point(at Line, v Assessment) Assessment {
	kept, ok := a.estimates.get(at.situation())
	switch {
	case v.Result != contracts.Undecided:
	case ok:
		v = kept
	default:
		v.Note = NotSearched
	}
	if at.Current.SeatToMove() != game.FirstSeat {
		return v.forOpponent()
	}
	return v
}

// CompleteGraph proves a line backwards from its end for as long as that is easy, and estimates the rest with short
// searches until ctx ends. It starts from the points of [Analyst.Graph], and passes each newer graph to update.
func (a *Analyst) CompleteGraph(
	ctx context.Context, l Line, engine estimate.Config, points []Assessment, update func([]Assessment),
) error {
	history := l.History()
	for ply, state := range slices.Backward(history) {
		if points[ply].Result != contracts.Undecided {
			continue
		}
		brief, cancel := context.WithTimeout(ctx, graphProofTime)
		v, err := a.Prove(brief, state.Position())
		cancel()
		if err != nil {
			return err
		}
		if !v.IsKnown() {
			break
		}
	}
	points, err := a.Graph(l, engine)
	if err != nil {
		return err
	}
	for ply, state := range history {
		if points[ply].Note != NotSearched || ctx.Err() != nil {
			continue
		}
		update(slices.Clone(points))
		if err := a.estimatePoint(ctx, l.at(state), engine); err != nil {
			return err
		}
		points[ply] = a.point(l.at(state), positionAssessment(unproved))
	}
	if points, err = a.Graph(l, engine); err == nil {
		update(points)
	}
	return err
}

// estimatePoint finds the mover's chance with a short search, and keeps it unless that was cut short.
func (a *Analyst) estimatePoint(ctx context.Context, at Line, engine estimate.Config) error {
	p := at.Current.Position()
	if !at.ColoursAreSettled() || isContract(p) { // which has the scale of the pass
		s, err := a.Study(at, engine)
		if err == nil {
			_, err = s.estimateMoves(ctx, graphPlayoutsOfAllMoves)
		}
		if err == nil && ctx.Err() == nil {
			s.keepEstimate()
		}
		return err
	}
	engine.Playouts = graphPlayouts
	found, err := a.Search(ctx, p, engine)
	if err != nil || ctx.Err() != nil {
		return err
	}
	e := estimate.Option{Chance: found.WinRate, Low: math.NaN(), High: math.NaN(), Visits: found.Moves[0].Visits}
	e.Basis = basis.Estimated.Inherit(found.Basis)
	if found.Engine != estimate.PlayoutEngine {
		e.Visits /= playoutsPerVisit
	}
	a.keepEstimate(at, &e)
	return a.remember(p, wonBy(found.Proved, found.Basis))
}

// keepEstimate notes the estimate of the study's position, for later graphs.
func (s *Study) keepEstimate() {
	if v := s.Report().Position; v.Result == contracts.Undecided {
		s.analyst.keepEstimate(s.line, v.Estimate)
	}
}

// keepEstimate keeps the mover's chance, unless a longer search has given one. Nil says that the engine has no figure.
func (a *Analyst) keepEstimate(at Line, e *estimate.Option) {
	v := positionAssessment(unproved).withEstimate(e)
	if e == nil {
		v.Note = BeyondSearch
	}
	if old, _ := a.estimates.get(at.situation()); e == nil || old.visits() <= v.visits() {
		a.estimates.put(at.situation(), v)
	}
}
