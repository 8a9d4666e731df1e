// Package compare gives each size and rule set a row of the figures by which a designer chooses among them.
// A figure is proved where it can be, and otherwise comes from the games of a panel. docs/rules.md defines them.
package compare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/experiments/seats"
	"unlur/game"
	"unlur/solver/estimate"
)

const (
	// DefaultGames is the number of games for each figure, and DefaultProofTime the time for a board's proofs.
	DefaultGames     = 90
	DefaultProofTime = 10 * time.Second
	// mostProvedSide is the largest board on which proofs are tried. On larger ones the table is about play, even
	// where an argument gives the winner.
	mostProvedSide = 4
)

// Config sets up [Measure]. Only Library is required.
type Config struct {
	// Library has the proofs, and solves what it lacks.
	Library *fairness.Library
	// ProofTime is the most time for that. Zero means the default.
	ProofTime time.Duration
	// Panel plays the games. Its number of games is for each figure, and zero means [DefaultGames].
	Panel panel.Panel
	// FreshGames leaves out the rows that come with the program.
	FreshGames bool
}

// A Row has the figures of one board. One that does not apply, or was not found, is NaN.
type Row struct {
	// Measures has what is proved of the board.
	*fairness.Measures
	// Seat1 is that seat's score from the empty board. If it is proved, it has no games.
	Seat1 panel.Score
	// FairStones is the number of random contract stones at which Black's score reaches a half, or the stones of a
	// pie or a handicap. FairShare is the share of the ways to place that many which are even.
	FairStones, FairShare float64
	// FairIsProved says whether those two come from proofs.
	FairIsProved bool
	Play
}

// Play describes the panel's games from the empty board.
type Play struct {
	Games  int
	Engine string
	// Length is the mean number of stones at the end, and Fouls the share of the games that a foul decided.
	Length, Fouls float64
	// SearchWins is the score of a player against one with a quarter of its playouts, after those games' openings.
	SearchWins float64
}

// Measure returns the row of a board of Unlur. It is an error if ctx ends first.
func Measure(ctx context.Context, b *game.Board, config Config) (r Row, err error) {
	config.Panel.Engine.Games = cmp.Or(config.Panel.Engine.Games, DefaultGames)
	if err := config.Panel.Check(b.Start()); err != nil {
		return r, err
	}
	proofs, err := Prove(ctx, b, config.Library, config.ProofTime)
	if err != nil {
		return r, err
	}
	r, found := Recorded(b)
	if config.FreshGames || !found || r.Engine != config.Panel.Name(b) {
		r, found = Row{}, false
		if r.Seat1, r.Play, err = playWholeGames(ctx, b, config.Panel); err != nil {
			return r, err
		}
	}
	r.Measures = proofs
	if side, _ := b.Dimensions(); side <= mostProvedSide && proofs.Opening != fairness.Unknown {
		scores := map[fairness.Value]float64{fairness.Win: 1, fairness.Draw: 0.5, fairness.Loss: 0}
		r.Seat1 = panel.Exact(scores[proofs.Opening], proofs.Basis)
	}
	if stones, share, ok := provedFairness(proofs); ok {
		r.FairStones, r.FairShare, r.FairIsProved = stones, share, true
	} else if !found {
		r.FairStones, r.FairShare, err = measureFairness(ctx, b, config.Panel)
	}
	return r, cmp.Or(err, ctx.Err())
}

// Prove returns what a library knows of a board, or on a small one can solve within a time. Zero means the default.
func Prove(ctx context.Context, b *game.Board, l *fairness.Library, limit time.Duration) (*fairness.Measures, error) {
	side, _ := b.Dimensions()
	defer func(before bool) { l.Solve = before }(l.Solve)
	l.Solve, limit = side <= mostProvedSide, cmp.Or(limit, DefaultProofTime)
	brief, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	m, err := l.MeasureWhole(brief, b)
	if errors.Is(err, context.DeadlineExceeded) && m != nil {
		err = ctx.Err()
	}
	return m, err
}

func playWholeGames(ctx context.Context, b *game.Board, players panel.Panel) (panel.Score, Play, error) {
	var stones, fouls float64
	var openings []game.Position
	score, err := seats.Play(ctx, b, seats.Config{Panel: players, OnGame: func(g seats.Game) error {
		stones += float64(b.Cells().Len() - g.Last().Empty().Len())
		if g.WasDecidedByFoul() {
			fouls++
		}
		openings = append(openings, g.Settled)
		return nil
	}})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return panel.Score{}, Play{}, err
	}
	games := float64(score.Games)
	play := Play{Games: score.Games, Engine: score.Engine, Length: stones / games, Fouls: fouls / games}
	play.SearchWins, err = searchWins(ctx, openings, players)
	return score.Score, play, err
}

// searchWins plays two games after each of half of the openings, with the weaker player once on either side.
func searchWins(ctx context.Context, openings []game.Position, players panel.Panel) (float64, error) {
	var setups []estimate.Setup
	for number, p := range openings[:(len(openings)+1)/2] {
		s := players.Setup(p, number)
		for s.Weaker = range game.White + 1 {
			s.WeakerPlayouts = max(s.Playouts/panel.StrengthStep, 1)
			setups = append(setups, s)
		}
	}
	return meanScore(ctx, setups, players, func(g estimate.Game) float64 { return g.Score(g.Weaker.Other()) })
}

// meanScore plays some games, and returns the mean of their points.
func meanScore(
	ctx context.Context, setups []estimate.Setup, players panel.Panel, points func(estimate.Game) float64,
) (float64, error) {
	var sum float64
	for g, err := range players.Play(ctx, slices.Values(setups)) {
		if err != nil {
			return math.NaN(), err
		}
		sum += points(g)
	}
	return sum / float64(len(setups)), ctx.Err()
}
