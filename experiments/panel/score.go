package panel

import (
	"math"
	"slices"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Verdict says whom a contract favours.
type Verdict uint8

// The verdicts.
const (
	// Undecided is for an interval that holds one half, where the score is not near even or the interval is too wide.
	Undecided Verdict = iota
	// Fair is for a score that [Score.IsNear] one half.
	Fair
	// Black is for an interval above one half, and White for one below.
	Black
	White
)

const (
	// FairOff is how far from even the panel's score on a fair contract may lie.
	FairOff = 0.06
	// FairReach is how far its interval may reach, so that a further player gives neither colour three games to one.
	FairReach = 0.25
)

func (v Verdict) String() string { return [...]string{"undecided", "fair", "black", "white"}[v] }

// VerdictOf returns the verdict on Black's score and its interval.
func VerdictOf(s Score) Verdict {
	switch {
	case s.Low > 0.5:
		return Black
	case s.High < 0.5:
		return White
	case s.IsNear(0.5):
		return Fair
	}
	return Undecided
}

// A Score is what a panel's games show.
type Score struct {
	// Mean is the points per game. Low and High are the 95% interval for the score of a further player.
	// Without a game they are NaN, 0 and 1.
	Mean, Low, High float64
	// Verdict applies if the points are Black's. Random playouts give none, since they underrate Black.
	Verdict      Verdict
	Games, Draws int
	Players      Players
	// Playouts is the middle strength, and Engine is the [Panel.Name].
	Playouts int
	Engine   string
	// Basis is unknown without a game or a proof.
	Basis basis.Basis
	// Recorded is set if the games come with the program, and were not played just now.
	Recorded bool
}

// Exact returns a score that is proved, with its basis.
func Exact(score float64, b basis.Basis) Score {
	s := Score{Mean: score, Low: score, High: score, Basis: b}
	s.Verdict = VerdictOf(s)
	return s
}

// Reach returns how far the interval reaches from some score, on its longer side.
func (s Score) Reach(from float64) float64 { return max(s.High-from, from-s.Low) }

// IsNear reports whether the score lies within [FairOff] of a target, and its interval holds that and lies
// within [FairReach] of it.
func (s Score) IsNear(target float64) bool {
	const rounding = 1e-9
	return math.Abs(s.Mean-target) <= FairOff+rounding && s.Reach(target) <= FairReach+rounding &&
		s.Low <= target && target <= s.High
}

// A Tally adds up a panel's games on one position, which must come in the order of [Panel.Setups].
type Tally struct {
	score  Score
	spread Spread
}

// NewTally returns an empty tally for a position of a board.
func (p Panel) NewTally(b *game.Board) *Tally {
	engines := p.engines(b)
	spread := SpreadOf(b)
	return &Tally{Score{Players: make(Players, len(engines)), Playouts: engines[0].Playouts, Engine: p.Name(b)}, spread}
}

// Games returns the number of games so far.
func (t *Tally) Games() int { return t.score.Games }

// Add counts the next game, with the points of the colour or the seat that is measured.
func (t *Tally) Add(g estimate.Game, points float64) {
	s := &t.score
	network, strength := playerOf(s.Games, len(s.Players))
	s.Players[network][strength] = Sum(s.Players[network][strength], Record{1, points})
	s.Games++
	s.Basis = g.Basis.Inherit(s.Basis)
	if g.Winner == game.Draw {
		s.Draws++
	}
}

// Score returns the score so far.
func (t *Tally) Score() Score {
	s := t.score
	s.Players, s.Mean = slices.Clone(s.Players), s.Players.Total().Score()
	low, high := t.spread.Interval(s.Players, 0.95)
	// The verdict must follow from the interval as a table prints it.
	s.Low, s.High = math.Floor(1000*low)/1000, math.Ceil(1000*high)/1000
	if s.Engine != estimate.PlayoutEngine {
		s.Verdict = VerdictOf(s)
	}
	return s
}

// isClear reports whether more games would hardly change the verdict. That is so only for a favourite, and it asks
// for more confidence than the verdict does, since a run looks at its score several times.
func (t *Tally) isClear() bool {
	low, high := t.spread.Interval(t.score.Players, 0.99)
	return t.score.Engine == estimate.PlayoutEngine || low > 0.5 || high < 0.5
}
