package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/results"
	"unlur/solver/estimate"
)

// A Value is how a position stands: its winner, or else Black's score in games.
type Value struct {
	estimate.Estimate
	// Recorded is set if the games come with the program, and were not played just now.
	Recorded bool
}

// Value returns the winner of a position, if the rules, the existing proofs or the engine's endgame solver give one.
// Otherwise it returns the recorded games of that engine on the position, or else plays games.
func (a *Analyst) Value(ctx context.Context, p game.Position, engine estimate.Config) (Value, error) {
	if err := p.Validate(); err != nil {
		return Value{}, err
	}
	if games := a.recordedGames(p, engine); games.Games > 0 && !a.LookUp(p).IsKnown() {
		return Value{games, true}, nil
	}
	games, err := a.Measure(ctx, p, engine)
	return Value{Estimate: games}, err
}

// Measure plays new games on a valid position, unless its winner is known. It is the one place that decides who
// plays the games of `estimate`, `review`, `fairness --contract` and the atlas: the given engine, against itself.
func (a *Analyst) Measure(ctx context.Context, p game.Position, engine estimate.Config) (estimate.Estimate, error) {
	if v := a.LookUp(p); v.IsKnown() {
		return engine.Exact(v.Winner, v.Basis), nil
	}
	return estimate.SelfPlay(ctx, p, engine)
}

func (a *Analyst) recordedGames(p game.Position, engine estimate.Config) estimate.Estimate {
	if !a.FreshGames {
		if games := Played(p); games.Games > 0 && games.Engine == engine.Engine(p.Board) {
			return games
		}
	}
	return estimate.Estimate{}
}

// Played returns the games that come with the program on a contract: those of the built-in engine against
// itself, at [estimate.PredictedPlayouts] a move. The estimate has no games if the position was not played.
func Played(p game.Position) estimate.Estimate {
	if !p.Board.HasContract() || !p.Stones[game.White].IsEmpty() {
		return estimate.Estimate{}
	}
	return PlayedOn(p.Board)[classOf(p)]
}

// PlayedOn returns all the games of [Played] on a board, by canonical contract. Callers must not change the map.
func PlayedOn(b *game.Board) map[game.Position]estimate.Estimate { return builtInGames()[b] }

// builtInGames takes the confirmations and the held-out trials. The other trials have too few games to tell much.
var builtInGames = sync.OnceValue(func() map[*game.Board]map[game.Position]estimate.Estimate {
	confirmed, badConfirmed := recorded.Rankings(results.Fairest())
	trials, badTrials := recorded.HeldOutTrials(results.Estimates())
	if err := errors.Join(badConfirmed, badTrials); err != nil {
		panic(fmt.Sprintf("the built-in games are broken: %v", err))
	}
	played := map[*game.Board]map[game.Position]estimate.Estimate{}
	for _, c := range slices.Concat(append(confirmed, trials)...) {
		b, class := c.Position.Board, classOf(c.Position)
		if played[b] == nil {
			played[b] = map[game.Position]estimate.Estimate{}
		}
		if c.Games > played[b][class].Games {
			played[b][class] = c.Estimate
		}
	}
	return played
})

// optionOf returns Black's score in some games as the value of a pass.
func optionOf(games estimate.Estimate) estimate.Option {
	if games.Games == 0 {
		return estimate.Option{}
	}
	return estimate.Option{
		Chance: games.BlackWins, Low: games.Low, High: games.High, Games: games.Games, Basis: games.Basis,
	}
}
