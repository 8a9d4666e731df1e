package certify

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
)

// A turn chooses answers to the moves of a lost position.
//
// It keeps within the search's zone, the hint, as long as it can. A wider zone, or a
// broken pair, leaves the turn before it with moves that the search never had to look at.
type turn struct {
	*builder
	position arena.Position
	hint     know.Zone
	excluded set // fouls, or in Hex vulnerable moves
	replies  set // the winner's moves that are no fouls
	taken    []answer
	// candidates are what the taken answers leave, and closed is set once that is nothing.
	candidates know.Candidates
	closed     bool
	ready      []answer // proved already
	leads      []search.Lemma
}

// A scope says which answers a turn may take.
type scope bool

const (
	withinHint scope = true
	anywhere   scope = false
)

// play finds an answer to every move of p, by the cheapest means first.
func (t *turn) play(b *builder, p arena.Position, hint know.Zone) error {
	*t = turn{builder: b, position: p, hint: hint, taken: t.taken[:0], ready: t.ready[:0], leads: t.leads[:0]}
	steps := [...]func() error{
		t.findImmediateWins,
		func() error { t.findThreats(withinHint); return nil },
		func() error { t.findLeads(); return t.follow(withinHint) },
		func() error { t.findThreatsInsideHint(); return nil },
		func() error { t.findThreats(anywhere); return t.follow(anywhere) },
		t.searchTheRest,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
		if t.closed {
			break
		}
	}
	return nil
}

// findImmediateWins lists both colours' moves, and answers with the winner's wins in one.
func (t *turn) findImmediateWins() error {
	k, p := &t.know, t.position
	if k.Uses.FillIn {
		k.FillIn.Apply(t.arena, p, &k.Chains)
		t.excluded = k.FillIn.Vulnerable(p.ToMove, t.arena.Empty(p))
	}
	t.arena.FindBothChains(&k.Chains, p)
	loser, own := &k.Chains[p.ToMove], &k.Chains[t.winner]
	if !loser.Wins.IsEmpty() {
		return core.ErrContradiction
	}
	t.excluded, t.replies = t.excluded.Union(loser.Fouls), own.Empty.Minus(own.Fouls)
	for m := range own.Wins.All() {
		t.ready = append(t.ready, byShape(m))
	}
	t.candidates, t.closed = t.tally(-1)
	t.takeReady(withinHint)
	return nil
}

// tally returns what the taken answers leave, without the one of the given index, and whether the position is then lost.
func (t *turn) tally(without int) (c know.Candidates, closed bool) {
	c = know.NewCandidates(t.arena.Empty(t.position))
	for i := range t.taken {
		if i != without {
			c.Take(&t.taken[i].zone, t.position.Mover())
		}
	}
	if t.arena.Hex && !c.CoversPass() {
		return c, false
	}
	return c, t.know.Close(t.position, &c, t.excluded)
}

// left returns the moves that need an answer. Within the hint, its pairs are sure to survive, and others may not.
func (t *turn) left(s scope) set {
	left := t.candidates.Moves().Minus(t.excluded)
	if s == withinHint {
		left = t.candidates.Unrefuted.Minus(t.excluded).Minus(t.hint.Pairs.Cells)
	}
	switch {
	case t.closed:
		return set{}
	case left.IsEmpty() && !t.candidates.CoversPass():
		return arena.Everything() // any answer will do that serves after a pass
	}
	return left
}

// searchTheRest searches the moves for which the search's tables hold no answer.
func (t *turn) searchTheRest() error {
	for !t.closed {
		a, err := t.search(t.position.Play(t.oracle.Likeliest(t.position, t.left(anywhere).Intersect(t.arena.Empty(t.position)))))
		if err != nil {
			return err
		}
		if t.refutes(&a.zone, anywhere).IsEmpty() {
			return core.ErrContradiction
		}
		t.take(a)
		t.findLeads()
		if err := t.follow(anywhere); err != nil {
			return err
		}
	}
	return nil
}

// refutes returns the moves left that a win within z answers, or none if z is out of scope.
func (t *turn) refutes(z *know.Zone, s scope) set {
	left, stones := t.left(s), t.position.Mover()
	if left == arena.Everything() && !z.Admits(stones) {
		return set{} // Only an answer to a pass is missing, and this one needs the stone that it answers.
	}
	moves := z.Refutes(stones).Intersect(left)
	if s == withinHint && !moves.IsEmpty() && !t.servesHint(z) {
		return set{}
	}
	return moves
}

func (t *turn) servesHint(z *know.Zone) bool {
	before := z.Before(t.position.Mover())
	return before.Serves(&t.hint)
}

func (t *turn) take(a answer) {
	t.taken = append(t.taken, a)
	t.candidates, t.closed = t.tally(-1)
}

