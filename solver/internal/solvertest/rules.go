package solvertest

import "unlur/solver/internal/core"

// A Rule is one of the search's pruning rules, with as few others as
// it can work with. It is tested alone, since one rule can hide the faults of another.
type Rule struct {
	Name  string
	rules core.Techniques
}

// Rules lists every rule, and last all at once.
var Rules = []Rule{
	{"immediate moves", 0},
	{"zones", core.Zones},
	{"lemmas", core.Zones | core.Lemmas},
	{"symmetry", core.Zones | core.Lemmas | core.Symmetry},
	{"safe connections", core.Connections},
	{"own threats", core.Zones | core.Connections | core.OwnThreats},
	{"control", core.Zones | core.Connections | core.Control},
	{"pairs", core.Zones | core.Connections | core.Pairs},
	{"spares", core.Zones | core.Lemmas | core.Pairs | core.Spares},
	{"mending", core.Zones | core.Lemmas | core.Pairs | core.Mending},
	{"fill-in", core.FillIn},
	{"zones with fill-in", core.Zones | core.FillIn},
	{"captured pairs", core.Zones | core.FillIn | core.Pairs},
	{"regions", core.Zones | core.FillIn | core.Pairs | core.Regions},
	{"halves", core.Zones | core.FillIn | core.Pairs | core.Halves},
	{"blocks", core.Zones | core.Blocks},
	{"all", core.AllRules},
}

// Others returns the rules to disable, so that only this one is on.
func (r Rule) Others() core.Techniques { return core.AllRules.Without(r.rules) }
