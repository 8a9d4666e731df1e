package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// Tables lets the builder of a certificate read what the search has stored about a job's position, and about
// those that follow it. The worker may search between two calls, but only on the same arena.
type Tables struct{ w *Worker }

// Tables points the worker at a job, without searching.
func (w *Worker) Tables(job *Job) Tables {
	w.start(job)
	return Tables{w}
}

// Result returns the result that a search of p itself has left.
func (t Tables) Result(p arena.Position) (Verdict, bool) {
	e, ok := t.w.memory.nodes.Find(t.w.nodeKey(p))
	if !ok {
		return Verdict{}, false
	}
	defer e.Release()
	return e.Value.verdict(), e.Value.status != open
}

// A Solved is a verdict, and the position in which it was proved.
type Solved struct {
	Verdict
	Origin arena.Position
	// Spare holds the further stones that the winner has in the position that was asked about.
	Spare arena.Set
}

// Restated returns the zone for the position that was asked about.
func (s *Solved) Restated() zone.Zone {
	z := s.Zone
	z.AddSpare(s.Spare)
	return z
}

// query asks about p. The way to it is not known here, so any stone that looks like an answer in a bridge is spare.
func (t Tables) query(p arena.Position, winner game.Colour, images *[2]arena.Images, withSpares bool) query {
	const most = 9
	a, own := t.w.arena, p.Stones[winner]
	for c, stones := range p.Stones {
		a.AddImages(&images[c], stones)
	}
	q := query{winner: winner, toMove: p.ToMove, stones: &images[winner], loser: &images[winner.Other()]}
	if withSpares && t.w.uses(core.Spares) {
		q.spare = atMost(a.InBridges(own, p.Stones[winner.Other()], own), most)
	}
	return q
}

// solved returns a match for p, turned to fit it.
func (t Tables) solved(m match, p arena.Position, winner game.Colour) Solved {
	s := Solved{Origin: p, Spare: m.by.from(m.spare)}
	s.Verdict = Verdict{winner == p.ToMove, arena.NoCell, t.w.zoneFrom(m.by, &m.zone), m.by.from(m.mended)}
	if s.MoverWins {
		s.Move = m.by.cellFrom(m.move)
	}
	s.Origin.Stones[winner], s.Origin.Stones[winner.Other()] = m.by.from(m.by.stones), m.by.from(m.origin)
	return s
}

// Wins appends the lemmas by which the mover of p wins with its stones, where the other colour has none in the way.
// It may lack some that a lemma needs. Their origins are turned to fit p.
func (t Tables) Wins(list []Solved, p arena.Position) []Solved {
	t.w.eachMatch(t.query(p, p.ToMove, new([2]arena.Images), true), func(m match) {
		if m.blocked().IsEmpty() {
			list = append(list, t.solved(m, p, p.ToMove))
		}
	})
	return list
}

// Loss returns the smallest lemma by which the mover loses p with the winner's very stones, and whose zone subsumes the
// wanted one. It is in the orientation in which it was proved, so its stones may be an image of p's.
func (t Tables) Loss(p arena.Position, wanted *zone.Zone) (best Solved, found bool) {
	t.eachLoss(p, wanted, false, func(m match) {
		if !found || m.zone.Size() < best.Zone.Size() {
			m.by = t.asProved(m.by, m.storedLemma)
			best, found = t.solved(m, p, p.ToMove.Other()), true
		}
	})
	return best, found
}

// LossesWithSpare appends the lemmas that are like that of [Tables.Loss], but do without some of the winner's
// stones. They are turned to fit p.
func (t Tables) LossesWithSpare(list []Solved, p arena.Position, wanted *zone.Zone) []Solved {
	t.eachLoss(p, wanted, true, func(m match) {
		if !m.spare.IsEmpty() {
			list = append(list, t.solved(m, p, p.ToMove.Other()))
		}
	})
	return list
}

func (t Tables) eachLoss(p arena.Position, wanted *zone.Zone, withSpares bool, visit func(match)) {
	t.w.eachMatch(t.query(p, p.ToMove.Other(), new([2]arena.Images), withSpares), func(m match) {
		if m.mismatches() > 0 {
			return
		}
		if z := t.w.zoneOf(m); z.Subsumes(wanted) {
			visit(m)
		}
	})
}

// A Statement says that the winner wins with some stones within a zone, when the other colour is to move.
type Statement struct {
	Stones arena.Set
	Zone   zone.Zone
}

// Certified appends the certified lemmas for the winner's stones, whose images are given. Each is as it was certified.
func (t Tables) Certified(list []Statement, images *arena.Images, winner game.Colour) []Statement {
	c := t.w.canonicalOf(images)
	t.w.eachLemma(c, winner, winner.Other(), func(l *storedLemma) {
		if l.certified {
			then := t.asProved(c, l)
			list = append(list, Statement{then.from(c.stones), t.w.zoneFrom(then, &l.zone)})
		}
	})
	return list
}

// asProved returns the canonical form c as the position in which a lemma was proved had it.
func (t Tables) asProved(c canonical, l *storedLemma) canonical {
	then := canonical{stones: c.stones, number: l.symmetry}
	if l.symmetry > 0 {
		then.by = &t.w.arena.Symmetries[l.symmetry-1]
	}
	return then
}

// Likeliest returns the one of the moves that the guide thinks best in p.
func (t Tables) Likeliest(p arena.Position, moves arena.Set) arena.Cell {
	if !moves.Several() {
		return moves.First()
	}
	t.w.arena.FindBothChains(&t.w.know.Chains, p)
	t.w.job.Guide.Judge(p, &t.w.know.Chains, moves, &t.w.opinion)
	return t.w.opinion.Best(moves)
}
