// Package guidetrain trains the network that guides the solver.
//
// A guide is a network like the player's, whose outputs mean something else. Its
// moves are those with the cheapest proofs, and its chance is a score: see examples.go.
// It learns from the solver's own searches, on positions from a player's games.
package guidetrain

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"unlur/game"
	"unlur/solver/estimate/internal/selfplay"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/wide"
	"unlur/tt/table"
)

// Config describes how a [Trainer] learns.
type Config struct {
	// Boards are drawn with equal odds for each game. One may be listed several times.
	Boards []*game.Board
	// Player plays the games, and judges the positions that the searches leave open.
	Player *network.Model
	// Nodes is the budget of one search.
	Nodes uint64
	// Rate returns the learning rate for now.
	Rate func() float64
	Seed uint64
}

const (
	batchSize = 128
	// replays is how often an example is learnt from, on average.
	replays = 2
	// The window holds a share of all examples, between two sizes.
	windowShare    = 0.4
	smallestWindow = 3_000
	largestWindow  = 100_000
	// The searches get a new guide after this many steps.
	stepsPerModel = 8
	searchMemory  = 64 << 20
)

// Progress counts a trainer's work.
type Progress struct {
	selfplay.Progress
	Searches, Proved int64
}

// A Trainer improves a guide, on one thread.
type Trainer struct {
	config   Config
	rng      *rand.Rand
	learner  *network.Learner
	gradient *network.Gradient
	guide    *network.Model
	engines  [wide.Widths]core.Engine
	workers  [wide.Widths]core.Worker
	window   []*network.Example // the oldest first
	due      int                // examples to learn from
	progress Progress
}

// New goes on from a guide. The caller must close it.
func New(guide *network.Model, config Config) (*Trainer, error) {
	t := &Trainer{config: config, rng: rand.New(rand.NewPCG(config.Seed, 0)), guide: guide}
	t.learner = network.NewLearner(guide)
	t.gradient = t.learner.NewGradient()
	for w := range wide.Widths {
		// Unfocused searches find smaller proofs.
		engine, err := w.New(core.Config{
			Disabled: core.Focus, Memory: table.NewBudget(searchMemory), Nodes: new(atomic.Uint64),
		})
		if err != nil {
			return nil, err
		}
		t.engines[w], t.workers[w] = engine, engine.NewWorker()
	}
	return t, nil
}

// Close frees the tables.
func (t *Trainer) Close() (err error) {
	for _, e := range t.engines {
		if failure := e.Close(); failure != nil {
			err = failure
		}
	}
	return err
}

// Run trains until ctx ends.
func (t *Trainer) Run(ctx context.Context) {
	for ctx.Err() == nil {
		b := t.config.Boards[t.rng.IntN(len(t.config.Boards))]
		t.solveGame(b)
		t.learn()
	}
}

// Model returns the guide so far, with the runs that made it.
func (t *Trainer) Model(runs []network.Run) *network.Model { return t.learner.Model(runs) }

// Progress returns the work so far.
func (t *Trainer) Progress() Progress {
	p := t.progress
	t.progress.Loss = network.Loss{}
	return p
}

func (t *Trainer) add(e *network.Example) {
	t.window = append(t.window, e)
	t.progress.Positions++
	if len(t.window) >= smallestWindow {
		t.due += replays
	}
	keep := min(max(smallestWindow, int(windowShare*float64(t.progress.Positions))), largestWindow)
	t.window = t.window[max(0, len(t.window)-keep):]
}

// learn takes a number of steps in proportion to the new examples.
func (t *Trainer) learn() {
	for batch := make([]*network.Example, batchSize); t.due >= batchSize; t.due -= batchSize {
		for i := range batch {
			batch[i] = t.window[t.rng.IntN(len(t.window))]
		}
		t.progress.Loss.Add(t.learner.Learn(t.gradient, batch, t.config.Rate(), t.rng))
		t.progress.Steps++
		if t.progress.Steps%stepsPerModel == 0 {
			t.guide = t.learner.Model(nil)
		}
	}
}
