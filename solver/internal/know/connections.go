package know

import (
	"slices"

	"unlur/solver/internal/arena"
)

// A Threat is a win for a colour that moves first: after a stone on Key it can
// force its goal within the rest of Carrier, and cannot foul there.
type Threat struct {
	Carrier set
	Key     cell // NoCell if no first move is needed

	// Legs meet at one node, unless each is a side under White's control.
	Legs [2]FactID
}

// maxOffers bounds the threats that wait for a test of their safety.
const maxOffers = 96

// A rankedOffer is an offer's cost and then its index, in one number that sorts quickly.
type rankedOffer uint16

func rankOffer(cost, index int) rankedOffer { return rankedOffer(cost<<8 | index) }

func (r rankedOffer) index() uint8 { return uint8(r) }

// Connections finds a colour's threats. It is large, and belongs to one thread.
type Connections struct {
	// SkipControl leaves out White's wins by control of two opposite sides.
	SkipControl bool
	// SkipPairs gives zones without pairs.
	SkipPairs bool
	// Serving, if not nil, leaves out the threats that do not serve this zone.
	Serving *Zone

	hsearch
	habits      habits
	oneIsEnough bool
	arena       *arena.Arena
	chains      *arena.Chains
	inRegion    arena.Chains
	safety      safety
	pairs       pairFinder
	nearOwn     set // the liberties of the chains
	left        set // the opponent's moves that no threat refutes yet
	used        set // the carriers of the threats so far
	threats     []Threat
	offers      []Threat
	order       [maxOffers]rankedOffer
	buffers     struct {
		threats [arena.MaxCells]Threat
		offers  [maxOffers]Threat
	}
}

// MustPlay narrows the mover's candidates to the cells that lie in the carrier
// of every threat of the opponent. A move elsewhere leaves one standing.
func (k *Connections) MustPlay(a *arena.Arena, opponent *arena.Chains, c *Candidates, excluded set) {
	threats := k.Threats(a, opponent, c.Unrefuted.Minus(excluded))
	for i := range threats {
		z := k.ZoneOf(&threats[i])
		c.Cover(&z)
		if c.Moves().Within(excluded) {
			return
		}
	}
}

// Win returns a threat of the colour, which is to move, if it has one. It is valid until the next call.
func (k *Connections) Win(a *arena.Arena, mover *arena.Chains) *Threat {
	k.oneIsEnough = true
	threats := k.Threats(a, mover, arena.Everything())
	k.oneIsEnough = false
	if len(threats) == 0 || threats[0].Carrier.IsEmpty() {
		return nil
	}
	return &threats[0]
}

// Move returns the first move of a threat that has a carrier. If the connection
// stands already, any stone in its carrier is safe and keeps it.
func (t *Threat) Move() cell {
	if t.Key == arena.NoCell {
		return t.Carrier.First()
	}
	return t.Key
}

// ZoneOf returns the zone of a threat from the latest call of [Connections.Threats].
func (k *Connections) ZoneOf(t *Threat) Zone {
	z := Zone{Empty: t.Carrier}
	if !k.SkipPairs {
		z.Harmless = k.harmless(t)
		z.Pairs = k.pairs.pairsOf(&k.hsearch, t.Legs, k.nearOwn)
	}
	return z
}

func (k *Connections) harmless(t *Threat) set {
	if k.Serving != nil && k.arena.Fouls {
		if wanted := k.Serving.Harmless.Union(t.Carrier); k.safety.holds(t.Key, wanted) {
			return wanted
		}
	}
	return k.safety.harmless(t.Key, t.Carrier)
}

// secure narrows a zone's harmless cells until no stones there are a foul for the colour of the chains. That may break pairs.
func (k *Connections) secure(a *arena.Arena, winner *arena.Chains, z *Zone) {
	k.safety.reset(a, winner)
	z.Harmless = k.safety.within(z.Harmless, z.Pairs.Cells)
	z.Pairs.Break(arena.Everything().Minus(z.Harmless))
}

// Threats returns threats of a colour, enough to refute as many of the
// opponent's moves as it can. The slice is valid until the next call.
func (k *Connections) Threats(a *arena.Arena, chains *arena.Chains, moves set) []Threat {
	k.arena, k.chains = a, chains
	k.left, k.used = moves, set{}
	k.threats, k.offers = k.buffers.threats[:0], k.buffers.offers[:0]
	k.reset(a, chains)
	k.safety.reset(a, chains)
	k.nearOwn = set{}
	for _, chain := range chains.List() {
		k.nearOwn = k.nearOwn.Union(chain.Liberties)
	}
	for _, g := range k.habits.order(goalsOf(a, chains.Colour)) {
		if k.left.IsEmpty() {
			break
		}
		if k.habits.skips(g) {
			continue
		}
		before := len(k.threats)
		k.find(g)
		k.habits.note(g, len(k.threats) > before)
	}
	if !k.oneIsEnough {
		k.dropSpare(moves)
	}
	return k.threats
}

