// Package strength measures how far estimates can be trusted, by comparing them with proved winners.
package strength

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/solver/estimate"
)

// Winners holds proved winners by canonical contract, with White to move.
// With [CalibrationConfig.All] it may hold any positions.
type Winners map[game.Position]game.Outcome

// WinnersOf collects the proved rows of a table. They must be of one board, and agree.
func WinnersOf(rows []contracts.Row) (Winners, error) {
	winners := Winners{}
	for _, row := range rows {
		switch known := winners[row.Position]; {
		case row.Position.Board != rows[0].Position.Board:
			return nil, fmt.Errorf("the table mixes %s and %s", rows[0].Position.Board, row.Position.Board)
		case row.Winner == game.Unknown:
		case known != game.Unknown && known != row.Winner:
			return nil, fmt.Errorf("the contract %s has two winners", row.Class)
		default:
			winners[row.Position] = row.Winner
		}
	}
	return winners, nil
}

// NearFrontier reports whether adding or removing one stone is known to change a contract's winner.
func (w Winners) NearFrontier(contract game.Position) bool {
	stones := contract.Stones[game.Black]
	for c := range contract.Board.ContractCells().All() {
		neighbour := contract
		neighbour.Stones[game.Black] = stones.With(c)
		if stones.Has(c) {
			neighbour.Stones[game.Black] = stones.Without(c)
		}
		neighbour, _ = neighbour.Canonical()
		if winner := w[neighbour]; winner != game.Unknown && winner != w[contract] {
			return true
		}
	}
	return false
}

// CalibrationConfig says which contracts to estimate, and how.
type CalibrationConfig struct {
	// Engine sets the self-play of each contract.
	Engine estimate.Config
	// All takes every proved contract, and not only those near the frontier.
	All bool
	// Stones, if not nil, takes every proved contract in that range instead.
	Stones *contracts.Range
	// BySearch judges a contract by one search, as an analysis does, and not by games.
	BySearch bool
	// Sample is the most contracts to estimate, drawn at random. Zero means no limit.
	Sample int
	// OnProgress, if set, gets the number of contracts that are done.
	OnProgress func(done, total int)
}

// A Trial is the estimate of one contract, beside its proved winner.
type Trial struct {
	Contract game.Position
	Winner   game.Outcome
	Estimate estimate.Estimate
}

// BySolver reports whether the contract was itself an endgame, so that the trial says nothing of the engine.
func (t Trial) BySolver() bool { return t.Estimate.Proved != game.Unknown }

// Confidence returns the chance that the estimate states for its favourite, from one half to 1.
func (t Trial) Confidence() float64 { return max(t.Estimate.BlackWins, 1-t.Estimate.BlackWins) }

// Picked returns the result of more than half of the games, or the favourite of a
// search. It is [game.Unknown] if there is none.
func (t Trial) Picked() game.Outcome {
	switch e := t.Estimate; {
	case t.BySolver():
	case e.Games == 0 && e.BlackWins > 0.5:
		return game.BlackWins
	case e.Games == 0 && e.BlackWins < 0.5:
		return game.WhiteWins
	case 2*e.Black > e.Games:
		return game.BlackWins
	case 2*e.White > e.Games:
		return game.WhiteWins
	case 2*e.Draws > e.Games:
		return game.Draw
	}
	return t.Estimate.Proved
}

// A Calibration is a sample of trials.
type Calibration struct {
	// Trials are ordered by number of stones.
	Trials []Trial
	// Eligible are the contracts from which they were drawn, without estimates.
	Eligible []Trial
}

