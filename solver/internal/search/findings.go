package search

import (
	"math"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

// A notebook collects the positions that have cost real work, for other searches.
type notebook struct {
	notable, notableOpen uint64 // the least cost of a lemma, and of an open position
	lemmas               []core.Lemma
	open                 []arena.Position
	isOpen               map[arena.Position]bool
}

// noteLemma writes down a frame that has just been proved.
func (w *Worker) noteLemma(f *frame) {
	if book := w.job.notes; book != nil && w.spent(f) >= book.notable {
		book.lemmas = append(book.lemmas, w.lemmaOf(f))
	}
}

// noteAttempt writes down a frame that is left open.
func (w *Worker) noteAttempt(f *frame) {
	if book := w.job.notes; book != nil && book.isOpen != nil && w.spent(f) >= book.notableOpen && !book.isOpen[f.asked] {
		book.open, book.isOpen[f.asked] = append(book.open, f.asked), true
	}
}

// lemmaOf states a proved frame's result for its position after the fill-in.
func (w *Worker) lemmaOf(f *frame) core.Lemma {
	v := f.verdict()
	v.Zone.Pairs.Break(f.Stones[f.winner()])
	v.Zone.Empty = v.Zone.Empty.Minus(f.Stones[f.winner()])
	return core.Lemma{Origin: w.arena.BoardPosition(f.Position), Verdict: v.OnBoard(w.arena), Nodes: w.spent(f)}
}

// rootLemma is lemmaOf for a frame that has been left. If its result came from the table, the fill-in has not run yet.
func (w *Worker) rootLemma(f *frame) core.Lemma {
	if w.know.Uses.FillIn {
		f.Position, _, _ = w.know.Fill(f.asked)
	}
	return w.lemmaOf(f)
}

// Step searches the job's position by a method, within a budget. If it proves it, that is the last of the lemmas.
func (w *Worker) Step(job *Job, method core.Method, b core.Budget) (found core.Findings, proved bool) {
	const openPart = 4 // The numbers of cheaper positions save less than they cost to share.
	book := &notebook{notable: b.Notable, notableOpen: max(b.Notable, b.Most/openPart), isOpen: map[arena.Position]bool{}}
	began, stopped, most := w.Nodes, job.Stopped, b.Most
	job.notes = book
	job.Stopped = func() bool { return w.Nodes-began >= most || stopped() }
	root := w.start(job)
	switch method {
	case core.Plain:
		w.Plain(job)
	case core.AlphaBeta:
		w.alphaBeta(root)
	case core.DFPN:
		w.dfpn(root, limits{float64(b.Limits.Proof), float64(b.Limits.Disproof)})
		if most = b.Least; root.status == open && !job.Stopped() {
			w.dfpn(root, noLimits)
		}
	}
	book.notable, book.notableOpen = 0, 0
	if _, proved = w.finish(root); proved {
		book.lemmas = append(withoutLast(book.lemmas, w.arena.BoardPosition(root.Position)), w.rootLemma(root))
	} else {
		w.noteAttempt(root)
	}
	return core.Findings{Lemmas: book.lemmas, Attempts: w.attempts(book.open)}, proved
}

// withoutLast drops the last of the lemmas if it is that of p.
func withoutLast(list []core.Lemma, p game.Position) []core.Lemma {
	if last := len(list) - 1; last >= 0 && list[last].Origin == p {
		return list[:last]
	}
	return list
}

// attempts returns what the table has on those of the positions that are still open.
func (w *Worker) attempts(positions []arena.Position) (list []core.Attempt) {
	for _, p := range positions {
		e, found := w.memory.nodes.Find(w.nodeKey(p))
		if !found {
			continue
		}
		if n := e.Value; n.status == open {
			numbers := core.Numbers{Proof: n.proof, Disproof: n.disproof}
			list = append(list, core.Attempt{Position: w.arena.BoardPosition(p), Numbers: numbers, Nodes: *e.Worth, Visited: w.arena.Unpack(n.visited)})
		}
		e.Release()
	}
	return list
}

// Learn puts the findings of another search into the tables.
func (w *Worker) Learn(a *arena.Arena, found core.Findings) {
	w.start(&Job{Arena: a, Shared: func() bool { return false }})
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
	n.hearsay = n.hearsay || !known
	if n.status == open && a.Nodes >= *e.Worth {
		n.proof, n.disproof, *e.Worth = within(a.Proof), within(a.Disproof), a.Nodes
	}
	n.visited = n.visited.Union(w.arena.Pack(a.Visited))
}

// within returns a number that df-pn can work with, whatever it is given.
func within(number float32) float32 {
	if math.IsNaN(float64(number)) {
		return 1
	}
	return max(1, min(number, maxNumber))
}

// learnLemma stores a lemma, and settles its own position if the table has that open, or if the search uses no lemmas.
func (w *Worker) learnLemma(l *core.Lemma) {
	p, v := w.arena.Position(l.Origin), w.verdictOn(l.Verdict)
	winner := p.ToMove.Other()
	if v.MoverWins {
		winner = p.ToMove
	}
	if (w.know.Uses.Lemmas || l.Certified) && (!v.MoverWins || v.Move != arena.NoCell) {
		var images arena.Images
		w.arena.AddImages(&images, p.Stones[winner])
		w.file(w.viewOf(&images), p, winner, &v, l.Nodes, l.Certified)
	}
	e, found := w.memory.nodes.Find(w.nodeKey(p))
	if !found && w.know.Uses.Lemmas {
		return
	}
	if !found {
		e, _ = w.memory.nodes.Claim(w.nodeKey(p))
	}
	if e.Value.status == open {
		e.Value.settle(&v)
		e.Value.hearsay, *e.Worth = false, max(*e.Worth, l.Nodes)
	}
	e.Release()
}
