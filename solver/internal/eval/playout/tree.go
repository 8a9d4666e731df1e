// Package playout owns the tree search that needs no network: a fast board, random
// playouts, the tree and its parallel schedule.
package playout

import "unlur/game"

const (
	// MaxPlayouts is the most that a position can be given before its counters overflow.
	MaxPlayouts = 1_000_000_000

	maxEdges = 4 << 20 // 100 MB; beyond it playouts go on and the tree stays as it is
)

// A Tree is the search of one position. It is not safe for concurrent use.
type Tree struct {
	position game.Position
	board    *board
	root     *node
	rng      random
	edges    int
	workers  []*worker
	jobs     []*job
}

// New returns a tree for a valid, unfinished position.
func New(p game.Position, seed uint64, threads int) *Tree {
	t := &Tree{position: p, board: newBoard(p), rng: random(seed)}
	// Ties go to the first move of a node, so let the seed decide the order.
	b := t.board
	for i := range b.empties {
		j := t.rng.below(i + 1)
		b.empty[i], b.empty[j] = b.empty[j], b.empty[i]
		b.spot(b.empty[i]).slot, b.spot(b.empty[j]).slot = uint16(i), uint16(j)
	}
	t.root = newNode(b, nil)
	for range min(max(threads, 1), picksPerRound) {
		t.workers = append(t.workers, new(worker))
	}
	return t
}

// Position returns the position at the root.
func (t *Tree) Position() game.Position { return t.position }

// Proved returns the winner if the tree holds a whole proof, and otherwise [game.Unknown].
func (t *Tree) Proved() game.Outcome { return t.root.proved }

// Play moves the root down to the position after c, which must not end the
// game, and keeps what is known of it.
func (t *Tree) Play(c game.Cell) {
	var next *node
	if e := t.root.edge(t.board.point(c)); e != nil {
		next = t.root.child(e)
	}
	t.position = t.position.Play(c)
	t.board.play(t.board.point(c))
	if next == nil {
		next = newNode(t.board, nil)
	}
	t.root, t.edges = next, next.size()
}

func (n *node) size() int {
	edges := cap(n.edges)
	for _, child := range n.children {
		edges += child.size()
	}
	return edges
}

// Round runs a few milliseconds' worth of playouts, at most limit, and returns
// how many. It returns 0 when the root is proved or can count no further.
func (t *Tree) Round(limit int) int {
	limit = min(limit, MaxPlayouts-int(t.root.visits))
	if t.root.proved != game.Unknown || limit <= 0 {
		return 0
	}
	for _, w := range t.workers {
		t.edges += w.edges
		w.edges = 0
	}
	for _, w := range t.workers {
		w.grow = t.edges < maxEdges
	}
	if t.root.visits < subtreeVisits {
		return t.soloRound(min(limit, soloPlayouts))
	}
	limit = min(limit, picksPerRound*pickPlayouts)
	jobs := t.plan(limit)
	t.run(jobs)
	for _, j := range jobs {
		j.report()
	}
	return limit
}

func (t *Tree) soloRound(playouts int) int {
	w := t.workers[0]
	w.rng = random(t.rng.next())
	for range playouts {
		w.board.copyFrom(t.board)
		w.descend(nil, t.root)
	}
	return playouts
}
