package know

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

// Uses says which rules hold on an arena and are switched on.
type Uses struct{ Zones, Lemmas, Connections, Pairs, FillIn, Regions, Halves, Blocks bool }

// Knowledge is the rules, and the working memory for them. It is large, and belongs to one thread.
type Knowledge struct {
	Uses        Uses
	Connections Connections
	FillIn      FillIn
	// Chains is scratch space, which each use fills in.
	Chains [2]arena.Chains

	arena    *arena.Arena
	ends     [2]ends
	unlinked [4096]uint64 // the hashes of some regions that have no connection
}

// Reset turns to an arena.
func (k *Knowledge) Reset(a *arena.Arena, off core.Switches) {
	zones, fillIn := a.Exclusive && !off.NoZones, a.Hex && !off.NoFillIn
	k.arena, k.Uses = a, Uses{
		Zones:       zones,
		Lemmas:      zones && !off.NoLemmas,
		Connections: a.Exclusive && !off.NoConnections,
		// An answer in a pair fills the board, which under no-foul may bring on a draw.
		Pairs:   zones && !off.NoPairs && (a.Hex || a.Fouls),
		FillIn:  fillIn,
		Regions: fillIn && !off.NoRegions,
		Halves:  fillIn && !off.NoHalves,
		Blocks:  a.Draws && !off.NoBlocks,
	}
	k.Connections.SkipControl, k.Connections.SkipPairs = off.NoControl, !k.Uses.Pairs
}

// Close completes the zone of a position whose only candidates are excluded: fouls, or in Hex
// vulnerable moves. What those need may break pairs. It reports false if that brings back a move.
func (k *Knowledge) Close(p arena.Position, c *Candidates, excluded set) bool {
	for before := arena.Everything(); c.Moves().Within(excluded); {
		if c.zone.Pairs.Cells == before {
			return true
		}
		before = c.zone.Pairs.Cells
		k.complete(p, c)
	}
	return false
}

// complete adds what the excluded moves need to the zone.
//
// With fewer stones outside the zone the mover has new moves, which change
// nothing inside it. Only a refutation of a pass answers those. Without one, as
// in a zugzwang, the zone is the whole board.
func (k *Knowledge) complete(p arena.Position, c *Candidates) {
	a, excluded := k.arena, c.Moves()
	switch {
	case !c.coversPass || !a.Exclusive:
		c.zone = Whole(a, p, p.ToMove.Other())
	case a.Fouls:
		for m := range excluded.All() {
			c.zone.addFoul(a, p, m)
		}
		if k.Uses.Pairs {
			a.FindChains(&k.Chains[0], p, p.ToMove.Other())
			k.Connections.secure(a, &k.Chains[0], &c.zone)
		} else {
			c.zone.Harmless = set{}
		}
	case k.Uses.FillIn && !excluded.IsEmpty():
		k.FillIn.Apply(a, p, &k.Chains) // finds the killers again, which a search has no room to keep
		k.FillIn.AddKillers(p.ToMove, excluded, &c.zone)
	}
}
