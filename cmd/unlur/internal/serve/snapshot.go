package serve

import (
	"cmp"
	"slices"

	"unlur/game"
	"unlur/internal/phase"
)

// A snapshot is one line of an analysis. Each replaces the one before.
type snapshot struct {
	Position value   `json:"position"`
	Moves    []value `json:"moves"`
	progress
}

// Among moves of one result, those of a higher rank are listed first, and the engine plays the first.
const (
	rankOfImported  = -2
	rankOfQuickLoss = -1
	rankOfCertified = 1
	rankOfQuickWin  = 2
)

func (f *findings) snapshot() snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	snap, best := snapshot{Moves: []value{}}, phase.Exactly(phase.Loss)
	source := ""
	for _, o := range f.options {
		v := f.value(o)
		snap.Moves = append(snap.Moves, v)
		best = best.Or(f.worth(o))
		source = cmp.Or(source, v.Source)
	}
	sortBestFirst(snap.Moves)
	snap.keepToLine(f.expected)
	first := snap.Moves[0]
	if first.Result == win {
		source = first.Source
	}
	if f.line.coloursAreSettled() && f.position.known() {
		best, source = phase.Of(f.position.winner, f.line.current.Position().ToMove), f.position.basis.Source()
	}
	snap.Position = value{Result: resultOf(best), Source: source}
	switch {
	case !best.Proved():
		snap.Position.Estimate = first.Estimate
		if first.Note == beyondSearch {
			snap.Position.Note = beyondSearch
		}
	case snap.Position.Result == tie || snap.Position.Result == win && first.promise() < 0.5:
		snap.withholdEstimates()
	}
	if snap.Position.Result == win && first.Result != win {
		snap.Position.Note = "the winning move is not found yet"
	}
	return snap
}

// searchNoise is about how far the chance of one move differs from one search to the next.
const searchNoise = 0.04

// keepToLine puts first the move that the line before gave, unless a proof or a clearly higher
// estimate speaks for another. Otherwise the advice would change at random between equal moves.
func (s *snapshot) keepToLine(expected string) {
	i := slices.IndexFunc(s.Moves, func(v value) bool { return v.Move == expected })
	if i <= 0 || s.Moves[i].Estimate == nil || s.Moves[0].Estimate == nil {
		return
	}
	v := s.Moves[i]
	if s.Moves[0].Estimate.Chance-v.Estimate.Chance > searchNoise {
		s.Moves[i].Note = "the line before gave this move, which a closer search puts lower"
		return
	}
	v.Note = "the move of the line before, and about as good as any"
	s.Moves = slices.Insert(slices.Delete(s.Moves, i, i+1), 0, v)
}

// withholdEstimates is for estimates that the proof of the position may contradict. The moves keep their order.
func (s *snapshot) withholdEstimates() {
	for i := range s.Moves {
		s.Moves[i].Estimate, s.Moves[i].Line = nil, nil
	}
}

func (f *findings) value(o option) value {
	v := value{Move: f.line.board().MoveName(o.move), Result: resultOf(f.worth(o)), Source: f.source(o)}
	isOver, inContract := o.after.Ending().Over(), o.after.InContract()
	switch {
	case isOver && v.Result == win:
		v.Note, v.rank = "wins at once", rankOfQuickWin
	case isOver && v.Result == loss:
		v.Note, v.rank = "foul", rankOfQuickLoss
	case o.move == f.certified && v.Result == win:
		v.Note, v.rank = "the certificate's move", rankOfCertified
	case f.maySwap(o) && o.winner == o.colour.Wins():
		v.Note = "the opponent swaps"
	case inContract && v.Result == unknown && o.winner == game.WhiteWins:
		v.Result, v.Note = safe, "the opponent loses by passing, and must add a stone"
	case inContract && v.Result == unknown && o.winner == game.Draw:
		v.Note = "a pass then draws; more stones are unproved"
	case inContract && v.Result == loss && o.winner == game.BlackWins:
		v.Note, v.rank = "the opponent passes", rankOfQuickLoss
	}
	if v.Source == imported {
		v.rank = rankOfImported
	}
	switch {
	case f.worth(o).Proved() || o.opinion == nil || o.opinion.ignoresProof(o):
	case !o.opinion.hasFigure():
		v.Note = cmp.Or(v.Note, beyondSearch)
	default:
		v.Estimate, v.Line = &o.opinion.share, f.line.moveNames(o.opinion.line)
	}
	return v
}
