package analysis

import (
	"cmp"
	"math"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Report is what a study knows so far, for the seat to move.
type Report struct {
	Position Assessment
	// Moves has every legal move, the best first.
	Moves []Assessment
}

// An Assessment is what is known of a move or a position, for one seat.
type Assessment struct {
	// Move is [game.NoMove] for a position.
	Move   game.Move
	Result contracts.Result
	// Basis is exact if Result is decided, and otherwise estimated if there is an estimate.
	Basis basis.Basis
	// Estimate is nil if Result is decided, or there is no figure.
	Estimate *estimate.Option
	// Safe marks an undecided contract stone after which a pass is proved to lose.
	Safe bool
	Note Note

	rank int // orders the moves of one result
}

// A Note says more of an assessment, in words.
type Note string

// The notes that callers may need to tell from the others.
const (
	// BeyondSearch marks a contract stone that the engine has looked at, and has no figure for.
	BeyondSearch Note = "no figure, since the search was too short to play the contract out"
	// MoveNotFound marks a position that is proved to be a win.
	MoveNotFound Note = "the winning move is not found yet"
	// NotSearched marks a point of a graph that has yet to get its short search.
	NotSearched Note = "not searched yet"
)

// Among moves of one result, those of a higher rank are listed first.
const (
	rankOfImported  = -2
	rankOfQuickLoss = -1
	rankOfPass      = 1
	rankOfCertified = 2
	rankOfQuickWin  = 3
)

func positionAssessment(s provedScore) Assessment {
	v := Assessment{Move: game.NoMove, Result: s.Result(), Basis: s.basis}
	if !s.IsExact() {
		v.Basis = basis.Unknown.Inherit(s.basis)
	}
	return v
}

func (v Assessment) withEstimate(e *estimate.Option) Assessment {
	if e != nil {
		v.Estimate, v.Basis = e, e.Basis.Inherit(v.Basis)
	}
	return v
}

func (v Assessment) forOpponent() Assessment {
	v.Result = v.Result.ForOpponent()
	if v.Estimate != nil {
		v.Estimate = new(v.Estimate.ForOpponent())
	}
	return v
}

// promise orders assessments: a win comes before every estimate, and a loss after all that were searched.
func (v Assessment) promise() float64 {
	switch {
	case v.Estimate != nil:
		return v.Estimate.Chance
	case v.Note == BeyondSearch || v.Safe:
		return 0.5 // as the engine ranks it
	}
	return [...]float64{contracts.Win: 2, contracts.Draw: 0.5, contracts.Loss: -1}[v.Result]
}

func (v Assessment) visits() int {
	if v.Estimate == nil {
		return 0
	}
	return v.Estimate.Visits
}

// Report returns the values so far. It does not search.
func (s *Study) Report() Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, best := Report{}, provedScore{contracts.ExactScore(0), basis.Proved}
	for i := range s.options {
		score := s.score(&s.options[i])
		v := s.assess(&s.options[i], score)
		r.Moves, best = append(r.Moves, v), provedScore{best.Or(score.Score), best.basis.Inherit(v.Basis)}
	}
	// Of equal estimates the most searched comes first, as in the engine.
	slices.SortStableFunc(r.Moves, func(a, b Assessment) int {
		return cmp.Or(
			cmp.Compare(b.promise(), a.promise()), cmp.Compare(b.rank, a.rank), cmp.Compare(b.visits(), a.visits()))
	})
	r.keepToLine(s.expected)
	first, p := r.Moves[0], s.line.Current.Position()
	switch {
	case s.line.ColoursAreSettled() && s.position.IsKnown():
		best = provedScore{contracts.ScoreOf(s.position.Winner, p.ToMove), s.position.Basis}
	case first.Result == contracts.Win:
		best.basis = first.Basis
	case s.phase.IsExact() && !best.IsExact():
		best = s.phase
	}
	r.Position = positionAssessment(best)
	switch result := r.Position.Result; {
	case result == contracts.Undecided:
		r.Position = r.Position.withEstimate(s.estimateOfPosition(first.Estimate))
		if first.Note == BeyondSearch {
			r.Position.Note = BeyondSearch
		}
	case result == contracts.Draw || result == contracts.Win && first.promise() < 0.5:
		r.withholdEstimates()
	}
	if r.Position.Result == contracts.Win && first.Result != contracts.Win {
		r.Position.Note = MoveNotFound
	}
	return r
}

