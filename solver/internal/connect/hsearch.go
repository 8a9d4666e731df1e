// Package connect finds a colour's virtual connections, and the wins that follow from them.
//
// hsearch.go derives connections by Anshelevich's H-search. threats.go joins them into a whole goal. In Unlur a
// stone can hurt its owner, so a connection wins only if safety.go finds no foul in its carrier. pairs.go reads off
// the pairs of its zone, and derivation.go restates it as the AND and OR steps that a certificate holds.
package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// A target is what a connection leads to: side s, or as twoSides+s, the sides s and s+2 at once.
type target uint8

const (
	twoSides target = 6
	targets  target = 12
)

func (t target) sides() game.Sides {
	sides := game.Sides(1) << (t % twoSides)
	if t >= twoSides {
		sides |= 1 << ((t + 2) % twoSides)
	}
	return sides
}

// A connectionID numbers the connections of one H-search in the order found, so each follows from lower ones.
type connectionID uint16

// noConnection is lower than every connection, and its carrier is empty.
const noConnection connectionID = 0

// A rule says how a connection follows from its premises.
type rule uint8

const (
	// byContact has no premise: the node's chain touches the side.
	byContact rule = iota
	// byAnd has one premise, which comes from a chain.
	byAnd
	// byOr has semi-connections as premises, such that no one move stops them all.
	byOr
	// byBothSides has a premise for each of two sides, both at the same node.
	byBothSides
	// asSemi has one premise with a key. The result is only a semi-connection, of a chain.
	asSemi
)

// A connection says that a stone on a node can be linked to a target inside a carrier of empty
// cells, even with the opponent to move. One whose rule is asSemi needs its owner to move first.
type connection struct {
	carrier set
	// node is an empty cell, or the lowest stone of a chain.
	node   cell
	target target
	rule   rule
	count  uint8  // of its premises
	first  uint16 // of its premises
	// base is the longest prefix that all the premises share: a full connection
	// from the target to a chain, with a carrier that is not empty. See orRule.
	base connectionID
}

// A premise extends an earlier connection to a new node: by a step, or across the two cells of a bridge.
type premise struct {
	from   connectionID
	bridge zone.Pair // noBridge for a step
}

var noBridge = zone.Pair{arena.NoCell, arena.NoCell}

func (p premise) hasBridge() bool { return p.bridge[0] != arena.NoCell }

// A semi is a semi-connection of a node to the current target: a connection once its owner has moved first.
type semi struct {
	carrier set
	premise premise
	base    connectionID
}

// semis are the semi-connections of one node.
type semis struct {
	common   set // the cells that lie in all of them, outside the carriers of their bases
	count    int
	extended int // how many of the node's full connections have been extended
	list     [14]semi
}

// All limits on the H-search can only lose connections.
const (
	maxConnections = 64 * arena.Room
	maxPremises    = 2*maxConnections + 16
	// A node's later connections seldom lead anywhere that its first ones do not, but more often on a wide board.
	maxExtended = 3 * min(2, arena.Room/64)
)

// hsearch derives one colour's connections outwards from the sides, by the AND and OR rules. Its nodes are the
// empty cells and the chains, each chain under its lowest stone. A side is only an end point, and joins nothing.
type hsearch struct {
	stones, empty, nodes set
	avoid                set                 // empty cells that are left out of new connections
	liberties            [arena.MaxCells]set // the empty cells next to a node
	adjacent             [arena.MaxCells]set // the nodes next to a node
	bridged              [arena.MaxCells]set // the other nodes that share two liberties with it

	full       [targets][arena.MaxCells]carriers
	connected  [targets]set // the nodes that have a full connection
	semi       [arena.MaxCells]semis
	chainSemis [arena.MaxCells]carriers // the asSemi connections of a chain, to the current target

	runs            uint64     // counts the resets
	searched        game.Sides // the sides whose connections have been derived
	connections     []connection
	premises        []premise
	connectionStore [maxConnections]connection
	premiseStore    [maxPremises]premise
}

// reset forgets every connection, and lays out the nodes of a colour.
func (h *hsearch) reset(a *arena.Arena, chains *arena.Chains) {
	h.stones, h.empty, h.nodes, h.avoid = chains.Stones, chains.Empty, chains.Empty, set{}
	h.runs, h.searched = h.runs+1, 0
	h.connections, h.premises, h.connected = h.connectionStore[:1], h.premiseStore[:0], [targets]set{}
	for x := range h.empty.All() {
		h.liberties[x] = a.Near[x].Intersect(h.empty)
		h.adjacent[x] = h.liberties[x]
	}
	for _, chain := range chains.List() {
		node := chain.Stones.First()
		h.nodes = h.nodes.With(node)
		h.liberties[node], h.adjacent[node] = chain.Liberties, chain.Liberties
		for x := range chain.Liberties.All() {
			h.adjacent[x] = h.adjacent[x].With(node)
		}
	}
	for node := range h.nodes.All() {
		h.bridged[node] = arena.TwiceNear(&h.adjacent, h.liberties[node]).Minus(h.adjacent[node]).Without(node)
	}
}

