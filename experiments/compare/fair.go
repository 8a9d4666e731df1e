package compare

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/internal/ordered"
	"unlur/solver/estimate"
)

// crossing returns the number of stones at which Black's score first reaches a half, on the line between two whole
// numbers. It is NaN if a score before that is, or no number up to most does.
func crossing(most int, scoreAt func(stones int) float64) float64 {
	before := 0.0
	for stones := range most + 1 {
		score := scoreAt(stones)
		if !(score < 0.5) {
			return max(0, float64(stones)-(score-0.5)/(score-before))
		}
		before = score
	}
	return math.NaN()
}

// provedFairness returns a row's FairStones and FairShare, if the proofs decide them. Only a draw is then even.
func provedFairness(m *fairness.Measures) (stones, share float64, proved bool) {
	b := m.Board
	if side, _ := b.Dimensions(); side > mostProvedSide || !b.HasContract() {
		return float64(b.Settings().Stones), 0, side <= mostProvedSide && !b.Goals().AllowsDraws()
	}
	proved = true
	shareOf := func(winner game.Outcome, stones int) float64 {
		t := m.Tally(contracts.Range{Min: stones, Max: stones})
		proved = proved && t.Basis.IsExact()
		return float64(t.Contracts[winner]) / float64(t.Black().All)
	}
	stones = crossing(b.ContractCells().Len(), func(stones int) float64 {
		return shareOf(game.BlackWins, stones) + shareOf(game.Draw, stones)/2
	})
	if share = math.NaN(); !math.IsNaN(stones) {
		share = shareOf(game.Draw, int(math.Round(stones)))
	}
	return stones, share, proved
}

// measureFairness returns a row's FairStones by games, and its FairShare by ratings. Those need a network.
func measureFairness(ctx context.Context, b *game.Board, players panel.Panel) (stones, share float64, err error) {
	if stones = float64(b.Settings().Stones); b.HasContract() {
		stones = crossing(b.ContractCells().Len(), func(stones int) float64 {
			var score float64
			if score, err = playRandom(ctx, b, stones, players); err != nil {
				return math.NaN()
			}
			return score
		})
	}
	if err != nil || math.IsNaN(stones) || players.Name(b) == estimate.PlayoutEngine {
		return stones, math.NaN(), err
	}
	share, err = rateRandom(ctx, b, int(math.Round(stones)), players.Engine)
	return stones, share, err
}

// drawStones returns some positions with White to move, after so many random stones of the board's opening.
// It returns fewer if nearly all of those would end the game.
func drawStones(b *game.Board, stones int, engine estimate.Config) (all []game.Position) {
	const patience = 100
	cells := b.Cells().Cells()
	if b.HasContract() {
		cells = b.ContractCells().Cells()
	}
	rng := rand.New(rand.NewPCG(engine.Seed, uint64(stones)))
	for try := 0; try < patience*engine.Games && len(all) < engine.Games; try++ {
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		p := game.Position{Board: b, Stones: [2]game.Set{game.Black: game.SetOf(cells[:stones]...)}, ToMove: game.White}
		if !p.Ending().Over() {
			all = append(all, p)
		}
	}
	return all
}

// playRandom returns Black's score in one game on each of some random contracts.
func playRandom(ctx context.Context, b *game.Board, stones int, players panel.Panel) (float64, error) {
	var setups []estimate.Setup
	for number, p := range drawStones(b, stones, players.Engine) {
		setups = append(setups, players.Setup(p, number))
	}
	return meanScore(ctx, setups, players, func(g estimate.Game) float64 { return g.Score(game.Black) })
}

// rateRandom returns the share of some random positions that an atlas would rate within [panel.FairOff] of even.
func rateRandom(ctx context.Context, b *game.Board, stones int, engine estimate.Config) (float64, error) {
	type rated struct {
		atlas.Row
		err error
	}
	positions, even := drawStones(b, stones, engine), 0
	engine.Playouts = 0
	rate := func(ctx context.Context, p game.Position) (r rated) {
		r.Row, r.err = atlas.Rate(ctx, contracts.Class{Position: p}, engine)
		return r
	}
	threads := cmp.Or(engine.Threads, runtime.GOMAXPROCS(0))
	err := ordered.Run(ctx, slices.Values(positions), threads, rate, func(r rated) error {
		if math.Abs(r.Rating-0.5) <= panel.FairOff {
			even++
		}
		return r.err
	})
	return float64(even) / float64(len(positions)), err
}
