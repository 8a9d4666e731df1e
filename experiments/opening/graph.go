package opening

import (
	"slices"
	"time"

	"unlur/game"
	"unlur/solver"
)

// roomyGraph is the size to which the graph grows for the sake of planning
// ahead. It holds all of side 4, and side 5 to six stones. Past it, only solved contracts are expanded.
const roomyGraph = 250_000

// A graph is the part of the contract phase that the search has looked at.
type graph struct {
	board   *game.Board
	oracle  oracle
	known   func(game.Position) (solver.Result, bool)
	room    int
	horizon int             // open contracts of this many stones are not expanded
	timeUp  <-chan struct{} // once closed, there is no more room
	nodes   map[game.Set]*node
	solved  []*node
}

// A node is a symmetry class of contracts.
type node struct {
	stones   game.Set // canonical
	seat     game.Seat
	edges    []edge // one for each class that a further stone gives
	expanded bool

	result  solver.Result
	givenUp bool          // the solver's own timeout passed
	spent   time.Duration // on attempts so far
	opinion opinion
	judged  bool // the opinion is the judge's

	plans [2]slot // by seat
}

type edge struct {
	cell game.Cell
	to   *node
}

// open reports whether the contract is still to be solved.
func (n *node) open() bool { return n.result.Winner == game.Unknown && !n.givenUp }

func (g *graph) position(stones game.Set) game.Position {
	return game.Position{Board: g.board, Stones: [2]game.Set{game.Black: stones}, ToMove: game.White}
}

func (g *graph) classOf(stones game.Set) *node {
	p, _ := g.position(stones).Canonical()
	return g.node(p.Stones[game.Black])
}

// node returns the node of a canonical contract.
func (g *graph) node(stones game.Set) *node {
	if n, ok := g.nodes[stones]; ok {
		return n
	}
	p := g.position(stones)
	n := &node{stones: stones, seat: game.FirstSeat, opinion: newOpinion(oddsAGuess*g.oracle.Guess(p), stones.Len())}
	if stones.Len()%2 == 1 {
		n.seat = game.SecondSeat
	}
	g.nodes[stones] = n
	if r, ok := g.known(p); ok {
		n.result = r
		g.solved = append(g.solved, n)
	}
	return n
}

func (g *graph) hasRoom() bool {
	select {
	case <-g.timeUp:
		return false
	default:
		return len(g.nodes) < g.room
	}
}

// expand lists a node's edges if there is room or need, and reports whether they are listed.
func (g *graph) expand(n *node) bool {
	if n.expanded || n.open() && (!g.hasRoom() || n.stones.Len() >= g.horizon) {
		return n.expanded
	}
	for c := range g.board.ContractMoves(n.stones).All() {
		to := g.classOf(n.stones.With(c))
		if !slices.ContainsFunc(n.edges, func(e edge) bool { return e.to == to }) {
			n.edges = append(n.edges, edge{c, to})
		}
	}
	n.expanded = true
	return true
}
