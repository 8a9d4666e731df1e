package shannon

import (
	"context"
	"fmt"
	"slices"

	"unlur/game"
)

// A Game is a connection to be made on a board. Cells in neither Stones nor Empty are the opponent's.
type Game struct {
	Board *game.Board
	// Stones are the owner's.
	Stones game.Set
	// Empty are the cells that both players may take.
	Empty game.Set
	// Ends are the sets that one chain must meet, each of them. An end is never
	// a stepping stone between two chains.
	Ends []game.Set
}

// Within returns the game in which only the given cells are empty.
func (g Game) Within(empty game.Set) Game {
	g.Empty = empty
	return g
}

// Owning returns the game in which the given cells are the owner's stones too.
func (g Game) Owning(cells game.Set) Game {
	g.Stones, g.Empty = g.Stones.Union(cells), g.Empty.Minus(cells)
	return g
}

func (g Game) meetsEveryEnd(chain game.Set) bool {
	return !slices.ContainsFunc(g.Ends, func(end game.Set) bool { return !end.Meets(chain) })
}

// Validate returns an error if the game is past the limits of the search.
func (g Game) Validate() error {
	if n := g.Empty.Len(); n > MaxVertices {
		return fmt.Errorf("%d empty cells are too many: the limit is %d", n, MaxVertices)
	}
	if n := len(g.Ends); n < 1 || n > MaxEnds {
		return fmt.Errorf("%d ends to connect are out of range: there may be 1 to %d", n, MaxEnds)
	}
	return nil
}

// A Result is a [Proof] in the cells of a board.
type Result struct {
	Winner Player
	// Carrier is the empty cells that the winner needs: the winner still wins
	// if the loser gets all the others.
	Carrier game.Set
	// Move wins, if the winner is to move and has an empty cell to take. Otherwise it is [game.NoCell].
	Move game.Cell
}

// Solve proves who wins with the given player to move. The winner is [Nobody]
// if ctx ends, the node limit is reached, or the game fails [Game.Validate].
func (s *Solver) Solve(ctx context.Context, g Game, mover Player) Result {
	if ctx.Err() != nil || g.Validate() != nil {
		return Result{Move: game.NoCell}
	}
	var root Graph
	var cells numbering
	p := Proof{Winner: Owner, Move: NoVertex}
	joined := root.load(g, &cells)
	if !joined {
		p = s.SolveGraph(ctx, &root, mover)
	}
	r := Result{Winner: p.Winner, Carrier: cells.set(p.Carrier), Move: game.NoCell}
	switch {
	case p.Move != NoVertex:
		r.Move = cells.cell[p.Move]
	case joined && mover == Owner:
		r.Move = g.Empty.First()
	}
	return r
}

// A numbering pairs the empty cells of a game with vertices.
type numbering struct {
	cell   [MaxVertices]game.Cell
	vertex [game.CellLimit]Vertex
}

// assign numbers the cells, and returns their vertices. A cell gets the same
// vertex in every game where it can, so that the table serves them all.
func (n *numbering) assign(cells game.Set) (vertices Mask) {
	for c := range cells.All() {
		v := Vertex(c % MaxVertices)
		for vertices.Has(v) {
			v = (v + 1) % MaxVertices
		}
		vertices |= v.Mask()
		n.vertex[c], n.cell[v] = v, c
	}
	return vertices
}

func (n *numbering) set(m Mask) (cells game.Set) {
	for v := range m.All() {
		cells = cells.With(n.cell[v])
	}
	return cells
}

func (n *numbering) mask(cells game.Set) (m Mask) {
	for c := range cells.All() {
		m |= n.vertex[c].Mask()
	}
	return m
}

// load sets up the graph of a game, and reports whether the owner has already won it.
func (g *Graph) load(from Game, cells *numbering) (joined bool) {
	b := from.Board
	g.live, g.numEnds = cells.assign(from.Empty), len(from.Ends)
	for v := range g.live.All() {
		g.near[v] = v.Mask()
		for _, c := range b.Neighbours(cells.cell[v]) {
			if from.Empty.Has(c) {
				g.near[v] |= cells.vertex[c].Mask()
			}
		}
	}
	for i, end := range from.Ends {
		g.touching[i] = cells.mask(end.Intersect(from.Empty))
	}
	for chain := range b.Chains(from.Stones) {
		if from.meetsEveryEnd(chain) {
			return true
		}
		around := cells.mask(b.Grow(chain).Intersect(from.Empty))
		g.link(around)
		for i, end := range from.Ends {
			if end.Meets(chain) {
				g.touching[i] |= around
			}
		}
	}
	return false
}
