package certify

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
	"unlur/solver/internal/zone"
)

// A cover chooses answers that together refute every move of a lost position. Few and small ones are best.
type cover struct {
	*builder
	position arena.Position
	hint     zone.Zone
	excluded set // fouls, or in Hex vulnerable moves
	replies  set // the winner's moves that are no fouls
	taken    []answer
	// candidates are what the taken answers leave, and complete is set once that is nothing.
	candidates zone.Candidates
	complete   bool
	// The answers to choose from: those that the builder has proved, and wins that so far only the search has.
	proved     []answer
	searchWins []searchWin
}

// A searchWin is a win of the search, with its zone for the winner's stones in the cover's position.
type searchWin struct {
	search.Solved
	restated zone.Zone
}

// A scope says which answers a cover may take.
type scope bool

const (
	withinHint scope = true
	anywhere   scope = false
)

// find finds an answer to every move of p, by the cheapest means first.
func (t *cover) find(b *builder, p arena.Position, hint zone.Zone) error {
	*t = cover{builder: b, position: p, hint: hint, taken: t.taken[:0], proved: t.proved[:0],
		searchWins: t.searchWins[:0]}
	steps := [...]func() error{
		t.findImmediateWins,
		func() error { t.findThreats(withinHint); return nil },
		func() error { t.listSearchWins(); return t.proveSearchWins(withinHint) },
		func() error { t.findThreatsInsideHint(); return nil },
		func() error { t.findThreats(anywhere); return t.proveSearchWins(anywhere) },
		t.searchTheRest,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
		if t.complete {
			break
		}
	}
	return nil
}

// findImmediateWins lists both colours' moves, and answers with the winner's wins in one.
func (t *cover) findImmediateWins() error {
	k, p := &t.know, t.position
	if k.Uses.Has(core.FillIn) {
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
		t.proved = append(t.proved, byWinningMove(m))
	}
	t.candidates, t.complete = t.candidatesWithout(-1)
	t.takeProved(withinHint)
	return nil
}

// candidatesWithout returns what the taken answers leave, without the
// one of the given index, and whether the position is then lost.
func (t *cover) candidatesWithout(without int) (c zone.Candidates, complete bool) {
	c = zone.NewCandidates(t.arena.Empty(t.position))
	for i := range t.taken {
		if i != without {
			c.AddRefutation(&t.taken[i].zone, t.position.Mover())
		}
	}
	if t.arena.Hex && !c.RefutesPass() {
		return c, false
	}
	return c, t.know.IsLost(t.position, &c, t.excluded)
}

// left returns the moves that need an answer. Within the hint, its pairs are sure to survive, and others may not.
func (t *cover) left(s scope) set {
	left := t.candidates.Moves().Minus(t.excluded)
	if s == withinHint {
		left = t.candidates.Unrefuted().Minus(t.excluded).Minus(t.hint.Pairs.Cells)
	}
	switch {
	case t.complete:
		return set{}
	case left.IsEmpty() && !t.candidates.RefutesPass():
		return arena.Everything() // any answer to a pass will do
	}
	return left
}

// searchTheRest searches the moves for which the search's tables hold no answer.
func (t *cover) searchTheRest() error {
	for !t.complete {
		move := t.oracle.Likeliest(t.position, t.left(anywhere).Intersect(t.arena.Empty(t.position)))
		a, err := t.search(t.position.Play(move))
		if err != nil {
			return err
		}
		if t.refutes(&a.zone, anywhere).IsEmpty() {
			return core.ErrContradiction
		}
		t.take(a)
		t.listSearchWins()
		if err := t.proveSearchWins(anywhere); err != nil {
			return err
		}
	}
	return nil
}

// refutes returns the moves left that a win within z answers, or none if z is out of scope.
func (t *cover) refutes(z *zone.Zone, s scope) set {
	left, stones := t.left(s), t.position.Mover()
	if left == arena.Everything() && !z.Admits(stones) {
		return set{} // Only an answer to a pass is missing, and this one needs the stone that it answers.
	}
	moves := z.Refutes(stones).Intersect(left)
	if s == withinHint && !moves.IsEmpty() && !t.subsumesHint(z) {
		return set{}
	}
	return moves
}

func (t *cover) subsumesHint(z *zone.Zone) bool {
	before := z.Before(t.position.Mover())
	return before.Subsumes(&t.hint)
}

func (t *cover) take(a answer) {
	t.taken = append(t.taken, a)
	t.candidates, t.complete = t.candidatesWithout(-1)
}

// takeProved takes proved answers while they refute further moves, the most first.
func (t *cover) takeProved(s scope) {
	for !t.complete {
		best, most := -1, 0
		for i := range t.proved {
			n := t.refutes(&t.proved[i].zone, s).Len()
			if n > most {
				best, most = i, n
			}
		}
		if best < 0 {
			return
		}
		t.take(t.proved[best])
	}
}

// findThreats takes the winner's safe connections.
func (t *cover) findThreats(s scope) { t.findThreatsIn(t.position, s) }

