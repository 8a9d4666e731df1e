package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// A StepID names a step of some [Derivations]. Zero is none.
type StepID int32

// A Step derives a connection by one of the two rules that the checker knows. An AND joins Stones and the
// connections of its Parts. An OR holds by any one of its Parts, each of which lacks its key stone.
type Step struct {
	Or     bool
	Stones set
	Parts  []Part
}

// A Part is an earlier step. In an OR it has a Key.
type Part struct {
	Step StepID
	Key  cell
}

// A recipe is a Step that can be the key of a map. An OR of more than two parts has the others in the recipe rest.
type recipe struct {
	stones set
	parts  [2]Part
	rest   StepID
	or     bool
}

type step struct {
	recipe
	group set // the stones that the step connects
}

// A subtree is the part of a connection's derivation that lies beyond a base, or all of it for noConnection.
type subtree struct{ connection, base connectionID }

// Derivations restate what a [Finder] has found as steps for a certificate. The H-search speaks of whole
// chains. A step names only the stones that it needs, so it serves in many positions, and is made once.
// Nothing here is trusted, since the checker works out each step's carrier and sides for itself.
type Derivations struct {
	finder *Finder
	arena  *arena.Arena
	colour game.Colour
	steps  []step
	ids    map[recipe]StepID
	// derived holds the steps for the connections of one run of the finder.
	derived map[subtree]StepID
	run     uint64
	layers  arena.Layers
}

// NewDerivations starts the steps for one colour's connections.
func NewDerivations(f *Finder, c game.Colour) *Derivations {
	d := &Derivations{finder: f, arena: f.arena, colour: c, steps: make([]step, 1)}
	d.ids, d.derived = map[recipe]StepID{}, map[subtree]StepID{}
	return d
}

// Step returns a step.
func (d *Derivations) Step(id StepID) Step {
	s := Step{Or: d.steps[id].or, Stones: d.steps[id].stones}
	for ; id != 0; id = d.steps[id].rest {
		for _, p := range d.steps[id].parts {
			if p.Step != 0 {
				s.Parts = append(s.Parts, p)
			}
		}
	}
	return s
}

// OfThreat derives a threat from the finder's latest call. Only a win by control has a second step.
func (d *Derivations) OfThreat(t *Threat) (first, second StepID) {
	a, b := &d.finder.connections[t.legs[0]], &d.finder.connections[t.legs[1]]
	first, second = d.of(t.legs[0], noConnection), d.of(t.legs[1], noConnection)
	if d.arena.Goals.Wins(d.colour, a.target.sides()|b.target.sides()) && a.node == b.node {
		return d.meet(first, second, d.node(a.node)), 0
	}
	return first, second
}

// OfLine derives the line that the stones of a Hex position already make.
func (d *Derivations) OfLine(stones set) StepID {
	sides := d.arena.Shapes[d.colour].Wins[0].List
	return d.and(d.path(d.arena.Side[sides[0]], d.arena.Side[sides[1]], stones))
}

// OfLink derives the connection that [Finder.Link] finds. It also returns a stone of the region's chain in it.
func (d *Derivations) OfLink(stones set, r Region) (StepID, cell) {
	link := d.of(d.finder.link(d.colour, stones, r), noConnection)
	return link, d.steps[link].group.Intersect(d.node(r.Stone)).First()
}

// of returns a step whose group meets the connection's node. With a base, it starts from a stone of that one's chain.
func (d *Derivations) of(i, base connectionID) StepID {
	if d.run != d.finder.runs {
		d.run = d.finder.runs
		clear(d.derived)
	}
	key := subtree{i, base}
	if d.derived[key] == 0 {
		d.derived[key] = d.derive(i, base)
	}
	return d.derived[key]
}

