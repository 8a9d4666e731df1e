package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// This file is all that passes between a running search and the rest of the program. Observers get copies.
// Results from a store or from another worker come in on trust. A certificate does not: it proves them again.

// notify tells the job's observers about f, whose search has been to the given moves.
func (w *Worker) notify(f *Frame, visited arena.Set) {
	for _, o := range w.job.Observers {
		if w.spent(f) >= o.LeastNodes() {
			o.Observe(w.progress(f, visited, !f.skipSave))
		}
	}
}

// Root returns the progress of the position that the worker has last searched. If that is proved, it has its lemma.
func (w *Worker) Root() core.Progress {
	f := &w.frames[0]
	if w.uses(core.FillIn) { // which has not run if the result came from the table
		f.position, _, _ = w.know.Fill(f.reached)
	}
	return w.progress(f, f.visited, true)
}

func (w *Worker) progress(f *Frame, visited arena.Set, withLemma bool) core.Progress {
	a := w.arena
	p := core.Progress{DrawGoesTo: a.DrawGoesTo, Proved: f.status != open, Guided: f.Order.Guided}
	p.Position, p.FilledIn = a.BoardPosition(f.reached), a.BoardPosition(f.position)
	p.Numbers, p.Nodes, p.Visited = f.Order.Numbers, w.spent(f), a.Unpack(visited)
	if !p.Proved {
		p.Live = a.Unpack(f.live())
	}
	if p.Proved && withLemma {
		v := f.verdict()
		if !w.uses(core.Zones) {
			v.Zone = zone.Whole(a, f.position, f.winner())
		}
		v.Zone.Exclude(f.position.Stones[f.winner()])
		p.Lemma = &core.Lemma{Origin: p.FilledIn, Verdict: v.OnBoard(a), Nodes: p.Nodes}
	}
	return p
}

// askStore proves f if an earlier run has. It waits until f has cost some nodes, so that the store takes little time.
func (w *Worker) askStore(f *Frame) {
	const leastNodes = 100
	if w.job.Store == nil || f.status != open || f.askedStore || w.spent(f) < leastNodes {
		return
	}
	f.askedStore = true
	w.recallLemmas()
	if v, found := w.job.Store.Get(w.arena.BoardPosition(f.position), w.arena.DrawGoesTo); found {
		f.adopt(w.verdictOn(v))
	}
}

// recallLemmas reads a few more of the store's lemmas. So a short search
// does not wait for a large store, and a long one soon has all of it.
func (w *Worker) recallLemmas() {
	if w.job.Store == nil || !w.uses(core.Lemmas) {
		return
	}
	lemmas, _ := w.job.Store.Recall(w.arena.Board, w.arena.DrawGoesTo)
	for i := range lemmas {
		w.learnLemma(&lemmas[i])
	}
}

// Learn puts the findings of another search on the job's arena into the tables.
func (w *Worker) Learn(job *Job, found core.Findings) {
	w.start(job)
	for i := range found.Attempts {
		w.learnAttempt(&found.Attempts[i])
	}
	for i := range found.Lemmas {
		w.learnLemma(&found.Lemmas[i])
	}
}

func (w *Worker) learnAttempt(a *core.Attempt) {
	e, known := w.memory.nodes.Claim(w.nodeKey(w.arena.Position(a.Position)))
	defer e.Release()
	n := e.Value
	n.remoteEstimate = n.remoteEstimate || !known
	if n.status == open && a.Nodes >= *e.Work {
		n.order.Resume(a.Numbers)
		*e.Work = a.Nodes
	}
	n.visited = n.visited.Union(w.arena.Pack(a.Visited))
}

// learnLemma stores a lemma. It also proves the lemma's own
// position in the table, if that has it open, or if the search uses no lemmas.
func (w *Worker) learnLemma(l *core.Lemma) {
	p, v := w.arena.Position(l.Origin), w.verdictOn(l.Verdict)
	if w.uses(core.Lemmas) || l.Certified {
		w.storeLemma(w.canonicalOfStones(p.Stones[l.Winner()]), p, v, l.Nodes, l.Certified)
	}
	e, found := w.memory.nodes.Find(w.nodeKey(p))
	if !found && w.uses(core.Lemmas) {
		return
	}
	if !found {
		e, _ = w.memory.nodes.Claim(w.nodeKey(p))
	}
	if e.Value.status == open {
		e.Value.adopt(v)
		e.Value.remoteEstimate, *e.Work = false, max(*e.Work, l.Nodes)
	}
	e.Release()
}

// Adopt takes another worker's lemma, if it is about f's position, and reports whether it is.
func (s Stepper) Adopt(f *Frame, l *core.Lemma) bool {
	fits := s.w.arena.Position(l.Origin) == f.position
	if fits {
		f.adopt(s.w.verdictOn(l.Verdict))
	}
	return fits
}

// adopt takes over the result of another search.
func (s *state) adopt(v Verdict) {
	if v.MoverWins {
		s.win(v.Move, v.Zone)
	} else {
		s.lose(v.Zone)
	}
}

// verdictOn is [VerdictOn] for the verdict of another search, which may have used pairs where this one does not.
func (w *Worker) verdictOn(v core.Verdict) Verdict {
	if !w.uses(core.Pairs) {
		v.Pairs = nil
	}
	return VerdictOn(w.arena, v)
}
