// Package train fits the network that guides the solver.
//
// A guide is a network like the player's, whose outputs mean something else. Its
// moves are those with the cheapest proofs, and its chance is a score: see lessons.go.
// It learns from the solver's own searches, on positions from a player's games.
package train

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"unlur/game"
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
	smallestWindow = 3_000
	windowShare    = 0.4
	searchMemory   = 64 << 20
)

// Progress counts a trainer's work.
type Progress struct {
	Games, Lessons, Searches, Proved int64
	// Loss covers the steps since [Trainer.Progress] was last called.
	Loss network.Loss
}

// A Trainer improves a guide, on one thread.
type Trainer struct {
	config   Config
	rng      *rand.Rand
	student  Student
	engines  [wide.Widths]core.Engine
	workers  [wide.Widths]core.Worker
	window   []*network.Example // the oldest first
	owed     int                // lessons to learn from
	progress Progress
}

// NewTrainer goes on from a guide. The caller must close it.
func NewTrainer(student Student, config Config) (*Trainer, error) {
	t := &Trainer{config: config, rng: rand.New(rand.NewPCG(config.Seed, 0)), student: student}
	for w := range wide.Widths {
		// Unfocused searches find smaller proofs.
		engine, err := w.New(core.Config{Disabled: core.Focus, Memory: table.NewBudget(searchMemory), Nodes: new(atomic.Uint64)})
		if err != nil {
			return nil, err
		}
		t.engines[w], t.workers[w] = engine, engine.NewWorker()
	}
	return t, nil
}

// Close gives the tables back.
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
		t.studyGame(b)
		t.learn()
	}
}

// Progress returns the work so far.
func (t *Trainer) Progress() Progress {
	p := t.progress
	t.progress.Loss = network.Loss{}
	return p
}

func (t *Trainer) add(l *network.Example) {
	_, replays, largestWindow := t.student.Appetite()
	t.window = append(t.window, l)
	t.progress.Lessons++
	if len(t.window) >= smallestWindow {
		t.owed += replays
	}
	keep := min(max(smallestWindow, int(windowShare*float64(t.progress.Lessons))), largestWindow)
	t.window = t.window[max(0, len(t.window)-keep):]
}

// learn takes the steps that the new lessons have paid for.
func (t *Trainer) learn() {
	size, _, _ := t.student.Appetite()
	for batch := make([]*network.Example, size); t.owed >= size; t.owed -= size {
		for i := range batch {
			batch[i] = t.window[t.rng.IntN(len(t.window))]
		}
		t.progress.Loss.Add(t.student.Learn(batch, t.config.Rate(), t.rng))
	}
}
