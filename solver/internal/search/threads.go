package search

import "math"

// announce tells other threads, if there are any, that this one is below f. It may find that one has proved f.
func (w *Worker) announce(f *Frame) {
	if w.shared && !f.announced && f.status == open {
		w.save(f, true)
	}
}

const (
	// pollEvery is the number of nodes between two looks at what other threads have proved.
	pollEvery   = 32
	noUnwinding = math.MaxInt
)

// interrupted reports whether the search of f should end: the job is stopped, or
// another thread has proved a position on the path to f. A job that says so only for a moment goes on.
func (w *Worker) interrupted(f *Frame) bool {
	if w.Nodes >= w.pollAt {
		w.poll(f)
	}
	return f.depth >= w.unwindTo || w.job.IsStopped()
}

// poll reports the worker's nodes, and looks for the highest position above f that another thread has proved.
func (w *Worker) poll(f *Frame) {
	w.pollAt = w.Nodes + pollEvery
	w.report()
	w.shared = w.job.IsShared()
	if !w.shared {
		return
	}
	for depth := range min(f.depth, w.unwindTo) {
		above := &w.frames[depth]
		w.save(above, true)
		if above.status != open {
			w.unwindTo = depth
			return
		}
	}
}
