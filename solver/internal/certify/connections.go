package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
	"unlur/solver/internal/record"
)

// A connection is a fact as the checker will see it. It names only the stones
// that it needs, so it serves in many positions.
type connection struct {
	recipe
	group   set
	written record.Ref
}

// A recipe is how a connection is made: by an AND of stones and up to two parts, or by an OR of two ways and the rest.
type recipe struct {
	stones set
	parts  [2]part
	rest   id // a recipe that only lists further ways
	or     bool
}

type part struct {
	connection id
	key        cell // of a way
}

// A derivation is a fact of the H-search, down to a base that is left out, if any.
type derivation struct{ fact, cut know.FactID }

// connections turns the search's facts into the checker's connections.
type connections struct {
	arena  *arena.Arena
	colour game.Colour
	finder *know.Connections
	all    []connection
	made   map[recipe]id
	// The stones of the position that the finder last looked at, and the facts of that look that have a connection.
	stones  set
	derived map[derivation]id
	layers  arena.Layers
}

func (s *connections) init(a *arena.Arena, c game.Colour, finder *know.Connections) {
	s.arena, s.colour, s.finder = a, c, finder
	s.all, s.made, s.derived = make([]connection, 1), map[recipe]id{}, map[derivation]id{}
}

func (s *connections) turnTo(chains *arena.Chains, serving *know.Zone) {
	s.stones, s.finder.Serving = chains.Stones, serving
	clear(s.derived)
}

// threats appends the answers that [know.Connections.Threats] gives.
func (s *connections) threats(list []answer, chains *arena.Chains, moves set, serving *know.Zone) []answer {
	s.turnTo(chains, serving)
	threats := s.finder.Threats(s.arena, chains, moves)
	for i := range threats {
		list = append(list, s.answer(&threats[i]))
	}
	return list
}

// win returns the answer that [know.Connections.Win] gives.
func (s *connections) win(chains *arena.Chains, serving *know.Zone) (answer, bool) {
	s.turnTo(chains, serving)
	t := s.finder.Win(s.arena, chains)
	if t == nil {
		return answer{}, false
	}
	return s.answer(t), true
}

// standing returns the answer for a position of Hex in which the colour is connected.
func (s *connections) standing(p arena.Position) answer {
	path := s.path(s.arena.Side[s.colour], s.arena.Side[s.colour+2], p.Stones[s.colour])
	return answer{step{kind: record.ByConnection, refs: [2]id{s.and(path)}}, know.Zone{Harmless: arena.Everything()}}
}

// link returns the connection that [know.Connections.Link] gives, and a stone of the region's chain that it holds.
func (s *connections) link(stones set, r know.Region) (step, cell) {
	s.stones = stones
	clear(s.derived)
	link := s.fact(s.finder.Link(s.arena, s.colour, stones, r), know.NoFact)
	return step{kind: record.ByConnection, refs: [2]id{link}}, s.all[link].group.Intersect(s.node(r.Stone)).First()
}

func (s *connections) answer(t *know.Threat) answer {
	legs := [2]*know.Fact{s.finder.Fact(t.Legs[0]), s.finder.Fact(t.Legs[1])}
	first, second := s.fact(t.Legs[0], know.NoFact), s.fact(t.Legs[1], know.NoFact)
	a := answer{step{kind: record.ByControl, refs: [2]id{first, second}}, s.finder.ZoneOf(t)}
	if s.arena.Wins(s.colour, legs[0].Sides()|legs[1].Sides()) && legs[0].Node == legs[1].Node {
		a.kind, a.refs = record.ByConnection, [2]id{s.meet(first, second, s.node(legs[0].Node))}
	}
	return a
}

// node returns an empty cell as a set, or the chain of a stone.
func (s *connections) node(x cell) set {
	if !s.stones.Has(x) {
		return x.Set()
	}
	chain, _, _ := s.arena.Flood(x.Set(), s.stones)
	return chain
}

// fact returns a connection whose group meets the fact's node. It starts from a stone of the cut's chain, if there is a cut.
func (s *connections) fact(i, cut know.FactID) id {
	name := derivation{i, cut}
	if s.derived[name] == 0 {
		s.derived[name] = s.derive(s.finder.Fact(i), i == cut, cut)
	}
	return s.derived[name]
}

