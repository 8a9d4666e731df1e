package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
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
}

// Wins appends the lemmas by which the mover of p wins with its stones,
// whatever the other colour's must be for that. Their origins are turned to fit p.
func (t Tables) Wins(list []Solved, p arena.Position) []Solved {
	c := t.w.canonicalOfStones(p.Mover())
	t.w.eachLemma(c, p.ToMove, p.ToMove, func(l *storedLemma) {
		origin := p
		origin.Stones[p.ToMove.Other()] = c.from(l.loser)
		v := Verdict{MoverWins: true, Move: c.cellFrom(l.move), Zone: t.w.zoneFrom(c, &l.zone)}
		list = append(list, Solved{v, origin})
	})
	return list
}

// Loss returns a lemma by which the mover loses p, and whose zone subsumes the
// wanted one. It is in the orientation in which it was proved, so its stones may be an image of p's.
func (t Tables) Loss(p arena.Position, wanted *zone.Zone) (best Solved, found bool) {
	c, winner := t.w.canonicalOfStones(p.Opponent()), p.ToMove.Other()
	turned, loser := t.w.zoneTo(c, wanted), c.to(p.Mover())
	t.w.eachLemma(c, winner, p.ToMove, func(l *storedLemma) {
		if !l.zone.Admits(loser) || !l.zone.Subsumes(&turned) || found && l.zone.Size() >= best.Zone.Size() {
			return
		}
		then := t.asProved(c, l)
		best, found = Solved{Verdict{Move: arena.NoCell, Zone: t.w.zoneFrom(then, &l.zone)}, p}, true
		best.Origin.Stones[winner], best.Origin.Stones[p.ToMove] = then.from(c.stones), then.from(l.loser)
	})
	return best, found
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