func (d *Derivations) derive(i, base connectionID) StepID {
	c := &d.finder.connections[i]
	premises, node := d.finder.premisesOf(c), d.node(c.node)
	switch {
	case i == base:
		return d.and(c.node.Set())
	case c.rule == byContact:
		return d.and(d.path(node, d.arena.Side[c.target], d.finder.stones.With(c.node)))
	case c.rule == byBothSides:
		return d.meet(d.of(premises[0].from, base), d.of(premises[1].from, base), node)
	case c.rule != byOr:
		return d.extend(premises[0], base, c.node, node)
	}
	// The premises share the carrier of their base, which the checker's OR does not allow.
	// So they start from the base's chain, and an AND adds the base afterwards.
	parts := make([]Part, len(premises))
	for i, p := range premises {
		parts[i] = Part{d.extend(p, c.base, c.node, node), d.finder.keyOf(p)}
		node = node.Intersect(d.steps[parts[i].Step].group) // All parts must reach one stone.
	}
	either := d.or(parts)
	if c.base == base {
		return either
	}
	return d.meet(d.of(c.base, base), either, d.node(d.finder.connections[c.base].node))
}

// extend returns a step that follows a premise to node x, and there to one of the given ends.
func (d *Derivations) extend(p premise, base connectionID, x cell, ends set) StepID {
	from, start, node := d.of(p.from, base), d.node(d.finder.connections[p.from].node), d.node(x)
	group := d.steps[from].group
	if !p.hasBridge() {
		stones := d.path(group.Intersect(start), ends, start.Union(node))
		return d.and(stones.Minus(group).Union(stones.Intersect(ends)), from)
	}
	bridge := d.bridge(p.bridge, start, node)
	bridgeStones := d.steps[bridge].group
	toBridge := d.path(group.Intersect(start), bridgeStones, start).Minus(group)
	fromBridge := d.path(bridgeStones.Intersect(node), ends, node)
	return d.and(toBridge.Union(fromBridge).Minus(bridgeStones), from, bridge)
}

// bridge returns a step that joins two nodes by either of two cells. From
// each node it takes the stones that join a neighbour of one cell to a neighbour of the other.
func (d *Derivations) bridge(cells zone.Pair, from, to set) StepID {
	near, a, b := &d.arena.Near, cells[0], cells[1]
	stones := d.path(near[a].Intersect(from), near[b], from).Union(d.path(near[a].Intersect(to), near[b], to))
	return d.or([]Part{{d.and(stones.With(a)), a}, {d.and(stones.With(b)), b}})
}

// meet joins two steps whose groups both meet a node.
func (d *Derivations) meet(first, second StepID, node set) StepID {
	from, to := d.steps[first].group, d.steps[second].group
	return d.and(d.path(from, to, node).Minus(from).Minus(to), first, second)
}

// node returns an empty cell as a set, or the chain of a stone.
func (d *Derivations) node(x cell) set {
	if !d.finder.stones.Has(x) {
		return x.Set()
	}
	chain, _, _ := d.arena.Flood(x.Set(), d.finder.stones)
	return chain
}

// path returns a shortest path inside within from one set to another, with both its ends.
func (d *Derivations) path(from, to, within set) set {
	return d.arena.ShortestPath(from, to, within, &d.layers)
}

// and returns the step that joins the stones and up to two parts.
func (d *Derivations) and(stones set, parts ...StepID) StepID {
	r, group := recipe{stones: stones}, stones
	for i, p := range parts {
		r.parts[i].Step, group = p, group.Union(d.steps[p].group)
	}
	return d.intern(r, group)
}

// or returns the step that holds by one of the parts.
func (d *Derivations) or(parts []Part) StepID {
	r, group := recipe{or: true}, d.arena.All
	for _, p := range parts {
		group = group.Intersect(d.steps[p.Step].group)
	}
	if rest := parts[copy(r.parts[:], parts):]; len(rest) > 0 {
		r.rest = d.or(rest)
	}
	return d.intern(r, group)
}

func (d *Derivations) intern(r recipe, group set) StepID {
	if d.ids[r] == 0 {
		d.ids[r], d.steps = StepID(len(d.steps)), append(d.steps, step{r, group})
	}
	return d.ids[r]
}
