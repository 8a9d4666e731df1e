package search

// AlphaBeta proves the job's position depth first. With two values, that is all
// that alpha-beta comes to. It reports false if the job was stopped first.
func (w *Worker) AlphaBeta(job *Job) (Verdict, bool) {
	root := w.start(job)
	w.alphaBeta(root)
	return w.finish(root)
}

// alphaBeta searches each of f's moves to the end, until one wins or none is left.
func (w *Worker) alphaBeta(f *Frame) {
	w.enter(f)
	w.estimateMoves(f)
	if f.status == open && !f.Order.Ranked {
		w.lookAhead(f)
	}
	w.announce(f)
	if f.hasHalves {
		w.alphaBetaByHalves(f)
		w.leave(f)
		return
	}
	for f.status == open && !w.interrupted(f) {
		if w.renewRatings(f) {
			continue
		}
		child := w.descend(f, w.choose(f, w.updateNumbers(f)).Move)
		w.alphaBeta(child)
		w.backUp(f, child)
	}
	w.leave(f)
}
