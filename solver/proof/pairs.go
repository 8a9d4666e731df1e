package proof

import (
	"errors"
	"fmt"
	"slices"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// Pairs lists pairs of cells. The winner answers a stone on either cell of a pair with the other.
// The order within a pair means nothing.
type Pairs [][2]game.Cell

type pair = [2]game.Cell

// Cells returns the cells of all the pairs.
func (ps Pairs) Cells() (cells game.Set) {
	for _, p := range ps {
		cells = cells.With(p[0]).With(p[1])
	}
	return cells
}

// Has reports whether a and b are one of the pairs.
func (ps Pairs) Has(a, b game.Cell) bool {
	return slices.Contains(ps, pair{a, b}) || slices.Contains(ps, pair{b, a})
}

// Avoiding returns a new list of the pairs that have none of the cells.
func (ps Pairs) Avoiding(cells game.Set) Pairs {
	return slices.DeleteFunc(slices.Clone(ps), func(p pair) bool { return meets(p, cells) })
}

func meets(p pair, cells game.Set) bool { return cells.Has(p[0]) || cells.Has(p[1]) }

// respects reports whether a strategy that uses the cells, with these pairs among them, works beside the pair p:
// it has no cell of p, or it has p as a pair too.
func respects(cells game.Set, pairs Pairs, p pair) bool {
	return !meets(p, cells) || pairs.Has(p[0], p[1])
}

// pairedLemma is the rule for a lemma with pairs or harmless cells.
//
// The winner answers a move in an empty pair with the other cell. That cell is harmless, so the lemma holds again with
// fewer empty cells. A move on the last cell of a pair changes nothing that an answer needs, and the general answer
// refutes it. Any other move is a foul, or leads into the zone of an answer, since every answer respects the pairs.
func (c *checker) pairedLemma(r *syntax.Record) (Lemma, error) {
	l, b := c.startLemma(r), c.board
	if err := c.startPairs(&l, r); err != nil {
		return l, err
	}
	paired := l.Pairs.Cells()
	if l.Empty.Meets(paired) {
		return l, errors.New("the cell of a pair is listed as a cell of its own")
	}
	l.Empty = l.Empty.Union(paired)
	fouls, err := c.refuteMoves(&l, r.Answers)
	unpaired := l.Empty.Minus(paired)
	switch {
	case err != nil:
		return l, err
	case !hasGeneralAnswer(r.Answers):
		return l, errors.New("a lemma with pairs or harmless cells has no general answer")
	}
	if err := c.checkHarmless(&l); err != nil {
		return l, err
	}
	// The loser lacks its goal in the zone of an answer, so only a move with no answer could win at once.
	for m := range fouls.All() {
		if c.outcomeOf(c.loser, m, b.Cells().Minus(l.Stones).Minus(unpaired)) == c.loser.Wins() {
			return l, fmt.Errorf("the zone leaves %s a win in one move", c.loser)
		}
	}
	return l, nil
}

// checkHarmless checks that the winner may have stones on any of a finished lemma's harmless cells.
func (c *checker) checkHarmless(l *Lemma) error {
	switch {
	case l.Harmless.Meets(l.Empty.Minus(l.Pairs.Cells())):
		return errors.New("a cell that must be empty is called harmless")
	case c.mayFoul(l.Stones, l.Harmless):
		return fmt.Errorf("%s may foul on the harmless cells %s", c.winner, c.board.FormatCells(l.Harmless))
	}
	return nil
}

// addZone adds to a lemma's zone that of something which it cites. That must respect the lemma's pairs.
func (c *checker) addZone(l *Lemma, z Zone, cited string) error {
	for _, p := range l.Pairs {
		if !respects(z.Empty, z.Pairs, p) {
			return fmt.Errorf("%s breaks the pair %s", cited, c.board.FormatCells(game.SetOf(p[:]...)))
		}
	}
	l.Empty, l.Loser = l.Empty.Union(z.Empty), l.Loser.Union(z.Loser)
	return nil
}

// startPairs gives a lemma the pairs and the harmless cells of its record.
func (c *checker) startPairs(l *Lemma, r *syntax.Record) error {
	c.lastHarmless = toggle(c.lastHarmless, r.HarmlessChange)
	l.Pairs, l.Harmless = r.Pairs, c.lastHarmless
	if err := c.allowsPairs(); err != nil {
		return err
	}
	if !c.isHarmless(l.Pairs.Cells(), l) {
		return errors.New("the cells of a pair are not harmless")
	}
	return nil
}

// allowsPairs returns an error unless the section may have pairs and harmless cells.
func (c *checker) allowsPairs() error {
	switch {
	case !c.board.Goals().Exclusive() || c.board.Goals().AllowsDraws():
		return errors.New("pairs hold only where the goals exclude each other, and no game is drawn")
	case c.header.AllowsDraw: // a full board, as an answer, does not show that the loser lacks its goal
		return errors.New("a section that allows a draw has no paired lemmas")
	}
	return nil
}

// isHarmless reports whether a lemma lets the winner have further stones on the cells.
func (c *checker) isHarmless(cells game.Set, l *Lemma) bool {
	return c.board.Kind() == game.Hex || cells.SubsetOf(l.Harmless)
}
