package solvertest

import "unlur/solver/internal/core"

// A Rule is one of the search's rules, with as few others as it can work with. One rule can hide the faults of another.
type Rule struct {
	Name string
	on   func(*core.Switches)
}

// Rules lists every rule, and last all at once.
var Rules = []Rule{
	{"immediate moves", func(*core.Switches) {}},
	{"zones", func(s *core.Switches) { s.NoZones = false }},
	{"lemmas", func(s *core.Switches) { s.NoZones, s.NoLemmas = false, false }},
	{"symmetry", func(s *core.Switches) { s.NoZones, s.NoLemmas, s.NoSymmetry = false, false, false }},
	{"safe connections", func(s *core.Switches) { s.NoConnections = false }},
	{"control", func(s *core.Switches) { s.NoZones, s.NoConnections, s.NoControl = false, false, false }},
	{"pairs", func(s *core.Switches) { s.NoZones, s.NoConnections, s.NoPairs = false, false, false }},
	{"fill-in", func(s *core.Switches) { s.NoFillIn = false }},
	{"zones with fill-in", func(s *core.Switches) { s.NoZones, s.NoFillIn = false, false }},
	{"captured pairs", func(s *core.Switches) { s.NoZones, s.NoFillIn, s.NoPairs = false, false, false }},
	{"regions", func(s *core.Switches) { s.NoZones, s.NoFillIn, s.NoPairs, s.NoRegions = false, false, false, false }},
	{"halves", func(s *core.Switches) { s.NoZones, s.NoFillIn, s.NoPairs, s.NoHalves = false, false, false, false }},
	{"blocks", func(s *core.Switches) { s.NoZones, s.NoBlocks = false, false }},
	{"all", func(s *core.Switches) { *s = core.Switches{} }},
}

// Alone returns the switches that leave on only this rule.
func (r Rule) Alone() core.Switches {
	s := core.Switches{NoZones: true, NoLemmas: true, NoConnections: true, NoControl: true, NoSymmetry: true, NoFillIn: true, NoPairs: true}
	s.NoRegions, s.NoHalves, s.NoBlocks = true, true, true
	r.on(&s)
	return s
}