// searchSide derives the connections to side s, unless that has been done.
func (h *hsearch) searchSide(chains *arena.Chains, s target) {
	if h.searched.Has(int(s)) {
		return
	}
	h.searched |= s.sides()
	h.clear(s)
	firstNew, touching := len(h.connections), chains.Reach[s].Minus(h.avoid)
	for _, chain := range chains.List() {
		if chain.Touches.Has(int(s)) {
			touching = touching.With(chain.Stones.First())
		}
	}
	for x := range touching.All() {
		h.addFull(connection{node: x, target: s, rule: byContact})
	}
	h.extendAll(s, firstNew, touching)
}

// searchTwoSides derives the connections to both s and s+2. They start at the nodes that have a connection to each
// of those sides, with disjoint carriers. Only those that start at a chain are extended: the others mostly repeat them.
func (h *hsearch) searchTwoSides(s target) {
	both, starts := twoSides+s, h.connected[s].Intersect(h.connected[(s+2)%6])
	h.clear(both)
	firstNew := len(h.connections)
	h.joinSides(s, starts.Minus(h.empty))
	h.extendAll(both, firstNew, set{})
	h.joinSides(s, starts.Intersect(h.empty).Minus(h.connected[both]))
}

// joinSides joins the connections to s with those to s+2, at each of the nodes.
func (h *hsearch) joinSides(s target, nodes set) {
	for x := range nodes.All() {
		firsts, seconds := &h.full[s][x], &h.full[(s+2)%6][x]
		for i, first := range &firsts.sets {
			for j, second := range &seconds.sets {
				if disjoint(first, second) {
					c := connection{carrier: first.Union(second), node: x, target: twoSides + s, rule: byBothSides}
					h.addFull(c, premise{firsts.ids[i], noBridge}, premise{seconds.ids[j], noBridge})
				}
			}
		}
	}
}

// clear forgets the connections to t.
func (h *hsearch) clear(t target) {
	for x := range h.nodes.All() {
		h.full[t][x].clear()
		h.semi[x].common, h.semi[x].count, h.semi[x].extended = arena.Everything(), 0, 0
	}
	for x := range h.nodes.Minus(h.empty).All() {
		h.chainSemis[x].clear()
	}
}

// extendAll extends each connection from firstNew on, and each that this yields, until none is new. A chain's
// semi-connections go last, and only if it has no full one. Nodes that touch the target need no more connections.
func (h *hsearch) extendAll(t target, firstNew int, touching set) {
	skip := touching.Union(h.avoid)
	for next, nextSemi := connectionID(firstNew), connectionID(firstNew); int(nextSemi) < len(h.connections); {
		if int(next) < len(h.connections) {
			x := h.connections[next].node % arena.MaxCells
			if h.full[t][x].has(next) && h.semi[x].extended < maxExtended {
				h.semi[x].extended++
				h.andRule(next, skip)
			}
			next++
			continue
		}
		c := &h.connections[nextSemi]
		if c.rule == asSemi && !h.connected[t].Has(c.node) && h.chainSemis[c.node%arena.MaxCells].has(nextSemi) {
			h.andRule(nextSemi, skip)
		}
		nextSemi++
	}
}

// andRule joins a connection to each step and each bridge from its node, whose cells lie outside its carrier.
//
// The carriers are disjoint, so the owner can answer in each by itself. If the two meet at a chain, the result is
// a full connection. If they meet at an empty cell, the key, the owner must play there first: a semi-connection.
// A semi-connection of a chain extends in the same way, and keeps its key.
func (h *hsearch) andRule(i connectionID, skip set) {
	c := h.connections[i]
	from, full := c.node%arena.MaxCells, &h.full[c.target]
	skip = skip.Union(c.carrier)
	key := from.Set().Intersect(h.empty)
	carrier, needsKey, base := c.carrier.Union(key), !key.IsEmpty() || c.rule == asSemi, c.base
	if !needsKey && !carrier.IsEmpty() {
		base = i
	}
	for x := range h.adjacent[from].Minus(skip).All() {
		if !full[x].covers(carrier) {
			h.addExtension(c.target, x, needsKey, semi{carrier, premise{i, noBridge}, base})
		}
	}
	free := h.liberties[from].Minus(carrier).Minus(h.avoid)
	for x := range h.bridged[from].Minus(skip).All() {
		for shared := h.liberties[x].Intersect(free); shared.Several(); shared = shared.WithoutFirst() {
			withBridge := carrier.Union(shared.Minus(shared.WithoutFirst().WithoutFirst()))
			if !full[x].covers(withBridge) {
				bridge := zone.Pair{shared.First(), shared.WithoutFirst().First()}
				h.addExtension(c.target, x, needsKey, semi{withBridge, premise{i, bridge}, base})
			}
		}
	}
}

