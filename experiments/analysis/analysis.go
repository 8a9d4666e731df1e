// Package analysis says what is known of a position or a game, and of its moves. The commands and the
// explorer all ask it, so they agree. It takes the first answer that it gets, in this order:
//
//  1. The rules, if the game is over.
//  2. Proofs that exist already: a certificate, the database, earlier searches and the contract tables.
//     One that was proved here overrules one that was imported.
//  3. The prover, within a budget.
//  4. The panel's games on the contract, or else its score in the built-in atlas.
//  5. The engine's estimate.
//
// The contract phase is played out by minimax over the same proofs. Every value has a [basis.Basis].
//
// For one position, [Analyst.LookUp] takes steps 1 and 2, [Analyst.Prove] also step 3, and [Analyst.Judge]
// goes on to games. For the moves of a game, start with [Analyst.Study].
package analysis

import (
	"context"
	"fmt"
	"io/fs"
	"sync"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/proof/strategy"
	"unlur/tt"
)

// An Analyst has the sources of results, and remembers what it has found. The zero value knows the rules, and the
// tables and games that come with the program. Several goroutines may use it, and its fields must then not change.
type Analyst struct {
	// Solver is the prover. Without one, only proofs that exist already are used.
	Solver *solver.Solver
	// Threads is the number of contracts that it solves at once. Zero means one for each core.
	Threads int
	// Store is the solver's database, if it has one.
	Store *tt.Store
	// ProvedOnly leaves out the imported records of the store, as [solver.Config.ProvedOnly] does.
	ProvedOnly bool
	// Certificate, if not nil, answers for the games that follow its strategy.
	Certificate *strategy.Strategy
	// Tables is a folder of contract tables, in place of [unlur/results.Contracts].
	Tables fs.FS
	// FreshGames leaves out the games that come with the program.
	FreshGames bool
	// Resistance, unless it is 0, is the engine's playouts for a move in a game that is proved lost.
	Resistance int

	indexes   sync.Map                       // a func() (*contracts.Index, error) for each board of Tables
	found     recent[game.Position, Verdict] // by canonical position
	estimates recent[situation, Assessment]  // the mover's, for graphs
	replies   recent[situation, game.Move]   // that the lines of earlier reports have given

	mu    sync.Mutex
	phase *contractPhase // nil when it is out of date
	books map[*game.Board]*contracts.Book
}

// LookUp returns what the rules and the existing proofs say of a valid position. It does not search.
func (a *Analyst) LookUp(p game.Position) Verdict { return a.lookUp([]game.Position{p}) }

// lookUp returns the verdict on the last of a game's positions. The certificate
// comes first, because it can only go on after its own moves.
func (a *Analyst) lookUp(positions []game.Position) Verdict {
	p := positions[len(positions)-1]
	if end := p.Ending(); end.Over() {
		return wonBy(end.Outcome, basis.Proved)
	}
	v := a.certified(positions).or(a.stored(p)).or(a.remembered(p))
	if v.Basis == basis.Proved && v.IsComplete(p) {
		return v
	}
	v = v.or(a.tabled(p))
	for _, twin := range twinsOf(p) {
		if v.Basis != basis.Proved {
			v = v.or(a.tabled(twin))
		}
	}
	return v
}

// twinsOf returns the same position under the other rule sets with its goals that may have a table of contracts.
func twinsOf(p game.Position) (twins []game.Position) {
	b := p.Board
	if b.Kind() != game.Unlur || p.Stones[game.White].Len() > 1 {
		return nil
	}
	side, _ := b.Dimensions()
	for _, ban := range []int{1, 0} {
		p.Board, _ = game.NewUnlur(side, b.Rules().WithContract(ban)) // Every side has room for those.
		if p.Board != b {
			twins = append(twins, p)
		}
	}
	return twins
}

// certified returns the certificate's verdict on the last of a game's positions.
func (a *Analyst) certified(positions []game.Position) Verdict {
	if a.Certificate == nil {
		return noVerdict
	}
	winner, move := a.Certificate.Answer(positions)
	return wonBy(winner, basis.Proved).withMove(move)
}

func (a *Analyst) stored(p game.Position) Verdict { return verdictOf(a.storedResult(p)) }

func (a *Analyst) storedResult(p game.Position) solver.Result {
	if a.Store != nil {
		if r, ok := a.Store.Get(p); ok && (r.Basis == basis.Proved || !a.ProvedOnly) {
			return solver.Result{Winner: r.Winner, BestMove: r.Move, Nodes: r.Nodes, Basis: r.Basis}
		}
	}
	return solver.Result{BestMove: game.NoCell}
}

func (a *Analyst) remembered(p game.Position) Verdict {
	if a.found.isEmpty() {
		return noVerdict
	}
	class, toClass := p.Canonical()
	v, ok := a.found.get(class)
	if !ok {
		return noVerdict
	}
	return v.withMove(toClass.Inverse().Cell(v.Move))
}

// Remember keeps an exact result from elsewhere for later questions. It ignores one without a winner.
// It is an error if the position is a contract, and an earlier result or a table has another winner.
func (a *Analyst) Remember(p game.Position, r solver.Result) error {
	return a.remember(p, verdictOf(r))
}

func (a *Analyst) remember(p game.Position, v Verdict) error {
	if !v.IsKnown() {
		return nil
	}
	earlier, isNewContract := a.remembered(p), false
	if isContract(p) {
		old := earlier.or(a.tabled(p))
		if old.IsKnown() && old.Winner != v.Winner {
			return fmt.Errorf("the results disagree on the contract %s of %s: %s (%s) and %s (%s)",
				p.Board.FormatCells(p.Stones[game.Black]), p.Board, old.Winner, old.Basis, v.Winner, v.Basis)
		}
		isNewContract = v.Basis > old.Basis
	}
	v = v.or(earlier)
	class, toClass := p.Canonical()
	a.found.put(class, v.withMove(toClass.Cell(v.Move)))
	if !isNewContract {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.phase = nil
	if book := a.books[p.Board]; book != nil {
		return book.Add(contracts.Row{Class: contracts.Class{Position: p}, Result: v.result()})
	}
	return nil
}

// Prove is [Analyst.LookUp], and asks the solver for a missing winner or winning move until ctx ends.
func (a *Analyst) Prove(ctx context.Context, p game.Position) (Verdict, error) {
	known := a.LookUp(p)
	if known.IsComplete(p) || a.Solver == nil {
		return known, nil
	}
	r, err := a.Solver.Solve(ctx, p)
	if err != nil {
		return noVerdict, err
	}
	found := known.or(verdictOf(r))
	return found, a.remember(p, found)
}

// Clear forgets the proofs that the analyst and its solver have found, so that they must be found again.
// The analyst needs a solver.
func (a *Analyst) Clear() {
	a.Solver.Clear()
	a.found.clear()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.phase, a.books = nil, nil
}

// isContract reports whether a game can stand at p just after the pass.
func isContract(p game.Position) bool {
	if !p.Board.HasContract() || !p.Stones[game.White].IsEmpty() {
		return false
	}
	contract, err := p.Board.Contract(p.Stones[game.Black])
	return err == nil && contract == p
}
