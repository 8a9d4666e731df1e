package proof

import (
	"slices"

	"unlur/game"
)

func (s *section) hasHexTheory() bool { return s.format2 && s.board.Kind() == game.Hex && !s.drawsSuit }

// A step of a fill-in gives the winner a dead cell, a captured pair or, if it has a link, a region.
type step struct {
	cells game.Set
	link  *link
}

// readFill reads the steps of a fill-in, and returns them and all their cells.
func (s *section) readFill() (steps []step, cells game.Set) {
	if !s.hasHexTheory() {
		s.failf("a fill-in holds only in Hex, and needs format 2 and a section that allows no draw")
	}
	for range s.number("the number of steps", len(s.cells)) {
		next := step{cells: s.set()}
		if next.cells.IsEmpty() {
			next.cells = s.set()
			next.link = s.readLink()
		} else if next.cells.Len() > 2 {
			s.failf("a step of a fill-in has more than two cells, and is no region")
		}
		if next.cells.IsEmpty() || next.cells.Meets(cells) {
			s.failf("a step of a fill-in has no cells, or one of an earlier step")
		}
		steps, cells = append(steps, next), cells.Union(next.cells)
	}
	return steps, cells
}

// unfill takes the steps of a fill-in away from the winner's stones, the last first, and returns the zone in which the win then holds.
func (s *section) unfill(steps []step, stones game.Set, z zone) zone {
	z.loser, z.pairs = game.Set{}, slices.Clone(z.pairs) // in Hex a win needs no stone of the loser
	for _, step := range slices.Backward(steps) {
		if !step.cells.SubsetOf(stones) || step.cells.Meets(z.empty) {
			s.failf("a filled cell is no stone of the winner")
		}
		if s.err != nil {
			break
		}
		var needs zone
		if step.link != nil {
			needs = s.unfillRegion(step, stones.Minus(step.cells), z.empty)
		} else {
			needs = s.unfillCells(step.cells, stones, z.empty)
		}
		stones, z.empty, z.pairs = stones.Minus(step.cells), z.empty.Union(needs.empty), append(z.pairs, needs.pairs...)
	}
	return z
}

// unfillCells checks one or two of the winner's stones, and returns what it needs in their place.
//
// A dead cell may as well be the loser's. If each of two cells is dead once the winner has the other, they are a pair.
func (s *section) unfillCells(step, stones, open game.Set) zone {
	for x := range step.All() {
		if !s.isDead(x, stones.Without(x), open) {
			s.failf("the filled cell %s is not dead", s.board.Name(x))
		}
	}
	if cells := step.Cells(); len(cells) == 2 {
		return zone{empty: step, pairs: []pair{pairOf(cells[0], cells[1])}}
	}
	return zone{}
}

// filledLemma reads a fill-in and the lemma that it leads to.
func (s *section) filledLemma() lemma {
	steps, cells := s.readFill()
	l := s.citeLemma()
	return lemma{l.stones.Minus(cells), s.unfill(steps, l.stones, l.zone)}
}

// isDead reports whether the colour of x cannot matter, beside the winner's stones and some open cells. The loser has all others.
func (s *section) isDead(x game.Cell, stones, open game.Set) bool {
	open = open.Without(x)
	others := s.board.Cells().Minus(stones).Minus(open).Without(x)
	return s.isUseless(x, s.winner, stones, open) || s.isUseless(x, s.winner.Other(), others, open)
}

// isUseless reports whether all that a stone of colour c on x would join is joined
// without it: every two open cells, each cell and each of c's sides, and the two sides.
func (s *section) isUseless(x game.Cell, c game.Colour, stones, open game.Set) bool {
	b := s.board
	goal := game.Sides(1<<c | 1<<(c+2))
	reach := func(y game.Cell) (game.Set, game.Sides) {
		chain := b.Flood(game.SetOf(y), stones.With(y))
		return b.Grow(chain).Intersect(open), b.Touched(chain) & goal
	}
	around, sides := reach(x)
	if sides == goal {
		return b.Touched(b.Flood(b.Side(int(c)), stones))&goal == goal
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

// A kill is a move of the loser, and a reply that leaves it dead.
type kill struct{ move, reply game.Cell }

// checkKills checks the kills of a lemma whose zone is complete. After one, the winner has more than before, and the loser nothing that counts.
func (s *section) checkKills(l lemma, kills []kill, answersPass bool) {
	if !s.hasHexTheory() || !answersPass {
		s.failf("a kill holds only in Hex, and needs format 2, a section that allows no draw, and an answer to a pass")
	}
	for _, k := range kills {
		if s.err == nil && (k.move == k.reply || !s.isDead(k.move, l.stones.With(k.reply), l.empty.Without(k.reply))) {
			s.failf("%s does not kill %s", s.board.Name(k.reply), s.board.Name(k.move))
		}
	}
}
