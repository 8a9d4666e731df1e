package atlas

import (
	"context"
	"iter"
	"math"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// beyond stands in place of a row's index for the contracts that the atlas lacks.
const beyond = -1

// An adviser plays the contract phase out over the rows of an atlas.
type adviser struct {
	rows    []Row
	index   map[game.Set]int // of the rows that are not sampled
	longest int
}

// advise gives each row its advice, by minimax. A contract beyond the atlas counts as an even
// game. That serves to choose a move, and is no finding, so a chance that rests on it is NaN.
func advise(rows []Row) {
	a := adviser{rows: rows, index: make(map[game.Set]int, len(rows))}
	exact := basis.Proved
	for i, r := range rows {
		exact = exact.Inherit(r.Basis)
		if !r.Sampled {
			a.index[r.Stones()], a.longest = i, max(a.longest, r.Stones().Len())
		}
	}
	search := contracts.Minimax[int]{Pass: a.pass, Stones: a.stones}
	for i := range rows {
		r := &rows[i]
		var score contracts.Score
		r.Advice, score = search.Best(i)
		r.Chance, r.ChanceBasis = score.Chance, basis.ProvedIf(score.IsExact()).Join(exact)
	}
	for i := range rows {
		r, p := &rows[i], a.chance(i)
		r.Chance, r.ChanceLow, r.ChanceHigh = p.Score, p.Low, p.High
		if !r.ChanceBasis.IsExact() && !math.IsNaN(r.Chance) {
			r.ChanceBasis = basis.Estimated.Join(exact)
		}
	}
	for i, r := range rows {
		if r.Advice != game.Pass && a.after(i, r.Advice.Cell()) == beyond {
			rows[i].Advice = game.NoMove
		}
	}
}

func (a adviser) pass(i int) contracts.Score {
	switch {
	case i == beyond:
		return contracts.UnknownScore()
	case a.rows[i].Basis.IsExact():
		return contracts.ExactScore(a.rows[i].BlackWins)
	}
	return contracts.EstimatedScore(a.rows[i].BlackWins)
}

// stones yields each stone that may follow a row, with the row that it leads to.
func (a adviser) stones(i int) iter.Seq2[game.Cell, int] {
	return func(yield func(game.Cell, int) bool) {
		if i == beyond {
			return
		}
		stones := a.rows[i].Stones()
		for c := range a.rows[i].Position.Board.ContractMoves(stones).All() {
			// After the longest contracts, one stone stands for them all.
			if !yield(c, a.after(i, c)) || stones.Len() >= a.longest {
				return
			}
		}
	}
}

func (a adviser) after(i int, stone game.Cell) int {
	next := a.rows[i].Position
	if next.Stones[game.Black].Len() >= a.longest {
		return beyond
	}
	next.Stones[game.Black] = next.Stones[game.Black].With(stone)
	next, _ = next.Canonical()
	if row, found := a.index[next.Stones[game.Black]]; found {
		return row
	}
	return beyond
}

// chance follows the advice from a row to the pass, and returns the score there of the seat that was to move.
func (a adviser) chance(i int) estimate.Prediction {
	if i == beyond {
		return estimate.Prediction{Score: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	switch r := a.rows[i]; {
	case r.ChanceBasis.IsExact():
		return estimate.Prediction{Score: r.Chance, Low: r.Chance, High: r.Chance}
	case r.Advice == game.Pass:
		return estimate.Prediction{Score: r.BlackWins, Low: r.Low, High: r.High}
	default:
		return a.chance(a.after(i, r.Advice.Cell())).ForOpponent()
	}
}

// proveAdvice replaces the advice wherever proofs beyond the atlas decide the contract phase.
func proveAdvice(ctx context.Context, rows []Row, analyst *analysis.Analyst) error {
	for i := range rows {
		r := &rows[i]
		if r.ChanceBasis == basis.Proved || !r.Basis.IsExact() {
			continue
		}
		best, err := analyst.BestInContract(ctx, r.Position)
		if err != nil {
			return err
		}
		if best.Basis.IsExact() {
			r.Advice, r.ChanceBasis = best.Move, best.Basis
			r.Chance, r.ChanceLow, r.ChanceHigh = best.Chance, best.Low, best.High
		}
	}
	return nil
}
