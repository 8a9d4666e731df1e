package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/zone"
)

// enter makes f ready to search, or proves it. It takes what the table has on the
// position, then what the lemmas say, and evaluates the position if it is new.
func (w *Worker) enter(f *Frame) {
	f.position, f.hasHalves, f.announced = f.reached, false, false
	f.Order.Enter()
	w.load(f)
	f.fromTable = f.status != open
	if f.status == open && w.uses(core.FillIn) {
		w.fillIn(f)
	}
	if f.status == open {
		w.findSymmetries(f)
		w.findSpares(f)
	}
	if f.status == open && w.uses(core.Lemmas) {
		w.proveByLemma(f)
	}
	// Any result so far is found again at once, so it is not worth a place in the tables.
	if f.skipSave = f.status != open; f.skipSave {
		return
	}
	if f.isNew {
		f.candidates = zone.NewCandidates(w.arena.Empty(f.position))
	}
	if w.uses(core.Lemmas) {
		w.refuteByLemmas(f)
	}
	if f.isNew {
		w.evaluate(f)
	} else {
		f.Order.RestoreRatings(f.possible())
	}
	w.loseIfNoMoves(f)
}

// fillIn fills in the dead cells, captured cells and regions of a Hex position, which may decide it.
// The frame's zone then speaks of the filled position, until leave adds the captured cells to it.
func (w *Worker) fillIn(f *Frame) {
	filled, winner, over := w.know.Fill(f.reached)
	f.position, f.captured = filled, w.know.FillIn.Captured
	switch {
	case over && winner == filled.ToMove:
		// Dead cells cannot connect a colour, so it has captured some. A stone on any of them keeps the win.
		f.win(f.captured[winner].Empty.First(), zone.None())
	case over:
		f.lose(zone.None())
	default:
		f.vulnerable = w.know.FillIn.Vulnerable(filled.ToMove, w.arena.Empty(filled))
		f.halves, f.hasHalves = w.know.FindHalves(filled)
	}
}

// evaluate applies every rule that needs no search, and rates the moves that remain.
//
// H-search and the guide are both slow. If the parent expects the mover to win, we look for the mover's own
// connections first, and skip the opponent's unless the guide disagrees. Skipping a rule can only leave more moves.
func (w *Worker) evaluate(f *Frame) {
	k, toMove := &w.know, f.position.ToMove
	w.arena.FindBothChains(&k.Chains, f.position)
	mover, opponent := &k.Chains[toMove], &k.Chains[toMove.Other()]
	w.applyImmediateMoves(f, mover, opponent)
	if f.status == open && w.uses(core.Blocks) {
		w.applyBlockedGoal(f)
	}
	if f.status != open || f.possible().IsEmpty() {
		return
	}
	if w.uses(core.OwnThreats) && f.Order.ExpectsImminentWin() {
		if w.applyOwnThreats(f, mover); f.status != open {
			return
		}
	}
	if w.uses(core.Connections) && !f.Order.ExpectsWin() {
		k.Connections.MustPlay(opponent, &f.candidates, f.excluded)
	}
	if w.uses(core.FillIn) {
		f.excludeVulnerable()
	}
	if !f.Order.NeedsGuide(f.live()) {
		f.Order.RateAlike(f.possible())
		return
	}
	w.askGuide(f)
	if w.uses(core.Connections) && f.Order.ExpectsWin() && !f.Order.GuideExpectsWin(f.possible()) {
		k.Connections.MustPlay(opponent, &f.candidates, f.excluded)
	}
	f.Order.Shortlist(f.live(), f.possible())
}

// applyImmediateMoves looks one move ahead. A mover who can win at once does. A
// foul loses. If the opponent can win at once on a cell, every other move loses.
func (w *Worker) applyImmediateMoves(f *Frame, mover, opponent *arena.Chains) {
	if !mover.Wins.IsEmpty() {
		m := mover.Wins.First()
		f.win(m, zone.OfWinningMove(m))
		return
	}
	if mover.Empty.IsEmpty() && w.arena.DrawGoesTo == mover.Colour {
		f.win(arena.NoCell, zone.Whole(w.arena, f.position, mover.Colour))
		return
	}
	f.excluded = mover.Fouls
	for threat := range opponent.Wins.All() {
		if f.possible().IsEmpty() {
			return
		}
		z := zone.OfWinningMove(threat)
		f.candidates.AddThreat(&z)
	}
}

// applyBlockedGoal decides f if the colour that needs a win is [know.Blocked]. The worker's chains must be those of f.
func (w *Worker) applyBlockedGoal(f *Frame) {
	blocked := &w.know.Chains[w.arena.DrawGoesTo.Other()]
	switch {
	case !know.Blocked(w.arena, blocked):
	case f.position.ToMove == blocked.Colour:
		f.lose(zone.None())
	default:
		m := blocked.Empty.First()
		f.win(m, zone.OfWinningMove(m))
	}
}

// applyOwnThreats proves f won if the mover has a threat, which is a safe connection of its goal.
func (w *Worker) applyOwnThreats(f *Frame, mover *arena.Chains) {
	if t := w.know.Connections.Win(mover); t != nil {
		z, move := w.know.Connections.ZoneOf(t), t.Move()
		z.Require(move.Set())
		f.win(move, z)
	}
}

// excludeVulnerable drops Hex's vulnerable moves. The argument of [know.FillIn.Vulnerable] needs
// a pass to lose. That is known already, or follows once some move that is not dropped has lost.
func (f *Frame) excludeVulnerable() {
	if !f.live().Within(f.vulnerable) || f.candidates.RefutesPass() {
		f.excluded = f.possible().Intersect(f.vulnerable)
	}
}

// askGuide rates f's moves. The worker's chains must be those of f.
func (w *Worker) askGuide(f *Frame) {
	for c := range w.guideChains {
		w.guideChains[c].CopyFrom(&w.know.Chains[c])
	}
	w.job.Guide.Judge(f.position, &w.guideChains, f.possible(), &w.opinion)
	f.Order.Rate(&w.opinion, f.possible(), w.uses(core.Policy))
}

// renewRatings asks the guide again if f needs that, and reports whether it did.
func (w *Worker) renewRatings(f *Frame) bool {
	if !f.Order.NeedsNewRatings(f.live(), w.spent(f)) {
		return false
	}
	w.arena.FindBothChains(&w.know.Chains, f.position)
	w.askGuide(f)
	f.Order.Shortlist(f.live(), f.possible())
	w.estimateMoves(f)
	return true
}