// takeReady takes proved answers while they refute further moves, the most first.
func (t *turn) takeReady(s scope) {
	for !t.closed {
		best, most := -1, 0
		for i := range t.ready {
			n := t.refutes(&t.ready[i].zone, s).Len()
			if n > most {
				best, most = i, n
			}
		}
		if best < 0 {
			return
		}
		t.take(t.ready[best])
	}
}

// findThreats takes the winner's safe connections.
func (t *turn) findThreats(s scope) { t.findThreatsIn(t.position, s) }

// findThreatsInsideHint takes those that a search of the whole board passes over for others.
func (t *turn) findThreatsInsideHint() {
	p := t.position
	p.Stones[p.ToMove] = p.Mover().Union(t.arena.Empty(p).Minus(t.hint.Empty))
	t.findThreatsIn(p, withinHint)
}

func (t *turn) findThreatsIn(p arena.Position, s scope) {
	if !t.know.Uses.Connections {
		return
	}
	serving := &t.hint
	if s == anywhere {
		serving = nil
	}
	t.arena.FindChains(&t.know.Chains[0], p, t.winner)
	t.ready = t.connections.threats(t.ready, &t.know.Chains[0], t.left(s), serving)
	t.takeReady(s)
}

// findLeads lists the wins that the search has proved, and the builder perhaps not yet.
func (t *turn) findLeads() {
	p := t.position
	t.leads = t.leads[:0]
	for m := range t.arena.Empty(p).All() {
		next := p.Play(m)
		if v, ok := t.oracle.Stored(next); ok && v.MoverWins {
			t.leads = append(t.leads, search.Lemma{Verdict: v, Origin: next})
		}
	}
	if !t.playsOut {
		t.leads = t.oracle.Wins(t.leads, p.Pass())
	}
}

// follow proves leads until none refutes a further move.
func (t *turn) follow(s scope) error {
	for !t.closed {
		before := len(t.ready)
		t.ready = t.lemmas.answers(t.ready, t.position, t.replies)
		t.takeReady(s)
		t.ready = t.ready[:before]
		i, found := t.bestLead(s)
		if !found {
			break
		}
		l := t.leads[i]
		t.leads = slices.Delete(t.leads, i, i+1)
		a, err := t.win(l.Origin, l.Verdict)
		if err != nil {
			return err
		}
		if !t.refutes(&a.zone, anywhere).IsEmpty() || !t.refutes(&a.zone, s).IsEmpty() {
			t.take(a)
		}
	}
	return nil
}

// bestLead returns the lead that refutes most, among those that alone refute some move if there are any.
func (t *turn) bestLead(s scope) (best int, found bool) {
	var once, twice set
	for i := range t.leads {
		moves := t.refutes(&t.leads[i].Zone, s)
		twice = twice.Union(once.Intersect(moves))
		once = once.Union(moves)
	}
	most := 0
	for i := range t.leads {
		moves := t.refutes(&t.leads[i].Zone, s)
		score := moves.Len()
		if !moves.Within(twice) {
			score += arena.MaxCells
		}
		if score > most {
			best, most = i, score
		}
	}
	return best, most > 0
}

// lemma drops the answers that others have made needless, and works out the zone of the rest.
func (t *turn) lemma() lemma {
	t.dropSpare(anywhere) // first, since those widen the zone
	t.dropSpare(withinHint)
	t.candidates, _ = t.tally(-1)
	z := t.candidates.Zone()
	l := lemma{stones: t.position.Opponent(), zone: *z, extraEmpty: z.Empty, extraLoser: z.Loser}
	if !z.Serves(&t.hint) {
		l.hint = t.hint.Empty
	}
	for _, p := range z.Pairs.List() {
		if p.Cells().Meets(t.candidates.Unrefuted) {
			l.needed = l.needed.Union(p.Cells())
		}
	}
	for _, a := range t.taken {
		a.to = arena.NoCell
		if missing := a.zone.Loser.Minus(t.position.Mover()); !missing.IsEmpty() {
			a.to = missing.First()
		}
		before := a.zone.Before(t.position.Mover())
		l.answers = append(l.answers, a.step)
		l.extraEmpty, l.extraLoser = l.extraEmpty.Minus(before.Empty), l.extraLoser.Minus(before.Loser)
	}
	if t.arena.Hex { // the tally has just found the killers
		for m := range t.candidates.Moves().All() {
			l.answers = append(l.answers, step{kind: record.ByKill, to: m, cell: t.know.FillIn.Killer(t.position.ToMove, m, z.Hard())})
		}
	}
	return l
}

// dropSpare drops the needless answers of those whose narrowest scope is s, the latest first.
func (t *turn) dropSpare(s scope) {
	for i := len(t.taken) - 1; i >= 0 && len(t.taken) > 1; i-- {
		if scope(t.servesHint(&t.taken[i].zone)) != s {
			continue
		}
		fewer, closed := t.tally(i)
		if closed && (fewer.Zone().Serves(&t.hint) || fewer.Zone().Serves(t.candidates.Zone())) {
			t.taken, t.candidates = slices.Delete(t.taken, i, i+1), fewer
		}
	}
}
