package guidetrain

import (
	"cmp"
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
)

const (
	// Cheap positions are many. One that took fewer nodes than this makes an example only in about that proportion.
	cheapNodes = 24
	// A win has its moves compared if it took between these nodes, and otherwise less often the further off it is.
	leastCompared, mostCompared = 8, 60
	// No search makes more comparisons than this, since its positions are much alike.
	mostComparisons = 10
	// A comparison solves this many moves, and gives one up once it has cost patience times the cheapest so far.
	rivals   = 5
	patience = 1.25
	// An open position makes an example once it has taken this many nodes. Before that it may still prove cheap.
	leastOpenNodes = 40
)

// prove searches p for a while, and makes examples of the positions that the guide was asked about.
//
// Most positions are cheap only because of the lemmas before them, which the guide cannot see. So it learns the cost
// only of those that took at least half of the search so far.
func (s *Source) prove(p game.Position, budget uint64) (proved bool) {
	seen := &searched{latest: map[game.Position]visit{}}
	_, _, proved = s.search(p, budget, seen)
	comparisons := 0
	for _, i := range s.rng.Perm(len(seen.positions)) {
		r := seen.latest[seen.positions[i]]
		nodes, alone := float64(r.Nodes), 2*r.Nodes >= r.positions
		switch {
		case !r.Guided || !alone && s.rng.Float64()*cheapNodes > nodes:
		case !r.Proved:
			s.addOpen(r.Progress)
		case !r.Lemma.MoverWins && alone:
			s.add(r.FilledIn, -scoreOf(nodes), seen.workShares(r.Progress))
		case !r.Lemma.MoverWins:
			s.addMoves(r.FilledIn, seen.workShares(r.Progress))
		case r.Nodes <= 2: // No move can be much cheaper.
			s.add(r.FilledIn, scoreOf(nodes), []eval.Move{{Cell: r.Lemma.Move, Prior: 1}})
		case comparisons < mostComparisons && s.rng.Float64() < min(nodes/leastCompared, mostCompared/nodes):
			comparisons++
			s.compare(r.Progress)
		case alone:
			s.add(r.FilledIn, scoreOf(nodes), nil)
		}
	}
	return proved
}

// addOpen may make an example of a position that the search has given up.
// Those show the guide what a mistake looks like.
func (s *Source) addOpen(r core.Progress) {
	v := s.look(r.FilledIn)
	if v.proved {
		return
	}
	if played := s.ask(s.player, v.position); !s.agrees(v, played) || r.Nodes >= leastOpenNodes && v.score < 0 {
		s.addPlayed(v.position, played)
	}
}

// compare solves the move that won a position and some rivals, each from an empty table, and teaches the cheapest.
// To teach the move that won would only confirm the guide's habits.
func (s *Source) compare(r core.Progress) {
	p := r.FilledIn
	var winning []eval.Move
	var costs []float64
	least := 6*float64(r.Nodes) + 60
	for _, m := range s.drawRivals(p, r.Lemma.Move) {
		if cost, wins := s.solveMove(p.Play(m.Cell), uint64(patience*least)+2); wins {
			winning, costs, least = append(winning, m), append(costs, cost), min(least, cost)
		}
	}
	if len(winning) == 0 {
		return
	}
	// The cheapest is partly luck, so the cost lies between that and the first.
	// These examples are dear, and count twice.
	moves, cost := cheapest(winning, costs)
	for range 2 {
		s.add(p, scoreOf(math.Sqrt(cost*costs[0])), moves)
	}
}

// drawRivals returns a move of p and then some others, the likelier ones more often.
func (s *Source) drawRivals(p game.Position, first game.Cell) []eval.Move {
	others := slices.DeleteFunc(s.look(p).moves, func(m eval.Move) bool { return m.Cell == first })
	for i := range others {
		others[i].Prior /= float32(s.rng.ExpFloat64())
	}
	slices.SortFunc(others, func(a, b eval.Move) int { return cmp.Compare(b.Prior, a.Prior) })
	return append([]eval.Move{{Cell: first}}, others[:min(len(others), rivals-1)]...)
}

// solveMove reports whether the move that led to p is proved to win within the budget, and at what cost.
// If so, p makes an example.
func (s *Source) solveMove(p game.Position, budget uint64) (cost float64, wins bool) {
	if e := p.Ending(); e.Over() {
		return 0, e.Outcome == p.ToMove.Other().Wins()
	}
	seen := root{least: 2}
	v, nodes, proved := s.search(p, budget, &seen)
	if wins = proved && !v.MoverWins; wins && nodes >= seen.least {
		s.add(seen.FilledIn, -scoreOf(float64(nodes)), nil)
	}
	return float64(nodes), wins
}

// searched is an observer that keeps the latest on each position of a search, in the order in which they came.
type searched struct {
	positions []game.Position
	latest    map[game.Position]visit
}

// A visit is what a search has told of a position, and the number of positions that it had come to by then.
type visit struct {
	core.Progress
	positions uint64
}

func (s *searched) LeastNodes() uint64 { return 0 }

func (s *searched) Observe(p core.Progress) {
	if p.Proved && p.Lemma == nil {
		return // The tables had the result, so it says nothing about the cost.
	}
	if _, known := s.latest[p.Position]; !known {
		s.positions = append(s.positions, p.Position)
	}
	s.latest[p.Position] = visit{p, uint64(len(s.positions))}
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
