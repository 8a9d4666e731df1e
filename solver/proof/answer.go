package proof

import (
	"errors"
	"fmt"
	"slices"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// answer checks that the winner wins when it is to move with the given stones, and any further ones on the harmless
// cells. It returns the zone in which that holds.
func (c *checker) answer(a *syntax.Answer, stones, harmless game.Set) (Zone, error) {
	if a.HasFillIn {
		return c.byFillIn(a, stones)
	}
	switch a.Kind {
	case syntax.ByLemma:
		return c.byLemma(c.Lemma(a.Lemma, a.Symmetry), stones, harmless)
	case syntax.ByWinningMove:
		return c.byWinningMove(a.Cell, stones)
	case syntax.ByConnection:
		return c.byConnection(c.Connection(a.Connections[0]), stones, harmless)
	case syntax.ByControl:
		return c.byControl(c.Connection(a.Connections[0]), c.Connection(a.Connections[1]), stones, harmless)
	case syntax.ByFullBoard:
		return c.byFullBoard(stones)
	}
	return Zone{}, errors.New("a kill is no win: it can only answer one move of a lemma")
}

// byLemma wins by the one move that leads to a lemma. The move must not be a foul.
func (c *checker) byLemma(l Lemma, stones, harmless game.Set) (Zone, error) {
	move := l.Stones.Minus(stones)
	switch {
	case move.Len() != 1 || !stones.SubsetOf(l.Stones):
		return Zone{}, fmt.Errorf("no one %s move leads to the lemma that it cites", c.winner)
	case c.outcomeOf(c.winner, move.First(), stones) == c.loser.Wins():
		return Zone{}, fmt.Errorf("the %s move %s is a foul", c.winner, c.board.Name(move.First()))
	case !harmless.SubsetOf(l.Harmless):
		return Zone{}, errors.New("a cell is harmless in a lemma, and not in one that it cites")
	}
	return Zone{Empty: l.Empty.Union(move), Loser: l.Loser, Pairs: l.Pairs}, nil
}

// byWinningMove wins by a move that makes the winner's goal. Further stones cannot undo that.
func (c *checker) byWinningMove(m game.Cell, stones game.Set) (Zone, error) {
	if stones.Has(m) || c.outcomeOf(c.winner, m, stones) != c.winner.Wins() {
		return Zone{}, fmt.Errorf("the %s move %s does not win at once", c.winner, c.board.Name(m))
	}
	return Zone{Empty: game.SetOf(m)}, nil
}

// byFullBoard draws, since the loser has filled the board and no chain has ended the game.
func (c *checker) byFullBoard(stones game.Set) (Zone, error) {
	if !c.header.AllowsDraw {
		return Zone{}, errors.New("a full board is no win")
	}
	return Zone{Loser: c.board.Cells().Minus(stones)}, nil
}

// byConnection wins by a connection that makes the winner's goal. The loser cannot reach its own goal first, because
// the winner could then play on, and no board holds both goals. So the goals must exclude each other.
func (c *checker) byConnection(goal Connection, stones, harmless game.Set) (Zone, error) {
	switch {
	case !c.board.Goals().Exclusive():
		return Zone{}, fmt.Errorf("a connection does not win under %s", c.board.Rules())
	case c.board.Judge(c.winner, goal.Sides).Outcome != c.winner.Wins():
		return Zone{}, fmt.Errorf("the connection does not reach the sides that %s needs", c.winner)
	}
	return c.completeSafely(goal, stones, harmless)
}

// byControl wins by two connections that control opposite sides: each joins the two sides next to its own. Once both
// are complete, the loser can make no Y, and every Y of the winner is a line too. And where fouls lose, nobody draws.
func (c *checker) byControl(first, second Connection, stones, harmless game.Set) (Zone, error) {
	controls := func(c Connection, side int) bool { return c.Sides>>((side+1)%6)&(c.Sides>>((side+5)%6))&1 != 0 }
	opposite := false
	for side := range 6 {
		opposite = opposite || controls(first, side) && controls(second, side+3)
	}
	switch s := c.board.Settings(); {
	case s.Goal[c.winner]&game.Line == 0 || s.Goal[c.loser] != game.Y || !s.Fouls:
		return Zone{}, errors.New("control of two sides wins only for a line against a Y, and only where a foul loses")
	case !opposite:
		return Zone{}, errors.New("the connections do not control two opposite sides")
	case first.Carrier.Meets(second.Carrier):
		return Zone{}, errors.New("the carriers of the two controls overlap")
	}
	both := Connection{
		Stones:  first.Stones.Union(second.Stones),
		Carrier: first.Carrier.Union(second.Carrier),
		Pairs:   slices.Concat(first.Pairs, second.Pairs),
	}
	return c.completeSafely(both, stones, harmless)
}

// completeSafely checks that the winner gets the stones of a connection with one move, the key, and can then play
// anywhere in the carrier without a foul. The zone has the key and the carrier.
func (c *checker) completeSafely(goal Connection, stones, harmless game.Set) (Zone, error) {
	key := goal.Stones.Minus(stones)
	switch {
	case key.Len() > 1:
		return Zone{}, errors.New("the connection lacks more than one stone")
	case c.mayFoul(stones.Union(key), goal.Carrier.Union(harmless)):
		return Zone{}, fmt.Errorf("%s may foul inside the carrier %s", c.winner, c.board.FormatCells(goal.Carrier))
	}
	return Zone{Empty: goal.Carrier.Union(key).Minus(stones), Pairs: goal.Pairs.Avoiding(stones.Union(key))}, nil
}

// mayFoul reports whether the winner's stones make a foul with some part of the carrier. The sides of such a chain lie
// within one of the widest fouls. So it has no cell that is on another side, or that touches a chain which is.
func (c *checker) mayFoul(stones, carrier game.Set) bool {
	if len(c.widestFouls) == 0 {
		return false
	}
	b, all := c.board, stones.Union(carrier)
	var reaching [6]game.Set // the cells on which a stone is joined to each side
	for side := range reaching {
		reaching[side] = b.Grow(b.Flood(b.Side(side), stones)).Union(b.Side(side))
	}
	for _, foul := range c.widestFouls {
		within := all
		for side := range reaching {
			if foul>>side&1 == 0 {
				within = within.Minus(reaching[side])
			}
		}
		if !b.Judge(c.winner, b.Touched(within)).Over() {
			continue
		}
		for chain := range b.Chains(within) {
			if b.Judge(c.winner, b.Touched(chain)).Over() {
				return true
			}
		}
	}
	return false
}

// widestFouls returns the sets of sides on which a chain of that colour loses, and with any further side does not.
func widestFouls(b *game.Board, colour game.Colour) (widest []game.Sides) {
	fouls := func(sides game.Sides) bool { return b.Judge(colour, sides).Outcome == colour.Other().Wins() }
	for sides := range game.Sides(1 << b.NumSides()) {
		keep := fouls(sides)
		for side := range b.NumSides() {
			keep = keep && (sides>>side&1 != 0 || !fouls(sides|1<<side))
		}
		if keep {
			widest = append(widest, sides)
		}
	}
	return widest
}