func (s *connections) derive(f *know.Fact, isCut bool, cut know.FactID) id {
	ways, node := s.finder.Ways(f), s.node(f.Node)
	switch {
	case isCut:
		return s.and(f.Node.Set())
	case f.Rule == know.Touching:
		return s.and(s.path(node, s.cellsOn(f.Sides()), s.stones.With(f.Node)))
	case f.Rule == know.Both:
		return s.meet(s.fact(ways[0].From, cut), s.fact(ways[1].From, cut), node)
	case f.Rule != know.Either:
		return s.way(ways[0], cut, f.Node, node)
	}
	// The ways share their base, which an OR does not allow. So they start from its chain, and it joins them afterwards.
	parts := make([]part, len(ways))
	for i, way := range ways {
		parts[i] = part{s.way(way, f.Base, f.Node, node), s.finder.KeyOf(way)}
		node = node.Intersect(s.all[parts[i].connection].group) // All ways must reach one stone.
	}
	either := s.or(parts)
	if f.Base == cut {
		return either
	}
	return s.meet(s.fact(f.Base, cut), either, s.node(s.finder.Fact(f.Base).Node))
}

func (s *connections) cellsOn(sides game.Sides) (cells set) {
	for side := range arena.EachSide(sides) {
		cells = cells.Union(s.arena.Side[side])
	}
	return cells
}

// way returns a connection that follows w to one of the cells ends of the node x.
func (s *connections) way(w know.Way, cut know.FactID, x cell, ends set) id {
	from, start, node := s.fact(w.From, cut), s.node(s.finder.Fact(w.From).Node), s.node(x)
	group := s.all[from].group
	if w.Bridge.IsNone() {
		stones := s.path(group.Intersect(start), ends, start.Union(node))
		return s.and(stones.Minus(group).Union(stones.Intersect(ends)), from)
	}
	bridge := s.bridge(w.Bridge, start, node)
	piers := s.all[bridge].group
	toBridge := s.path(group.Intersect(start), piers, start).Minus(group)
	fromBridge := s.path(piers.Intersect(node), ends, node)
	return s.and(toBridge.Union(fromBridge).Minus(piers), from, bridge)
}

// bridge returns a connection that joins two nodes by either of two cells. Its
// stones, the piers, are those of each node that join the neighbours of those cells.
func (s *connections) bridge(cells know.Pair, from, to set) id {
	near, a, b := &s.arena.Near, cells[0], cells[1]
	piers := s.path(near[a].Intersect(from), near[b], from).Union(s.path(near[a].Intersect(to), near[b], to))
	return s.or([]part{{s.and(piers.With(a)), a}, {s.and(piers.With(b)), b}})
}

// meet joins two connections whose groups both meet a node.
func (s *connections) meet(first, second id, node set) id {
	from, to := s.all[first].group, s.all[second].group
	return s.and(s.path(from, to, node).Minus(from).Minus(to), first, second)
}

// path returns a shortest path inside within from one set to another, with both its ends.
func (s *connections) path(from, to, within set) set {
	return s.arena.ShortestPath(from, to, within, &s.layers)
}

// and returns the connection that the stones and up to two parts make together.
func (s *connections) and(stones set, parts ...id) id {
	r, group := recipe{stones: stones}, stones
	for i, p := range parts {
		r.parts[i].connection, group = p, group.Union(s.all[p].group)
	}
	return s.make(r, group)
}

// or returns the connection that holds by one of the ways.
func (s *connections) or(ways []part) id {
	r, group := recipe{or: true}, s.arena.All
	for _, way := range ways {
		group = group.Intersect(s.all[way.connection].group)
	}
	if rest := ways[copy(r.parts[:], ways):]; len(rest) > 0 {
		r.rest = s.or(rest)
	}
	return s.make(r, group)
}

func (s *connections) make(r recipe, group set) id {
	if s.made[r] == 0 {
		s.made[r], s.all = id(len(s.all)), append(s.all, connection{recipe: r, group: group})
	}
	return s.made[r]
}

// write adds a connection to the section, after its parts, unless it is there.
func (s *connections) write(section *record.Section, i id) record.Ref {
	c := &s.all[i]
	if c.written != 0 {
		return c.written
	}
	var ways []record.Semi
	var refs []record.Ref
	for next := i; next != 0; next = s.all[next].rest {
		for _, p := range s.all[next].parts {
			if p.connection != 0 {
				ref := s.write(section, p.connection)
				ways, refs = append(ways, record.Semi{Key: s.arena.BoardCell(p.key), Ref: ref}), append(refs, ref)
			}
		}
	}
	if c.or {
		c.written = section.Or(ways...)
	} else {
		c.written = section.And(s.arena.Unpack(c.stones), refs...)
	}
	return c.written
}
