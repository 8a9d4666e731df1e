package playout

import "unlur/game"

// A worker grows one subtree at a time, on one thread.
type worker struct {
	board board
	rng   random
	grow  bool // whether there is memory for more nodes
	edges int  // allocated since the tree last asked
}

// descend runs one playout from n, which is the position on the worker's board,
// and records it in n and below. A nil node lies outside the tree, and the root has a nil parent.
func (w *worker) descend(parent, n *node) game.Outcome {
	if n == nil {
		return w.board.playout(&w.rng)
	}
	if n.proved != game.Unknown {
		return n.proved
	}
	e := n.choose()
	w.board.play(e.at)
	if e.first.playouts >= expandAfter {
		w.expand(parent, n, e)
	}
	outcome := w.descend(n, n.child(e))

	scored := points(outcome, n.mover)
	n.visits++
	e.first.add(tally{1, scored})
	n.inheritProof(e)
	for i := range n.edges {
		e := &n.edges[i]
		made := int32(w.board.spot(e.at).owner >> (n.mover & 1) & 1)
		e.ever.add(tally{made, made * scored})
	}
	return outcome
}

// expand gives e a node for the position on the worker's board, if it has none.
func (w *worker) expand(parent, n *node, e *edge) {
	if e.child == 0 && w.grow {
		n.adopt(e, newNode(&w.board, parent))
		w.edges += w.board.empties
	}
}
