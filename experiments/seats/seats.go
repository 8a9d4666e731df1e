// Package seats measures how the two seats fare in the whole game. The players of a panel start from the
// empty board, so they make the contract or the swap too. They look nothing up.
package seats

import (
	"cmp"
	"context"
	"math"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/solver/estimate"
)

// DefaultOpeningPlayouts is the budget for a move of the opening, which has many contracts to rate.
const DefaultOpeningPlayouts = 20_000

// Config sets up the games. The zero value is ready to use.
type Config struct {
	// Analyst says whether the whole game is proved. Nil means the built-in tables and the engine's solver.
	Analyst *analysis.Analyst
	// Panel plays both seats. Its engine's Timeout is for all games together, and its Swap offers the swap in Hex.
	Panel panel.Panel
	// OpeningPlayouts is every player's budget for a move until the colours are settled. Zero means the default.
	OpeningPlayouts int
	// OnGame, if set, gets each game in turn. Its error ends the run.
	OnGame func(Game) error
}

// A Game is one from the empty board.
type Game struct {
	estimate.Game
	// Settled is the position after the opening, and Black the seat that took that colour.
	Settled game.Position
	Black   game.Seat
}

// Stones returns the number of stones that the opening placed.
func (g Game) Stones() int { return g.Settled.Board.Cells().Len() - g.Settled.Empty().Len() }

// Seat1Score returns 1 if seat 1 won, 0 if it lost, and a half for a draw.
func (g Game) Seat1Score() float64 {
	if g.Black == game.FirstSeat {
		return g.Score(game.Black)
	}
	return g.Score(game.White)
}

// A Score is seat 1's in the whole game.
type Score struct {
	panel.Score
	// Stones is the mean number of stones in an opening, or NaN without a game.
	Stones float64
	// Openings is the number of different positions that they led to, up to symmetry.
	Openings int
}

// Measure returns seat 1's score if the existing proofs or the endgame solver decide it, and otherwise calls [Play].
func Measure(ctx context.Context, b *game.Board, config Config) (Score, error) {
	glance, start := config.Panel.Engine, analysis.LineAt(game.NewGame(b))
	glance.Playouts, glance.Timeout, start.Swap = 1, 0, glance.Swap
	study, err := cmp.Or(config.Analyst, &analysis.Analyst{Solver: glance.Solver}).Study(start, glance)
	if err == nil {
		_, err = study.Analyse(ctx)
	}
	if err != nil {
		return Score{}, err
	}
	proved := study.Report().Position
	if proved.Result == contracts.Undecided {
		return Play(ctx, b, config)
	}
	score := map[contracts.Result]float64{contracts.Win: 1, contracts.Draw: 0.5, contracts.Loss: 0}[proved.Result]
	return Score{Score: panel.Exact(score, proved.Basis), Stones: math.NaN()}, nil
}

// Play plays the panel's number of games. If the timeout passes or ctx ends, it returns the score so far.
func Play(ctx context.Context, b *game.Board, config Config) (Score, error) {
	players := config.Panel
	if err := players.Check(b.Start()); err != nil {
		return Score{}, err
	}
	setups := func(yield func(estimate.Setup) bool) {
		for s := range players.Setups(b.Start()) {
			s.OpeningPlayouts, s.Swap = cmp.Or(config.OpeningPlayouts, DefaultOpeningPlayouts), players.Engine.Swap
			if !yield(s) {
				return
			}
		}
	}
	tally, stones, openings := players.NewTally(b), 0, map[game.Position]bool{}
	for played, err := range players.Play(ctx, setups) {
		if err != nil {
			return Score{}, err
		}
		opened := played.Opened()
		g := Game{played, opened.Position(), opened.SeatOf(game.Black)}
		tally.Add(played, g.Seat1Score())
		class, _ := g.Settled.Canonical()
		stones, openings[class] = stones+g.Stones(), true
		if config.OnGame != nil {
			if err := config.OnGame(g); err != nil {
				return Score{}, err
			}
		}
	}
	return Score{tally.Score(), float64(stones) / float64(tally.Games()), len(openings)}, nil
}