// find finds the threats to reach one goal.
func (k *Connections) find(g goal) {
	switch {
	case k.arena.Hex:
		k.findLines(target(k.chains.Colour), target(k.chains.Colour)+2)
	case g < firstLine:
		k.findYs(target(g))
	case g < control:
		k.findLines(target(g-firstLine), target(g-firstLine)+3)
	case k.arena.Fouls && !k.SkipControl:
		k.findControl()
	}
}

// findLines finds the threats to join two sides.
func (k *Connections) findLines(from, to target) {
	k.growSide(k.chains, from)
	k.growSide(k.chains, to)
	k.join(from, to)
	k.accept()
}

// findYs finds Black's threats of a Y on every second side from the given one. Each
// joins a connection to two of those sides with one to the third.
func (k *Connections) findYs(first target) {
	// A cell that lies only on the other three sides mostly makes a carrier unsafe.
	side := &k.arena.Side
	wanted := side[first].Union(side[first+2]).Union(side[first+4])
	others := side[1-first].Union(side[3-first]).Union(side[5-first])
	k.avoid = others.Minus(wanted).Intersect(k.empty)
	for s := first; s < 6; s += 2 {
		k.growSide(k.chains, s)
	}
	for s := first; s < 6 && !k.left.IsEmpty(); s += 2 {
		k.growPair(s)
		k.join(firstPair+s, (s+4)%6)
		k.accept()
	}
}

// join offers every node that has disjoint connections to both targets.
func (k *Connections) join(s, t target) {
	for x := range k.connected[s].Intersect(k.connected[t]).All() {
		k.offerEach(&k.full[s][x], &k.full[t][x], x.Set().Intersect(k.empty))
	}
}

// offerEach offers the threats that one fact from each list makes. Only the second may be at an empty cell of its own, the key.
func (k *Connections) offerEach(firsts, seconds *carriers, key set) {
	for i, first := range &firsts.sets {
		for j, second := range &seconds.sets {
			carrier := first.Union(second).Union(key)
			if disjoint(first, second) && !k.left.Within(carrier) && !first.Meets(key) {
				k.offer(carrier, key, [2]FactID{firsts.facts[i], seconds.facts[j]})
			}
		}
	}
}

// findControl finds White's wins by one chain on the sides s and s+2 and another
// on the two opposite ones. Each shuts out one of Black's two Ys. A white Y would
// have to take in the chain of the other parity, and so be a line. So White can
// no longer lose, and some shape ends the game.
func (k *Connections) findControl() {
	for s := range target(6) {
		k.growSide(k.chains, s)
	}
	for s := range target(3) {
		near, far := firstPair+s, firstPair+s+3
		k.growPair(s)
		if k.connected[near].IsEmpty() {
			continue
		}
		k.growPair(s + 3)
		if !k.connected[far].IsEmpty() {
			k.joinApart(near, far)
			k.joinApart(far, near)
			k.accept()
		}
	}
}

// joinApart offers every chain that is connected to s, with every node that is connected to t.
func (k *Connections) joinApart(s, t target) {
	for chain := range k.connected[s].Minus(k.empty).All() {
		for node := range k.connected[t].All() {
			k.offerEach(&k.full[s][chain], &k.full[t][node], node.Set().Intersect(k.empty))
		}
	}
}

// offer notes a threat that would refute a further move.
func (k *Connections) offer(carrier, key set, legs [2]FactID) {
	if k.Serving != nil && !carrier.Within(k.Serving.Empty) {
		return
	}
	t := Threat{Carrier: carrier, Key: arena.NoCell, Legs: legs}
	if !key.IsEmpty() {
		t.Key = key.First()
	}
	k.order[len(k.offers)] = rankOffer(carrier.Minus(k.used).Len(), len(k.offers))
	k.offers = append(k.offers, t)
	if len(k.offers) == maxOffers {
		k.accept()
	}
}

// accept takes the offers that are safe and refute further moves, starting with those that add least to the zone.
func (k *Connections) accept() {
	order := k.order[:len(k.offers)]
	slices.Sort(order)
	for _, ranked := range order {
		t := &k.offers[ranked.index()]
		if !k.left.Within(t.Carrier) && k.safety.holds(t.Key, t.Carrier) && k.serves(t) {
			k.threats = append(k.threats, *t)
			k.left = k.left.Intersect(t.Carrier)
			k.used = k.used.Union(t.Carrier)
			if k.oneIsEnough {
				k.left = set{}
			}
		}
	}
	k.offers = k.offers[:0]
}

func (k *Connections) serves(t *Threat) bool {
	if k.Serving == nil {
		return true
	}
	z := k.ZoneOf(t)
	return z.Serves(k.Serving)
}

// dropSpare removes the threats that later ones have made needless, to keep the zone small.
func (k *Connections) dropSpare(moves set) {
	for i := 0; i < len(k.threats)-1; i++ {
		left := moves
		for j := range k.threats {
			if j != i {
				left = left.Intersect(k.threats[j].Carrier)
			}
		}
		if left == k.left {
			k.threats = slices.Delete(k.threats, i, i+1)
			i--
		}
	}
}
