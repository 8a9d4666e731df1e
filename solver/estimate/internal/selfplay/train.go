// Package selfplay trains a network on its own games. It learns from nothing
// but the rules: no table of contracts and no benchmark goes in.
//
// Every thread takes examples from its [Source], adds them to a window of recent ones, and
// then learns from a number of batches in proportion to the new examples.
package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network"
)

// Config describes how a [Trainer] plays and learns.
type Config struct {
	// Boards are drawn with equal odds for each game. One may be listed several times.
	Boards []*game.Board
	// Sources has one for each thread.
	Sources []Source
	// Rate returns the learning rate, once all runs together have made so many examples.
	Rate func(examples int64) float64
	Seed uint64
}

// A Source makes the examples of one game at a time, with the latest model. It serves one thread.
type Source interface {
	Examples(rng *rand.Rand, latest *network.Model, b *game.Board) []network.Example
}

// Games is the [Source] of a player's examples.
type Games struct {
	// Evaluations is the search's budget for a move.
	Evaluations int
	// Teacher, if not nil, plays the games. That brings a new shape up to an old one's strength quickly.
	Teacher *network.Model
}

// Examples plays one game.
func (g Games) Examples(rng *rand.Rand, latest *network.Model, b *game.Board) []network.Example {
	return Game(rng, cmp.Or(g.Teacher, latest), b, g.Evaluations)
}

const (
	batchSize = 128
	// replays is how often an example is learnt from, on average, each time through another symmetry.
	replays = 4
	// The window holds a share of all positions of all runs, between two sizes.
	windowShare    = 0.3
	smallestWindow = 4_000
	largestWindow  = 600_000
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
	for _, source := range t.config.Sources {
		rng := rand.New(rand.NewPCG(t.rng.Uint64(), t.rng.Uint64()))
		threads.Go(func() { t.work(ctx, source, rng) })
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

func (t *Trainer) work(ctx context.Context, source Source, rng *rand.Rand) {
	gradient := t.learner.NewGradient()
	for ctx.Err() == nil {
		t.playOrLearn(source, gradient, rng)
	}
}

// playOrLearn learns from a batch if one is due, and otherwise plays a game.
func (t *Trainer) playOrLearn(source Source, g *network.Gradient, rng *rand.Rand) {
	batch := t.drawBatch(rng)
	if batch != nil {
		t.learn(batch, g, rng)
		return
	}
	t.add(source.Examples(rng, t.playingModel(), t.config.Boards[rng.IntN(len(t.config.Boards))]))
}

func (t *Trainer) playingModel() *network.Model {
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
	return t.config.Rate(t.before + t.progress.Positions)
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
