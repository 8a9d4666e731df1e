package playout

import "unlur/game"

// The weights of the search, in playouts. They were set by matches on side 5.
const (
	expandAfter   = 8    // of a move, before it gets a node
	raveHorizon   = 1000 // at about this many of its own, a move's two records weigh the same
	evenPrior     = 8    // half won, for every move
	bridgePrior   = 8    // won, for the repair of a bridge
	borderPrior   = 8    // lost, for a border cell with no stone beside it
	inheritedMost = 32   // copied from the mover's previous turn
)

// points scores an outcome for colour c: 2 for a win, 1 for a draw.
func points(o game.Outcome, c game.Colour) int32 {
	switch o {
	case c.Wins():
		return 2
	case game.Draw:
		return 1
	}
	return 0
}

// A tally counts playouts and the points that one colour scored in them.
type tally struct{ playouts, points int32 }

func (t *tally) add(u tally) { t.playouts += u.playouts; t.points += u.points }

// other returns the same playouts as the opponent scored them.
func (t tally) other() tally { return tally{t.playouts, 2*t.playouts - t.points} }

// atMost scales t down to the given number of playouts.
func (t tally) atMost(playouts int32) tally {
	if t.playouts <= playouts {
		return t
	}
	return tally{playouts, int32((int64(t.points)*int64(playouts) + int64(t.playouts/2)) / int64(t.playouts))}
}

// An edge is a move of a node, with its record for the node's mover.
type edge struct {
	first tally // playouts that began with the move
	ever  tally // playouts in which the mover made it at any time (RAVE), and its prior
	at    point
	child uint16 // 1 + its index in node.children, or 0
	lost  bool   // proved
}

// A node is a position in the tree.
type node struct {
	edges    []edge
	children []*node
	visits   int32
	open     int16 // edges that are not lost
	mover    game.Colour
	proved   game.Outcome // a draw only on a full board
}

// newNode lists the moves that do not lose at once. A win is taken. Otherwise a
// foul loses, and so does any move that leaves the opponent a winning cell,
// because no stone elsewhere changes the chains that meet there. That holds in
// Hex and under every rule set.
func newNode(b *board, previous *node) *node {
	me, opponent := b.mover, b.mover.Other()
	n := &node{mover: me}
	if b.empties == 0 {
		n.proved = game.Draw
		return n
	}
	n.edges = make([]edge, 0, b.empties)
	threat := noPoint
	for _, p := range b.empty[:b.empties] {
		switch b.judge(p, me) {
		case me.Wins():
			n.edges, n.proved = nil, me.Wins()
			return n
		case game.Unknown:
			n.edges = append(n.edges, edge{at: p, ever: tally{evenPrior, evenPrior}})
		}
		if b.judge(p, opponent) == opponent.Wins() {
			threat = p
		}
	}
	if threat != noPoint {
		var block []edge
		if e := n.edge(threat); e != nil {
			block = []edge{*e}
		}
		n.edges = block
	}
	n.open = int16(len(n.edges))
	if n.open == 0 {
		n.proved = opponent.Wins()
	}
	n.addPriors(b, previous)
	return n
}

// addPriors guesses at the moves of a new node. The node of the mover's previous turn may be nil.
func (n *node) addPriors(b *board, previous *node) {
	var known [pointLimit]tally
	if previous != nil {
		for _, e := range previous.edges {
			known[e.at&pointMask] = e.ever
		}
	}
	for repairs := b.bridgeRepairs(); repairs != 0; repairs &= repairs - 1 {
		if e := n.edge(b.toward(b.last, repairs)); e != nil {
			e.ever.add(tally{bridgePrior, 2 * bridgePrior})
		}
	}
	for i := range n.edges {
		e := &n.edges[i]
		e.ever.add(known[e.at&pointMask].atMost(inheritedMost))
		if b.outside[e.at&pointMask] != 0 && b.spot(e.at).around == [2]ring{} {
			e.ever.add(tally{borderPrior, 0})
		}
	}
}

func (n *node) edge(p point) *edge {
	for i := range n.edges {
		if n.edges[i].at == p {
			return &n.edges[i]
		}
	}
	return nil
}

func (n *node) child(e *edge) *node {
	if e.child == 0 {
		return nil
	}
	return n.children[e.child-1]
}

func (n *node) adopt(e *edge, child *node) {
	n.children = append(n.children, child)
	e.child = uint16(len(n.children))
}

// choose returns the open move with the best blend of its two records. This is
// Gelly and Silver's RAVE with Silver's minimum-error weight, as one fraction.
// The priors and the noise of the playouts explore enough without a UCB term.
// The conversions forbid fused multiply-adds, which would round differently on some processors.
func (n *node) choose() *edge {
	best, bestPoints, bestPlayouts := 0, float32(-1), float32(1)
	edges := n.edges
	for i := range edges {
		e := &edges[i]
		ever := float32(e.ever.playouts)
		points, playouts := float32(e.ever.points), ever
		if e.first.playouts != 0 {
			weight := 1 + float32(ever*(1.0/raveHorizon))
			points += float32(float32(e.first.points) * weight)
			playouts += float32(float32(e.first.playouts) * weight)
		}
		if points*bestPlayouts > bestPoints*playouts && !e.lost {
			best, bestPoints, bestPlayouts = i, points, playouts
		}
	}
	return &n.edges[best]
}

// inheritProof applies minimax: one winning move wins, and all moves lost lose.
func (n *node) inheritProof(e *edge) {
	child := n.child(e)
	switch {
	case child == nil || e.lost:
	case child.proved == n.mover.Wins():
		n.proved = child.proved
	case child.proved == n.mover.Other().Wins():
		e.lost = true
		n.open--
		if n.open == 0 {
			n.proved = child.proved
		}
	}
}
