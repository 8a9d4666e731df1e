package connections

import (
	"context"

	"gonum.org/v1/gonum/graph/path"

	"unlur/game"
	"unlur/graph"
	"unlur/graph/internal/shannon"
)

// The limits of a search for a step. They take in the usual edge templates to row 4.
const (
	maxGap    = 3 // cells between the two nodes
	maxDetour = 2 // further cells on a way round
	stepNodes = 1500
)

// A network is one colour's nodes, and the steps between them.
type network struct {
	position   game.Position
	board      *game.Board
	colour     game.Colour
	own, empty game.Set
	sides      game.Sides // that the colour's chains care about
	chains     []graph.Chain
	nodes      []Node // the chains and the empty cells, without the sides
	cells      [nodeLimit]game.Set
	next       [nodeLimit][]Node // the nodes one step away
	steps      map[pair]step
	detours    map[detour]step
	shortest   map[Node]path.Shortest
	solver     shannon.Solver
}

// A step is the best that is known between two nodes.
type step struct {
	carrier game.Set
	cost    float64 // 0 if there is no step
}

func (s step) exists() bool { return s.cost > 0 }

// A detour is a step that must keep out of some cells.
type detour struct {
	pair
	avoid game.Set
}

func newNetwork(ctx context.Context, p game.Position, colour game.Colour) *network {
	n := &network{
		position: p,
		board:    p.Board,
		colour:   colour,
		own:      p.Stones[colour],
		empty:    p.Empty(),
		chains:   graph.New(p.Board).Chains(p.Stones[colour]),
		steps:    map[pair]step{},
		detours:  map[detour]step{},
		shortest: map[Node]path.Shortest{},
		solver:   shannon.Solver{Limit: stepNodes},
	}
	n.addNodes()
	n.addSteps(ctx)
	return n
}

func (n *network) addNodes() {
	for _, chain := range n.chains {
		n.add(chain.Cells)
	}
	for c := range n.empty.All() {
		n.add(game.SetOf(c))
	}
	for _, sides := range n.board.Goals().Winning(n.colour) {
		n.sides |= sides
	}
	for _, side := range sideNodes(n.sides) {
		i, _ := side.Side()
		n.cells[side] = n.board.Side(i)
	}
}

// addSteps looks for a step between each two nodes with at most maxGap cells between them.
func (n *network) addSteps(ctx context.Context) {
	for i, from := range n.nodes {
		around := n.rings(from, maxGap)[maxGap]
		for _, to := range n.nodes[i+1:] {
			if n.board.Grow(around).Meets(n.cells[to]) {
				n.join(ctx, pairOf(from, to))
			}
		}
		for _, side := range sideNodes(n.sides) {
			if around.Meets(n.cells[side]) {
				n.join(ctx, pair{from, side})
			}
		}
	}
}

func (n *network) add(cells game.Set) {
	node := Node(cells.First())
	n.nodes = append(n.nodes, node)
	n.cells[node] = cells
}

func (n *network) join(ctx context.Context, p pair) {
	s := n.findStep(ctx, p, game.Set{})
	if !s.exists() {
		return
	}
	n.steps[p] = s
	n.next[p.from] = append(n.next[p.from], p.to)
	n.next[p.to] = append(n.next[p.to], p.from)
}

// reach returns the cells on which a stone touches the node, and the node's own.
func (n *network) reach(node Node) game.Set {
	if node.isSide() {
		return n.cells[node]
	}
	return n.board.Grow(n.cells[node])
}

// rings returns, for each i up to count, the cells that i stones link to the node.
func (n *network) rings(node Node, count int) []game.Set {
	free := n.own.Union(n.empty)
	rings := []game.Set{n.cells[node], n.reach(node).Intersect(free)}
	if node.isSide() {
		rings[0] = game.Set{}
	}
	for len(rings) <= count {
		rings = append(rings, n.board.Grow(rings[len(rings)-1]).Intersect(free))
	}
	return rings
}

// duals returns the empty cells that touch both nodes, other than their own.
func (n *network) duals(p pair) game.Set {
	return n.reach(p.from).Intersect(n.reach(p.to)).Intersect(n.empty).Without(p.from.Cell()).Minus(n.ownedCells(p.to))
}

// ownedCells returns the cells that the owner has or must take at a node: none for a side.
func (n *network) ownedCells(node Node) game.Set {
	if node.isSide() {
		return game.Set{}
	}
	return n.cells[node]
}

// findStep looks for adjacency, then a bridge, and then, between chains or to a
// side, for any safe connection nearby. Its costs make a route prefer them in that order.
func (n *network) findStep(ctx context.Context, p pair, avoid game.Set) step {
	if n.reach(p.to).Meets(n.cells[p.from]) {
		return step{cost: stepCost}
	}
	if duals := n.duals(p).Minus(avoid).Cells(); len(duals) >= 2 {
		return step{game.SetOf(duals[:2]...), stepCost + 2*cellCost}
	}
	if !p.to.isSide() && (!n.own.Has(p.from.Cell()) || !n.own.Has(p.to.Cell())) {
		return step{}
	}
	g := n.game([]Node{p.from, p.to}, n.window(p).Minus(avoid))
	r := n.solver.Solve(ctx, g, shannon.Opponent)
	if r.Winner == shannon.Owner {
		return step{r.Carrier, stepCost + cellCost*float64(2*r.Carrier.Len()+1)}
	}
	return step{}
}

// window returns the empty cells on the short ways between two nodes, as many as a search can take.
func (n *network) window(p pair) game.Set {
	const longest = maxGap + maxDetour
	from, to := n.rings(p.from, longest), n.rings(p.to, longest)
	var window game.Set
	lengthsTaken := 0 // the shortest length that has a way, and those after it
	for length := 1; length <= longest && lengthsTaken <= maxDetour; length++ {
		// A cell is on a way of this many stones if it is the ith from one end, and the rest reach the other.
		wider := window
		for i := 1; i <= length; i++ {
			wider = wider.Union(from[i].Intersect(to[length+1-i]).Intersect(n.empty))
		}
		if wider.Len() > shannon.MaxVertices-2 {
			break
		}
		window = wider
		if !window.IsEmpty() {
			lengthsTaken++
		}
	}
	return window
}

// game returns the game of joining nodes within a carrier. The owner has those that are empty cells.
func (n *network) game(ends []Node, carrier game.Set) shannon.Game {
	g := shannon.Game{Board: n.board, Stones: n.own, Empty: carrier}
	for _, end := range ends {
		g = g.Owning(n.ownedCells(end))
		g.Ends = append(g.Ends, n.cells[end])
	}
	return g
}

// link sums up steps, with each carrier made minimal where a short search can.
func (n *network) link(ctx context.Context, ends []Node, steps []Step) Link {
	l := Link{Ends: ends}
	for _, s := range steps {
		if s.Carrier.Len() > 2 {
			s.Carrier, _ = n.solver.Shrink(ctx, n.game([]Node{s.From, s.To}, s.Carrier))
		}
		l.Steps = append(l.Steps, s)
		l.Carrier = l.Carrier.Union(s.Carrier)
		l.Moves = l.Moves.Union(n.moves(s))
	}
	return l
}

// moves returns the nodes of a step that are still empty.
func (n *network) moves(s Step) game.Set {
	return n.ownedCells(s.From).Union(n.ownedCells(s.To)).Intersect(n.empty)
}