// findThreatsInsideHint takes those that a search of the whole board passes over for others.
func (t *cover) findThreatsInsideHint() {
	p := t.position
	p.Stones[p.ToMove] = p.Mover().Union(t.arena.Empty(p).Minus(t.hint.Empty))
	t.findThreatsIn(p, withinHint)
}

func (t *cover) findThreatsIn(p arena.Position, s scope) {
	if !t.know.Uses.Has(core.Connections) {
		return
	}
	hint := &t.hint
	if s == anywhere {
		hint = nil
	}
	t.arena.FindChains(&t.know.Chains[0], p, t.winner)
	t.proved = t.appendThreats(t.proved, &t.know.Chains[0], t.left(s), hint)
	t.takeProved(s)
}

// listSearchWins lists the wins that the search has proved, and the builder perhaps not yet.
func (t *cover) listSearchWins() {
	p := t.position
	t.searchWins = t.searchWins[:0]
	for m := range t.arena.Empty(p).All() {
		next := p.Play(m)
		if v, ok := t.oracle.Result(next); ok && v.MoverWins {
			t.searchWins = append(t.searchWins, searchWin{search.Solved{Verdict: v, Origin: next}, v.Zone})
		}
	}
	if !t.playsToEnd {
		t.solved = t.usable(t.oracle.Wins(t.solved[:0], p.Pass()))
		for _, l := range t.solved {
			t.searchWins = append(t.searchWins, searchWin{l, l.Restated()})
		}
	}
}

// proveSearchWins proves the search's wins until none refutes a further move.
func (t *cover) proveSearchWins(s scope) error {
	for !t.complete {
		before := len(t.proved)
		t.proved = t.lemmas.answers(t.proved, t.position, t.replies)
		t.takeProved(s)
		t.proved = t.proved[:before]
		i, found := t.bestSearchWin(s)
		if !found {
			break
		}
		l := t.searchWins[i]
		t.searchWins = slices.Delete(t.searchWins, i, i+1)
		a, err := t.proveSearchWin(l)
		if err != nil {
			return err
		}
		if !t.refutes(&a.zone, anywhere).IsEmpty() || !t.refutes(&a.zone, s).IsEmpty() {
			t.take(a)
		}
	}
	return nil
}

func (t *cover) proveSearchWin(l searchWin) (answer, error) {
	if l.Spare.IsEmpty() {
		return t.proveWin(l.Origin, l.Verdict)
	}
	return t.proveWinWithSpare(l.Solved)
}

// bestSearchWin returns the win that refutes most, among those that alone refute some move if there are any.
func (t *cover) bestSearchWin(s scope) (best int, found bool) {
	var once, twice set
	for i := range t.searchWins {
		moves := t.refutes(&t.searchWins[i].restated, s)
		twice = twice.Union(once.Intersect(moves))
		once = once.Union(moves)
	}
	most := 0
	for i := range t.searchWins {
		moves := t.refutes(&t.searchWins[i].restated, s)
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
func (t *cover) lemma() provedLoss {
	t.dropRedundant(anywhere) // first, since those widen the zone
	t.dropRedundant(withinHint)
	t.candidates, _ = t.candidatesWithout(-1)
	z := t.candidates.Zone()
	l := provedLoss{stones: t.position.Opponent(), zone: *z, extraEmpty: z.Empty, extraLoser: z.Loser}
	if !z.Subsumes(&t.hint) {
		l.hint = t.hint.Empty
	}
	for _, p := range z.Pairs.List() {
		if p.Cells().Meets(t.candidates.Unrefuted()) {
			l.needed = l.needed.Union(p.Cells())
		}
	}
	for _, a := range t.taken {
		a.refutes = arena.NoCell
		if missing := a.zone.Loser.Minus(t.position.Mover()); !missing.IsEmpty() {
			a.refutes = missing.First()
		}
		before := a.zone.Before(t.position.Mover())
		l.answers = append(l.answers, a.reason)
		l.extraEmpty, l.extraLoser = l.extraEmpty.Minus(before.Empty), l.extraLoser.Minus(before.Loser)
	}
	if t.arena.Hex { // candidatesWithout has just found the killers
		for m := range t.candidates.Moves().All() {
			killer := t.know.FillIn.Killer(t.position.ToMove, m, z.Unpaired())
			l.answers = append(l.answers, reason{kind: record.ByKill, refutes: m, cell: killer})
		}
	}
	return l
}

// dropRedundant drops the needless answers of those whose narrowest scope is s, the latest first.
func (t *cover) dropRedundant(s scope) {
	for i := len(t.taken) - 1; i >= 0 && len(t.taken) > 1; i-- {
		if scope(t.subsumesHint(&t.taken[i].zone)) != s {
			continue
		}
		fewer, complete := t.candidatesWithout(i)
		if complete && (fewer.Zone().Subsumes(&t.hint) || fewer.Zone().Subsumes(t.candidates.Zone())) {
			t.taken, t.candidates = slices.Delete(t.taken, i, i+1), fewer
		}
	}
}