// estimateOfPosition returns that of the best move, unless the game is just after the pass on a contract with games.
func (s *Study) estimateOfPosition(ofBest *estimate.Option) *estimate.Option {
	if g := s.line.Current; ofBest != nil && !g.InContract() {
		if games := s.gamesOn(g.Position()); games.Games > 0 {
			games.Visits = ofBest.Visits
			return new(games.ForOpponent())
		}
	}
	return ofBest
}

func (s *Study) assess(o *option, score provedScore) Assessment {
	v := positionAssessment(score)
	v.Move = o.move
	if !score.IsExact() {
		v.Basis = v.Basis.Inherit(o.Basis)
	}
	isOver, inContract := o.after.Ending().Over(), o.after.InContract()
	switch {
	case isOver && v.Result == contracts.Win:
		v.Note, v.rank = "wins at once", rankOfQuickWin
	case isOver && v.Result == contracts.Loss:
		v.Note, v.rank = "foul", rankOfQuickLoss
	case o.move == s.certified && v.Result == contracts.Win:
		v.Note, v.rank = "the certificate's move", rankOfCertified
	case o.move == game.Pass && v.Result == contracts.Win:
		v.rank = rankOfPass
	case s.maySwap(o) && o.Winner == o.colour.Wins():
		v.Note = "the opponent swaps"
	case inContract && !score.IsExact() && o.Winner == game.WhiteWins:
		v.Safe, v.Note = true, "the opponent loses by passing, and must add a stone"
	case inContract && !score.IsExact() && o.Winner == game.Draw:
		v.Note = "a pass then draws; more stones are unproved"
	case inContract && v.Result == contracts.Loss && o.Winner == game.BlackWins:
		v.Note, v.rank = "the opponent passes", rankOfQuickLoss
	}
	if v.Basis.IsImported() {
		v.rank = rankOfImported
	}
	switch {
	case score.IsExact() || o.opinion == nil:
	case v.Safe && len(o.opinion.Line) > 0 && o.opinion.Line[0] == game.Pass:
		// The estimate is older than the proof that refutes its line.
	case math.IsNaN(o.opinion.Chance):
		v.Note = cmp.Or(v.Note, BeyondSearch)
	default:
		v = v.withEstimate(o.opinion)
	}
	return v
}

// searchNoise is about how far the chance of one move differs from one search to the next.
const searchNoise = 0.04

// keepToLine puts first the move that the line before gave, unless a proof or a clearly higher
// estimate speaks for another. Otherwise the advice would change at random between equal moves.
func (r *Report) keepToLine(expected game.Move) {
	i := slices.IndexFunc(r.Moves, func(v Assessment) bool { return v.Move == expected })
	if i <= 0 || r.Moves[i].Estimate == nil || r.Moves[0].Estimate == nil {
		return
	}
	v := r.Moves[i]
	if r.Moves[0].Estimate.Chance-v.Estimate.Chance > searchNoise {
		r.Moves[i].Note = "the line before gave this move, which a closer search puts lower"
		return
	}
	v.Note = "the move of the line before, and about as good as any"
	r.Moves = slices.Insert(slices.Delete(r.Moves, i, i+1), 0, v)
}

// keepReplies notes the replies that the report gives to the best move and to the pass, for the reports after them.
func (s *Study) keepReplies() {
	for i, v := range s.Report().Moves {
		if v.Estimate != nil && len(v.Estimate.Line) > 0 && (i == 0 || v.Move == game.Pass) {
			after := s.line
			_ = after.Current.Play(v.Move) // legal
			s.analyst.replies.put(after.situation(), v.Estimate.Line[0])
		}
	}
}

// Expected returns the move that the report on the position before gave for this one, or [game.NoMove].
func (s *Study) Expected() game.Move { return s.expected }

// withholdEstimates is for estimates that the proof of the position may contradict. The moves keep their order.
func (r *Report) withholdEstimates() {
	for i := range r.Moves {
		if v := &r.Moves[i]; v.Estimate != nil {
			v.Estimate, v.Basis = nil, basis.Unknown.Inherit(v.Basis)
		}
	}
}
