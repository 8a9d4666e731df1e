package know

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// IsLost reports whether the mover of p has only excluded moves left: fouls, or in Hex vulnerable moves.
// If so, the candidates' zone is now that of the loss.
//
// The excluded moves add cells to the zone. That may break a pair, whose cells are then candidates again.
func (k *Knowledge) IsLost(p arena.Position, c *zone.Candidates, excluded set) bool {
	for before := arena.Everything(); c.Moves().Within(excluded); {
		if c.Zone().Pairs.Cells == before {
			return true
		}
		before = c.Zone().Pairs.Cells
		k.completeZone(p, c)
	}
	return false
}

// completeZone adds to the zone what the remaining moves, all excluded, need in order to lose.
//
// In a position with fewer stones outside the zone, the mover has new moves, which change nothing inside it.
// Only a refutation of a pass answers those. Without one, as in a zugzwang, the zone is the whole board.
func (k *Knowledge) completeZone(p arena.Position, c *zone.Candidates) {
	a, excluded, z := k.arena, c.Moves(), c.Zone()
	switch {
	case !c.RefutesPass() || !a.Goals.Exclusive():
		*z = zone.Whole(a, p, p.ToMove.Other())
	case a.Goals.HasFouls():
		for m := range excluded.All() {
			addFoul(a, p, m, z)
		}
		if k.Uses.Has(core.Pairs) {
			a.FindChains(&k.Chains[0], p, p.ToMove.Other())
			k.Connections.NarrowHarmless(&k.Chains[0], z)
		} else {
			z.Harmless = set{}
		}
	case k.Uses.Has(core.FillIn) && !excluded.IsEmpty():
		k.FillIn.Apply(a, p, &k.Chains) // finds the killers again, which the search has no room to keep
		k.FillIn.AddKillers(p.ToMove, excluded, z)
	}
}

// addFoul widens z until the move m is a foul in every position that z admits. That takes stones which make the
// wrong shape with m. It also takes empty cells which keep that chain from the mover's own goal, since a move that
// makes both shapes wins.
func addFoul(a *arena.Arena, p arena.Position, m cell, z *zone.Zone) {
	z.Loser = z.Loser.Union(foulStones(a, p, m, z.Loser))
	z.Require(cutFromGoal(a, p, m, z.Unpaired()))
}

// foulStones returns a few of the mover's stones with which m is still a foul. It keeps those that the zone has anyway.
func foulStones(a *arena.Arena, p arena.Position, m cell, inZone set) set {
	needed, _, _ := a.Flood(m.Set(), p.Mover().With(m))
	for spare := range needed.Without(m).Minus(inZone).All() {
		fewer, _, touched := a.Flood(m.Set(), needed.Without(spare))
		if a.Goals.IsFoul(p.ToMove, touched) {
			needed = fewer
		}
	}
	return needed.Without(m)
}

// cutFromGoal returns the further cells that must stay empty, so that the chain of m cannot make the mover's goal.
func cutFromGoal(a *arena.Arena, p arena.Position, m cell, inZone set) set {
	winsWith := func(stones set) bool {
		_, _, touched := a.Flood(m.Set(), stones)
		return a.Goals.Wins(p.ToMove, touched)
	}
	allowed, outside := p.Mover().With(m), a.Empty(p).Minus(inZone)
	if !winsWith(allowed.Union(outside)) {
		return set{}
	}
	var cut set
	for x := range outside.All() {
		if winsWith(allowed.With(x)) {
			cut = cut.With(x)
		} else {
			allowed = allowed.With(x)
		}
	}
	return cut
}
