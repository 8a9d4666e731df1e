// Package mcts searches a position with the help of an [eval.Evaluator]. It selects moves by PUCT, or by RAVE if the
// evaluator runs playouts. For training, it draws a move by Gumbel noise and sequential halving.
//
// Positions that several lines reach share one node, as in KataGo's graph search. A node's chance is always computed
// again from its moves' visits and their nodes' chances, so that it stays right when another line has searched a child.
// Wins, losses and draws that the rules prove are backed up exactly.
package mcts

import (
	"math"
	"math/rand/v2"

	"unlur/game"
	"unlur/solver/internal/eval"
)

// A node is a position.
type node struct {
	// Each move that does not lose at once is an edge, or untried. The likeliest untried move is the last.
	edges   []edge
	untried []untriedMove
	// amaf holds the mover's all-moves-as-first results by cell, from the node's second visit on. See rave.go.
	amaf []eval.Tally
	// first is the evaluator's chance for the mover, and chance that after the search.
	first, chance float32
	visits        int32 // its own evaluation, and those of its edges
	winner        game.Outcome
	evaluated     bool
	byPlayouts    bool // whether its evaluation had all-moves-as-first results
}

// An untriedMove takes little memory, since most moves are never tried.
type untriedMove struct {
	cell game.Cell
	// roughPrior is the top half of the prior's bits, which compare as the priors do.
	roughPrior uint16
}

func untried(m eval.Move) untriedMove {
	return untriedMove{m.Cell, uint16(math.Float32bits(m.Prior) >> 16)}
}

func (m untriedMove) prior() float32 { return math.Float32frombits(uint32(m.roughPrior) << 16) }

// An edge is a move that has been tried.
type edge struct {
	child   *node
	prior   float32
	visits  int32
	cell    game.Cell
	pending int16 // visits that wait for the evaluator
}

// chance returns a searched move's chance for its mover.
func (e *edge) chance() float32 { return 1 - e.child.chance }

// searched reports whether the move has a chance.
func (e *edge) searched() bool { return e.child != nil && e.child.evaluated }

type positionKey struct {
	stones [2]game.Set
	toMove game.Colour
}

// A Search holds what is known about the positions of one board. It serves one goroutine.
type Search struct {
	config   Config
	rng      *rand.Rand
	nodes    map[positionKey]*node
	bytes    int64
	root     *node
	position game.Position
	// The batch is the leaves, with a request and a result for each.
	leaves   []leaf
	requests []eval.Request
	results  []eval.Evaluation
	// evaluations counts the positions that the evaluator has been asked about.
	evaluations int
}

// Config sets up a [Search].
type Config struct {
	// Evaluator must serve the board of every position. The search is the same with and without [eval.Parallel].
	Evaluator eval.Evaluator
	Seed      uint64
	// Memory is the bytes at which the search stops growing. Zero means [DefaultMemory].
	Memory int64
}

// DefaultMemory holds some 130,000 positions of side 6.
const DefaultMemory = 96 << 20

const (
	nodeBytes  = 400 // with its place in the map and the edge to it
	moveBytes  = 4   // of an untried move
	tallyBytes = 8
)

// New returns a search of an unfinished position.
func New(p game.Position, config Config) *Search {
	if config.Memory == 0 {
		config.Memory = DefaultMemory
	}
	s := &Search{config: config, nodes: map[positionKey]*node{}, rng: rand.New(rand.NewPCG(config.Seed, 0))}
	s.SetRoot(p)
	return s
}

// SetRoot moves the search to another unfinished position of its board.
// It keeps its nodes, unless they fill over half of its memory.
func (s *Search) SetRoot(p game.Position) {
	if p != s.position && s.bytes > s.config.Memory/2 {
		clear(s.nodes)
		s.bytes = 0
	}
	s.position, s.root = p, s.nodeOf(p)
	if !s.root.evaluated {
		s.evaluateAlone(s.root, p, game.NoCell)
	}
}

// Evaluations returns the number of positions that the evaluator has been asked about.
func (s *Search) Evaluations() int { return s.evaluations }

// Bytes returns about how much memory the positions take.
func (s *Search) Bytes() int64 { return s.bytes }

func (s *Search) nodeOf(p game.Position) *node {
	key := positionKey{p.Stones, p.ToMove}
	n := s.nodes[key]
	if n == nil {
		n = new(node)
		s.nodes[key] = n
		s.bytes += nodeBytes
	}
	return n
}

// try makes an edge of the untried move i, and returns the edge's index.
func (s *Search) try(n *node, p game.Position, i int) int {
	m, last := n.untried[i], len(n.untried)-1
	n.untried[i] = n.untried[last]
	n.untried = n.untried[:last]
	n.putLikeliestLast()
	n.edges = append(n.edges, edge{child: s.nodeOf(p.Play(m.cell)), cell: m.cell, prior: m.prior()})
	return len(n.edges) - 1
}

func (n *node) putLikeliestLast() {
	last := len(n.untried) - 1
	best := last
	for i, m := range n.untried {
		if m.roughPrior > n.untried[best].roughPrior {
			best = i
		}
	}
	if best != last {
		n.untried[best], n.untried[last] = n.untried[last], n.untried[best]
	}
}

// allMoves returns a copy of n's edges, and one without a child for each untried move.
func (n *node) allMoves() []edge {
	all := append(make([]edge, 0, len(n.edges)+len(n.untried)), n.edges...)
	for _, m := range n.untried {
		all = append(all, edge{cell: m.cell, prior: m.prior()})
	}
	return all
}

// update computes n's chance again. The mover wins if one move does, and once every move is proved it has the best
// of their outcomes. A move that is proved to lose would not be played, and counts little. One that is proved to
// draw keeps the chance from falling below a half.
func (n *node) update(mover game.Colour) {
	if n.winner != game.Unknown {
		return
	}
	sum, weight, proved, bestProved := n.first, float32(1), 0, mover.Other().Wins()
	n.visits = 1
	for i := range n.edges {
		e := &n.edges[i]
		n.visits += e.visits
		switch e.child.winner {
		case mover.Wins():
			n.winner, n.chance = mover.Wins(), 1
			return
		case game.Unknown:
			sum += float32(e.visits) * e.chance()
			weight += float32(e.visits)
		case game.Draw:
			proved, bestProved = proved+1, game.Draw
		default:
			proved++
			weight += lossWeight * e.prior
		}
	}
	n.chance = max(sum/weight, eval.Score(bestProved, mover))
	if proved == len(n.edges) && len(n.untried) == 0 {
		n.winner, n.chance = bestProved, eval.Score(bestProved, mover)
	}
}

// lossWeight is the visits, at a chance of 0, that a proved loss counts for if it
// had all the prior. The node's own evaluation may have rested on that move.
const lossWeight = 3
