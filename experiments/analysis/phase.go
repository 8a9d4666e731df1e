package analysis

import (
	"cmp"
	"context"
	"iter"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A contractPhase is minimax over what [Analyst.LookUp] knows of the contracts.
type contractPhase struct {
	verdicts map[game.Position]Verdict
	// These play it out with and without the imported winners.
	all, provedHere *contracts.Minimax[game.Position]
	anyImported     bool
}

// maxPhaseContracts bounds a contractPhase to about 30 MB. It admits all classes of side 4.
const maxPhaseContracts = 50_000

func (a *Analyst) newContractPhase() *contractPhase {
	c := &contractPhase{verdicts: map[game.Position]Verdict{}}
	verdictOn := func(p game.Position) Verdict {
		v, asked := c.verdicts[p]
		if !asked {
			v = a.LookUp(p)
			c.verdicts[p], c.anyImported = v, c.anyImported || v.Basis.IsImported()
		}
		return v
	}
	c.all = minimaxOver(func(p game.Position) game.Outcome { return verdictOn(p).Winner })
	c.provedHere = minimaxOver(func(p game.Position) game.Outcome {
		if v := verdictOn(p); v.Basis == basis.Proved {
			return v.Winner
		}
		return game.Unknown
	})
	return c
}

// minimaxOver plays the contract phase out over some winners.
//
// At an unknown contract the mover may be winning by a pass. So no stone that leads from one unknown contract to
// another is proved to be good, and those are left out. On a large board the search stops at every unknown contract,
// to save time. That leaves a score unknown, and never wrong.
func minimaxOver(winnerOf func(game.Position) game.Outcome) *contracts.Minimax[game.Position] {
	stones := func(p game.Position) iter.Seq2[game.Cell, game.Position] {
		return func(yield func(game.Cell, game.Position) bool) {
			isKnown := winnerOf(p) != game.Unknown
			if !isKnown && !IsSmall(p.Board) {
				return
			}
			for c := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
				next := p
				next.Stones[game.Black] = p.Stones[game.Black].With(c)
				next = classOf(next)
				if (isKnown || winnerOf(next) != game.Unknown) && !yield(c, next) {
					return
				}
			}
		}
	}
	pass := func(p game.Position) contracts.Score { return contracts.ScoreOf(winnerOf(p), game.Black) }
	return &contracts.Minimax[game.Position]{Pass: pass, Stones: stones}
}

// A provedScore is a score with the basis of its bounds.
type provedScore struct {
	contracts.Score
	basis basis.Basis
}

var unproved = provedScore{Score: contracts.UnknownScore()}

// phaseScore returns what the existing proofs say of the seat that moves next at a contract, and a best move there.
func (a *Analyst) phaseScore(contract game.Position, withMove bool) (provedScore, game.Move) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.phase == nil || len(a.phase.verdicts) > maxPhaseContracts {
		a.phase = a.newContractPhase()
	}
	score, search, move := a.phase.all.Score(contract), a.phase.all, game.NoMove
	if !score.IsExact() {
		return provedScore{Score: score}, move
	}
	known := basis.Proved.ImportedIf(a.phase.anyImported && !a.phase.provedHere.Score(contract).IsExact())
	if a.phase.anyImported && known == basis.Proved {
		search = a.phase.provedHere
	}
	if withMove {
		move, _ = search.Best(contract)
	}
	return provedScore{score, known}, move
}

// BestInContract returns a best move at a contract, with its exact score for the seat that makes it.
// If the existing proofs do not decide that, the option's Basis is unknown.
func (a *Analyst) BestInContract(ctx context.Context, contract game.Position) (estimate.Option, error) {
	err := a.solveTinyPhase(ctx, contract)
	score, move := a.phaseScore(contract, true)
	o := score.option()
	o.Move = move
	return o, err
}

// option returns an exact score in the form that the engine takes.
func (s provedScore) option() estimate.Option {
	if !s.IsExact() {
		return estimate.Option{}
	}
	return estimate.Option{Chance: s.Low, Low: s.Low, High: s.Low, Basis: s.basis}
}

// solveTinyPhase proves every move of a contract that is an endgame, and has few free cells, as all of side 3 do.
// That takes too little time to need a budget.
func (a *Analyst) solveTinyPhase(ctx context.Context, contract game.Position) (err error) {
	const maxFreeCells = 7
	free := contract.Board.ContractMoves(contract.Stones[game.Black])
	if a.Solver == nil || free.Len() > maxFreeCells || contract.Empty().Len() > estimate.EndgameOf(contract.Board) {
		return nil
	}
	search := minimaxOver(func(p game.Position) game.Outcome {
		if v := a.LookUp(p); v.IsKnown() || ctx.Err() != nil {
			return v.Winner
		}
		v, failed := a.Prove(ctx, p)
		err = cmp.Or(err, failed)
		return v.Winner
	})
	for range search.Moves(contract) { // Each is valued as it is yielded.
	}
	return err
}
