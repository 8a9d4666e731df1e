package connect

import (
	"slices"

	"unlur/solver/internal/arena"
)

// Safety returns the safety test for a colour. It remembers foul lines from call to call.
func Safety(a *arena.Arena, chains *arena.Chains) func(key cell, carrier set) bool {
	var s safety
	s.reset(a, chains)
	return s.isSafe
}

// IsControl reports whether the threat is to control two opposite sides.
func (f *Finder) IsControl(t *Threat) bool {
	return f.connections[t.legs[0]].target >= twoSides && f.connections[t.legs[1]].target >= twoSides
}

// HasOrOfMany reports whether the threat rests on an OR of three semi-connections or more.
func (f *Finder) HasOrOfMany(t *Threat) bool {
	var has func(connectionID) bool
	has = func(i connectionID) bool {
		premises := f.premisesOf(&f.connections[i])
		return len(premises) > 2 || slices.ContainsFunc(premises, func(p premise) bool { return has(p.from) })
	}
	return has(t.legs[0]) || has(t.legs[1])
}