func (h *hsearch) addExtension(t target, x cell, needsKey bool, s semi) {
	if needsKey {
		h.addSemi(t, x, s)
	} else {
		h.addFull(connection{carrier: s.carrier, node: x, target: t, rule: byAnd, base: s.base}, s.premise)
	}
}

// addSemi notes that x is connected to t if its owner moves first in the carrier.
func (h *hsearch) addSemi(t target, x cell, new semi) {
	s := &h.semi[x%arena.MaxCells]
	s.common = s.common.Intersect(new.carrier.Minus(h.connections[new.base].carrier))
	if s.common.IsEmpty() {
		h.orRule(t, x, new)
	}
	if s.count < len(s.list) {
		s.list[s.count] = new
		s.count++
	}
	if !h.empty.Union(h.connected[t]).Has(x) {
		c := connection{carrier: new.carrier, node: x, target: t, rule: asSemi, base: new.base}
		h.add(&h.chainSemis[x%arena.MaxCells], c, new.premise)
	}
}

// orRule makes full connections from a new semi-connection and earlier ones of the same node.
//
// If their carriers have no cell in common, no one move stops them all. That is Anshelevich's rule. Here they may
// also share a base, which is a full connection from the target to a chain:
//
//	                         / semi-connection \
//	target == base == chain                      x
//	                         \ semi-connection /
//
// The owner answers a move in the base's carrier by the base's own strategy, and the usual rule holds for the rest.
// This tries each earlier semi-connection alone, and if none will do, as many as it takes.
func (h *hsearch) orRule(t target, x cell, new semi) {
	s, found := &h.semi[x%arena.MaxCells], false
	beyondBase := new.carrier.Minus(h.connections[new.base].carrier)
	for i := range s.list[:s.count] {
		other := &s.list[i]
		if other.carrier.Meets(beyondBase) {
			continue
		}
		base := h.commonBase(new.base, other.base)
		if other.carrier.Intersect(new.carrier) == h.connections[base].carrier {
			c := connection{carrier: other.carrier.Union(new.carrier), node: x, target: t, rule: byOr, base: base}
			h.addFull(c, other.premise, new.premise)
			found = true
		}
	}
	for base := new.base; !found && !h.orRuleOfMany(t, x, new, base) && base != noConnection; {
		base = h.connections[base].base
	}
}

// orRuleOfMany tries the OR rule on all semi-connections that go through a base, and reports whether it applied.
func (h *hsearch) orRuleOfMany(t target, x cell, new semi, base connectionID) bool {
	s := &h.semi[x%arena.MaxCells]
	var premises [len(s.list) + 1]premise
	premises[0] = new.premise
	common, union, n := new.carrier.Minus(h.connections[base].carrier), new.carrier, 1
	for i := range s.list[:s.count] {
		other := &s.list[i]
		if common.Within(other.carrier) || h.commonBase(base, other.base) != base {
			continue
		}
		common, union = common.Intersect(other.carrier), union.Union(other.carrier)
		premises[n] = other.premise
		n++
		if common.IsEmpty() {
			h.addFull(connection{carrier: union, node: x, target: t, rule: byOr, base: base}, premises[:n]...)
			return true
		}
	}
	return false
}

// commonBase returns the latest connection that each of two bases is, or goes through.
func (h *hsearch) commonBase(a, b connectionID) connectionID {
	for a != b {
		a, b = min(a, b), h.connections[max(a, b)].base
	}
	return a
}

func (h *hsearch) addFull(c connection, premises ...premise) {
	if h.add(&h.full[c.target][c.node%arena.MaxCells], c, premises...) {
		h.connected[c.target] = h.connected[c.target].With(c.node)
	}
}

// add puts a connection on a list of its node, unless that has a better one or there is no room.
func (h *hsearch) add(list *carriers, c connection, premises ...premise) bool {
	if list.covers(c.carrier) || len(h.connections) == maxConnections || len(h.premises)+len(premises) > maxPremises {
		return false
	}
	if !list.add(c.carrier, connectionID(len(h.connections))) {
		return false
	}
	c.first, c.count = uint16(len(h.premises)), uint8(len(premises))
	h.connections, h.premises = append(h.connections, c), append(h.premises, premises...)
	return true
}

func (h *hsearch) premisesOf(c *connection) []premise { return h.premises[c.first:][:c.count] }

// keyOf returns the cell that the premise of a semi-connection needs first.
func (h *hsearch) keyOf(p premise) cell {
	c := &h.connections[p.from]
	for c.rule == asSemi {
		c = &h.connections[h.premises[c.first].from]
	}
	return c.node
}
