package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

// A Stepper lets package schedule walk the top of a search by its own choice of moves.
// Each step here is one that df-pn takes, so no choice of moves can make a wrong result.
// The one exception is [Stepper.Adopt], which trusts another worker.
type Stepper struct{ w *Worker }

// Stepper returns the worker's stepper.
func (w *Worker) Stepper() Stepper { return Stepper{w} }

// Start returns the frame of a job's position. That frame, and each from Descend, must be entered before any other use.
func (s Stepper) Start(job *Job) *Frame { return s.w.start(job) }

// Enter makes f ready to search, or proves it. A position keeps any numbers that it has, which may come from a task.
func (s Stepper) Enter(f *Frame) {
	s.w.enter(f)
	s.w.estimateMoves(f)
	if f.status == open && f.Order.Proof == 0 {
		s.w.updateNumbers(f)
	}
}

// Moves rates the moves of f, brings its numbers up to date, and returns the moves to choose from. It may prove f.
func (s Stepper) Moves(f *Frame) arena.Set {
	for f.status == open && s.w.renewRatings(f) {
	}
	if f.status == open && !f.Order.Ranked {
		s.w.lookAhead(f)
	}
	if f.status != open {
		return arena.Set{}
	}
	return s.w.updateNumbers(f)
}

// Update is Moves for an open frame, without the guide and the lemmas.
func (s Stepper) Update(f *Frame) arena.Set { return s.w.updateNumbers(f) }

// Descend returns the frame after one of f's possible moves.
func (s Stepper) Descend(f *Frame, m arena.Cell) *Frame { return s.w.descend(f, m) }

// BackUp updates f from the frame that Descend gave for it, once that has been left.
func (s Stepper) BackUp(f, child *Frame) {
	if child.reached != f.position.Play(child.lastMove) {
		panic("search: the schedule has backed up a position that does not follow")
	}
	s.w.backUp(f, child)
}

// Leave stores what is known of f.
func (s Stepper) Leave(f *Frame) { s.w.leave(f) }

// Root is [Worker.Root].
func (s Stepper) Root() core.Progress { return s.w.Root() }

// Spent returns the nodes that f's position has cost.
func (s Stepper) Spent(f *Frame) uint64 { return s.w.spent(f) }

// SpentAfter returns the nodes that the position after a move has cost.
func (s Stepper) SpentAfter(f *Frame, m arena.Cell) uint64 {
	e, found := s.w.memory.nodes.Find(s.w.nodeKey(f.position.Play(m)))
	if !found {
		return 0
	}
	defer e.Release()
	return *e.Work
}

// AddWork counts the nodes of another worker towards f's position.
func (f *Frame) AddWork(nodes uint64) { f.workElsewhere += nodes }

// IsOpen reports whether the position is not proved yet.
func (f *Frame) IsOpen() bool { return f.status == open }

// Depth returns the number of moves from the root.
func (f *Frame) Depth() int { return f.depth }

// Position returns the position before Hex's fill-in.
func (f *Frame) Position() arena.Position { return f.reached }

// Live returns the moves that still need a search.
func (f *Frame) Live() arena.Set { return f.live() }

// Possible returns the live moves, and those that come back if their pairs are broken.
func (f *Frame) Possible() arena.Set { return f.possible() }

// Visited returns the moves whose positions have been entered.
func (f *Frame) Visited() arena.Set { return f.visited }
