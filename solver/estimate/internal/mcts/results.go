package mcts

import (
	"cmp"
	"math"
	"slices"

	"unlur/game"
)

// A Move is what the search thinks of one of the root's moves.
type Move struct {
	Cell game.Cell
	// Prior is the search's, and 0 where the rules decide the move at once.
	Prior float64
	// Visits counts the positions searched after the move, by any line. Chosen counts
	// the times that the root's own search chose it.
	Visits, Chosen int
	// Chance is the mover's. It means nothing without a visit or a Winner.
	Chance float64
	// Winner is proved by the rules, or else unknown.
	Winner game.Outcome
}

// Winner returns the root's winner if the search has proved it.
func (s *Search) Winner() game.Outcome { return s.root.winner }

// Chance returns the chance of the root's mover.
func (s *Search) Chance() float64 { return float64(s.root.chance) }

// Moves returns every legal move of the root, the one to play first: a win at once, a proved win, the surest move or
// a proved draw, and then by how often each was chosen. Of the losses, the longest come first.
func (s *Search) Moves() []Move {
	p := s.position
	wins, fouls := p.Immediate(p.ToMove)
	var moves []Move
	for c := range wins.All() {
		moves = append(moves, Move{Cell: c, Chance: 1, Winner: p.ToMove.Wins()})
	}
	left := p.Empty().Minus(wins)
	edges := slices.SortedFunc(slices.Values(s.root.allMoves()), playFirst(p.ToMove))
	if best, found := bestEdge(s.root, p.ToMove); found {
		edges = slices.Insert(slices.DeleteFunc(edges, func(e edge) bool { return e.cell == best.cell }), 0, best)
	}
	for _, e := range edges {
		moves, left = append(moves, e.move()), left.Without(e.cell)
	}
	threats, _ := p.Immediate(p.ToMove.Other())
	fair := left.Minus(fouls)
	for _, group := range []game.Set{fair.Intersect(threats), fair.Minus(threats), fouls} {
		for c := range group.All() {
			m := Move{Cell: c}
			// Beside a win at once, the other moves were never looked at.
			if wins.IsEmpty() || fouls.Has(c) {
				m.Winner = p.ToMove.Other().Wins()
			}
			moves = append(moves, m)
		}
	}
	return moves
}

func (e *edge) move() Move {
	m := Move{Cell: e.cell, Prior: float64(e.prior), Chosen: int(e.visits)}
	if e.searched() {
		m.Visits, m.Chance, m.Winner = int(e.child.visits), float64(e.chance()), e.child.winner
	}
	return m
}

// playFirst orders a mover's edges, the one to play first.
func playFirst(mover game.Colour) func(a, b edge) int {
	proved := func(e edge) int {
		switch {
		case e.child == nil || e.child.winner == game.Unknown:
			return 0
		case e.child.winner == mover.Wins():
			return 1
		case e.child.winner == game.Draw:
			return -1
		}
		return -2
	}
	chance := func(e edge) float32 {
		if !e.searched() {
			return -1
		}
		return e.chance()
	}
	return func(a, b edge) int {
		return cmp.Or(cmp.Compare(proved(b), proved(a)), cmp.Compare(b.visits, a.visits),
			cmp.Compare(chance(b), chance(a)), cmp.Compare(b.prior, a.prior), cmp.Compare(a.cell, b.cell))
	}
}

// Best returns the first of [Search.Moves]. It is quick once a move has been tried.
func (s *Search) Best() Move {
	e, found := bestEdge(s.root, s.position.ToMove)
	if !found {
		return s.Moves()[0]
	}
	return e.move()
}

// bestEdge returns the tried move to play, unless an untried one would be better.
// A proved draw is played if no other move looks better.
func bestEdge(n *node, mover game.Colour) (edge, bool) {
	if len(n.edges) == 0 {
		return edge{}, false
	}
	best := slices.MinFunc(n.edges, playFirst(mover))
	if best.child.winner != game.Unknown || best.visits == 0 {
		return best, best.child.winner != mover.Other().Wins() || len(n.untried) == 0
	}
	best = surest(n.edges, best)
	draw := slices.IndexFunc(n.edges, func(e edge) bool { return e.child.winner == game.Draw })
	if draw >= 0 && best.chance() <= 0.5 {
		return n.edges[draw], true
	}
	return best, true
}

// surest returns the move with the highest lower bound on its chance, among those with a fair
// share of the favourite's visits. A move that was found late needs long to overtake by visits alone.
func surest(edges []edge, favourite edge) edge {
	const leastShare = 8
	best := favourite
	for _, e := range edges {
		isRival := e.child.winner == game.Unknown && e.visits*leastShare >= favourite.visits
		if isRival && e.lowerBound() > best.lowerBound() {
			best = e
		}
	}
	return best
}

// lowerBound is a searched move's chance less some standard errors, as if each visit were a game.
func (e *edge) lowerBound() float64 {
	const standardErrors, leastVariance = 1.5, 0.003
	chance := float64(e.chance())
	return chance - standardErrors*math.Sqrt((chance*(1-chance)+leastVariance)/float64(e.visits+1))
}

// Line returns both colours' best moves from the root, as far as they have been searched.
func (s *Search) Line() []game.Cell {
	var line []game.Cell
	for p := s.position; ; {
		n := s.nodes[positionKey{p.Stones, p.ToMove}]
		best, found := bestEdge(n, p.ToMove)
		if !found {
			return line
		}
		line, p = append(line, best.cell), p.Play(best.cell)
	}
}

// Lead returns how much more often the root has chosen its best move than any other that may still win.
func (s *Search) Lead() int {
	best, rival := s.Best(), 0
	for _, e := range s.root.edges {
		if e.cell != best.Cell && e.child.winner == game.Unknown {
			rival = max(rival, int(e.visits))
		}
	}
	return best.Chosen - rival
}

// Visits returns the number of positions that have been searched below the root, in its own search or an earlier one.
func (s *Search) Visits() int { return int(s.root.visits) - 1 }

// Doubt returns the share of the root's visits that did not go to its best move. The priors count as a few visits.
func (s *Search) Doubt() float64 {
	const priorVisits = 3
	best, visits := s.Best(), float64(s.Visits())
	return (visits - float64(best.Chosen) + priorVisits*(1-best.Prior)) / (visits + priorVisits)
}
