package review

import (
	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/basis"
)

// A Mark is a judgement of one move.
type Mark uint8

// The marks. Each rests on proofs, or on estimates whose intervals leave out one half.
const (
	Unmarked Mark = iota
	// Mistake is a move that made the mover's result worse.
	Mistake
	// SafeStone is a contract stone after which Black is still not winning, so a pass gains nothing.
	SafeStone
	// EvenStone is a contract stone after which neither colour is clearly ahead.
	EvenStone
	// StoneTooMany is a contract stone that lets the other seat pass and win.
	StoneTooMany
	// MissedPass is a contract stone where a pass would have won.
	MissedPass
	// GoodPass takes Black in a position that Black wins.
	GoodPass
	// EvenPass takes Black where neither colour is clearly ahead.
	EvenPass
	// EarlyPass takes Black in a position that White wins.
	EarlyPass
)

var markNames = []string{
	"", "mistake", "safe-stone", "even-stone", "stone-too-many", "missed-pass", "good-pass", "even-pass", "early-pass",
}

func (m Mark) String() string { return markNames[m] }

// MarkBasis returns the basis of the values that the move's mark rests on. It is unknown without a mark.
func (m Move) MarkBasis() basis.Basis {
	switch m.Mark {
	case Unmarked:
		return basis.Unknown
	case MissedPass:
		return m.Before.Basis
	case Mistake:
		return m.Before.Basis.Join(m.After.Basis)
	}
	return m.After.Basis
}

func (m Move) judge() Mark {
	before, after := m.Before.Favourite(), m.After.Favourite()
	if analysis.IsLaying(m.Game) {
		return Unmarked
	}
	if !m.Game.InContract() {
		mine, later := m.held(), analysis.ColourOf(m.next, m.Seat)
		if m.Move == game.Resign {
			after = later.Other().Wins()
		}
		if before == mine.Wins() && after == game.Draw ||
			(before == mine.Wins() || before == game.Draw) && after == later.Other().Wins() {
			return Mistake
		}
		return Unmarked
	}
	switch {
	case m.Move != game.Pass && before == game.BlackWins:
		return MissedPass
	case m.Move == game.Resign || !m.After.IsKnown():
		return Unmarked
	case m.Move == game.Pass:
		return byFavourite(after, GoodPass, EarlyPass, EvenPass)
	}
	return byFavourite(after, StoneTooMany, SafeStone, EvenStone)
}

func byFavourite(favourite game.Outcome, black, white, neither Mark) Mark {
	switch favourite {
	case game.BlackWins:
		return black
	case game.WhiteWins:
		return white
	}
	return neither
}
