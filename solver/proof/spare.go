package proof

import (
	"errors"
	"slices"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// spareLemma is an earlier lemma with further stones of the winner, which that lemma allows already. A pair with
// one of them is settled, and leaves the zone.
func (c *checker) spareLemma(r *syntax.Record) (Lemma, error) {
	l, spare := c.Lemma(r.Answers[0].Lemma, r.Answers[0].Symmetry), r.Stones
	if err := c.allowsPairs(); err != nil {
		return l, err
	}
	unpaired := l.Empty.Minus(l.Pairs.Cells())
	switch {
	case spare.Meets(l.Stones.Union(l.Loser).Union(unpaired)):
		return l, errors.New("a spare stone lies on a cell that its lemma needs")
	case !c.isHarmless(spare, &l):
		return l, errors.New("a spare stone is not harmless")
	}
	l.Stones, l.Harmless, l.Pairs = l.Stones.Union(spare), l.Harmless.Minus(spare), l.Pairs.Avoiding(spare)
	l.Empty = unpaired.Union(l.Pairs.Cells())
	return l, nil
}

// mendedLemma makes a pair of two cells, a and b, from three lemmas: one for some stones, one for those and a, and
// one for those and b. The winner follows the second if it has a, or else the third if it has b, or else the first.
// Each position of the new zone lies in the zone of that lemma, so all that holds of a paired lemma holds here too.
func (c *checker) mendedLemma(r *syntax.Record) (Lemma, error) {
	var cases [3]Lemma
	for i, a := range r.Answers {
		cases[i] = c.Lemma(a.Lemma, a.Symmetry)
	}
	l := Lemma{Winner: c.winner, Stones: cases[0].Stones}
	if err := c.startPairs(&l, r); err != nil {
		return l, err
	}
	a, b := cases[1].Stones.Minus(l.Stones).First(), cases[2].Stones.Minus(l.Stones).First()
	if a == game.NoCell || b == game.NoCell || a == b ||
		cases[1].Stones != l.Stones.With(a) || cases[2].Stones != l.Stones.With(b) {
		return l, errors.New("the lemmas of a mended pair do not each have one stone of it")
	}
	mended := game.SetOf(a, b)
	switch {
	case cases[1].Empty.Union(cases[2].Empty).Meets(mended):
		return l, errors.New("the lemma for one cell of a mended pair needs the other empty")
	case !c.isHarmless(game.SetOf(b), &cases[1]):
		return l, errors.New("the second cell of a mended pair is not harmless beside the first")
	case l.Pairs.Cells().Union(l.Harmless).Meets(mended):
		return l, errors.New("the cell of a mended pair is listed")
	}
	l.Empty = l.Pairs.Cells().Union(mended)
	for i := range cases {
		if err := c.addCase(&l, &cases[i]); err != nil {
			return l, err
		}
	}
	l.Pairs = append(slices.Clone(l.Pairs), pair{a, b})
	if c.board.Kind() != game.Hex {
		l.Harmless = l.Harmless.Union(mended)
	}
	if l.Empty.Meets(l.Loser) || l.Empty.Meets(l.Stones) {
		return l, errors.New("the zone asks two things of one cell")
	}
	return l, c.checkHarmless(&l)
}

// addCase adds to the zone of a mended lemma that of one of its three cases, which must allow its other pairs and
// harmless cells.
func (c *checker) addCase(l, one *Lemma) error {
	if !c.isHarmless(l.Harmless, one) {
		return errors.New("a cell is harmless in a lemma, and not in one that it cites")
	}
	return c.addZone(l, one.Zone, "a cited lemma")
}
