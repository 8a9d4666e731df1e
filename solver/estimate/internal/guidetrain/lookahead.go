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
	// A won position compares this many of its moves, and a lost one adds up this many.
	rivals   = 5
	defences = 5
	// Of the lost positions that a comparison looks at, this share make examples.
	rivalShare = 0.4
)

// A view is what the rules and the guide make of a position without a search.
type view struct {
	position game.Position // after Hex's fill-in
	proved   bool
	score    float64
	// moves are those that need a search, with the guide's priors, the best first. A proved position has none.
	moves []eval.Move
}

// root is an observer that keeps the last that it is told, which is about the root of a search.
type root struct {
	core.Progress
	least uint64
}

func (r *root) LeastNodes() uint64      { return r.least }
func (r *root) Observe(p core.Progress) { r.Progress = p }

// look returns the view of p, in which the game may be over.
func (s *Source) look(p game.Position) view {
	decided := func(moverWins bool) view {
		if moverWins {
			return view{position: p, proved: true, score: 1}
		}
		return view{position: p, proved: true, score: -1}
	}
	if e := p.Ending(); e.Over() {
		return decided(e.Outcome == p.ToMove.Wins())
	}
	var seen root
	if v, _, proved := s.search(p, 1, &seen); proved {
		return decided(v.MoverWins)
	}
	e := s.ask(s.guide, seen.FilledIn)
	if e.Winner != game.Unknown {
		return decided(e.Winner == p.ToMove.Wins())
	}
	if slices.ContainsFunc(e.Moves, func(m eval.Move) bool { return seen.Live.Has(m.Cell) }) {
		e.Moves = slices.DeleteFunc(e.Moves, func(m eval.Move) bool { return !seen.Live.Has(m.Cell) })
	}
	slices.SortFunc(e.Moves, func(a, b eval.Move) int { return cmp.Compare(b.Prior, a.Prior) })
	return view{position: seen.FilledIn, score: 2*float64(e.Chance) - 1, moves: e.Moves}
}

// drawRivals returns some of the moves, the likelier ones more often. The first is always among them.
func (s *Source) drawRivals(moves []eval.Move) []eval.Move {
	drawn := slices.Clone(moves)
	for i := range drawn[1:] {
		drawn[1+i].Prior /= float32(s.rng.ExpFloat64())
	}
	slices.SortFunc(drawn[1:], func(a, b eval.Move) int { return cmp.Compare(b.Prior, a.Prior) })
	return drawn[:min(len(drawn), rivals)]
}

// compareByLookahead teaches which move of a position that looks won seems cheapest two moves on. It returns the
// moves as it has taught them.
func (s *Source) compareByLookahead(v view) []eval.Move {
	var winning []eval.Move
	var costs []float64
	for _, m := range s.drawRivals(v.moves) {
		if score := s.lookAhead(s.look(v.position.Play(m.Cell))); score < 0 {
			winning, costs = append(winning, m), append(costs, costOf(score))
		}
	}
	if len(winning) == 0 {
		played := s.ask(s.player, v.position)
		s.add(v.position, scoreOfChance(played.Chance), played.Moves)
		return played.Moves
	}
	moves, cost := cheapest(winning, costs)
	s.add(v.position, scoreOf(cost), moves)
	return moves
}

// lookAhead returns the score of a position after a move that may win, and may make an example of it.
//
// A loss costs the sum of its refutations. The strongest few stand for all, by the guide's shares of the work.
func (s *Source) lookAhead(v view) (score float64) {
	if v.proved {
		return v.score
	}
	teaches := s.rng.Float64() < rivalShare
	if played := s.ask(s.player, v.position); !s.agrees(v, played) || v.score > 0 {
		if score = scoreOfChance(played.Chance); teaches {
			s.add(v.position, score, played.Moves)
		}
		return score
	}
	moves := slices.Clone(v.moves)
	work := make([]float64, len(moves))
	var cost, share, total float64
	for i, m := range moves {
		if total += float64(m.Prior); i < defences {
			work[i] = 1 + costOf(max(0, s.look(v.position.Play(m.Cell)).score))
			cost, share = cost+work[i], share+float64(m.Prior)
		} else {
			work[i] = cost * float64(m.Prior) / share
		}
	}
	// A defence that the guide has no answer to says little of the cost, so the player's opinion bounds that.
	score = -math.Max(scoreOf(cost*total/share), scoreOfChance(1-closeChance)/2)
	if teaches {
		s.add(v.position, score, shares(moves, work))
	}
	return score
}
