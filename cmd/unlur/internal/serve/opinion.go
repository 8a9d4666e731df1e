package serve

import (
	"context"
	"math"

	"unlur/game"
	"unlur/solver/estimate"
)

// An opinion is the engine's estimate of a move, for the seat that makes it, and the play that it expects next.
// Its chance is NaN if the engine has no figure.
type opinion struct {
	share
	line []game.Move
}

func (e *opinion) hasFigure() bool { return e != nil && !math.IsNaN(e.Chance) }

// ignoresProof reports whether the opinion of a contract stone expects a pass, whose true result is known.
func (e *opinion) ignoresProof(o option) bool {
	return o.after.InContract() && o.known() && len(e.line) > 0 && e.line[0] == game.Pass
}

// engine returns the engine's settings for a board. The model of --model serves its own game only.
func (s *server) engine(b *game.Board) estimate.Config {
	config := s.network
	config.Threads = s.threads
	if config.Model != nil && config.Model.Game() != b.Kind() {
		config.Model = nil
	}
	return config
}

// engineFor is [server.engine], told what is proved of the position's moves in the contract.
func (s *server) engineFor(f *findings) estimate.Config {
	config := s.engine(f.line.board())
	config.Swap = f.line.swap
	if f.line.current.InContract() {
		config.Book = func(game.Position) map[game.Move]float64 { return f.scores() }
	}
	return config
}

// estimateMoves asks the engine about every move.
func (s *server) estimateMoves(ctx context.Context, f *findings, playouts int) error {
	config := s.engineFor(f)
	config.Playouts = playouts
	judged, err := estimate.Analyse(ctx, f.line.current, config)
	if err != nil {
		return err
	}
	for _, e := range judged {
		if err := f.proveBy(e); err != nil {
			return err
		}
	}
	f.believe(judged)
	return nil
}

// proveBy records a move that the engine's search has played out to the end. Its proofs in the contract come from f.
func (f *findings) proveBy(e estimate.Option) error {
	g := f.line.current
	if !e.Proved || g.InContract() {
		return nil
	}
	p, winner := g.Position(), game.Draw
	switch e.Chance {
	case 1:
		winner = p.ToMove.Wins()
	case 0:
		winner = p.ToMove.Other().Wins()
	}
	return f.prove(p.Play(e.Move.Cell()), wonBy(winner))
}

// believe takes over the estimates, the best of which comes first, except where an earlier search went deeper.
func (f *findings) believe(judged []estimate.Option) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, e := range judged {
		o := f.option(e.Move)
		if e.Proved || o.opinion != nil && o.opinion.Playouts > e.Visits {
			continue
		}
		o.opinion = &opinion{shareOf(e), e.Line}
		if f.maySwap(*o) && e.Chance > 0.5 {
			o.opinion = &opinion{o.opinion.forOpponent(), append([]game.Move{game.SwapSides}, e.Line...)}
		}
	}
	// A swap hands this position, with its best move, to the opponent.
	for i := range f.options {
		if o := &f.options[i]; isSwap(o.move) && !judged[0].Proved {
			o.opinion = &opinion{share: shareOf(judged[0]).forOpponent()}
		}
	}
}
