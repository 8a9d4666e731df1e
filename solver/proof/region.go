package proof

import "unlur/game"

// A link shows that the winner can join the chain of a stone to one of its sides, moving second. It is a lemma or a connection.
type link struct {
	stone        game.Cell
	side         int
	isLemma      bool
	lemma        lemma
	byConnection connection
}

func (s *section) readLink() *link {
	l := &link{stone: s.cell(), side: int(s.winner) + 2*s.number("the side of a region", 1)}
	switch s.number("the kind of link", byConnection) {
	case byLemma:
		l.isLemma, l.lemma = true, s.citeLemma()
	case byConnection:
		l.byConnection = s.citeConnection()
	default:
		s.failf("the link of a region is neither a lemma nor a connection")
	}
	return l
}

// unfillRegion checks that a win with the region, the stones and the open cells needs of
// the region only its link. It returns the zone of the link, which is played by itself.
//
// Follow a winning path from the other side. Before it comes to the region it has come to
// the link's chain or to its side, and from either the winner is connected without the region.
func (s *section) unfillRegion(region step, stones, open game.Set) zone {
	b, l := s.board, region.link
	if !stones.Has(l.stone) {
		s.failf("the link of a region starts from no stone of the winner")
		return zone{}
	}
	chain := b.Flood(game.SetOf(l.stone), stones)
	ends := b.Grow(chain.Union(b.Flood(b.Side(l.side), stones))).Union(b.Side(l.side))
	if s.pathsUpTo(ends, (l.side+2)%4, stones.Union(open).Union(region.cells)).Meets(region.cells) {
		s.failf("a path comes to the region %s before the ends of its link", b.FormatCells(region.cells))
	}
	z := s.checkLink(l, chain, stones)
	if !z.empty.SubsetOf(region.cells) {
		s.failf("a link needs a cell outside its region")
	}
	return z
}

// checkLink checks that the link joins the chain to its side with no further stones than the given ones, and returns its zone.
func (s *section) checkLink(l *link, chain, stones game.Set) zone {
	if l.isLemma {
		// The lemma gives a path from that side. It may use further stones only once it has come to the chain.
		used := s.pathsUpTo(s.board.Grow(chain), l.side, l.lemma.stones.Union(l.lemma.empty))
		if !used.Minus(l.lemma.empty).SubsetOf(stones) {
			s.failf("the lemma of a link needs a stone that the winner lacks")
		}
		return l.lemma.zone
	}
	c := l.byConnection
	if !c.stones.SubsetOf(stones) || !c.group.Has(l.stone) || c.sides>>l.side&1 == 0 {
		s.failf("the connection of a link does not join its stone to its side")
	}
	return zone{empty: c.carrier, pairs: c.pairs}
}

// pathsUpTo returns the cells of all paths from a side, within some cells, that go on from none of the ends.
func (s *section) pathsUpTo(ends game.Set, side int, within game.Set) game.Set {
	b := s.board
	return b.Grow(b.Flood(b.Side(side), within.Minus(ends))).Union(b.Side(side)).Intersect(within)
}
