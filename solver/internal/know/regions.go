package know

import (
	"math/bits"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/core"
)

// Fill is [FillIn.Apply], and also gives each colour the regions in which it has a connection.
func (k *Knowledge) Fill(p arena.Position) (filled arena.Position, winner game.Colour, over bool) {
	filled, winner, over = k.FillIn.Apply(k.arena, p, &k.Chains)
	regions := k.Uses.Has(core.Regions)
	for !over && (regions || k.Uses.Has(core.Halves)) {
		if filled != p {
			k.arena.FindBothChains(&k.Chains, filled)
		}
		k.findEnds()
		if !regions || !k.captureRegion(game.Black) && !k.captureRegion(game.White) {
			break
		}
		filled, winner, over = k.FillIn.fill()
	}
	return filled, winner, over
}

// captureRegion gives colour c a region in which it has a connection, and reports whether there was one.
//
// The region's cells can do nothing for c but link one chain to one of its sides: a path from its other side comes
// to that chain, or to the side itself, before it comes to any of them. If c can make that link inside the region,
// moving second, it may as well own the whole region. Any path through the region can take the link instead.
func (k *Knowledge) captureRegion(c game.Colour) bool {
	sides, chains := k.ends[c].sides(), k.ends[c].chains()
	for j := range chains {
		for i := range sides {
			chain, side := &chains[j], &sides[i]
			if bits.OnesCount64(chain.walls&side.walls) < 2 {
				continue
			}
			outside := k.FillIn.reached(c, sides[1-i].liberties, chain.liberties.Union(side.liberties))
			cells := k.FillIn.empty.Minus(outside)
			r := connect.Region{Cells: cells, Stone: chain.stones.First(), Side: uint8(sideOf(c, i))}
			roomy := chain.liberties.Intersect(cells).Several() && side.liberties.Intersect(cells).Several()
			if roomy && k.captureIfLinked(c, r) {
				return true
			}
		}
	}
	return false
}

func (k *Knowledge) captureIfLinked(c game.Colour, r connect.Region) bool {
	// A region outlasts many moves, so we remember those without a link. A hash collision can only lose a region.
	hash := k.hashOf(c, r)
	last := &k.unlinked[hash%uint64(len(k.unlinked))]
	if *last == hash {
		return false
	}
	z, linked := k.Connections.Link(c, k.Chains[c].Stones, r)
	if !linked {
		*last = hash
		return false
	}
	k.FillIn.capture(c, r, &z)
	return true
}

// hashOf covers all that [connect.Finder.Link] looks at.
func (k *Knowledge) hashOf(c game.Colour, r connect.Region) uint64 {
	hash := r.Cells.Hash(uint64(k.arena.ID)<<24 | uint64(r.Stone)<<8 | uint64(r.Side))
	for _, chain := range k.Chains[c].List() {
		if chain.Liberties.Meets(r.Cells) {
			hash = chain.Stones.Hash(hash)
		}
	}
	return hash
}
