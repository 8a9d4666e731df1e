package lab

import (
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/tt"
)

// Known returns a function for [unlur/solver/estimate.Config.Known]. It answers from the store's proved
// records if there is a store, and from the built-in tables of contracts. It takes no imported record.
func Known(store *tt.Store) func(game.Position) (game.Outcome, game.Cell) {
	return func(p game.Position) (game.Outcome, game.Cell) {
		if store != nil {
			if r, found := store.Get(p); found && r.Basis == basis.Proved {
				return r.Winner, r.Move
			}
		}
		return builtInWinner(p), game.NoCell // The position after the table's move is known too.
	}
}

// builtInWinner returns what the tables prove of a contract after the pass, or after White's first move too.
func builtInWinner(p game.Position) game.Outcome {
	white := p.Stones[game.White]
	if !p.Board.HasContract() || white.Len() > 1 || white.IsEmpty() != (p.ToMove == game.White) {
		return game.Unknown
	}
	row, found := builtInRow(p.Board, p.Stones[game.Black])
	if !found {
		return game.Unknown
	}
	if white.IsEmpty() || row.Winner == game.BlackWins {
		return row.Winner
	}
	for _, s := range p.Board.Symmetries() {
		move := s.Cell(white.First())
		if row.Winner == game.WhiteWins && s.Set(p.Stones[game.Black]) == row.Stones() && (move == row.BestMove || row.WinningMoves.Has(move)) {
			return game.WhiteWins
		}
	}
	return game.Unknown
}

// builtInRow looks a contract up. After the pass, standard and open-border are one game, so either's table serves.
func builtInRow(b *game.Board, stones game.Set) (contracts.Row, bool) {
	row, found := contracts.BuiltIn(b).Lookup(stones)
	twin, hasTwin := map[game.Rules]game.Rules{game.Standard: game.OpenBorder, game.OpenBorder: game.Standard}[b.Rules()]
	if found || !hasTwin {
		return row, found
	}
	side, _ := b.Dimensions()
	other, _ := game.NewUnlur(side, twin) // which exists, as b does
	return contracts.BuiltIn(other).Lookup(stones)
}
