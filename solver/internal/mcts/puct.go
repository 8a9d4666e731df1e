package mcts

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"unlur/game"
	"unlur/solver/internal/eval/network"
)

const (
	// exploration weighs a move's prior against its chance, which runs from 0 to 1.
	exploration = 0.6
	// An untried move is taken to be worse than its position by this much, times the root of the prior tried so far.
	untriedDiscount = 0.2

	// Leaves are evaluated in batches, which grow with the search and not with the threads.
	maxBatch         = 32
	visitsABatchLeaf = 48
)

// A step is a move on the way to a leaf.
type step struct {
	from  *node
	edge  int
	mover game.Colour
}

// A leaf is a position that waits for the network.
type leaf struct {
	node       *node
	position   game.Position
	view       network.View
	path       []step
	evaluation network.Evaluation
}

func (l *leaf) set(n *node, p game.Position, rng *rand.Rand) {
	l.node, l.position, l.view = n, p, network.View(rng.IntN(network.Views))
}

// nextLeaf adds a leaf to the batch, with the memory of an earlier one.
func (s *Search) nextLeaf() *leaf {
	s.leaves = slices.Grow(s.leaves, 1)[:len(s.leaves)+1]
	l := &s.leaves[len(s.leaves)-1]
	l.path = l.path[:0]
	return l
}

// Run searches the root until the network has judged the given number of new
// positions, the root is proved, or the memory is full. It returns that number.
func (s *Search) Run(evaluations int) int { return s.run(s.root, s.position, evaluations) }

// runMove is [Search.Run] for the position after one of the root's moves that do
// not lose at once. That makes the move's chance more exact, and adds nothing to its weight in the root's.
func (s *Search) runMove(c game.Cell, evaluations int) {
	e, before := s.rootEdge(c), s.evaluations
	after := s.position.Play(c)
	if !e.child.evaluated {
		s.leaves = s.leaves[:0]
		s.nextLeaf().set(e.child, after, s.rng)
		s.evaluateLeaves()
	}
	s.run(e.child, after, evaluations-(s.evaluations-before))
	s.root.update(s.position.ToMove)
}

// rootEdge returns the root's edge to c, which it tries if need be.
func (s *Search) rootEdge(c game.Cell) *edge {
	i := slices.IndexFunc(s.root.edges, func(e edge) bool { return e.cell == c })
	if i < 0 {
		i = s.try(s.root, s.position, slices.IndexFunc(s.root.untried, func(m untriedMove) bool { return m.cell == c }))
	}
	return &s.root.edges[i]
}

func (s *Search) run(from *node, p game.Position, evaluations int) int {
	before := s.evaluations
	for from.winner == game.Unknown && s.bytes < s.config.Memory {
		left := evaluations - (s.evaluations - before)
		if left <= 0 {
			break
		}
		s.gather(from, p, min(left, maxBatch, 1+int(from.visits)/visitsABatchLeaf))
		s.evaluateLeaves()
	}
	return s.evaluations - before
}

// gather finds up to n leaves. It stops early when a descent ends at one that it has already.
func (s *Search) gather(from *node, p game.Position, n int) {
	s.leaves = s.leaves[:0]
	for len(s.leaves) < n && from.winner == game.Unknown {
		l := s.nextLeaf()
		end := s.descend(l, from, p)
		if !end.evaluated && !s.waitsAlready(end) {
			continue
		}
		s.leaves = s.leaves[:len(s.leaves)-1]
		if !end.evaluated {
			l.withdraw()
			return
		}
		l.backUp()
	}
}

// waitsAlready reports whether a leaf before the last is n.
func (s *Search) waitsAlready(n *node) bool {
	for i := range len(s.leaves) - 1 {
		if s.leaves[i].node == n {
			return true
		}
	}
	return false
}

// descend follows the most urgent moves, and notes them in l. It ends at a new
// position, at a proved one, or at one that other lines have searched more than this one has.
func (s *Search) descend(l *leaf, n *node, p game.Position) *node {
	for {
		i := s.mostUrgent(n, p)
		if i < 0 { // other lines have proved every move lost
			n.update(p.ToMove)
			return n
		}
		e := &n.edges[i]
		e.pending++
		l.path = append(l.path, step{n, i, p.ToMove})
		n, p = e.child, p.Play(e.cell)
		if !n.evaluated {
			l.set(n, p, s.rng)
			return n
		}
		if n.winner != game.Unknown || n.visits > e.visits && e.pending == 1 {
			return n
		}
	}
}

// mostUrgent returns the index of an edge by the PUCT rule, or -1 if every move is
// proved to lose. A visit that is pending counts as a loss, to spread a batch out.
func (s *Search) mostUrgent(n *node, p game.Position) int {
	best := -1
	var triedPrior float32
	bestScore := float32(-1)
	urge := exploration * float32(math.Sqrt(float64(n.visits)))
	for i := range n.edges {
		e := &n.edges[i]
		triedPrior += e.prior
		if e.child.winner == p.ToMove.Wins() {
			return i
		}
		if e.child.winner != game.Unknown {
			continue
		}
		visits, chance := float32(e.visits)+float32(e.pending), float32(0)
		if e.child.evaluated {
			seen := max(float32(e.visits), 1)
			chance = e.chance() * seen / (seen + float32(e.pending))
		} else if e.pending == 0 {
			chance = n.chance
		}
		score := chance + urge*e.prior/(1+visits)
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if last := len(n.untried) - 1; last >= 0 {
		score := n.chance - untriedDiscount*float32(math.Sqrt(float64(triedPrior))) + urge*n.untried[last].prior()
		if best < 0 || score > bestScore {
			return s.try(n, p, last)
		}
	}
	return best
}

// backUp counts the leaf's visit on each move that led to it.
func (l *leaf) backUp() {
	for i := len(l.path) - 1; i >= 0; i-- {
		st := l.path[i]
		st.from.edges[st.edge].pending--
		st.from.edges[st.edge].visits++
		st.from.update(st.mover)
	}
}

func (l *leaf) withdraw() {
	for _, st := range l.path {
		st.from.edges[st.edge].pending--
	}
}

// evaluateLeaves asks the network about the batch, and then takes in the answers in their order.
func (s *Search) evaluateLeaves() {
	var next atomic.Int32
	work := func() {
		e := s.config.Model.Borrow(s.position.Board)
		defer e.GiveBack()
		for i := next.Add(1) - 1; int(i) < len(s.leaves); i = next.Add(1) - 1 {
			l := &s.leaves[i]
			e.Evaluate(l.position, l.view, softness, &l.evaluation)
		}
	}
	var helpers sync.WaitGroup
	for range min(s.config.Threads, len(s.leaves)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	for i := range s.leaves {
		s.expand(&s.leaves[i])
		s.leaves[i].backUp()
	}
}

func (s *Search) expand(l *leaf) {
	n, e := l.node, &l.evaluation
	n.evaluated, n.winner, n.first, n.chance, n.visits = true, e.Winner, e.Chance, e.Chance, 1
	n.untried = make([]untriedMove, len(e.Moves))
	for i, m := range e.Moves {
		n.untried[i] = untried(m)
	}
	n.putLikeliestLast()
	s.bytes += int64(len(n.untried)) * moveBytes
	s.evaluations++
}

// softness is the temperature of the search's priors. Training makes the network's
// own so sharp that a search by them seldom looks at a second move.
const softness network.Temperature = 1.5
