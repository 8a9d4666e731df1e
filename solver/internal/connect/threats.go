package connect

import (
	"slices"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// A Threat is a win for a colour that moves first: after a stone on Key, it can
// force its goal inside the rest of Carrier, and no stones there make a foul.
//
// The colour wins by playing only in the carrier. None of those moves loses, the goal is made at the latest when
// the carrier is full, and it shuts out the opponent's. So threats are only for games whose goals exclude each other.
// A threat of control completes two chains in place of the goal. They shut out the opponent's goal too (control.go).
type Threat struct {
	Carrier set
	Key     cell // NoCell if the connection stands without a first move

	// legs are two connections that meet at a node, or for a win by control, two that need not meet.
	legs [2]connectionID
}

// Move returns the first move of a threat that has a carrier. If the connection
// stands already, any stone in its carrier is safe and keeps it.
func (t *Threat) Move() cell {
	if t.Key == arena.NoCell {
		return t.Carrier.First()
	}
	return t.Key
}

// maxProposals bounds the threats that wait for a test of their safety.
const maxProposals = 96

// A ranking is a proposal's cost and then its index, in one number that sorts quickly.
type ranking uint16

func (r ranking) index() uint8 { return uint8(r) }

// A Finder finds a colour's threats. It is large, and belongs to one thread.
type Finder struct {
	// Subsuming, if not nil, leaves out the threats whose zones do not subsume this one.
	Subsuming *zone.Zone

	hsearch
	arena        *arena.Arena
	usesControl  [2]bool // by colour
	usesPairs    bool
	chains       *arena.Chains
	regionChains arena.Chains
	safety       safety
	pairs        pairFinder

	stopAtFirst  bool
	unrefuted    set // the opponent's moves that no threat refutes yet
	used         set // the carriers of the threats so far
	ownLiberties set // the liberties of the colour's chains
	threats      []Threat
	proposals    []Threat
	rankings     [maxProposals]ranking
	buffers      struct {
		threats   [arena.MaxCells]Threat
		proposals [maxProposals]Threat
	}
}

// Reset points the finder at an arena. It says whether to look for wins by control, and whether zones get pairs.
func (f *Finder) Reset(a *arena.Arena, control, pairs bool) {
	f.arena, f.usesPairs = a, pairs
	for c := game.Black; c <= game.White; c++ {
		f.usesControl[c] = control && ControlWins(a, c)
	}
}

// MustPlay narrows the mover's candidates to the cells that lie in the carrier of every threat of the opponent,
// since a move elsewhere leaves a threat standing. The excluded moves need no refutation.
func (f *Finder) MustPlay(opponent *arena.Chains, c *zone.Candidates, excluded set) {
	threats := f.Threats(opponent, c.Unrefuted().Minus(excluded))
	for i := range threats {
		z := f.ZoneOf(&threats[i])
		c.AddThreat(&z)
		if c.Moves().Within(excluded) {
			return
		}
	}
}

// Win returns a threat of the colour that is to move, or nil. It is valid until the next call.
func (f *Finder) Win(mover *arena.Chains) *Threat {
	f.find(mover, arena.Everything(), true)
	if len(f.threats) == 0 || f.threats[0].Carrier.IsEmpty() {
		return nil
	}
	return &f.threats[0]
}

// Threats returns threats of a colour, enough to refute as many of the given
// moves of its opponent as it can. The slice is valid until the next call.
func (f *Finder) Threats(chains *arena.Chains, moves set) []Threat {
	f.find(chains, moves, false)
	f.dropRedundant(moves)
	return f.threats
}

// ZoneOf returns the zone of a threat from the latest call. That is its carrier.
func (f *Finder) ZoneOf(t *Threat) zone.Zone {
	z := zone.Zone{Empty: t.Carrier}
	if f.usesPairs {
		z.Harmless = f.harmless(t)
		z.Pairs = f.pairs.pairsOf(&f.hsearch, t.legs, f.ownLiberties)
	}
	return z
}

// find looks for each of the colour's winning shapes in turn, until all the moves are refuted.
func (f *Finder) find(chains *arena.Chains, moves set, stopAtFirst bool) {
	f.chains, f.stopAtFirst, f.unrefuted, f.used, f.ownLiberties = chains, stopAtFirst, moves, set{}, set{}
	f.threats, f.proposals = f.buffers.threats[:0], f.buffers.proposals[:0]
	f.reset(f.arena, chains)
	f.safety.reset(f.arena, chains)
	for _, chain := range chains.List() {
		f.ownLiberties = f.ownLiberties.Union(chain.Liberties)
	}
	for _, shape := range f.arena.Shapes[chains.Colour].Wins {
		switch {
		case f.unrefuted.IsEmpty():
			return
		case shape.IsLine():
			f.findLines(target(shape.List[0]), target(shape.List[1]))
		default:
			f.findYs(target(shape.List[0]))
		}
	}
	if f.usesControl[chains.Colour] && !f.unrefuted.IsEmpty() {
		f.findControl()
	}
}

// findLines finds the threats to join two sides.
func (f *Finder) findLines(from, to target) {
	f.searchSide(f.chains, from)
	f.searchSide(f.chains, to)
	f.join(from, to)
	f.acceptSafe()
}

// findYs finds the threats of a Y on every second side from the given one.
// Each joins a connection to two of those sides with one to the third.
func (f *Finder) findYs(first target) {
	f.avoid = f.risky(int(first)).Intersect(f.empty)
	for s := first; s < 6; s += 2 {
		f.searchSide(f.chains, s)
	}
	for s := first; s < 6 && !f.unrefuted.IsEmpty(); s += 2 {
		f.searchTwoSides(s)
		f.join(twoSides+s, (s+4)%6)
		f.acceptSafe()
	}
}

// risky returns the cells that would nearly always make the carrier of a Y unsafe. Leaving them out of the H-search
// keeps its short lists for safe connections, and can only lose a connection.
//
// Each of the other three sides lies opposite one side of the Y, and between the two others. A chain that comes to it
// can be forced into a line before it has both of those. So that side is left out, and so is a chain that touches
// it and neither of those. A corner brings one of the two itself, and may be used if the other is at most a move away.
func (f *Finder) risky(first int) (cells set) {
	side, wrong := &f.arena.Side, [3]int{1 - first, 3 - first, 5 - first}
	onWrongSides := side[wrong[0]].Union(side[wrong[1]]).Union(side[wrong[2]])
	if !f.safety.canFoul() {
		return onWrongSides.Minus(side[first].Union(side[first+2]).Union(side[first+4]))
	}
	inReach := f.safety.sidesOf(f.stones.Union(f.ownLiberties.Minus(onWrongSides)))
	for _, w := range wrong {
		before, after, left := (w+5)%6, (w+1)%6, side[w]
		if inReach.Has(before) {
			left = left.Minus(side[after])
		}
		if inReach.Has(after) {
			left = left.Minus(side[before])
		}
		for _, c := range f.chains.List() {
			if c.Touches.Has(w) && !c.Touches.Has(before) && !c.Touches.Has(after) {
				left = left.Union(c.Liberties)
			}
		}
		cells = cells.Union(left)
	}
	return cells
}

// join proposes a threat at every node that has disjoint connections to both targets. An empty node is its key.
func (f *Finder) join(s, t target) {
	for x := range f.connected[s].Intersect(f.connected[t]).All() {
		f.proposeEach(&f.full[s][x], &f.full[t][x], x.Set().Intersect(f.empty))
	}
}

// proposeEach proposes the threats that one connection from each list makes. The key is the second one's node, if
// that is empty.
func (f *Finder) proposeEach(firsts, seconds *carriers, key set) {
	for i, first := range &firsts.sets {
		for j, second := range &seconds.sets {
			carrier := first.Union(second).Union(key)
			if disjoint(first, second) && !f.unrefuted.Within(carrier) && !first.Meets(key) {
				f.propose(carrier, key, [2]connectionID{firsts.ids[i], seconds.ids[j]})
			}
		}
	}
}

// propose notes a connection of a whole goal, which is a threat if it is safe.
func (f *Finder) propose(carrier, key set, legs [2]connectionID) {
	if f.Subsuming != nil && !carrier.Within(f.Subsuming.Empty) {
		return
	}
	t := Threat{Carrier: carrier, Key: arena.NoCell, legs: legs}
	if !key.IsEmpty() {
		t.Key = key.First()
	}
	f.rankings[len(f.proposals)] = ranking(carrier.Minus(f.used).Len()<<8 | len(f.proposals))
	f.proposals = append(f.proposals, t)
	if len(f.proposals) == maxProposals {
		f.acceptSafe()
	}
}

// acceptSafe takes the proposals that are safe and refute further moves. Those that add least to the zone go first.
func (f *Finder) acceptSafe() {
	rankings := f.rankings[:len(f.proposals)]
	slices.Sort(rankings)
	for _, r := range rankings {
		t := &f.proposals[r.index()]
		if !f.unrefuted.Within(t.Carrier) && f.safety.isSafe(t.Key, t.Carrier) && f.isWanted(t) {
			f.threats = append(f.threats, *t)
			f.unrefuted = f.unrefuted.Intersect(t.Carrier)
			f.used = f.used.Union(t.Carrier)
			if f.stopAtFirst {
				f.unrefuted = set{}
			}
		}
	}
	f.proposals = f.proposals[:0]
}

func (f *Finder) isWanted(t *Threat) bool {
	if f.Subsuming == nil {
		return true
	}
	z := f.ZoneOf(t)
	return z.Subsumes(f.Subsuming)
}

// dropRedundant removes the threats that later ones have made needless, to keep the zone small.
func (f *Finder) dropRedundant(moves set) {
	for i := 0; i < len(f.threats)-1; i++ {
		unrefuted := moves
		for j := range f.threats {
			if j != i {
				unrefuted = unrefuted.Intersect(f.threats[j].Carrier)
			}
		}
		if unrefuted == f.unrefuted {
			f.threats = slices.Delete(f.threats, i, i+1)
			i--
		}
	}
}
