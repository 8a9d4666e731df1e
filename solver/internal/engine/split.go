package engine

import (
	"unlur/game"
	"unlur/solver/internal/certify"
	"unlur/solver/internal/core"
	"unlur/solver/internal/record"
)

func (w worker) Step(job core.Job, b core.Budget) (core.Findings, bool) {
	return w.search.Step(w.jobOf(job), w.engine.config.Method, b)
}

func (w worker) Learn(drawGoesTo game.Colour, found core.Findings) {
	switch {
	case len(found.Lemmas) > 0:
		w.search.Learn(w.engine.arenaFor(found.Lemmas[0].Origin.Board, drawGoesTo), found)
	case len(found.Attempts) > 0:
		w.search.Learn(w.engine.arenaFor(found.Attempts[0].Position.Board, drawGoesTo), found)
	}
}

func (w worker) CertifyPart(h record.Header, job core.Job, lemmas []core.Lemma) (core.Part, error) {
	search := func(p game.Position) (core.Verdict, bool) {
		inner := job
		inner.Position = p
		return w.Search(inner)
	}
	return certify.Part(h, w.oracle(job, search), lemmas)
}

func (w worker) NewTree(job core.Job, depth int) core.Tree {
	return w.search.NewTree(*w.jobOf(job), depth)
}
