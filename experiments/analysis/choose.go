package analysis

import (
	"context"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/solver/estimate"
)

// Choose returns the move to play, within the engine's budget. The prover first gets a third of a timeout where it has
// a chance. On a clock, which is a timeout without playouts, it also tries the contract phase in that time, and gets
// another third if the engine is sure of a win. Then [Study.Suggest] decides. There is a move even if ctx has ended.
func (s *Study) Choose(ctx context.Context) (Assessment, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	var err error
	limit, onClock := s.engine.Timeout/proverShare, s.engine.Playouts == 0
	needsProof := func() bool {
		r := s.Report()
		return err == nil && !r.hasBestMove() && r.Position.Result != contracts.Loss && !s.line.swapAhead()
	}
	if s.line.Current.InContract() && needsProof() {
		err = s.solveTinyPhase(ctx)
	}
	if limit > 0 && worthProving(s.line.Current.Position()) && needsProof() {
		if onClock {
			err = s.proveFor(ctx, limit, false)
		} else { // The contract phase is seldom proved, and would take all of the limit from every move.
			err = s.provePosition(ctx, limit)
		}
	}
	if limit > 0 && onClock && needsProof() && s.engineIsSureToWin(ctx) {
		err = s.provePosition(ctx, limit)
	}
	if err != nil {
		return Assessment{}, err
	}
	return s.Suggest(ctx)
}

// engineIsSureToWin reports whether a short search by a network finds the colour to move far ahead.
func (s *Study) engineIsSureToWin(ctx context.Context) bool {
	const shortSearch, winning = 160, 0.9
	g, brief := s.line.Current, s.engine
	if !g.TakesTurns() || s.analyst.Solver == nil || brief.Engine(g.Position().Board) == estimate.PlayoutEngine {
		return false
	}
	brief.Playouts, brief.OnAnalysis = shortSearch, nil
	found, err := estimate.Search(ctx, g.Position(), brief)
	return err == nil && found.WinRate >= winning // The search for the move reports an error.
}

// Suggest returns a move without asking the prover: a proved best move, or else the engine's choice. That is no proved
// loss while another move has a chance. If games on the contract show a favourite, they decide whether to pass.
func (s *Study) Suggest(ctx context.Context) (Assessment, error) {
	g, r, engine := s.line.Current, s.Report(), s.engine
	s.mu.Lock()
	position := s.position
	s.mu.Unlock()
	if r.hasBestMove() {
		// Among equals it takes the swap that the engine would, and the move that the solver's table can follow up.
		for _, m := range []game.Move{game.SwapPieces, game.Place(position.Move)} {
			if v := r.find(m); g.TakesTurns() && v.isAsGoodAs(r.Moves[0]) {
				return v, nil
			}
		}
		return r.Moves[0], nil
	}
	if g.InContract() && !position.IsKnown() {
		switch games := s.known(g.Position(), game.Pass); {
		case games.Low > 0.5:
			return r.find(game.Pass), nil
		case games.Games > 0 && games.High < 0.5:
			engine.Known = func(p game.Position, m game.Move) estimate.Option {
				if p == g.Position() && m == game.Pass {
					return estimate.Option{Basis: games.Basis} // no chance at all
				}
				return s.known(p, m)
			}
		}
	}
	if r.Position.Result == contracts.Loss {
		engine.Known = nil // It puts up a better fight if it does not know.
		if s.analyst.Resistance > 0 {
			engine.Playouts = s.analyst.Resistance
		}
	}
	m, err := estimate.Choose(ctx, g, engine)
	if err != nil {
		return Assessment{}, err
	}
	// Before a swap every first stone loses, so one that is proved to is no worse than the rest.
	chosen := r.find(m)
	if chosen.Result == contracts.Loss && !s.line.swapAhead() && r.Moves[0].Result != contracts.Loss {
		return r.Moves[0], nil
	}
	return chosen, nil
}

// hasBestMove reports whether the first move is proved to keep a win or a draw, and no move to do better.
func (r Report) hasBestMove() bool {
	best := r.Moves[0].Result
	return best == r.Position.Result && (best == contracts.Win || best == contracts.Draw)
}

// find returns the assessment of a move, or the zero value if it is not legal.
func (r Report) find(m game.Move) Assessment {
	if i := slices.IndexFunc(r.Moves, func(v Assessment) bool { return v.Move == m }); i >= 0 {
		return r.Moves[i]
	}
	return Assessment{}
}

func (v Assessment) isAsGoodAs(other Assessment) bool {
	return v.Result == other.Result && v.Basis == other.Basis && v.rank == other.rank
}
