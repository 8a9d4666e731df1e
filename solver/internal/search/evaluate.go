package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
)

// enter makes f ready to search. It takes what the table has on the position, then
// what the lemmas say, and evaluates the position if it is new.
func (w *Worker) enter(f *frame) {
	f.reset()
	w.load(f)
	if f.status != open {
		f.loaded, f.stored = true, true
		return
	}
	if w.know.Uses.FillIn {
		w.fillIn(f)
		if f.status != open {
			f.stored = true // as good as stored, since the fill-in finds it again at once
			return
		}
	}
	if f.fresh {
		f.candidates = know.NewCandidates(w.arena.Empty(f.Position))
	}
	w.findSymmetries(f)
	if w.know.Uses.Lemmas {
		w.settleByLemma(f)
		if f.status != open {
			f.stored = true
			return
		}
		w.refuteByLemmas(f)
	}
	if f.fresh {
		w.evaluate(f)
	} else {
		f.rateFromShortlist()
	}
	w.settleIfLost(f)
}

// fillIn fills in the dead cells, captured cells and regions of a Hex position, which may settle it.
func (w *Worker) fillIn(f *frame) {
	filled, winner, over := w.know.Fill(f.asked)
	f.Position, f.captured = filled, w.know.FillIn.Captured
	switch {
	case over && winner == f.ToMove:
		f.win(f.captured[winner].Empty.First(), know.Zone{Harmless: arena.Everything()})
	case over:
		f.lose(know.Zone{Harmless: arena.Everything()})
	default:
		f.vulnerable = w.know.FillIn.Vulnerable(f.ToMove, w.arena.Empty(filled))
		f.halves, f.hasHalves = w.know.FindHalves(filled)
	}
}

const (
	// Above this score the mover is believed to win, so that the opponent's threats are not worth finding.
	trusted score = 32
	// Above this it is likely to have a threat of its own.
	imminent score = 55
	// Below this it is likely to lose soon, whatever it plays.
	doomed score = -40
)

// evaluate applies all that is known without search, and rates the moves that remain.
// It goes by what the position before expected of this one, to take the steps first that may make the others needless.
func (w *Worker) evaluate(f *frame) {
	k := &w.know
	w.arena.FindBothChains(&k.Chains, f.Position)
	mover, opponent := &k.Chains[f.ToMove], &k.Chains[f.ToMove.Other()]
	w.applyImmediateMoves(f, mover, opponent)
	if k.Uses.Blocks && f.status == open {
		w.applyBlock(f)
	}
	if f.status != open || f.possible().IsEmpty() {
		return
	}
	if k.Uses.Connections && f.expected > imminent && !w.switches.NoOwnThreats {
		w.applyOwnThreats(f, mover)
		if f.status != open {
			return
		}
	}
	if k.Uses.Connections && f.expected < trusted {
		k.Connections.MustPlay(w.arena, opponent, &f.candidates, f.excluded)
	}
	if k.Uses.FillIn {
		f.excludeVulnerable()
	}
	if f.needsNoOpinion() {
		f.shortlist.others = rating{score: f.expected}
		f.rateFromShortlist()
		return
	}
	w.judge(f)
	if k.Uses.Connections && f.expected >= trusted && f.ratings[f.strongest(f.possible())].score < trusted {
		k.Connections.MustPlay(w.arena, opponent, &f.candidates, f.excluded)
	}
	f.keepBest()
}

// needsNoOpinion reports whether the order of f's moves hardly matters: there is only one, or a few that are all expected to lose soon.
func (f *frame) needsNoOpinion() bool {
	const fewMoves = 4
	return !f.live().Several() || f.expected < doomed && f.live().Len() <= fewMoves
}

// needsNewOpinion reports whether f has proved harder than it looked without the guide, or has used up its shortlist.
func (w *Worker) needsNewOpinion(f *frame) bool {
	const patience = 20 // nodes
	switch {
	case !f.live().Several():
		return false
	case f.judged:
		return !f.live().Meets(f.listed)
	}
	return !f.needsNoOpinion() || w.spent(f) > patience
}

// renewOpinion asks the guide again if f needs that, and reports whether it did.
func (w *Worker) renewOpinion(f *frame) bool {
	if !w.needsNewOpinion(f) {
		return false
	}
	w.arena.FindBothChains(&w.know.Chains, f.Position)
	w.judge(f)
	f.keepBest()
	w.estimateMoves(f)
	return true
}

// judge rates f's moves. The worker's chains must be those of f.
func (w *Worker) judge(f *frame) {
	w.guide.Judge(f.Position, &w.know.Chains, f.possible(), &w.opinion)
	f.rate(&w.opinion, !w.switches.NoPolicy)
	f.judged = true
}

// applyOwnThreats proves f won if the mover has a threat.
func (w *Worker) applyOwnThreats(f *frame, mover *arena.Chains) {
	if t := w.know.Connections.Win(w.arena, mover); t != nil {
		z, move := w.know.Connections.ZoneOf(t), t.Move()
		z.Require(move.Set())
		f.win(move, z)
	}
}

// applyImmediateMoves looks one move ahead. A mover who can win at once does. A
// foul loses. If the opponent can win at once on a cell, every other move loses.
func (w *Worker) applyImmediateMoves(f *frame, mover, opponent *arena.Chains) {
	if !mover.Wins.IsEmpty() {
		m := mover.Wins.First()
		f.win(m, know.AtOnce(m))
		return
	}
	if mover.Empty.IsEmpty() && w.arena.DrawGoesTo == f.ToMove {
		f.win(arena.NoCell, know.Whole(w.arena, f.Position, f.ToMove))
		return
	}
	f.excluded = mover.Fouls
	for threat := range opponent.Wins.All() {
		if f.possible().IsEmpty() {
			return
		}
		z := know.AtOnce(threat)
		f.candidates.Cover(&z)
	}
}

// applyBlock settles f if the colour that needs a win can no longer reach its goal.
// The worker's chains must be those of f.
func (w *Worker) applyBlock(f *frame) {
	blocked := &w.know.Chains[w.arena.DrawGoesTo.Other()]
	switch {
	case !know.Blocked(w.arena, blocked):
	case f.ToMove == blocked.Colour:
		f.lose(know.Zone{Harmless: arena.Everything()})
	default:
		m := blocked.Empty.First()
		f.win(m, know.AtOnce(m))
	}
}

// excludeVulnerable drops Hex's vulnerable moves. The argument of
// [know.FillIn.Vulnerable] needs another move that loses, or a pass that does.
func (f *frame) excludeVulnerable() {
	if !f.live().Within(f.vulnerable) || f.candidates.CoversPass() {
		f.excluded = f.possible().Intersect(f.vulnerable)
	}
}
