package topology

import (
	"context"
	"errors"

	"unlur/game"
	"unlur/graph/internal/shape"
)

// Decided returns the winner of a position if every sequence of further stones,
// of either colour and in any order, ends with that winner. Otherwise it returns
// [game.Unknown]. The error is that of ctx, or as for [Analyse].
func Decided(ctx context.Context, p game.Position) (game.Outcome, error) {
	an, err := analyserOf(p)
	if err != nil {
		return game.Unknown, err
	}
	return an.decided(ctx, p)
}

// decided asks of each colour alone whether it can win, and whether it can foul.
//
// That is enough, because a game ends by a chain of the colour that moved last. Leaving
// out the other colour's further stones keeps the sequence legal and its ending the same.
func (an *analyser) decided(ctx context.Context, p game.Position) (game.Outcome, error) {
	if e := p.Ending(); e.Over() {
		return e.Outcome, nil
	}
	if !shape.CanFoul(p, game.Black, p.Empty()) && !an.whiteCanWin(p) {
		return game.BlackWins, nil
	}
	if shape.CanFoul(p, game.White, p.Empty()) {
		return game.Unknown, nil
	}
	blackCanWin, err := an.blackCanWin(ctx, p)
	if blackCanWin || err != nil {
		return game.Unknown, err
	}
	return game.WhiteWins, nil
}

// whiteCanWin reports whether White can make a line with no Y before it. That is
// so whenever there is room for a line: docs/theorems.md shows that the stones of
// a minimal completion can always be ordered so.
func (an *analyser) whiteCanWin(p game.Position) bool {
	for chain := range an.board.Chains(p.Stones[game.White].Union(p.Empty())) {
		if an.board.Goals().Wins(game.White, an.board.Touched(chain)) {
			return true
		}
	}
	return false
}

// Core returns a core of an unfinished, decided position: a part of its stones that is still
// decided, and is not if any further stone is taken away. Any other position is an error.
// If ctx ends, its error comes with a position that may have stones to spare.
func Core(ctx context.Context, p game.Position) (game.Position, error) {
	winner, err := Decided(ctx, p)
	if err != nil {
		return p, err
	}
	if winner == game.Unknown || p.Ending().Over() {
		return p, errors.New("only a position that is decided and unfinished has a core")
	}
	an, err := newAnalyser(p.Board)
	if err != nil {
		return p, err
	}
	return an.core(ctx, p)
}

// core needs only one pass over the stones. A position with fewer stones has more
// continuations, so a stone that is needed now is still needed later.
func (an *analyser) core(ctx context.Context, p game.Position) (game.Position, error) {
	for c := range an.board.Cells().Minus(p.Empty()).All() {
		fewer := withoutStone(p, c)
		winner, err := an.decided(ctx, fewer)
		if err != nil {
			return p, err
		}
		if winner != game.Unknown {
			p = fewer
		}
	}
	return p, nil
}

func withoutStone(p game.Position, c game.Cell) game.Position {
	p.Stones[game.Black] = p.Stones[game.Black].Without(c)
	p.Stones[game.White] = p.Stones[game.White].Without(c)
	return p
}
