package search

// AlphaBeta proves the job's position depth first. With two values, that is all
// that alpha-beta comes to. It reports false if the job was stopped first.
func (w *Worker) AlphaBeta(job *Job) (Verdict, bool) {
	root := w.start(job)
	w.alphaBeta(root)
	return w.finish(root)
}

// alphaBeta searches each of f's moves to the end, until one wins or none is left.
func (w *Worker) alphaBeta(f *frame) {
	w.enter(f)
	w.estimateMoves(f)
	if f.status == open && !f.ranked {
		w.rank(f)
	}
	w.announce(f)
	if f.hasHalves {
		w.alphaBetaByHalves(f)
	}
	for f.status == open && !w.interrupted(f) {
		if w.renewOpinion(f) {
			continue
		}
		moves := w.distinctMoves(f)
		w.updateNumbers(f, moves)
		m := w.choose(f, moves).move
		child := w.below(f, m)
		w.alphaBeta(child)
		w.takeIn(f, m, child)
	}
	w.leave(f)
}
