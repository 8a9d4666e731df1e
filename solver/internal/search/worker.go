// Package search has the three searches: df-pn and alpha-beta, which
// share all their pruning rules, and the plain search that checks them.
//
// Read frame.go, and then dfpn.go. A worker enters a position and applies what is known without search (enter.go). It
// asks package order for a move, searches that, backs up the result, and leaves (leave.go).
//
// A position is proved by the methods win and lose in frame.go, or copied from the tables (memory.go). An audit must
// follow their callers, and every change to a frame's candidates, excluded moves and zone. The proof numbers only
// choose the next move, and never prove anything. Stones are only added, so a result does not depend on its path.
package search

import (
	"sync/atomic"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/order"
)

// A Worker is one thread's search. It allocates nothing while it runs, but for what it tells observers.
type Worker struct {
	// Nodes counts the positions that the worker has evaluated.
	Nodes uint64

	memory   *Memory
	disabled core.Techniques
	total    *atomic.Uint64 // Nodes, summed over workers and a little behind
	reported uint64

	job        *Job
	arena      *arena.Arena
	symmetries []arena.Symmetry
	// unwindTo is the depth of a frame that another thread has proved. Deeper frames give up.
	unwindTo int
	pollAt   uint64
	shared   bool // other workers are on the job

	know    know.Knowledge
	opinion order.Opinion
	// guideChains is the guide's own copy, so that it cannot change what the pruning rules read.
	guideChains [2]arena.Chains
	history     [2][arena.MaxCells]uint64 // how often each move has won in the plain search
	frames      [arena.MaxCells + 3]Frame
}

// A Job is a [core.Job] on its arena, with a guide for that arena.
type Job struct {
	core.Job
	Arena *arena.Arena
	Guide order.Guide
}

// NewWorker returns a worker that adds its nodes to total.
func NewWorker(memory *Memory, disabled core.Techniques, total *atomic.Uint64) *Worker {
	return &Worker{memory: memory, disabled: disabled, total: total}
}

func (w *Worker) uses(t core.Techniques) bool { return w.know.Uses.Has(t) }

// start points the worker at a job, and returns the frame of its position.
func (w *Worker) start(job *Job) *Frame {
	if w.arena != job.Arena {
		w.arena = job.Arena
		w.know.Reset(job.Arena, w.disabled)
	}
	root := &w.frames[0]
	root.reached, root.Order.Expected = job.Arena.Position(job.Position), 0
	w.symmetries = w.symmetriesFrom(root.reached)
	w.job, w.shared = job, job.IsShared()
	w.unwindTo, w.pollAt = noUnwinding, w.Nodes
	w.recallLemmas()
	return root
}

func (w *Worker) finish(root *Frame) (Verdict, bool) {
	w.report()
	return root.verdict(), root.status != open
}

// report adds the new nodes to the total.
func (w *Worker) report() {
	w.total.Add(w.Nodes - w.reported)
	w.reported = w.Nodes
}
