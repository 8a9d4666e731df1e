package analysis

import (
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
)

// A Verdict is what is proved of a position.
type Verdict struct {
	// Winner is [game.Unknown] if nothing is proved.
	Winner game.Outcome
	// Move wins or holds the draw for the mover. It is [game.NoCell] if none is known.
	Move game.Cell
	// Basis is exact if there is a winner.
	Basis basis.Basis
}

var noVerdict = Verdict{Move: game.NoCell}

func wonBy(winner game.Outcome, b basis.Basis) Verdict {
	if winner == game.Unknown {
		return noVerdict
	}
	return Verdict{winner, game.NoCell, b}
}

func verdictOf(r solver.Result) Verdict {
	if r.Winner == game.Unknown {
		return noVerdict
	}
	return Verdict{r.Winner, r.BestMove, r.Basis}
}

func (v Verdict) result() solver.Result {
	return solver.Result{Winner: v.Winner, BestMove: v.Move, Basis: v.Basis}
}

// IsKnown reports whether the verdict has a winner, or is a draw.
func (v Verdict) IsKnown() bool { return v.Winner != game.Unknown }

// IsComplete reports whether a verdict on p leaves nothing to find: it has a best move, or there is none.
func (v Verdict) IsComplete(p game.Position) bool {
	return v.IsKnown() && (v.Move != game.NoCell || v.Winner == p.ToMove.Other().Wins() || p.Ending().Over())
}

func (v Verdict) withMove(c game.Cell) Verdict {
	v.Move = c
	return v
}

// or returns the better of two verdicts on one position: one that is proved here, and then one with a move.
func (v Verdict) or(other Verdict) Verdict {
	if other.Basis > v.Basis || v.Move == game.NoCell && v.Winner == other.Winner && v.Basis == other.Basis {
		return other
	}
	return v
}

// after returns what follows for the position after a move in g, if v is the verdict on g's own.
func (v Verdict) after(g game.Game, m game.Move) Verdict {
	switch {
	case m == game.Pass || m == game.SwapSides:
		return v // the position stays
	case !v.IsKnown() || !g.TakesTurns() || m == game.Resign:
		return noVerdict
	case m == game.SwapPieces:
		// The mirror image with the colours exchanged is the same game for the other colour.
		colour, _ := v.Winner.Winner()
		return wonBy(colour.Other().Wins(), v.Basis)
	}
	return v.afterStone(g.Position(), m.Cell())
}

// afterStone returns what follows for the position after the mover's stone, if v is the verdict on p.
func (v Verdict) afterStone(p game.Position, c game.Cell) Verdict {
	moverLoses := v.Winner == p.ToMove.Other().Wins()
	if moverLoses || v.Move != game.NoCell && classOf(p.Play(v.Move)) == classOf(p.Play(c)) {
		return v.withMove(game.NoCell)
	}
	return noVerdict
}

// before returns what follows for the position of g, if v is the verdict after a move in it.
func (v Verdict) before(g game.Game, m game.Move) Verdict {
	switch {
	case m == game.Pass || m == game.SwapSides:
		return v
	case g.TakesTurns() && m.Cell() != game.NoCell && v.Winner == g.Position().ToMove.Wins():
		return v.withMove(m.Cell())
	}
	return noVerdict
}

func classOf(p game.Position) game.Position {
	class, _ := p.Canonical()
	return class
}
