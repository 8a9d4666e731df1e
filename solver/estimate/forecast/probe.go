// Package forecast estimates what a proof would cost, from random paths through
// the proof that the guide expects (after Knuth, "Estimating the efficiency of backtrack programs", 1975).
package forecast

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"unlur/game"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/wide"
	"unlur/tt/table"
)

const (
	// evaluations is the search that picks a move of the winner.
	evaluations = 100
	// A position is worth trying to prove once the guide gives its loser less than this chance.
	maxLoserChance = 0.3
	// A defence with less than this share of the work is taken to fall to the lemmas of the others.
	leastShare = 0.02
	// searchNodes is the budget of the search that ends a path.
	searchNodes  = 300
	searchMemory = 64 << 20
)

// A Prober follows paths on one board, on one goroutine.
type Prober struct {
	guide  *network.Model
	engine core.Engine
	worker core.Worker
	rng    *rand.Rand
}

// NewProber returns a prober for a board. The caller must close it.
func NewProber(b *game.Board, rng *rand.Rand) (*Prober, error) {
	engine, err := wide.Of(b).New(core.Config{Memory: table.NewBudget(searchMemory), Nodes: new(atomic.Uint64)})
	if err != nil {
		return nil, err
	}
	return &Prober{builtin.Guide(b.Kind()), engine, engine.NewWorker(), rng}, nil
}

// Close frees the tables.
func (pr *Prober) Close() error { return pr.engine.Close() }

// probe follows a path from an unfinished position, until a short search finds a proof. The winner plays the guide's
// best move. The loser draws its move with the odds that the guide gives for the work below it.
//
// It returns the nodes of that search over the odds of the path, whose mean is the size of the
// expected proof. It reports false if the path ends in a loss for the expected winner.
func (pr *Prober) probe(p game.Position, winner game.Colour) (nodes float64, won bool) {
	odds := 1.0
	search := mcts.New(p, mcts.Config{Evaluator: pr.guide, Seed: pr.rng.Uint64()})
	for {
		e := eval.One(pr.guide, eval.Request{Position: p, Seed: pr.rng.Uint64(), Temperature: eval.AsTrained})
		if e.Winner != game.Unknown {
			return 1 / odds, e.Winner == winner.Wins()
		}
		if p.ToMove == winner {
			search.SetRoot(p)
			search.Run(evaluations)
			p = p.Play(search.Best().Cell)
			continue
		}
		if math.Abs(float64(e.Chance)-0.5) > 0.5-maxLoserChance {
			if moverWins, nodes, proved := pr.solve(p); proved {
				return float64(nodes) / odds, !moverWins
			}
		}
		defence := pr.draw(mainDefences(e.Moves))
		odds *= float64(defence.Prior)
		p = p.Play(defence.Cell)
	}
}

// mainDefences returns the defences that get a refutation of their own, with their shares of the work.
func mainDefences(moves []eval.Move) (kept []eval.Move) {
	best := slices.MaxFunc(moves, func(a, b eval.Move) int { return cmp.Compare(a.Prior, b.Prior) })
	var total float32
	for _, m := range moves {
		if m.Prior >= min(leastShare, best.Prior) {
			kept, total = append(kept, m), total+m.Prior
		}
	}
	for i := range kept {
		kept[i].Prior /= total
	}
	return kept
}

func (pr *Prober) draw(moves []eval.Move) eval.Move {
	left := pr.rng.Float32()
	for _, m := range moves {
		if left -= m.Prior; left < 0 {
			return m
		}
	}
	return pr.draw(moves) // the priors were rounded to just under 1
}

// solve searches p from empty tables.
func (pr *Prober) solve(p game.Position) (moverWins bool, nodes uint64, proved bool) {
	defer pr.engine.Clear()
	before := pr.worker.Nodes()
	job := core.Job{Position: p, DrawGoesTo: game.White, Shared: func() bool { return false }}
	job.Stopped = func() bool { return pr.worker.Nodes() > before+searchNodes }
	verdict, proved := pr.worker.Search(job)
	return verdict.MoverWins, pr.worker.Nodes() - before, proved
}
