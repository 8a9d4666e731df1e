package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// This file chooses the harmless cells of a zone. Any set that [safety.isSafe] accepts is sound. The colour's bridges
// go first, since a bridge that is not harmless breaks its pair in every position above.

// harmless returns cells that are safe together with the threat's carrier.
func (f *Finder) harmless(t *Threat) set {
	s := &f.safety
	if !s.canFoul() {
		return arena.Everything()
	}
	if f.Subsuming != nil {
		if wanted := f.Subsuming.Harmless.Union(t.Carrier); s.isSafe(t.Key, wanted) {
			return wanted
		}
	}
	wide := s.widen(t.Key, t.Carrier)
	if s.bridgeCells().Within(wide) {
		return wide
	}
	wanted := s.withBridges(t.Key, t.Carrier, arena.Everything())
	return s.narrow(t.Key, wide.Union(wanted), wanted)
}

// NarrowHarmless narrows a zone's harmless cells until no stones there make a foul for the winner. It may break pairs.
func (f *Finder) NarrowHarmless(winner *arena.Chains, z *zone.Zone) {
	s := &f.safety
	s.reset(f.arena, winner)
	if !s.canFoul() {
		return
	}
	if z.Harmless = z.Harmless.Intersect(f.arena.All); s.isSafe(arena.NoCell, z.Harmless) {
		return
	}
	var wanted set
	for _, p := range z.Pairs.List() {
		if more := wanted.Union(p.Cells()); s.isSafe(arena.NoCell, more) {
			wanted = more
		}
	}
	z.Harmless = s.narrow(arena.NoCell, z.Harmless, s.withBridges(arena.NoCell, wanted, z.Harmless))
	z.Pairs.Break(arena.Everything().Minus(z.Harmless))
}

func (s *safety) bridgeCells() set {
	if !s.hasBridges {
		s.hasBridges, s.bridges = true, s.arena.InBridges(s.chains.Empty, s.chains.Empty, s.chains.Stones)
	}
	return s.bridges
}

// withBridges adds to some safe cells as many of the colour's bridges inside allowed as stay safe.
func (s *safety) withBridges(key cell, safe, allowed set) set {
	cells := s.bridgeCells().Intersect(allowed)
	if cells.Within(safe) || s.isSafe(key, safe.Union(cells)) {
		return safe.Union(cells)
	}
	for x := range cells.All() {
		cells = cells.Without(x)
		for y := range s.arena.BridgePartners(x, cells, s.chains.Stones).All() {
			if more := safe.With(x).With(y); more != safe && s.isSafe(key, more) {
				safe = more
			}
		}
	}
	return safe
}

// widen returns a large safe set that holds a safe carrier, once the colour has a stone on key.
func (s *safety) widen(key cell, carrier set) set {
	// Start with every cell that would bring in no side beyond those that the carrier can reach.
	touching := s.touchingWith(key)
	wide := s.arena.All
	var reached game.Sides
	for side, cells := range &touching {
		if cells.Meets(carrier) {
			reached |= 1 << side
		} else {
			wide = wide.Minus(cells)
		}
	}
	if !s.mayFoulOn(reached) {
		return wide
	}
	// If every foul needs some side, keep only the carrier's own cells on that side.
	for i, side := range &s.arena.Side {
		if !s.mayFoulOn(reached &^ (1 << i)) {
			wide = wide.Minus(side.Minus(carrier))
		}
	}
	return s.narrow(key, wide, carrier)
}

// narrow removes the cells of one foul after another, but none of the wanted ones, until the rest is safe.
// Failing that, it returns the wanted cells if those are safe, and else no cells.
func (s *safety) narrow(key cell, cells, wanted set) set {
	const tries = 4
	for range tries {
		if s.isSafe(key, cells) {
			return cells
		}
		spare := s.foulCells.Intersect(cells).Minus(wanted).Minus(s.chains.Stones)
		if spare.IsEmpty() {
			break
		}
		cells = cells.Minus(spare)
	}
	if s.isSafe(key, wanted) {
		return wanted
	}
	return set{}
}
