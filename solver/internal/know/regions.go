package know

import (
	"math/bits"

	"unlur/game"
	"unlur/solver/internal/arena"
)

// A Region is, in Hex, some empty cells that can do nothing for a colour but link one
// chain to one of its sides: a path from its other side comes to that chain, or to
// the side itself, before it comes to any of them.
//
// If the colour can make that link inside the region, moving second, it may as well
// own the whole region. Any path that uses it can take the link instead.
type Region struct {
	Cells set
	// Stone is one of the chain, and Side is the board's number for the side.
	Stone cell
	Side  uint8
}

// HasLink tells a region from the other steps of a fill-in, which have only their cells.
func (r Region) HasLink() bool { return r.Stone != arena.NoCell }

// Fill is [FillIn.Apply], and also gives each colour the regions in which it has a connection.
func (k *Knowledge) Fill(p arena.Position) (filled arena.Position, winner game.Colour, over bool) {
	filled, winner, over = k.FillIn.Apply(k.arena, p, &k.Chains)
	for !over && (k.Uses.Regions || k.Uses.Halves) {
		if filled != p {
			k.arena.FindBothChains(&k.Chains, filled)
		}
		k.findEnds()
		if !k.Uses.Regions || !k.captureRegion(game.Black) && !k.captureRegion(game.White) {
			break
		}
		filled, winner, over = k.FillIn.fill()
	}
	return filled, winner, over
}

// captureRegion gives colour c a region in which it has a connection, and reports whether there was one.
func (k *Knowledge) captureRegion(c game.Colour) bool {
	sides, chains := k.ends[c].sides(), k.ends[c].chains()
	for j := range chains {
		for i := range sides {
			chain, side := &chains[j], &sides[i]
			if bits.OnesCount64(chain.walls&side.walls) < 2 {
				continue
			}
			outside := k.FillIn.reached(c, sides[1-i].liberties, chain.liberties.Union(side.liberties))
			r := Region{Cells: k.FillIn.empty.Minus(outside), Stone: chain.stones.First(), Side: uint8(sideOf(c, i))}
			if chain.liberties.Intersect(r.Cells).Several() && side.liberties.Intersect(r.Cells).Several() && k.capture(c, r) {
				return true
			}
		}
	}
	return false
}

func (k *Knowledge) capture(c game.Colour, r Region) bool {
	// A region outlasts many moves, so those without a connection are remembered. A clash of hashes can only lose one.
	hash := k.hashOf(c, r)
	last := &k.unlinked[hash%uint64(len(k.unlinked))]
	if *last == hash {
		return false
	}
	link := k.Connections.Link(k.arena, c, k.Chains[c].Stones, r)
	if link == NoFact {
		*last = hash
		return false
	}
	z := k.Connections.zoneOfLink(link)
	k.FillIn.capture(c, r, &z)
	return true
}

// hashOf covers all that [Connections.Link] looks at.
func (k *Knowledge) hashOf(c game.Colour, r Region) uint64 {
	hash := r.Cells.Hash(uint64(k.arena.ID)<<24 | uint64(r.Stone)<<8 | uint64(r.Side))
	for _, chain := range k.Chains[c].List() {
		if chain.Liberties.Meets(r.Cells) {
			hash = chain.Stones.Hash(hash)
		}
	}
	return hash
}

// Link returns the smallest connection that colour c has in a region, with the given stones, or NoFact.
func (k *Connections) Link(a *arena.Arena, c game.Colour, stones set, r Region) FactID {
	var inside arena.Position
	inside.Stones[c], inside.Stones[c.Other()] = stones, a.All.Minus(stones).Minus(r.Cells)
	a.FindChains(&k.inRegion, inside, c)
	k.reset(a, &k.inRegion)
	k.growSide(&k.inRegion, target(r.Side))
	links, best := &k.full[r.Side][r.Stone%arena.MaxCells], 0
	for i, carrier := range &links.sets {
		if carrier.Len() < links.sets[best].Len() {
			best = i
		}
	}
	return links.facts[best]
}

func (k *Connections) zoneOfLink(link FactID) Zone {
	return Zone{Empty: k.Fact(link).Carrier, Pairs: k.pairs.pairsOf(&k.hsearch, [2]FactID{link, NoFact}, set{})}
}
