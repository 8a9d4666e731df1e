package proof

import (
	"errors"
	"fmt"
	"slices"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// In Hex a stone never hurts its owner. So a lemma or an answer says that the winner can connect with its stones and
// the zone's empty cells, even if the loser has all other cells. The rules of this file and of region.go rest on that.

// provesHexWins reports whether those rules hold in the section.
func (c *checker) provesHexWins() bool { return c.board.Kind() == game.Hex && !c.header.AllowsDraw }

// byFillIn wins by an answer that counts on the cells of a fill-in as stones.
func (c *checker) byFillIn(a *syntax.Answer, stones game.Set) (Zone, error) {
	filled, err := c.cellsOfFillIn(a.FillIn)
	if err != nil {
		return Zone{}, err
	}
	if filled.Meets(stones) {
		return Zone{}, errors.New("a filled cell is a stone already")
	}
	inner := *a
	inner.HasFillIn = false
	z, err := c.answer(&inner, stones.Union(filled), game.Set{})
	if err != nil {
		return Zone{}, err
	}
	return c.undoFillIn(a.FillIn, stones.Union(filled), z)
}

// filledLemma is an earlier lemma, without the stones that a fill-in stands in for.
func (c *checker) filledLemma(a *syntax.Answer) (Lemma, error) {
	l := c.Lemma(a.Lemma, a.Symmetry)
	filled, err := c.cellsOfFillIn(a.FillIn)
	if err != nil {
		return l, err
	}
	l.Zone, err = c.undoFillIn(a.FillIn, l.Stones, l.Zone)
	l.Stones = l.Stones.Minus(filled)
	return l, err
}

// cellsOfFillIn checks that a fill-in is well formed, and returns the cells of all its steps.
func (c *checker) cellsOfFillIn(steps []syntax.Step) (cells game.Set, err error) {
	if !c.provesHexWins() {
		return cells, errors.New("a fill-in holds only in Hex, and in a section that allows no draw")
	}
	for _, step := range steps {
		if step.Link == nil && step.Cells.Len() > 2 {
			return cells, errors.New("a step of a fill-in has more than two cells, and is no region")
		}
		if step.Cells.IsEmpty() || step.Cells.Meets(cells) {
			return cells, errors.New("a step of a fill-in has no cells, or one of an earlier step")
		}
		cells = cells.Union(step.Cells)
	}
	return cells, nil
}

// undoFillIn starts from a win with the given stones in the zone z. It takes the steps away from those stones, the
// last first, and returns the zone in which the win still holds.
func (c *checker) undoFillIn(steps []syntax.Step, stones game.Set, z Zone) (_ Zone, err error) {
	z.Loser, z.Pairs = game.Set{}, slices.Clone(z.Pairs) // a win in Hex needs no stone of the loser
	for _, step := range slices.Backward(steps) {
		if !step.Cells.SubsetOf(stones) || step.Cells.Meets(z.Empty) {
			return z, errors.New("a filled cell is no stone of the winner")
		}
		stones = stones.Minus(step.Cells)
		var needs Zone
		if step.Link != nil {
			needs, err = c.region(step.Cells, step.Link, stones, z.Empty)
		} else {
			needs, err = c.deadOrCaptured(step.Cells, stones, z.Empty)
		}
		if err != nil {
			return z, err
		}
		z.Empty, z.Pairs = z.Empty.Union(needs.Empty), append(z.Pairs, needs.Pairs...)
	}
	return z, nil
}

// deadOrCaptured checks a step of one or two cells, and returns what the win needs in place of stones there.
//
// A dead cell may as well be the loser's, so the win needs nothing. Two cells are captured if each is dead once the
// winner has the other. The win then needs them as a pair.
func (c *checker) deadOrCaptured(step, stones, empty game.Set) (Zone, error) {
	for x := range step.All() {
		if !c.isDead(x, stones.Union(step).Without(x), empty) {
			return Zone{}, fmt.Errorf("the filled cell %s is not dead", c.board.Name(x))
		}
	}
	if step.Len() == 2 {
		return Zone{Empty: step, Pairs: Pairs{pair(step.Cells())}}, nil
	}
	return Zone{}, nil
}

// checkKills checks the kills of a lemma whose zone is complete. A kill is a reply that leaves the loser's move dead,
// so that its stone may count as the winner's. The lemma then holds again, with fewer empty cells. Kills alone could
// go on until the board is full, so the lemma also needs a general answer, which shows that the winner connects.
func (c *checker) checkKills(l *Lemma, answers []syntax.Answer) error {
	for i := range answers {
		if answers[i].Kind != syntax.ByKill {
			continue
		}
		if !c.provesHexWins() || !hasGeneralAnswer(answers) {
			return errors.New("a kill holds only in Hex, in a section that allows no draw, and beside a general answer")
		}
		move, reply := answers[i].Refutes, answers[i].Cell
		if !c.isDead(move, l.Stones.With(reply), l.Empty.Without(reply)) {
			return fmt.Errorf("%s does not kill %s", c.board.Name(reply), c.board.Name(move))
		}
	}
	return nil
}

// isDead reports whether the colour of x cannot decide who is connected, given the winner's stones and some empty
// cells. The loser has all other cells. It is enough that x is useless to one of the two colours.
func (c *checker) isDead(x game.Cell, stones, empty game.Set) bool {
	empty = empty.Without(x)
	others := c.board.Cells().Minus(stones).Minus(empty).Without(x)
	return isUseless(c.board, x, c.winner, stones, empty) || isUseless(c.board, x, c.loser, others, empty)
}

// isUseless reports whether all that a stone of that colour on x would join is joined without it: every two empty
// cells, each empty cell and each of the colour's sides, and the two sides.
func isUseless(b *game.Board, x game.Cell, colour game.Colour, stones, empty game.Set) bool {
	goal := game.Sides(1<<colour | 1<<(colour+2))
	reach := func(y game.Cell) (game.Set, game.Sides) {
		chain := b.Flood(game.SetOf(y), stones.With(y))
		return b.Grow(chain).Intersect(empty), b.Touched(chain) & goal
	}
	around, sides := reach(x)
	if sides == goal {
		return b.Touched(b.Flood(b.Side(int(colour)), stones))&goal == goal
	}
	var cells []game.Cell
	var sidesOf []game.Sides
	for y := range around.All() {
		joined, touched := reach(y)
		if sides&^touched != 0 {
			return false
		}
		for i, earlier := range cells {
			if !joined.Has(earlier) && touched&sidesOf[i] == 0 {
				return false
			}
		}
		cells, sidesOf = append(cells, y), append(sidesOf, touched)
	}
	return true
}
