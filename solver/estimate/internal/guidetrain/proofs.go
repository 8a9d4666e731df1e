package guidetrain

import (
	"slices"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
)

const (
	// Cheap positions are many. One that took fewer nodes than this makes an example only in about that proportion.
	cheapNodes = 16
	// A win that took more nodes than this has its moves compared only in the inverse proportion.
	comparedNodes = 30
	// A rival is given up once it has cost this many times the cheapest so far.
	patience = 1.25
	// No search makes more comparisons than this, since its positions are much alike.
	mostComparisons = 10
	// An open position makes an example once it has taken this many nodes. Before that it may still prove cheap.
	leastOpenNodes = 40
)

// prove searches p for a while, and makes examples of the positions that the guide was asked about.
func (s *Source) prove(p game.Position, budget uint64) (proved bool) {
	seen := &searched{latest: map[game.Position]core.Progress{}}
	_, _, proved = s.search(p, budget, seen)
	s.rng.Shuffle(len(seen.positions), func(i, j int) {
		seen.positions[i], seen.positions[j] = seen.positions[j], seen.positions[i]
	})
	comparisons := 0
	for _, position := range seen.positions {
		r := seen.latest[position]
		nodes := float64(r.Nodes)
		switch {
		case !r.Guided || s.rng.Float64()*cheapNodes > nodes:
		case !r.Proved:
			s.addOpen(r)
		case !r.Lemma.MoverWins:
			s.add(r.FilledIn, -scoreOf(nodes), seen.workShares(r))
		case r.Nodes <= 2: // No move can be much cheaper.
			s.add(r.FilledIn, scoreOf(nodes), []eval.Move{{Cell: r.Lemma.Move, Prior: 1}})
		case comparisons < mostComparisons && s.rng.Float64()*nodes < comparedNodes:
			comparisons++
			s.compareBySolving(r)
		default:
			s.add(r.FilledIn, scoreOf(nodes), nil)
		}
	}
	return proved
}

// addOpen makes an example of a position that the search has given up, if the player does not think it won either.
// Those show the guide what a mistake looks like.
func (s *Source) addOpen(r core.Progress) {
	v := s.look(r.FilledIn)
	if played := s.ask(s.player, v.position); !v.proved && !s.agrees(v, played) {
		s.add(v.position, scoreOfChance(played.Chance), played.Moves)
	} else if !v.proved && r.Nodes >= leastOpenNodes && v.score < 0 {
		s.lookAhead(v)
	}
}

// compareBySolving solves the move that won a position and some rivals, each from an empty table, and teaches the
// cheapest. To teach the move that won would only confirm the guide's habits.
func (s *Source) compareBySolving(r core.Progress) {
	p, won := r.FilledIn, eval.Move{Cell: r.Lemma.Move}
	others := slices.DeleteFunc(s.look(p).moves, func(m eval.Move) bool { return m.Cell == won.Cell })
	var winning []eval.Move
	var costs []float64
	least := 4*float64(r.Nodes) + 20
	for _, m := range s.drawRivals(append([]eval.Move{won}, others...)) {
		if cost, wins := s.solveMove(p.Play(m.Cell), uint64(patience*least)+2); wins {
			winning, costs, least = append(winning, m), append(costs, cost), min(least, cost)
		}
	}
	if len(winning) > 0 {
		moves, cost := cheapest(winning, costs)
		s.add(p, (scoreOf(cost)+scoreOf(float64(r.Nodes)))/2, moves)
	}
}

// solveMove reports whether the move that led to p is proved to win within the budget, and at what cost.
func (s *Source) solveMove(p game.Position, budget uint64) (cost float64, wins bool) {
	if e := p.Ending(); e.Over() {
		return 0, e.Outcome == p.ToMove.Other().Wins()
	}
	seen := root{least: 2}
	v, nodes, proved := s.search(p, budget, &seen)
	if wins = proved && !v.MoverWins; wins && nodes > 1 && s.rng.Float64() < rivalShare {
		s.add(seen.FilledIn, -scoreOf(float64(nodes)), nil)
	}
	return float64(nodes), wins
}

// searched is an observer that keeps the latest on each position of a search, in the order in which they came.
type searched struct {
	positions []game.Position
	latest    map[game.Position]core.Progress
}

func (s *searched) LeastNodes() uint64 { return 0 }

func (s *searched) Observe(p core.Progress) {
	if p.Proved && p.Lemma == nil {
		return // The tables had the result, so it says nothing about the cost.
	}
	if _, known := s.latest[p.Position]; !known {
		s.positions = append(s.positions, p.Position)
	}
	s.latest[p.Position] = p
}

// workShares returns the searched moves of a lost position with their shares of the work.
func (s *searched) workShares(lost core.Progress) (moves []eval.Move) {
	var work []float64
	for m := range lost.Visited.All() {
		if after, known := s.latest[lost.FilledIn.Play(m)]; known {
			moves, work = append(moves, eval.Move{Cell: m}), append(work, float64(after.Nodes+1))
		}
	}
	return shares(moves, work)
}
