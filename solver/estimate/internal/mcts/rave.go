package mcts

import (
	"slices"

	"unlur/game"
	"unlur/solver/internal/eval"
)

// The playouts of one evaluation are too few for a good policy. So a node adds up the all-moves-as-first (AMAF) results
// of every playout below it, and selects by those until a move's own visits say more. This is Gelly and Silver's RAVE.
// The weights are in evaluations.
const (
	// A move's own visits and its AMAF results weigh the same after about this many visits.
	raveHorizon = 50
	// A node's AMAF results start from its priors, with this weight.
	priorWeight = 1
	// They also start from those of the mover's previous turn, with at most this weight.
	inheritedWeight = 1.6
)

// selectByRAVE returns the index of a proved win, or else of the unproved edge with the best blend of its chance and
// its AMAF results, or else -1. The path leads to n. A visit that is pending counts as a loss, to spread a batch out.
// The noise of the playouts explores enough, so there is no term for exploration.
func (s *Search) selectByRAVE(n *node, p game.Position, path []step) int {
	if n.amaf == nil {
		s.startAMAF(n, path)
	}
	best, bestValue := -1, eval.Tally{Weight: 1, Score: -1}
	for i := range n.edges {
		e := &n.edges[i]
		if e.child.winner == p.ToMove.Wins() {
			return i
		}
		if value := e.blend(n.amaf[e.cell]); e.child.winner == game.Unknown && better(value, bestValue) {
			best, bestValue = i, value
		}
	}
	bestUntried := -1
	for i, m := range n.untried {
		if value := n.amaf[m.cell]; better(value, bestValue) {
			bestUntried, bestValue = i, value
		}
	}
	if bestUntried >= 0 {
		return s.try(n, p, bestUntried)
	}
	return best
}

// better compares two mean scores.
func better(a, b eval.Tally) bool { return a.Score*b.Weight > b.Score*a.Weight }

// blend adds the move's own visits to its AMAF results, with Silver's minimum-error weight.
// The conversions forbid fused multiply-adds, which would round differently on some processors.
func (e *edge) blend(amaf eval.Tally) eval.Tally {
	weight := 1 + amaf.Weight/raveHorizon
	return eval.Tally{
		Weight: amaf.Weight + float32(weight*float32(e.visits+int32(e.pending))),
		Score:  amaf.Score + float32(weight*float32(e.visits)*e.chance()),
	}
}

// startAMAF gives n its first AMAF results. Most nodes are visited only once, and never need the memory.
func (s *Search) startAMAF(n *node, path []step) {
	var last game.Cell
	for _, m := range n.untried {
		last = max(last, m.cell)
	}
	for _, e := range n.edges {
		last = max(last, e.cell)
	}
	n.amaf = make([]eval.Tally, last+1)
	s.bytes += int64(len(n.amaf)) * tallyBytes

	var previous []eval.Tally
	if len(path) >= 2 {
		previous = path[len(path)-2].from.amaf
	}
	// A move with the mean prior starts halfway between the node's chance and an even game.
	scale := (n.first + 0.5) / 2 * float32(len(n.edges)+len(n.untried))
	start := func(c game.Cell, prior float32) {
		t := eval.Tally{Weight: priorWeight, Score: priorWeight * min(1, scale*prior)}
		if int(c) < len(previous) && previous[c].Weight > 0 {
			share := min(1, inheritedWeight/previous[c].Weight)
			t.Weight += float32(share * previous[c].Weight)
			t.Score += float32(share * previous[c].Score)
		}
		n.amaf[c] = t
	}
	for _, m := range n.untried {
		start(m.cell, m.prior())
	}
	for _, e := range n.edges {
		start(e.cell, e.prior)
	}
}

// backUpAMAF adds the leaf's playouts to each node above it. The moves of the path were played in all of them.
// It overwrites those in the result.
func (l *leaf) backUpAMAF(result *eval.Evaluation) {
	score := result.Chance
	for _, st := range slices.Backward(l.path) {
		score = 1 - score
		tallies := result.AMAF[st.mover]
		tallies[st.from.edges[st.edge].cell] = eval.Tally{Weight: 1, Score: score}
		sums := st.from.amaf
		for c, t := range tallies[:len(sums)] {
			sums[c].Weight += t.Weight
			sums[c].Score += t.Score
		}
	}
}
