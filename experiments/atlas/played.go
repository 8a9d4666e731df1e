package atlas

import (
	"errors"
	"slices"
	"sync"

	"unlur/experiments/internal/recorded"
	"unlur/game"
	"unlur/game/basis"
	"unlur/results"
	"unlur/solver/estimate"
)

// Played returns the games that come with the program on a contract: those of the built-in engine against
// itself, at [estimate.PredictedPlayouts] a move. The estimate has no games if the contract was not played.
func Played(contract game.Position) (estimate.Estimate, error) {
	played, err := builtInGames()
	class, _ := contract.Canonical()
	return played[class], err
}

// builtInGames takes the confirmations and the held-out trials. The other trials have too few games to tell much.
var builtInGames = sync.OnceValues(func() (map[game.Position]estimate.Estimate, error) {
	confirmed, badConfirmed := recorded.Rankings(results.Fairest())
	trials, badTrials := BuiltInTrials()
	played := map[game.Position]estimate.Estimate{}
	keep := func(p game.Position, games estimate.Estimate) {
		if class, _ := p.Canonical(); games.Games > played[class].Games {
			played[class] = games
		}
	}
	for _, c := range slices.Concat(confirmed...) {
		keep(c.Position, c.Estimate)
	}
	for _, ofBoard := range trials {
		for _, t := range ofBoard {
			if t.HeldOut {
				games := estimate.Estimate{BlackWins: t.Score(), Games: t.Games, Engine: t.Engine, Playouts: estimate.PredictedPlayouts}
				games.Basis = basis.Estimated
				games.Low, games.High = estimate.Wilson(t.Wins, t.Games)
				keep(t.Position, games)
			}
		}
	}
	return played, errors.Join(badConfirmed, badTrials)
})
