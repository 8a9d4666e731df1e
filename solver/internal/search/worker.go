// Package search owns the three searches: df-pn and alpha-beta, which share all
// their knowledge, and the plain search that checks them.
//
// Start with dfpn.go. A worker enters a position (evaluate.go), picks a move
// (order.go), searches it, learns from the result and leaves (conclude.go).
package search

import (
	"cmp"
	"sync/atomic"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/guide"
	"unlur/solver/internal/know"
)

// A Worker is one thread's search. It allocates nothing while it runs.
type Worker struct {
	// Nodes counts the positions that the worker has evaluated.
	Nodes uint64

	memory   *Memory
	switches core.Switches
	scales   scales
	total    *atomic.Uint64 // Nodes, summed over workers and a little behind
	reported uint64

	arena      *arena.Arena
	symmetries []arena.Symmetry
	job        *Job
	// unwindTo is the depth of a frame that another thread has proved. Deeper frames give up.
	unwindTo int
	pollAt   uint64
	shared   bool // other workers are on the job

	guide   guide.Guide
	builtIn core.Guides
	opinion guide.Opinion
	know    know.Knowledge
	history [2][arena.MaxCells]uint64 // how often each move has won in the plain search
	frames  [arena.MaxCells + 3]frame
}

// A Job is one position to prove, by one worker or by several at once.
type Job struct {
	Arena *arena.Arena
	Root  arena.Position
	// Stopped reports whether the worker should give up.
	Stopped func() bool
	// Shared reports whether other workers have joined.
	Shared func() bool
	// Store, if not nil, keeps the results that took much work.
	Store core.Store
	// Bookmark, Guides and Report are as in [core.Job].
	Bookmark core.Bookmark
	Guides   *core.Guides
	Report   func(core.Report)

	notes *notebook // nil unless the search is split
}

// NewWorker returns a worker that adds its nodes to total.
func NewWorker(memory *Memory, switches core.Switches, total *atomic.Uint64) *Worker {
	w := &Worker{memory: memory, switches: switches, total: total}
	w.scales.init()
	return w
}

// start turns the worker to a job, and returns the frame of its position.
func (w *Worker) start(job *Job) *frame {
	if w.arena != job.Arena {
		w.arena = job.Arena
		w.know.Reset(job.Arena, w.switches)
		w.builtIn = core.GuidesFor(job.Arena.Board, w.switches)
	}
	w.know.Connections.StartSelecting(!w.switches.NoSelection)
	w.symmetries = job.Arena.Symmetries
	if w.switches.NoSymmetry || w.isLopsided(job.Root) {
		w.symmetries = nil
	}
	w.guide.Reset(job.Arena, *cmp.Or(job.Guides, &w.builtIn))
	w.job, w.shared = job, job.Shared()
	w.unwindTo, w.pollAt = noUnwinding, w.Nodes
	w.recallLemmas()
	root := &w.frames[0]
	root.asked, root.expected = job.Root, 0
	return root
}

func (w *Worker) finish(root *frame) (Verdict, bool) {
	w.report()
	return root.verdict(), root.status != open
}

// report adds the new nodes to the total.
func (w *Worker) report() {
	w.total.Add(w.Nodes - w.reported)
	w.reported = w.Nodes
}
