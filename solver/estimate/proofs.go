package estimate

import (
	"cmp"
	"context"
	"iter"

	"unlur/game"
	"unlur/internal/phase"
)

// known is [Config.Known], if that is set.
func (c Config) known(p game.Position) (game.Outcome, game.Cell) {
	if c.Known == nil {
		return game.Unknown, game.NoCell
	}
	return c.Known(p)
}

// prove returns the winner of an endgame or of a known position, and otherwise [game.Unknown].
func (c Config) prove(ctx context.Context, p game.Position) (game.Outcome, error) {
	winner, err := c.solveEndgame(ctx, p)
	if winner == game.Unknown && err == nil {
		winner, _ = c.known(p)
	}
	return winner, err
}

// maxSolvedCells bounds the contracts that the solver is asked about to 2^7, all those of side 3.
const maxSolvedCells = 7

// ContractProofs plays the contract phase out by minimax, over the contracts whose winner is
// proved: by [Config.Known], or on the smallest boards by the solver. It serves one goroutine.
type ContractProofs struct {
	search phase.Search[game.Position]
	err    error
}

// ContractProofs returns what the configuration can prove of the contract phase until ctx ends.
func (c Config) ContractProofs(ctx context.Context) *ContractProofs {
	proofs, winners := &ContractProofs{}, map[game.Position]game.Outcome{}
	winnerOf := func(p game.Position) game.Outcome {
		winner, asked := winners[p]
		if !asked && ctx.Err() == nil {
			var err error
			if p.Board.ContractMoves(p.Stones[game.Black]).Len() <= maxSolvedCells {
				winner, err = c.prove(ctx, p)
			} else {
				winner, _ = c.known(p)
			}
			winners[p], proofs.err = winner, cmp.Or(proofs.err, err)
		}
		return winner
	}
	proofs.search.Pass = func(p game.Position) phase.Value { return phase.Of(winnerOf(p), game.Black) }
	// The search stops at a contract that is not proved. That leaves its value unknown, and never wrong.
	proofs.search.Stones = func(p game.Position) iter.Seq2[game.Cell, game.Position] {
		if winnerOf(p) == game.Unknown {
			return func(func(game.Cell, game.Position) bool) {}
		}
		return nextClasses(p)
	}
	return proofs
}

// Moves returns the score of each move at a contract that is proved, for the seat that makes it.
func (p *ContractProofs) Moves(contract game.Position) map[game.Move]float64 {
	scores := map[game.Move]float64{}
	if pass := p.search.Pass(contract); pass.Proved() {
		scores[game.Pass] = pass.Chance
	}
	for cell, next := range nextClasses(contract) {
		if value := p.search.Value(next); value.Proved() {
			scores[game.Place(cell)] = value.ForOpponent().Chance
		}
	}
	return scores
}

// Best returns a best move at a contract and its score, if those are proved.
func (p *ContractProofs) Best(contract game.Position) (move game.Move, score float64, proved bool) {
	move, value := p.search.Best(contract)
	return move, value.Chance, value.Proved()
}

// Err returns the solver's first error.
func (p *ContractProofs) Err() error { return p.err }

// nextClasses yields each legal stone, with the class of the contract that it makes.
func nextClasses(p game.Position) iter.Seq2[game.Cell, game.Position] {
	return func(yield func(game.Cell, game.Position) bool) {
		for c := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
			class, _ := withStone(p, c).Canonical()
			if !yield(c, class) {
				return
			}
		}
	}
}
