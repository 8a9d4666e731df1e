package estimate

import (
	"context"
	"errors"

	"unlur/game"
)

// Choose returns the engine's move in any phase of a game: a contract stone or the pass,
// a stone or the swap of a pie, which Hex has if [Config.Swap] is set, a stone of a handicap, or else the
// best move of a [Search]. It never resigns, and has a legal move even if ctx has ended.
// A finished game is an error.
func Choose(ctx context.Context, g game.Game, config Config) (game.Move, error) {
	p := g.Position()
	if err := config.Check(p); err != nil {
		return game.NoMove, err
	}
	if g.Ending().Over() {
		return game.NoMove, errors.New("the game is over")
	}
	if g.InContract() {
		return chooseInContract(ctx, g, config)
	}
	withSwap := config.Swap && p.Board.Kind() == game.Hex
	if g.PieIsAhead() || !g.TakesTurns() || withSwap && g.Plies() == 0 && p.Empty() == p.Board.Cells() {
		return bestOffer(ctx, g, config)
	}
	a, err := Search(ctx, p, config)
	if err != nil {
		return game.NoMove, err
	}
	if (withSwap || g.PieIsOffered()) && a.WinRate < 0.5 {
		for _, swap := range []game.Move{game.SwapPieces, game.SwapSides} {
			if trial := g; trial.Play(swap) == nil {
				return swap, nil
			}
		}
	}
	return game.Place(a.Best), nil
}

// chooseInContract plays the first move of [Analyse], among those that it had the time to look at.
func chooseInContract(ctx context.Context, g game.Game, config Config) (game.Move, error) {
	config.bestOnly = true
	options, err := Analyse(ctx, g, config)
	if err != nil {
		return game.NoMove, err
	}
	return options[0].Move, nil
}
