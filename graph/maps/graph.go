// Package maps plays Hex on any graph with four marked sets of vertices.
// It reads one from Graphviz DOT, solves it, and looks for a deadlock.
//
// Black joins north to south and White west to east. Whoever connects first
// wins, and a full graph without a connection is a draw.
package maps

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"unlur/game"
	"unlur/graph/internal/shannon"
)

// MaxVertices is the most vertices that a graph may have.
const MaxVertices = 64

// Vertices are numbered in the order in which the file first names them.
type (
	vertex = shannon.Vertex
	mask   = shannon.Mask
)

// A Graph is a board whose vertices have names. It never changes.
type Graph struct {
	names  []string
	around shannon.Adjacency
	ends   [2][2]mask // by colour: north and south, then west and east
}

// Vertices returns the names of the vertices. Every list of names from this package is in this order.
func (g *Graph) Vertices() []string { return slices.Clone(g.names) }

func (g *Graph) all() mask { return 1<<len(g.names) - 1 }

func (g *Graph) namesOf(m mask) []string {
	var names []string
	for v := range m.All() {
		names = append(names, g.names[v])
	}
	return names
}

// connects reports whether a path among stones joins the two sides of colour c.
func (g *Graph) connects(c game.Colour, stones mask) bool {
	return g.around.Flood(g.ends[c][0], stones)&g.ends[c][1] != 0
}

// ParseVertices reads a list of names, separated by commas, or also by
// semicolons or spaces where no name has them. A blank list or "-" is empty.
// Letter case matters only between names that differ in nothing else.
func (g *Graph) ParseVertices(list string) ([]string, error) {
	if strings.TrimSpace(list) == "-" {
		return nil, nil
	}
	var names []string
	for item := range strings.SplitSeq(list, ",") {
		if name := strings.TrimSpace(item); g.find(name) != shannon.NoVertex {
			names = append(names, name)
			continue
		}
		names = append(names, strings.FieldsFunc(item, func(r rune) bool { return r == ';' || unicode.IsSpace(r) })...)
	}
	m, err := g.maskOf(names)
	return g.namesOf(m), err
}

func (g *Graph) maskOf(names []string) (mask, error) {
	var m mask
	for _, name := range names {
		v := g.find(name)
		if v == shannon.NoVertex {
			return 0, fmt.Errorf("the graph has no vertex %.40q", name)
		}
		if m.Has(v) {
			return 0, fmt.Errorf("vertex %.40q is named twice", name)
		}
		m |= v.Mask()
	}
	return m, nil
}

// find returns the vertex with the given name, or else the only one that has it in another letter case.
func (g *Graph) find(name string) vertex {
	var alike mask
	for v := range g.all().All() {
		if g.names[v] == name {
			return v
		}
		if strings.EqualFold(g.names[v], name) {
			alike |= v.Mask()
		}
	}
	if alike.Len() != 1 {
		return shannon.NoVertex
	}
	return alike.First()
}

// A Position is the vertices that hold stones, and the colour to move.
type Position struct {
	Black, White []string
	ToMove       game.Colour
}

// A state is a [Position] as the search has it.
type state struct {
	stones [2]mask // by colour
	toMove game.Colour
}

// stateOf returns an error if a name is unknown or comes twice, or if both colours have connected.
func (g *Graph) stateOf(p Position) (state, error) {
	black, blackErr := g.maskOf(p.Black)
	white, whiteErr := g.maskOf(p.White)
	switch {
	case blackErr != nil || whiteErr != nil:
		return state{}, errors.Join(blackErr, whiteErr)
	case p.ToMove != game.Black && p.ToMove != game.White:
		return state{}, errors.New("the colour to move is neither black nor white")
	case black&white != 0:
		return state{}, fmt.Errorf("vertex %.40q is named twice, as black and as white", g.names[(black&white).First()])
	case g.connects(game.Black, black) && g.connects(game.White, white):
		return state{}, errors.New("no game reaches this position: both colours have connected")
	}
	return state{[2]mask{game.Black: black, game.White: white}, p.ToMove}, nil
}

// play returns the state after the mover puts a stone on the empty vertex v.
func (p state) play(v vertex) state {
	p.stones[p.toMove] |= v.Mask()
	p.toMove = p.toMove.Other()
	return p
}

func (g *Graph) empty(p state) mask { return g.all() &^ p.stones[game.Black] &^ p.stones[game.White] }

// outcome returns how the game has ended, or [game.Unknown] if it goes on.
func (g *Graph) outcome(p state) game.Outcome {
	for c := game.Black; c <= game.White; c++ {
		if g.connects(c, p.stones[c]) {
			return c.Wins()
		}
	}
	if g.empty(p) == 0 {
		return game.Draw
	}
	return game.Unknown
}

// half returns one colour's half of the game: the switching game in which it
// tries to connect, and the other colour only to stop it. It must not have connected yet.
func (g *Graph) half(owner game.Colour, p state) shannon.Graph {
	half := shannon.NewGraph(g.all()&^p.stones[owner.Other()], &g.around, g.ends[owner][0], g.ends[owner][1])
	for v := range p.stones[owner].All() {
		half.Take(v)
	}
	return half
}
