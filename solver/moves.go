package solver

import (
	"cmp"
	"math"
	"slices"

	"unlur/game"
	"unlur/game/basis"
)

// solveMoves solves p, and then each of its other moves, the clearest first.
func (c *call) solveMoves(p game.Position) Result {
	r, win := c.solve(p), p.ToMove.Wins()
	if r.Winner != win && r.Winner != game.Unknown {
		return r
	}
	wins, fouls := p.Immediate(p.ToMove)
	r.WinningMoves = wins
	if r.Winner == win {
		r.WinningMoves = wins.With(r.BestMove)
	}
	for _, m := range c.clearestFirst(p, p.Empty().Minus(r.WinningMoves).Minus(fouls)) {
		reply := c.solve(p.Play(m))
		r.Basis = r.Basis.Inherit(reply.Basis)
		switch reply.Winner {
		case win:
			r.WinningMoves = r.WinningMoves.With(m)
		case game.Unknown:
			r.UnknownMoves = r.UnknownMoves.With(m)
		default:
		}
	}
	if r.Winner == game.Unknown && !r.WinningMoves.IsEmpty() {
		r.Winner, r.BestMove, r.Basis = win, r.WinningMoves.First(), basis.Proved.Inherit(r.Basis)
	}
	return r
}

// clearestFirst orders moves by how one-sided the guide thinks them. Those are
// the cheapest to decide, and their lemmas help with the rest.
func (c *call) clearestFirst(p game.Position, moves game.Set) []game.Cell {
	var clarity [game.CellLimit]float64
	for m := range moves.All() {
		clarity[m] = math.Abs(c.solver.Guess(p.Play(m)))
	}
	order := moves.Cells()
	slices.SortStableFunc(order, func(a, b game.Cell) int { return cmp.Compare(clarity[b], clarity[a]) })
	return order
}
