package certify

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
	"unlur/solver/internal/zone"
)

// Every other step of the builder adds a stone, and so comes to an end. A step to a lemma without some spare stones
// could lead back to a proof that is waiting for it, so it never goes to a position that is under way.

// begin notes that the proof of p is under way, until the result is called.
func (b *builder) begin(p arena.Position) (end func()) {
	key := b.lemmas.leastPosition(p)
	b.underWay[key]++
	return func() {
		if b.underWay[key]--; b.underWay[key] == 0 {
			delete(b.underWay, key)
		}
	}
}

// usable leaves the lemmas of the search that the builder may go to, those with the fewest spare stones first.
func (b *builder) usable(lemmas []search.Solved) []search.Solved {
	lemmas = slices.DeleteFunc(lemmas, func(l search.Solved) bool {
		return !l.Spare.IsEmpty() && b.underWay[b.lemmas.leastPosition(l.Origin)] > 0
	})
	slices.SortStableFunc(lemmas, func(l, m search.Solved) int { return l.Spare.Len() - m.Spare.Len() })
	return lemmas
}

// addLossWithSpare adds a lemma for p, if the search has proved one without some of the winner's stones.
func (b *builder) addLossWithSpare(p arena.Position, hint *zone.Zone) error {
	if b.solved = b.usable(b.oracle.LossesWithSpare(b.solved[:0], p, hint)); len(b.solved) == 0 {
		return nil
	}
	l := b.solved[0]
	defer b.begin(l.Origin)()
	a, err := b.proveLoss(l.Origin, l.Zone)
	if err == nil {
		b.lemmas.addSpare(a, l.Spare)
	}
	return err
}

// proveWinWithSpare proves a win that the search has proved without some of the winner's stones.
// Only a lemma can take those on, so a win by a connection becomes the lemma after its move.
func (b *builder) proveWinWithSpare(l search.Solved) (answer, error) {
	defer b.begin(l.Origin)()
	a, err := b.proveWin(l.Origin, l.Verdict)
	if err != nil || a.kind == record.ByWinningMove && a.fill == 0 {
		return a, err
	}
	if a.kind != record.ByLemma || a.fill != 0 || b.lemmas.stonesOf(a) != l.Origin.Mover().With(l.Move) {
		if a, err = b.proveLoss(l.Origin.Play(l.Move), l.Zone); err != nil {
			return a, err
		}
	}
	if a, tolerated := b.lemmas.addSpare(a, l.Spare); tolerated {
		a.zone.Require(l.Move.Set())
		return a, nil
	}
	// The builder has missed the search's zone. That holds all the same, with the spare stones and no others.
	p, v := l.Origin, l.Verdict
	v.Zone = l.Restated()
	p.Stones[b.winner], p.Stones[b.winner.Other()] = p.Mover().Union(l.Spare), v.Zone.Loser
	return b.proveFilledWin(p, v)
}

// coverAndMend makes a lemma for p with the mended pairs of the hint broken, and then mends them in the search's order.
func (b *builder) coverAndMend(p arena.Position, hint zone.Zone, mended set) (answer, error) {
	defer b.begin(p)()
	mended = mended.Intersect(hint.Pairs.Cells)
	broken := hint
	broken.Pairs.Break(mended)
	a, err := b.coverMoves(p, broken)
	for x := range mended.All() {
		for _, pair := range hint.Pairs.List() {
			if pair[0] != x || err != nil {
				continue
			}
			mended = mended.Minus(pair.Cells())
			broken = hint
			broken.Pairs.Break(mended)
			a, err = b.mend(p, a, pair, broken)
		}
	}
	return a, err
}

// mend returns a lemma for p that has one more pair of the hint than a, or else a.
func (b *builder) mend(p arena.Position, a answer, pair zone.Pair, hint zone.Zone) (answer, error) {
	if !pair.Cells().Within(a.zone.Unpaired()) {
		return a, nil
	}
	hint.AddSpare(pair.Cells())
	var with [2]answer
	for i := range with {
		q := p
		q.Stones[b.winner], q.Stones[p.ToMove] = p.Opponent().With(pair[i]), p.Mover().With(pair[1-i])
		if b.arena.BoardPosition(q).Ending().Over() {
			return a, nil
		}
		var err error
		if with[i], err = b.proveLoss(q, hint); err != nil {
			return a, err
		}
	}
	z := a.zone
	if !z.Mend(pair, &[2]zone.Zone{with[0].zone, with[1].zone}) || !z.Pairs.Has(pair) {
		return a, nil
	}
	cited := []reason{a.reason, with[0].reason, with[1].reason}
	return b.lemmas.add(provedLoss{rule: byMending, stones: p.Opponent(), zone: z, answers: cited, pair: pair}), nil
}
