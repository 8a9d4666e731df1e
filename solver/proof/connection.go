package proof

import (
	"errors"
	"fmt"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// A Connection is a virtual connection. If a player has Stones and the opponent has no cell of Carrier, then the
// player can play within Carrier, moving second, so that one chain holds Group and touches Sides. It is about the
// board alone, and says nothing of fouls.
type Connection struct {
	Stones, Carrier, Group game.Set
	Sides                  game.Sides
	// Pairs lie in the carrier. In each, it is enough that the player gets one cell, by whatever means.
	Pairs Pairs
}

// A semi is a semi-connection: a connection that holds once the player has a stone on the key.
type semi struct {
	key game.Cell
	Connection
}

// and is the AND rule. It joins stones and connections that touch each other. The carriers must not overlap, so that
// each move of the opponent needs an answer in only one of them.
func (c *checker) and(r *syntax.Record) (Connection, error) {
	b, stones := c.board, r.Stones
	and := Connection{Stones: stones, Sides: b.Touched(stones)}
	if len(r.Parts) == 0 && !stones.IsEmpty() {
		and.Group = b.Flood(game.SetOf(stones.First()), stones)
	}
	for i, cited := range r.Parts {
		part := c.Connection(cited.Connection)
		if part.Carrier.Meets(and.Carrier) {
			return and, errors.New("two carriers of a connection overlap")
		}
		if i > 0 && !b.Grow(and.Group).Meets(part.Group) {
			return and, errors.New("the parts of a connection do not touch")
		}
		group := and.Group.Union(part.Group)
		and.Stones = and.Stones.Union(part.Stones)
		and.Carrier = and.Carrier.Union(part.Carrier)
		and.Group = b.Flood(group, group.Union(stones))
		and.Sides |= part.Sides
		and.Pairs = append(and.Pairs, part.Pairs...)
	}
	if !stones.SubsetOf(and.Group) {
		return and, errors.New("the stones of a connection are not all joined to it")
	}
	return and, nil
}

// or is the OR rule. It joins semi-connections. No cell may lie in all of them, so that any move of the opponent
// leaves one whose key the player can take.
func (c *checker) or(r *syntax.Record) (Connection, error) {
	or, common := Connection{Group: c.board.Cells(), Sides: ^game.Sides(0)}, c.board.Cells()
	c.semis = c.semis[:0]
	for _, cited := range r.Parts {
		s := semi{cited.Key, c.Connection(cited.Connection)}
		carrier := s.Carrier.With(s.key)
		or.Stones = or.Stones.Union(s.Stones.Without(s.key))
		or.Carrier = or.Carrier.Union(carrier)
		or.Group = or.Group.Intersect(s.Group)
		or.Sides &= s.Sides
		common = common.Intersect(carrier)
		c.semis = append(c.semis, s)
	}
	if !common.IsEmpty() {
		return or, fmt.Errorf("a move on %s stops every semi-connection of an OR", c.board.Name(common.First()))
	}
	if !c.header.Format1 {
		or.Pairs = pairsOfOr(c.semis)
	}
	return or, nil
}

// pairsOfOr returns the pairs of an OR. Two semi-connections share no cell, so the player can defend both, and needs
// only one of their keys. A pair of one semi-connection stays a pair if it holds no key and all the others respect it.
func pairsOfOr(semis []semi) (pairs Pairs) {
	if len(semis) == 2 {
		pairs = append(pairs, pair{semis[0].key, semis[1].key})
	}
	var seen game.Set // a pair that shares a cell with an earlier one is the same pair, or is not respected
	for i := range semis {
		for _, p := range semis[i].Pairs {
			kept := !meets(p, seen)
			for j := 0; kept && j < len(semis); j++ {
				s := &semis[j]
				kept = p[0] != s.key && p[1] != s.key && respects(s.Carrier, s.Pairs, p)
			}
			if kept {
				pairs = append(pairs, p)
			}
			seen = seen.With(p[0]).With(p[1])
		}
	}
	return pairs
}
