package fill

import (
	"context"
	"slices"

	"unlur/game"
)

// find returns a full board on which each colour avoids its shape, if there is
// one. It widens a beam until it finds one or has dropped no state.
func (b *Board) find(ctx context.Context, avoid [2]shape, budget Budget) (game.Position, bool, error) {
	for width := 1; ; width *= 8 {
		beam, err := b.searchBeam(ctx, avoid, width, budget)
		if beam.found || beam.complete || err != nil {
			return beam.board, beam.found, err
		}
	}
}

// A beamResult is what a sweep finds that keeps only a few states of each bucket.
type beamResult struct {
	found bool
	board game.Position
	// complete is true if no state was dropped, so that a board that was not found does not exist.
	complete bool
}

func (b *Board) searchBeam(ctx context.Context, avoid [2]shape, width int, budget Budget) (beamResult, error) {
	s := b.newSweep(avoid, witnesses)
	s.beam = width
	budget.Progress = nil
	left, err := s.run(ctx, budget)
	if err != nil {
		return beamResult{}, err
	}
	if len(left) == 0 {
		return beamResult{complete: !s.truncated.Load()}, nil
	}
	witness := &left[0].tallies[0]
	p := b.board.Start()
	for i, st := range s.steps {
		colour := game.Black
		if witness.isWhite(i) {
			colour = game.White
		}
		p.Stones[colour] = p.Stones[colour].With(st.cell)
	}
	return beamResult{found: true, board: p}, nil
}

// Draw returns a full board on which neither colour has its own goal, if there
// is one. Where single changes of colour allow, the colour that starts has as
// many stones as the other or one more, so that [Moves] can play it out.
// The error is that of ctx, or [ErrMemory].
func (b *Board) Draw(ctx context.Context, budget Budget) (game.Position, bool, error) {
	p, found, err := b.find(ctx, b.ownGoals(), budget)
	if !found {
		return p, false, err
	}
	return b.balance(p), true, nil
}

// balance changes the colour of single stones, giving neither colour its goal, until the
// stones could have been played in turn or no change helps.
func (b *Board) balance(p game.Position) game.Position {
	goals := b.ownGoals()
	for changed := true; changed; {
		changed = false
		for c := range b.board.Cells().All() {
			short, unbalanced := shortOfStones(p)
			if !unbalanced {
				return p
			}
			more := p.Stones[short].With(c)
			if p.Stones[short].Has(c) || slices.ContainsFunc(b.chainSides(more), goals[short]) {
				continue
			}
			p.Stones[short] = more
			p.Stones[short.Other()] = p.Stones[short.Other()].Without(c)
			changed = true
		}
	}
	return p
}

// shortOfStones returns the colour that has too few stones for a game that p.ToMove starts, if one has.
func shortOfStones(p game.Position) (colour game.Colour, ok bool) {
	starter := p.ToMove
	lead := p.Stones[starter].Len() - p.Stones[starter.Other()].Len()
	if lead > 1 {
		return starter.Other(), true
	}
	return starter, lead < 0
}

// Moves returns the moves of a game that ends in a draw with the stones of p,
// after an empty contract. It is nil if the referee does not agree that there is one.
func Moves(p game.Position) []game.Move {
	g := game.NewGame(p.Board)
	var moves []game.Move
	for !g.Ending().Over() {
		now := g.Position()
		unplayed := p.Stones[now.ToMove].Minus(now.Stones[now.ToMove])
		m := game.Place(unplayed.First())
		if g.InContract() {
			m = game.Pass
		}
		if err := g.Play(m); err != nil {
			return nil
		}
		moves = append(moves, m)
	}
	if g.Ending().Outcome != game.Draw {
		return nil
	}
	return moves
}
