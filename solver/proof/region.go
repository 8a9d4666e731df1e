package proof

import (
	"errors"
	"fmt"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

// region checks a step of a fill-in that gives the winner a whole region. The winner has a win with the stones, the
// region and the empty cells. In place of the region it needs only the zone of the link, which region returns.
//
// The link joins a chain of the winner to one of its sides, and is played by itself. Follow a winning path from the
// other side. Before it comes to the region it has come to that chain or to the link's side, and from either the
// winner is connected without the rest of the region.
func (c *checker) region(region game.Set, link *syntax.Link, stones, empty game.Set) (Zone, error) {
	b := c.board
	if !stones.Has(link.Stone) {
		return Zone{}, errors.New("the link of a region starts from no stone of the winner")
	}
	chain, side := b.Flood(game.SetOf(link.Stone), stones), b.Side(link.Side)
	ends := b.Grow(chain.Union(b.Flood(side, stones))).Union(side)
	if c.pathsUpTo(ends, (link.Side+2)%4, stones.Union(empty).Union(region)).Meets(region) {
		return Zone{}, fmt.Errorf("a path comes to the region %s before the ends of its link", b.FormatCells(region))
	}
	z, err := c.link(link, chain, stones)
	if err == nil && !z.Empty.SubsetOf(region) {
		err = errors.New("a link needs a cell outside its region")
	}
	return z, err
}

// link checks that the winner, moving second and with only the given stones, can join the chain to the link's side.
// It returns the zone in which that holds.
func (c *checker) link(link *syntax.Link, chain, stones game.Set) (Zone, error) {
	if link.Kind == syntax.ByLemma {
		// The lemma gives a path from that side. It may use further stones only once it has come to the chain.
		l := c.Lemma(link.Lemma, link.Symmetry)
		used := c.pathsUpTo(c.board.Grow(chain), link.Side, l.Stones.Union(l.Empty))
		if !used.Minus(l.Empty).SubsetOf(stones) {
			return Zone{}, errors.New("the lemma of a link needs a stone that the winner lacks")
		}
		return l.Zone, nil
	}
	joins := c.Connection(link.Connections[0])
	if !joins.Stones.SubsetOf(stones) || !joins.Group.Has(link.Stone) || joins.Sides>>link.Side&1 == 0 {
		return Zone{}, errors.New("the connection of a link does not join its stone to its side")
	}
	return Zone{Empty: joins.Carrier, Pairs: joins.Pairs}, nil
}

// pathsUpTo returns the cells of all paths that start on a side, stay within some cells, and stop at any of the ends.
func (c *checker) pathsUpTo(ends game.Set, side int, within game.Set) game.Set {
	b := c.board
	return b.Grow(b.Flood(b.Side(side), within.Minus(ends))).Union(b.Side(side)).Intersect(within)
}
