package mcts

import (
	"slices"

	"unlur/game"
	"unlur/solver/internal/eval"
)

const (
	// temperature softens a network's priors. Training makes them so sharp that a search
	// by them would seldom look at a second move.
	temperature eval.Temperature = 1.5

	// Leaves are evaluated in batches, which grow with the search and not with the threads.
	maxBatch           = 32
	visitsPerBatchLeaf = 48
)

// A step is a move on the way to a leaf.
type step struct {
	from  *node
	edge  int
	mover game.Colour
}

// A leaf is a node that waits for the evaluator, with the moves that led to it.
type leaf struct {
	node *node
	path []step
}

// nextLeaf adds a leaf to the batch, with the memory of an earlier one.
func (s *Search) nextLeaf() *leaf {
	s.leaves = slices.Grow(s.leaves, 1)[:len(s.leaves)+1]
	l := &s.leaves[len(s.leaves)-1]
	l.path = l.path[:0]
	return l
}

// Run searches the root until the evaluator has judged the given number of new
// positions, the root is proved, or the memory is full. It returns that number.
func (s *Search) Run(evaluations int) int { return s.run(s.root, s.position, evaluations) }

// runMove is [Search.Run] for the position after one of the root's moves that do
// not lose at once. That makes the move's chance more exact, and adds nothing to its weight in the root's.
func (s *Search) runMove(c game.Cell, evaluations int) {
	e, before := s.rootEdge(c), s.evaluations
	after := s.position.Play(c)
	if !e.child.evaluated {
		s.evaluateAlone(e.child, after, c)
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
		s.gather(from, p, min(left, maxBatch, 1+int(from.visits)/visitsPerBatchLeaf))
		s.evaluateLeaves()
	}
	return s.evaluations - before
}

// gather finds up to n leaves. It stops early when a descent ends at one that it has already.
func (s *Search) gather(from *node, p game.Position, n int) {
	s.leaves, s.requests = s.leaves[:0], s.requests[:0]
	for len(s.leaves) < n && from.winner == game.Unknown {
		l := s.nextLeaf()
		end := s.descend(l, from, p)
		if !end.evaluated && !s.waitsAlready(end) {
			continue
		}
		s.leaves = s.leaves[:len(s.leaves)-1]
		if !end.evaluated {
			s.requests = s.requests[:len(s.leaves)]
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

// descend selects moves, and records them in l. It ends at a new position, for which it
// adds a request, at a proved one, or at one that other lines have searched more than this one has.
func (s *Search) descend(l *leaf, n *node, p game.Position) *node {
	for {
		var i int
		if n.byPlayouts {
			i = s.selectByRAVE(n, p, l.path)
		} else {
			i = s.selectByPUCT(n, p)
		}
		if i < 0 { // other lines have proved every move
			n.update(p.ToMove)
			return n
		}
		e := &n.edges[i]
		e.pending++
		l.path = append(l.path, step{n, i, p.ToMove})
		n, p = e.child, p.Play(e.cell)
		if !n.evaluated {
			s.request(l, n, p, e.cell)
			return n
		}
		if n.winner != game.Unknown || n.visits > e.visits && e.pending == 1 {
			return n
		}
	}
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

// request makes n the node of the batch's last leaf l, and asks for its position p.
func (s *Search) request(l *leaf, n *node, p game.Position, last game.Cell) {
	l.node = n
	r := eval.Request{Position: p, LastMove: last, Seed: s.rng.Uint64(), Temperature: temperature}
	s.requests = append(s.requests, r)
}

// evaluateAlone evaluates one node, and counts the visit for no move.
func (s *Search) evaluateAlone(n *node, p game.Position, last game.Cell) {
	s.leaves, s.requests = s.leaves[:0], s.requests[:0]
	s.request(s.nextLeaf(), n, p, last)
	s.evaluateLeaves()
}

// evaluateLeaves evaluates the batch, and then backs up the results in their order.
func (s *Search) evaluateLeaves() {
	s.results = slices.Grow(s.results[:0], len(s.leaves))[:len(s.leaves)]
	s.config.Evaluator.Evaluate(s.requests, s.results)
	for i := range s.leaves {
		l, result := &s.leaves[i], &s.results[i]
		s.expand(l.node, result)
		l.backUp()
		if l.node.byPlayouts {
			l.backUpAMAF(result)
		}
	}
}

func (s *Search) expand(n *node, e *eval.Evaluation) {
	n.byPlayouts = len(e.AMAF[game.Black]) > 0
	n.evaluated, n.winner, n.first, n.chance, n.visits = true, e.Winner, e.Chance, e.Chance, 1
	n.untried = make([]untriedMove, len(e.Moves))
	for i, m := range e.Moves {
		n.untried[i] = untried(m)
	}
	n.putLikeliestLast()
	s.bytes += int64(len(n.untried)) * moveBytes
	s.evaluations++
}
