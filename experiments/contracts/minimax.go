package contracts

import (
	"iter"

	"unlur/game"
)

// A Result is what perfect play brings one player.
type Result uint8

// The results.
const (
	Undecided Result = iota
	Loss
	Draw
	Win
)

func (r Result) String() string { return [...]string{"unknown", "loss", "draw", "win"}[r] }

// ForOpponent returns the other player's result.
func (r Result) ForOpponent() Result {
	return [...]Result{Undecided: Undecided, Loss: Win, Draw: Draw, Win: Loss}[r]
}

// A Score is what one player can expect: 1 for a win, a half for a draw and 0 for a loss.
//
// Minimax treats each field by itself. So an estimate never narrows the proved
// bounds, and the chance stays between them.
type Score struct {
	// Low and High are the worst and the best score that the proofs leave possible.
	Low, High float64
	// Chance is the best guess at the score.
	Chance float64
}

// ExactScore returns a score that is proved.
func ExactScore(score float64) Score { return Score{Low: score, High: score, Chance: score} }

// EstimatedScore returns a score of which nothing is proved.
func EstimatedScore(chance float64) Score { return Score{Low: 0, High: 1, Chance: chance} }

// UnknownScore returns a score that is neither proved nor estimated.
func UnknownScore() Score { return EstimatedScore(0.5) }

// ScoreOf returns one colour's score for an outcome, which may be unknown.
func ScoreOf(winner game.Outcome, c game.Colour) Score {
	switch winner {
	case game.Unknown:
		return UnknownScore()
	case game.Draw:
		return ExactScore(0.5)
	case c.Wins():
		return ExactScore(1)
	}
	return ExactScore(0)
}

// IsExact reports whether the proofs leave only one score.
func (s Score) IsExact() bool { return s.Low == s.High }

// Result returns the result that an exact score stands for, and otherwise [Undecided].
func (s Score) Result() Result {
	switch {
	case !s.IsExact():
		return Undecided
	case s.Low == 1:
		return Win
	case s.Low == 0:
		return Loss
	}
	return Draw
}

// ForOpponent returns the other player's score.
func (s Score) ForOpponent() Score {
	return Score{Low: 1 - s.High, High: 1 - s.Low, Chance: 1 - s.Chance}
}

// Or returns the score of a player who may choose between s and t.
func (s Score) Or(t Score) Score {
	return Score{Low: max(s.Low, t.Low), High: max(s.High, t.High), Chance: max(s.Chance, t.Chance)}
}

// A Minimax plays the contract phase out. The seat to move either passes and takes Black, or adds
// a stone and leaves that choice to the other seat. The contracts may be proved, estimated or unknown,
// in any mix. Nothing is assumed of a contract from its neighbours, because one more stone can hurt Black.
//
// The caller names contracts by keys of type C. Each key is valued once, so a key that stands for a whole
// symmetry class saves work. A Minimax serves one goroutine, and is out of date once a contract's score changes.
type Minimax[C comparable] struct {
	// Pass returns Black's score on a contract, with White to move.
	Pass func(C) Score
	// Stones yields each legal next stone with the contract that it makes. To stop
	// short of a full board, yield a key whose Pass is [UnknownScore] and that has no stones.
	Stones func(C) iter.Seq2[game.Cell, C]

	scores map[C]Score
}

// Moves yields the pass and then each stone, with its score for the seat that makes it.
func (m *Minimax[C]) Moves(contract C) iter.Seq2[game.Move, Score] {
	return func(yield func(game.Move, Score) bool) {
		if !yield(game.Pass, m.Pass(contract)) {
			return
		}
		for cell, next := range m.Stones(contract) {
			if !yield(game.Place(cell), m.Score(next).ForOpponent()) {
				return
			}
		}
	}
}

// Score returns what the contract phase is worth to the seat that moves next.
func (m *Minimax[C]) Score(contract C) Score {
	if s, ok := m.scores[contract]; ok {
		return s
	}
	_, s := m.Best(contract)
	if m.scores == nil {
		m.scores = map[C]Score{}
	}
	m.scores[contract] = s
	return s
}

// Best returns the first move with the best chance, and the score of the seat that moves next.
// Of two such moves it prefers the one of which more is proved. So where the score
// is exact, the move is proved to reach it.
func (m *Minimax[C]) Best(contract C) (game.Move, Score) {
	best, ofBest, all := game.Pass, ExactScore(0), ExactScore(0)
	for move, s := range m.Moves(contract) {
		if s.Chance > ofBest.Chance || s.Chance == ofBest.Chance && s.Low > ofBest.Low {
			best, ofBest = move, s
		}
		all = all.Or(s)
		if all.Result() == Win {
			break // no later move can do better
		}
	}
	return best, all
}
