package opening

import (
	"context"
	"math"

	"unlur/game"
	"unlur/solver/estimate"
)

const (
	// judgePlayouts take the engine about 50 ms on side 4.
	judgePlayouts = 40_000
	// On a board of smallBoard cells, a contract is solved sooner than judged.
	smallBoard = 19
	// The engine's chances are those of imperfect play, and so are closer to even than the odds of a proof.
	oddsPerJudgement = 2
)

// A judge has a slower and far better opinion of a contract than the solver's guess.
type judge interface {
	// whiteChance reports false if it has no opinion.
	whiteChance(ctx context.Context, contract game.Position) (float64, bool)
}

// withEngine is an oracle whose judge is the engine's network.
type withEngine struct{ oracle }

func (withEngine) whiteChance(ctx context.Context, contract game.Position) (float64, bool) {
	config := estimate.Config{Threads: 1, Playouts: judgePlayouts}
	if config.Engine(contract.Board) == estimate.PlayoutEngine {
		return 0, false
	}
	a, err := estimate.Search(ctx, contract, config)
	return a.WinRate, err == nil && ctx.Err() == nil
}

// judgeNeeds has the judge look at the open contracts of some plans, once each.
// It reports whether an opinion has changed.
func (s *search) judgeNeeds(ctx context.Context, plans ...*plan) (changed bool) {
	j, ok := s.graph.oracle.(judge)
	if !ok || s.graph.board.Cells().Len() <= smallBoard {
		return false
	}
	for _, p := range plans {
		if math.IsInf(p.cost, 1) {
			continue
		}
		for _, n := range p.needs() {
			if n.judged {
				continue
			}
			chance, ok := j.whiteChance(ctx, s.graph.position(n.stones))
			if !ok {
				return changed
			}
			n.judged, changed = true, true
			n.opinion = newOpinion(oddsPerJudgement*math.Log(chance/(1-chance)), n.stones.Len())
		}
	}
	return changed
}
