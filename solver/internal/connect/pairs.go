package connect

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// A pairFinder reads the pairs out of the derivation of some connections.
//
// A bridge is a pair. So are the keys of an OR of two semi-connections: their carriers share no cell
// outside their base, so the owner can keep up both at once, and needs only one of the keys. In an
// OR of more, one cell may serve several semi-connections in different ways. Such a cell is in no pair.
type pairFinder struct {
	found, broken set
	partner       [arena.MaxCells]cell
	visit         uint32
	visited       [maxConnections]uint32
}

// pairsOf returns the pairs of two connections. Those on the preferred cells go first, in case
// there is no room for all.
func (pf *pairFinder) pairsOf(h *hsearch, legs [2]connectionID, preferred set) (pairs zone.Pairs) {
	pf.found, pf.broken = set{}, set{}
	pf.visit++
	if pf.visit == 0 {
		pf.visit, pf.visited = 1, [maxConnections]uint32{}
	}
	pf.read(h, legs[0])
	pf.read(h, legs[1])
	intact := pf.found.Minus(pf.broken)
	for _, cells := range [2]set{intact.Intersect(preferred), intact} {
		for x := range cells.All() {
			if intact.Has(pf.partner[x]) && !pairs.Cells.Has(x) {
				pairs.Add(zone.PairOf(x, pf.partner[x]))
			}
		}
	}
	return pairs
}

func (pf *pairFinder) read(h *hsearch, i connectionID) {
	c := &h.connections[i]
	if c.carrier.IsEmpty() || pf.visited[i] == pf.visit {
		return
	}
	pf.visited[i] = pf.visit
	premises := h.premisesOf(c)
	switch {
	case c.rule != byOr:
	case len(premises) == 2:
		pf.note(h.keyOf(premises[0]), h.keyOf(premises[1]))
	default:
		for _, p := range premises {
			pf.broken = pf.broken.With(h.keyOf(p))
		}
	}
	for _, p := range premises {
		if p.hasBridge() {
			pf.note(p.bridge[0], p.bridge[1])
		}
		pf.read(h, p.from)
	}
}

// note makes a pair of two cells, or breaks both if one has another partner.
func (pf *pairFinder) note(a, b cell) {
	a, b = a%arena.MaxCells, b%arena.MaxCells
	switch cells := a.Set().With(b); {
	case !pf.found.Meets(cells):
		pf.found, pf.partner[a], pf.partner[b] = pf.found.Union(cells), b, a
	case !pf.found.Has(a) || pf.partner[a] != b:
		pf.broken = pf.broken.Union(cells)
	}
}
