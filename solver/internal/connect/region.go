package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// A Region is some empty cells between a chain and a side.
type Region struct {
	Cells set
	// Stone is the lowest of the chain, and Side is the board's number for the side.
	Stone cell
	Side  uint8
}

// Link returns the zone of the smallest connection from the region's chain to its side, if colour c has
// one inside the region with the given stones. It makes no test of safety, so it is only for Hex.
func (f *Finder) Link(c game.Colour, stones set, r Region) (z zone.Zone, found bool) {
	link := f.link(c, stones, r)
	if link == noConnection {
		return z, false
	}
	pairs := f.pairs.pairsOf(&f.hsearch, [2]connectionID{link, noConnection}, set{})
	return zone.Zone{Empty: f.connections[link].carrier, Pairs: pairs}, true
}

func (f *Finder) link(c game.Colour, stones set, r Region) connectionID {
	var inside arena.Position
	inside.Stones[c], inside.Stones[c.Other()] = stones, f.arena.All.Minus(stones).Minus(r.Cells)
	f.arena.FindChains(&f.regionChains, inside, c)
	f.reset(f.arena, &f.regionChains)
	f.searchSide(&f.regionChains, target(r.Side))
	links, best := &f.full[r.Side][r.Stone%arena.MaxCells], 0
	for i, carrier := range &links.sets {
		if carrier.Len() < links.sets[best].Len() {
			best = i
		}
	}
	return links.ids[best]
}
