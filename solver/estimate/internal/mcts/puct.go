package mcts

import (
	"math"

	"unlur/game"
)

const (
	// exploration weighs a move's prior against its chance, which runs from 0 to 1.
	exploration = 0.6
	// An untried move is taken to be worse than its position by this much, times the root of the prior tried so far.
	untriedDiscount = 0.2
)

// selectByPUCT returns the index of a proved win, or else of the unproved edge with the best score, or else -1.
// A visit that is pending counts as a loss, to spread a batch out.
func (s *Search) selectByPUCT(n *node, p game.Position) int {
	best := -1
	var triedPrior float32
	bestScore := float32(-1)
	bonus := exploration * float32(math.Sqrt(float64(n.visits)))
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
		score := chance + bonus*e.prior/(1+visits)
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if last := len(n.untried) - 1; last >= 0 {
		score := n.chance - untriedDiscount*float32(math.Sqrt(float64(triedPrior))) + bonus*n.untried[last].prior()
		if best < 0 || score > bestScore {
			return s.try(n, p, last)
		}
	}
	return best
}
