package serve

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/phase"
	"unlur/solver"
)

// maxBookCells admits the interior of side 4, and all of side 3.
const maxBookCells = 19

// A contractBook lets all requests share the book of one board, and plays the
// contract phase out over it. A nil book knows nothing.
type contractBook struct {
	published bool // whether the program has a table for the board

	mu   sync.Mutex
	book *contracts.Book
	// These value the contract phase, with and without the imported winners. A new result replaces them.
	all, provedHere *phase.Search[int]
}

func hasBook(b *game.Board) bool { return b.HasContract() && b.ContractCells().Len() <= maxBookCells }

func solvedOnTheSpot(b *game.Board) bool {
	side, _ := b.Dimensions()
	return side <= 3
}

func newContractBook(b *game.Board, tables fs.FS) (*contractBook, error) {
	book, err := contracts.NewBook(b, contracts.All())
	if err != nil {
		return nil, err
	}
	if err := book.Load(tables); err != nil {
		return nil, fmt.Errorf("results/%w", err)
	}
	k := &contractBook{book: book}
	k.published = slices.ContainsFunc(book.Rows(), func(r contracts.Row) bool { return r.Winner != game.Unknown })
	k.forgetValues()
	return k, nil
}

func (k *contractBook) forgetValues() {
	rows := k.book.Rows()
	k.all = phase.Over(k.book, func(i int) (game.Set, phase.Value) {
		return rows[i].Stones(), phase.Of(rows[i].Winner, game.Black)
	})
	k.provedHere = phase.Over(k.book, func(i int) (game.Set, phase.Value) {
		if rows[i].Basis != basis.Proved {
			return rows[i].Stones(), phase.Unknown()
		}
		return rows[i].Stones(), phase.Of(rows[i].Winner, game.Black)
	})
}

// read calls use with the rows, which do not change until it returns.
func (k *contractBook) read(use func([]contracts.Row)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	use(k.book.Rows())
}

// isContract reports whether a game can stand at p just after the pass.
func isContract(p game.Position) bool {
	contract, err := p.Board.Contract(p.Stones[game.Black])
	return err == nil && contract == p
}

// verdict returns what the book knows of a position, which is nothing unless it is a contract.
func (k *contractBook) verdict(p game.Position) verdict {
	if k == nil || !isContract(p) {
		return noVerdict
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	row := k.book.Rows()[k.book.Index(p.Stones[game.Black])]
	symmetries := p.Board.Symmetries()
	fromRow := symmetries[slices.IndexFunc(symmetries, func(s game.Symmetry) bool { return s.Position(row.Position) == p })]
	v := verdictOf(row.Result)
	return v.withMove(fromRow.Cell(v.move))
}

// record adds the verdict on a position, if that is a contract. One that contradicts the book is an error.
func (k *contractBook) record(p game.Position, v verdict) error {
	if k == nil || !v.known() || !isContract(p) {
		return nil
	}
	if old := k.verdict(p); old.winner == v.winner && old.basis >= v.basis {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.forgetValues()
	r := solver.Result{Winner: v.winner, BestMove: v.move, Basis: v.basis}
	return k.book.Add(contracts.Row{Class: contracts.Class{Position: p}, Result: r})
}

// value returns what the contract phase is worth to the seat that moves next.
func (k *contractBook) value(stones game.Set) phase.Value {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.all.Value(k.book.Index(stones))
}

// basisOfValue returns that of [contractBook.value], which is Imported if only the imported winners decide it.
func (k *contractBook) basisOfValue(stones game.Set) basis.Basis {
	if k == nil {
		return basis.Unknown
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	i := k.book.Index(stones)
	if !k.all.Value(i).Proved() {
		return basis.Unknown
	}
	return basis.Proved.ImportedIf(!k.provedHere.Value(i).Proved())
}

// missing returns the unknown contracts, by their number of stones.
func (k *contractBook) missing() []game.Position {
	var missing []game.Position
	k.read(func(rows []contracts.Row) {
		for i := range rows {
			if rows[i].Winner == game.Unknown {
				missing = append(missing, rows[i].Position)
			}
		}
	})
	return missing
}

// fill solves the unknown contracts until ctx ends, the fullest and so the easiest first.
func (k *contractBook) fill(ctx context.Context, s *solver.Solver) error {
	for _, p := range slices.Backward(k.missing()) {
		if ctx.Err() != nil {
			break
		}
		r, err := s.Solve(ctx, p)
		if err != nil {
			return err
		}
		if err := k.record(p, verdictOf(r)); err != nil {
			return err
		}
	}
	return nil
}
