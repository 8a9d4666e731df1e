package serve

import (
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
)

// A verdict is what is proved of a position.
type verdict struct {
	winner game.Outcome
	// move wins or holds the draw for the mover. It is [game.NoCell] if none is known.
	move  game.Cell
	basis basis.Basis
}

var noVerdict = verdict{move: game.NoCell}

func wonBy(winner game.Outcome) verdict {
	return verdict{winner, game.NoCell, basis.ProvedIf(winner != game.Unknown)}
}

func verdictOf(r solver.Result) verdict {
	if r.Winner == game.Unknown {
		return noVerdict
	}
	return verdict{r.Winner, r.BestMove, r.Basis}
}

func (v verdict) known() bool { return v.winner != game.Unknown }

func (v verdict) withMove(c game.Cell) verdict {
	v.move = c
	return v
}

// or returns the better of two verdicts on one position: one that is proved here, and then one with a move.
func (v verdict) or(other verdict) verdict {
	switch {
	case !other.known():
		return v
	case !v.known() || other.basis > v.basis:
		return other
	case v.move == game.NoCell && v.winner == other.winner && v.basis == other.basis:
		return other
	}
	return v
}

// after returns what follows for the position after a move in g, if v is the verdict on g's own.
func (v verdict) after(g game.Game, m game.Move) verdict {
	p := g.Position()
	switch {
	case m == game.Pass || m == game.SwapSides:
		return v // the position stays
	case !v.known() || g.InContract() || m == game.Resign:
		return noVerdict
	case m == game.SwapPieces:
		// The mirror image with the colours exchanged is the same game for the other colour.
		colour, _ := v.winner.Winner()
		return verdict{colour.Other().Wins(), game.NoCell, v.basis}
	case v.winner == p.ToMove.Other().Wins():
		return v.withMove(game.NoCell) // no move helps the loser
	case v.move != game.NoCell && classOf(p.Play(v.move)) == classOf(p.Play(m.Cell())):
		return v.withMove(game.NoCell)
	}
	return noVerdict
}

// before returns what follows for the position of g, if v is the verdict after a move in it.
func (v verdict) before(g game.Game, m game.Move) verdict {
	switch {
	case m == game.Pass || m == game.SwapSides:
		return v
	case !g.InContract() && m.Cell() != game.NoCell && v.winner == g.Position().ToMove.Wins():
		return v.withMove(m.Cell())
	}
	return noVerdict
}

func classOf(p game.Position) game.Position {
	class, _ := p.Canonical()
	return class
}
