package guidetrain

import (
	"cmp"
	"slices"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
)

// A view is what the rules and the guide make of a position without a search.
type view struct {
	position game.Position // after Hex's fill-in
	proved   bool
	score    float64
	// moves are those that need a search, with the guide's priors, the best first. A proved position has none.
	moves []eval.Move
}

// root is an observer that keeps the last that it is told, which is about the root of a search,
// if that has taken the least nodes.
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
