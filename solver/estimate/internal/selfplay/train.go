// Package selfplay trains a network on its own games. It learns from nothing
// but the rules: no table of contracts and no benchmark goes in.
//
// Every thread plays a game, adds its positions to a window of recent ones, and
// then learns from a number of batches in proportion to the new positions.
package selfplay

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network"
)

// Config describes how a [Trainer] plays and learns.
type Config struct {
	// Boards are drawn with equal odds for each game. One may be listed several times.
	Boards []*game.Board
	// Evaluations is the search's budget for a move.
	Evaluations int
	// Rate is the learning rate at first.
	Rate    float64
	Threads int
	Seed    uint64
	// Teacher, if not nil, plays the games. That brings a new shape up to an old one's strength quickly.
	Teacher *network.Model
}

const (
	batchSize = 128
	// replays is how often a position is learnt from, on average, each time through another symmetry.
	replays = 4
	// The window holds a share of all positions of all runs, between two sizes.
	windowShare    = 0.3
	smallestWindow = 4_000
	largestWindow  = 600_000
	// After this many positions the rate falls with their square root, so that the model remembers more of them.
	fullRatePositions = 200_000
	// The players get a new model after this many steps.
	stepsPerModel = 8
)

// Progress counts a trainer's work.
type Progress struct {
	Games, Positions, Steps int64
	// Loss covers the steps since [Trainer.Progress] was last called.
	Loss network.Loss
}

// A Trainer improves a model. It keeps its window and its optimiser from one [Trainer.Run] to the next.
type Trainer struct {
	config  Config
	learner *network.Learner
	rng     *rand.Rand

	mu       sync.Mutex
	model    *network.Model
	window   []*network.Example // the oldest first
	due      int                // examples to learn from
	progress Progress
	// minWindow is the positions to collect before the first step.
	minWindow int
	before    int64 // the positions of earlier runs
}

// NewTrainer goes on from a model.
func NewTrainer(m *network.Model, config Config) *Trainer {
	t := &Trainer{config: config, learner: network.NewLearner(m), model: m, minWindow: smallestWindow}
	// A trained model would overfit a small window. Its runs also vary the seed, so that it plays new games.
	for _, run := range m.Runs {
		t.before += run.Positions
	}
	t.minWindow = max(t.minWindow, int(min(t.before/16, largestWindow/12)))
	t.rng = rand.New(rand.NewPCG(config.Seed, uint64(t.before)))
	return t
}

// Run trains until ctx ends.
func (t *Trainer) Run(ctx context.Context) {
	var threads sync.WaitGroup
	for range t.config.Threads {
		rng := rand.New(rand.NewPCG(t.rng.Uint64(), t.rng.Uint64()))
		threads.Go(func() { t.work(ctx, rng) })
	}
	threads.Wait()
}

// Model returns the model so far, with the runs that made it.
func (t *Trainer) Model(runs []network.Run) *network.Model { return t.learner.Model(runs) }

// Progress returns the work so far.
func (t *Trainer) Progress() Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	p := t.progress
	t.progress.Loss = network.Loss{}
	return p
}

func (t *Trainer) work(ctx context.Context, rng *rand.Rand) {
	gradient := t.learner.NewGradient()
	for ctx.Err() == nil {
		t.playOrLearn(gradient, rng)
	}
}

// playOrLearn learns from a batch if one is due, and otherwise plays a game.
func (t *Trainer) playOrLearn(g *network.Gradient, rng *rand.Rand) {
	batch := t.drawBatch(rng)
	if batch != nil {
		t.learn(batch, g, rng)
		return
	}
	pl := player{rng, t.playingModel()}
	t.add(pl.trainingGame(t.config.Boards[rng.IntN(len(t.config.Boards))], t.config.Evaluations))
}

func (t *Trainer) playingModel() *network.Model {
	if t.config.Teacher != nil {
		return t.config.Teacher
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.model
}

func (t *Trainer) add(examples []network.Example) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range examples {
		t.window = append(t.window, &examples[i])
	}
	t.progress.Games++
	t.progress.Positions += int64(len(examples))
	t.due += replays * len(examples)
	keep := min(max(t.minWindow, int(windowShare*float64(t.before+t.progress.Positions))), largestWindow)
	t.window = t.window[max(0, len(t.window)-keep):]
}

// drawBatch returns a batch if one is due.
func (t *Trainer) drawBatch(rng *rand.Rand) []*network.Example {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.due < batchSize || len(t.window) < t.minWindow {
		return nil
	}
	t.due -= batchSize
	batch := make([]*network.Example, batchSize)
	for i := range batch {
		batch[i] = t.window[rng.IntN(len(t.window))]
	}
	return batch
}

func (t *Trainer) rate() float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.config.Rate / math.Sqrt(max(1, float64(t.before+t.progress.Positions)/fullRatePositions))
}

func (t *Trainer) learn(batch []*network.Example, g *network.Gradient, rng *rand.Rand) {
	loss := t.learner.Learn(g, batch, t.rate(), rng)

	t.mu.Lock()
	defer t.mu.Unlock()
	t.progress.Steps++
	t.progress.Loss.Add(loss)
	if t.progress.Steps%stepsPerModel == 0 {
		t.model = t.learner.Model(nil)
	}
}