// Calibrate estimates contracts of one board whose winners are known. The
// winners only select and score: the engine never sees them. If ctx ends, it
// returns the trials that are done, with the context's error.
func Calibrate(ctx context.Context, winners Winners, config CalibrationConfig) (Calibration, error) {
	var c Calibration
	for _, p := range slices.SortedFunc(maps.Keys(winners), compareContracts) {
		if winners[p] != game.Unknown && config.takes(winners, p) {
			c.Eligible = append(c.Eligible, Trial{Contract: p, Winner: winners[p]})
		}
	}
	if len(c.Eligible) == 0 && config.Stones != nil {
		return c, fmt.Errorf("nothing to calibrate: no proved contract has %d to %d stones",
			config.Stones.Min, config.Stones.Max)
	}
	if len(c.Eligible) == 0 {
		return c, fmt.Errorf("nothing to calibrate: of %d proved contracts, "+
			"none is known to change its winner with one stone more or less", len(winners))
	}
	rng := rand.New(rand.NewPCG(config.Engine.Seed, 0))
	order := rng.Perm(len(c.Eligible))
	if config.Sample > 0 {
		order = order[:min(config.Sample, len(order))]
	}
	var err error
	for _, i := range order {
		t := c.Eligible[i]
		config.Engine.Seed = rng.Uint64()
		t.Estimate, err = config.judge(ctx, t.Contract)
		if err != nil || ctx.Err() != nil {
			break
		}
		c.Trials = append(c.Trials, t)
		if config.OnProgress != nil {
			config.OnProgress(len(c.Trials), len(order))
		}
	}
	slices.SortFunc(c.Trials, func(a, b Trial) int { return compareContracts(a.Contract, b.Contract) })
	return c, cmp.Or(err, ctx.Err())
}

func (c CalibrationConfig) takes(winners Winners, contract game.Position) bool {
	if c.Stones != nil {
		n := contract.Stones[game.Black].Len()
		return c.Stones.Min <= n && n <= c.Stones.Max
	}
	return c.All || winners.NearFrontier(contract)
}

// judge estimates a contract. The estimate of a search has no games, and its interval is all chances.
func (c CalibrationConfig) judge(ctx context.Context, contract game.Position) (estimate.Estimate, error) {
	if !c.BySearch {
		return estimate.SelfPlay(ctx, contract, c.Engine)
	}
	a, err := estimate.Search(ctx, contract, c.Engine)
	return estimate.Estimate{
		BlackWins: blackWins(contract, a.WinRate), High: 1, Proved: a.Proved, Basis: a.Basis,
		Playouts: c.Engine.Playouts, Engine: a.Engine,
	}, err
}

func blackWins(p game.Position, moverWins float64) float64 {
	if p.ToMove == game.Black {
		return moverWins
	}
	return 1 - moverWins
}

// guessByStones returns, for each number of stones, the most common winner of the eligible contracts.
func (c Calibration) guessByStones() map[int]game.Outcome {
	counts, guesses := map[int]map[game.Outcome]int{}, map[int]game.Outcome{}
	for _, t := range c.Eligible {
		n := t.Contract.Stones[game.Black].Len()
		if counts[n] == nil {
			counts[n] = map[game.Outcome]int{}
		}
		counts[n][t.Winner]++
		if counts[n][t.Winner] > counts[n][guesses[n]] {
			guesses[n] = t.Winner
		}
	}
	return guesses
}

func compareContracts(a, b game.Position) int {
	x, y := a.Stones[game.Black], b.Stones[game.Black]
	return cmp.Or(cmp.Compare(x.Len(), y.Len()), x.Compare(y), a.Stones[game.White].Compare(b.Stones[game.White]),
		cmp.Compare(a.ToMove, b.ToMove))
}

// A Score sums up some trials.
type Score struct {
	Eligible, Trials int
	// Correct trials picked the proved winner. Those BySolver are among them.
	Correct, BySolver int
	// Baseline is the trials that the best guess from the number of stones alone gets right.
	Baseline int
	// Stated is the sum of the trials' [Trial.Confidence]: the Correct that they promise.
	Stated float64
}

// Score sums up the contracts that keep accepts.
func (c Calibration) Score(keep func(Trial) bool) Score {
	var s Score
	guesses := c.guessByStones()
	for _, t := range c.Eligible {
		if keep(t) {
			s.Eligible++
		}
	}
	for _, t := range c.Trials {
		if !keep(t) {
			continue
		}
		s.Trials++
		if t.Picked() == t.Winner {
			s.Correct++
		}
		s.Stated += t.Confidence()
		if guesses[t.Contract.Stones[game.Black].Len()] == t.Winner {
			s.Baseline++
		}
		if t.BySolver() {
			s.BySolver++
		}
	}
	return s
}
