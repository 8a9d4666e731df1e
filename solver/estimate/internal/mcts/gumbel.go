package mcts

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"unlur/game"
	"unlur/solver/internal/eval"
)

const (
	// chanceLogits is what the whole range of chances is worth in logits.
	chanceLogits = 24
	// Sequential halving starts with one move for this many evaluations.
	evaluationsPerCandidate = 4
	maxCandidates           = 16
)

// A Sample is a move for a training game, and what the search has learnt on the way.
type Sample struct {
	Cell game.Cell
	// Chance is the mover's after that move.
	Chance float32
	// Policy holds the network's priors, improved by the search.
	Policy []eval.Move
}

// Sample draws a move from an improved policy, by Gumbel noise and sequential
// halving (Danihelka et al., 2022). That improves on the priors even with a few
// dozen evaluations. It reports false if the rules decide the root within a move.
func (s *Search) Sample(evaluations int) (Sample, bool) {
	cell, ok := s.draw(evaluations, noise{1, chanceLogits, false})
	if !ok {
		return Sample{}, false
	}
	return Sample{cell, s.rootEdge(cell).chance(), s.improvedPolicy()}, true
}

// Vary is [Search.Sample] for a move that should depend little on the network's habits. It flattens the priors, so that
// the search compares moves that the network would seldom play. Its favourite is among them, as it may be forced.
func (s *Search) Vary(evaluations int) (game.Cell, bool) {
	return s.draw(evaluations, noise{4, 16, true})
}

// noise says how a move is drawn: by its prior's logit over the flatness, and its chance in logits.
type noise struct {
	flatness, chanceLogits float64
	keepFavourite          bool
}

func (s *Search) draw(evaluations int, n noise) (game.Cell, bool) {
	moves := s.sharpMoves()
	if len(moves) == 0 {
		return game.NoCell, false
	}
	type candidate struct {
		cell         game.Cell
		noisy, score float64
	}
	byScore := func(a, b candidate) int { return cmp.Compare(b.score, a.score) }
	left := make([]candidate, len(moves))
	for i, e := range moves {
		noisy := math.Log(float64(e.prior))/n.flatness - math.Log(s.rng.ExpFloat64())
		left[i] = candidate{e.cell, noisy, noisy}
	}
	slices.SortFunc(left, byScore)
	last := min(len(left), maxCandidates, max(2, evaluations/evaluationsPerCandidate)) - 1
	if n.keepFavourite {
		favourite := slices.MaxFunc(moves, func(a, b edge) int { return cmp.Compare(a.prior, b.prior) }).cell
		left[last] = left[max(last, slices.IndexFunc(left, func(c candidate) bool { return c.cell == favourite }))]
	}
	left = left[:last+1]
	rounds := max(1, bits.Len(uint(len(left)-1)))
	for range rounds {
		each := max(1, evaluations/rounds/len(left))
		if len(moves) == 1 {
			each = 1
		}
		for i, c := range left {
			s.runMove(c.cell, each)
			left[i].score = c.noisy + n.chanceLogits*float64(s.rootEdge(c.cell).chance())
		}
		slices.SortFunc(left, byScore)
		left = left[:(len(left)+1)/2]
	}
	return left[0].cell, true
}

// sharpMoves returns the root's moves with priors in the proportions that the network gave them.
func (s *Search) sharpMoves() []edge {
	moves := s.root.allMoves()
	for i := range moves {
		moves[i].prior = float32(math.Pow(float64(moves[i].prior), float64(temperature)))
	}
	return moves
}

// improvedPolicy adds each move's chance to its logit. A move without one gets the
// mean of the others, by their priors.
func (s *Search) improvedPolicy() []eval.Move {
	moves := s.sharpMoves()
	var sum, weight, best float32
	for i := range moves {
		if e := &moves[i]; e.searched() {
			sum, weight, best = sum+e.prior*e.chance(), weight+e.prior, max(best, e.chance())
		}
	}
	policy, total := make([]eval.Move, len(moves)), float32(0)
	for i := range moves {
		e, chance := &moves[i], sum/weight
		if e.searched() {
			chance = e.chance()
		}
		policy[i] = eval.Move{Cell: e.cell, Prior: e.prior * float32(math.Exp(float64(chanceLogits*(chance-best))))}
		total += policy[i].Prior
	}
	for i := range policy {
		policy[i].Prior /= total
	}
	return policy
}
