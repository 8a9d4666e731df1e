package engine

import (
	"unlur/game"
	"unlur/solver/internal/certify"
	"unlur/solver/internal/core"
	"unlur/solver/internal/guide"
	"unlur/solver/internal/order"
	"unlur/solver/internal/record"
	"unlur/solver/internal/schedule"
)

func (w *worker) Step(job core.Job, b core.Budget) (core.Findings, bool) {
	// The numbers of positions that took less than a quarter of the task save less than they cost to share.
	log := &core.Log{LeastLemma: b.Notable, LeastAttempt: max(b.Notable, b.Most/4)}
	inner, began, most := w.prepare(job), w.Nodes(), b.Most
	inner.Observers = append([]core.Observer{log}, job.Observers...)
	inner.Stopped = func() bool { return w.Nodes()-began >= most || job.IsStopped() }
	_, proved := w.run(inner, order.Limits{Proof: float64(b.Limits.Proof), Disproof: float64(b.Limits.Disproof)})
	if most = b.Least; !proved && !inner.Stopped() {
		_, proved = w.run(inner, order.NoLimits)
	}
	log.LeastLemma, log.LeastAttempt = 0, 0
	log.Observe(w.search.Root())
	return log.Take(), proved
}

func (w *worker) Learn(drawGoesTo game.Colour, found core.Findings) {
	job := core.Job{DrawGoesTo: drawGoesTo}
	switch {
	case len(found.Lemmas) > 0:
		job.Position = found.Lemmas[0].Origin.Board.Start()
	case len(found.Attempts) > 0:
		job.Position = found.Attempts[0].Position.Board.Start()
	default:
		return
	}
	w.search.Learn(w.prepare(job), found)
}

func (w *worker) CertifyPart(h record.Header, job core.Job, lemmas []core.Lemma) (core.Part, error) {
	search := func(p game.Position) (core.Verdict, bool) {
		inner := job
		inner.Position = p
		return w.Search(inner)
	}
	return certify.Part(h, w.oracle(job, search), lemmas)
}

func (w *worker) NewTree(job core.Job, depth int) core.Tree {
	// The worker turns to other boards between the calls of a tree, so the tree has a guide of its own.
	inner, own := *w.prepare(job), &guide.Guide{NoModel: w.guide.NoModel, Own: w.guide.Own}
	own.Reset(inner.Arena)
	inner.Guide = own
	return schedule.NewTree(w.search.Stepper(), inner, depth)
}
