// Package split runs one proof on many workers, whatever carries their messages.
//
// A [Coordinator] runs the top of the search, and makes a task of each leaf. A worker
// answers a task with [solver.Solver.Step], and learns the others' lemmas from the
// coordinator's news. Any message may be lost, late or repeated, as long as each task is
// answered in the end. Package [unlur/experiments/batch] carries them over NATS.
//
// A [RootStep] is a task of the same kind for a whole position, which needs no coordinator's search.
// A [Local] keeps the parts of a certificate as a coordinator does, for a solver in this process.
package split

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"unlur/game"
	"unlur/solver"
	"unlur/solver/internal/core"
	"unlur/solver/internal/stored"
	"unlur/solver/internal/wide"
	"unlur/solver/internal/wire"
	"unlur/tt"
	"unlur/tt/table"
)

// Config sets up a [Coordinator].
type Config struct {
	// Memory is the size of the coordinator's table in bytes. Zero means [solver.DefaultMemory].
	Memory int64
	// Store, if not nil, keeps the results and the lemmas, and supplies those of earlier runs.
	Store *tt.Store
	// Parts, if not empty, makes the coordinator believe a lemma only with a part of a certificate that the
	// checker accepts. It is the folder that keeps those parts, where a later run finds them. The store
	// then gets only the results of whole proofs, and supplies nothing.
	Parts string

	disabled core.Techniques // in tests
}

// A Coordinator runs some proofs, and shares the workers between them.
// Only [Coordinator.Check] may be called from several goroutines.
type Coordinator struct {
	config  Config
	run     wire.Run
	store   *stored.Results
	budget  *table.Budget
	nodes   atomic.Uint64 // its own
	engines [wide.Widths]core.Engine
	workers [wide.Widths]core.Worker
	boards  map[*game.Board]*library // nil without Parts

	proofs   []*Proof
	tasks    map[uint64]*task // by serial number
	serial   uint64
	needless []TaskID
	news     outbox
	progress Progress
}

// New returns a coordinator. The caller must close it.
func New(config Config) (*Coordinator, error) {
	if config.Memory < 0 {
		return nil, errors.New("the memory cannot be negative")
	}
	c := &Coordinator{config: config, run: newRun(), boards: map[*game.Board]*library{}, tasks: map[uint64]*task{}}
	c.store = &stored.Results{Store: config.Store}
	c.budget = table.NewBudget(cmp.Or(config.Memory, solver.DefaultMemory))
	return c, nil
}

func newRun() wire.Run { return wire.Run(rand.Uint64() | 1) }

func (c *Coordinator) certifies() bool { return c.config.Parts != "" }

func (c *Coordinator) header(b *game.Board, drawGoesTo game.Colour) wire.Header {
	return wire.Header{Board: b, Run: c.run, DrawGoesTo: drawGoesTo, Certified: c.certifies()}
}

// Sync waits until all that the coordinator has accepted is on disk.
func (c *Coordinator) Sync() (err error) {
	for _, l := range c.boards {
		if l != nil {
			err = errors.Join(err, l.file.Sync())
		}
	}
	if c.config.Store != nil {
		err = errors.Join(err, c.config.Store.Sync())
	}
	return err
}

// Close gives back the table and the files of the parts. It leaves the store open.
func (c *Coordinator) Close() (err error) {
	for _, p := range c.proofs {
		p.closeBookmark(false)
	}
	for _, l := range c.boards {
		if l != nil {
			err = errors.Join(err, l.file.Close())
		}
	}
	for _, e := range c.engines {
		if e != nil {
			err = errors.Join(err, e.Close())
		}
	}
	c.boards, c.engines = nil, [wide.Widths]core.Engine{}
	return err
}

// open returns the coordinator's own search for a board. The first time, it learns what earlier runs have proved there.
func (c *Coordinator) open(b *game.Board) (core.Worker, error) {
	width := wide.Of(b)
	if c.engines[width] == nil {
		e, err := width.New(core.Config{Disabled: c.config.disabled, Memory: c.budget, Nodes: &c.nodes})
		if err != nil {
			return nil, err
		}
		c.engines[width], c.workers[width] = e, e.NewWorker()
	}
	if _, known := c.boards[b]; known {
		return c.workers[width], nil
	}
	c.boards[b] = nil
	if !c.certifies() {
		c.recall(b)
		return c.workers[width], nil
	}
	var err error
	c.boards[b], err = openLibrary(c.config.Parts, b, func(e wire.Entry) { c.learnEntry(e) })
	if err != nil {
		delete(c.boards, b)
	}
	return c.workers[width], err
}

func (c *Coordinator) recall(b *game.Board) {
	for _, drawGoesTo := range core.Searches(b.Start()) {
		for more := true; more; {
			var lemmas []core.Lemma
			lemmas, more = c.store.Recall(b, drawGoesTo)
			c.learn(c.header(b, drawGoesTo), core.Findings{Lemmas: lemmas})
		}
	}
}

// learn takes findings into the coordinator's table, and tells the workers. Their board must be open.
func (c *Coordinator) learn(h wire.Header, found core.Findings) {
	c.workers[wide.Of(h.Board)].Learn(h.DrawGoesTo, found)
	c.broadcast(h, found)
}

// broadcast passes findings on to the workers, except lemmas that may rest on an import.
func (c *Coordinator) broadcast(h wire.Header, found core.Findings) {
	if c.store.Tainted.Load() {
		found.Lemmas = nil
	}
	c.progress.Lemmas += uint64(len(found.Lemmas))
	c.news.add(h, found)
}

// News returns the messages that every worker should get before the tasks that follow.
// They have at most about the given size.
func (c *Coordinator) News(size int) [][]byte { return c.news.take(size) }

// Needless returns the tasks that can no longer matter, since the last call. Their answers are still welcome.
func (c *Coordinator) Needless() (tasks []TaskID) {
	tasks, c.needless = c.needless, nil
	return tasks
}

// Progress is the work of a coordinator so far.
type Progress struct {
	// Nodes are those of the answers, and Lemmas those that went to the workers, from earlier runs too.
	Nodes, Lemmas uint64
	// PartBytes is the size of the files in [Config.Parts] that are in use.
	PartBytes int64
	// Left is an estimate of the nodes that the open proofs still need. It can be off by a factor of ten.
	Left float64
}

// Progress returns the work so far, and takes a millisecond or so for each open proof.
func (c *Coordinator) Progress() Progress {
	p := c.progress
	for _, l := range c.boards {
		if l != nil {
			p.PartBytes += l.size
		}
	}
	for _, proof := range slices.Clone(c.proofs) {
		// The tree's own estimate is far off while it favours the wrong colour, so it is averaged with "as much again".
		p.Left += math.Sqrt(proof.tree.Left(proof.grain) * float64(proof.earlier+proof.result.Nodes))
	}
	return p
}
