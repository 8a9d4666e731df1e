package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
)

// safety tells whether a carrier is safe for a colour: whether no part of it, added to the colour's stones,
// makes a foul. Inside a safe carrier a stone never hurts its owner, so a connection there wins, as in Hex.
//
// A foul is a chain that touches some sides and avoids others: a [game.FoulPattern]. A chain avoids a side only if
// none of its cells lies on that side, or next to a chain that does. So a foul exists if and only if, for some
// pattern, the cells that are left still join the sides that it needs.
type safety struct {
	arena  *arena.Arena
	chains *arena.Chains
	shapes *arena.Shapes
	// touching holds, for each side, the cells with or without a stone whose chain would touch it.
	touching   [6]set
	lines      [16]foulLine // the latest that were found
	linesFound int
	layers     arena.Layers
	foulCells  set // the cells to blame for the latest foul
	bridges    set // the empty cells in the colour's bridges, once hasBridges is set
	hasBridges bool
}

// A foulLine is a line that made one carrier unsafe, and will do so for many more.
type foulLine struct {
	path     set // its empty cells
	spoilers set // the keys that may join it to a side that it has to avoid
}

func (s *safety) reset(a *arena.Arena, chains *arena.Chains) {
	s.arena, s.chains, s.shapes, s.touching, s.linesFound = a, chains, &a.Shapes[chains.Colour%2], a.Side, 0
	s.hasBridges = false
	for _, chain := range chains.List() {
		for side := range chain.Touches.All() {
			s.touching[side] = s.touching[side].Union(chain.Stones).Union(chain.Around)
		}
	}
}

// canFoul reports whether the colour has fouls at all.
func (s *safety) canFoul() bool { return len(s.shapes.Fouls) > 0 }

// mayFoulOn reports whether a chain that touches only some of the given sides can be a foul.
func (s *safety) mayFoulOn(sides game.Sides) bool { return s.shapes.HoldsFoul[sides%game.SideSets] }

// isSafe reports whether the carrier is safe once the colour has a stone on key, which may be NoCell.
func (s *safety) isSafe(key cell, carrier set) bool {
	if !s.canFoul() {
		return true
	}
	if s.holdsKnownLine(key, carrier) {
		return false
	}
	cells := s.chains.Stones.Union(carrier)
	touched := s.sidesOf(cells)
	if !s.mayFoulOn(touched) {
		return true
	}
	touching := s.touchingWith(key)
	for _, p := range s.shapes.FoulPatterns {
		if touched.Contains(p.Needs.Sides) && s.fits(p, cells.Minus(union(&touching, p.Avoids))) {
			return false
		}
	}
	return true
}

func union(bySide *[6]set, sides arena.Shape) set {
	return bySide[sides.List[0]].Union(bySide[sides.List[1]]).Union(bySide[sides.List[2]])
}

// fits reports whether some of the cells join the sides that a pattern needs. It remembers a line that does.
func (s *safety) fits(p arena.FoulPattern, cells set) bool {
	side := &s.arena.Side
	first, second, last := side[p.Needs.List[0]], side[p.Needs.List[1]], side[p.Needs.List[2]]
	if !cells.Meets(last) {
		return false
	}
	if !p.Needs.IsLine() {
		onFirst, _, _ := s.arena.Flood(first, cells)
		onBoth, _, _ := s.arena.Flood(second, onFirst)
		s.foulCells = onBoth.Intersect(union(side, p.Needs))
		return onBoth.Meets(last)
	}
	path := s.arena.ShortestPath(first, last, cells, &s.layers)
	if path.IsEmpty() {
		return false
	}
	_, around, _ := s.arena.Flood(path, path.Union(s.chains.Stones))
	line := foulLine{path.Minus(s.chains.Stones), around.Intersect(union(&s.touching, p.Avoids))}
	s.foulCells, s.lines[s.linesFound%len(s.lines)] = path, line
	s.linesFound++
	return true
}

// holdsKnownLine reports whether the carrier holds a foul line from an earlier
// call. This shortcut can only reject a carrier, and so only lose a connection.
func (s *safety) holdsKnownLine(key cell, carrier set) bool {
	for _, line := range s.lines[:min(s.linesFound, len(s.lines))] {
		if line.path.Within(carrier) && !line.spoilers.Has(key) {
			s.foulCells = line.path
			return true
		}
	}
	return false
}

func (s *safety) sidesOf(cells set) (touched game.Sides) {
	for i, side := range &s.arena.Side {
		if side.Meets(cells) {
			touched |= 1 << i
		}
	}
	return touched
}

// touchingWith returns what the field touching would hold with a stone on key.
func (s *safety) touchingWith(key cell) [6]set {
	touching := s.touching
	if key == arena.NoCell {
		return touching
	}
	chain, around, sides := s.arena.Flood(key.Set(), s.chains.Stones.With(key))
	for side := range sides.All() {
		touching[side] = touching[side].Union(chain).Union(around)
	}
	return touching
}
