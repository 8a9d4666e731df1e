package analysis

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/results"
)

// MaxSmallCells is the most contract cells of a small board. It admits the interior of side 4, and all of side 3.
const MaxSmallCells = 19

// IsSmall reports whether a board has contracts, and few enough of them to hold them all.
func IsSmall(b *game.Board) bool { return b.HasContract() && b.ContractCells().Len() <= MaxSmallCells }

// IsSolvedOnDemand reports whether all of a board's contracts are solved within seconds.
func IsSolvedOnDemand(b *game.Board) bool {
	side, _ := b.Dimensions()
	hasFewContracts := !b.ContractReachesBorder() || b.Rules() == game.OpenBorder // which has a table
	return side == 2 || side == 3 && (b.Goals().AreComplementary() && hasFewContracts || b.Rules() == game.FirstShape)
}

// Index returns a board's contract table. It is empty if there is none, and with an error.
func (a *Analyst) Index(b *game.Board) (*contracts.Index, error) {
	if a.Tables == nil {
		return contracts.BuiltIn(b), nil
	}
	open, _ := a.indexes.LoadOrStore(b, sync.OnceValues(func() (*contracts.Index, error) {
		return contracts.OpenIndex(a.Tables, b)
	}))
	return open.(func() (*contracts.Index, error))()
}

func (a *Analyst) tableRow(p game.Position) (contracts.Row, bool) {
	index, _ := a.Index(p.Board) // A table that cannot be read proves nothing.
	return index.Lookup(p.Stones[game.Black])
}

// tabled returns what the board's table proves of a contract, or of the position after White's first move.
func (a *Analyst) tabled(p game.Position) Verdict {
	white := p.Stones[game.White]
	if !p.Board.HasContract() || white.Len() > 1 || white.IsEmpty() != (p.ToMove == game.White) {
		return noVerdict
	}
	row, found := a.tableRow(p)
	if !found {
		return noVerdict
	}
	for _, fromRow := range p.Board.Symmetries() {
		if fromRow.Set(row.Stones()) != p.Stones[game.Black] {
			continue
		}
		v, best := wonBy(row.Winner, row.Basis), fromRow.Cell(row.BestMove)
		switch {
		case white.IsEmpty():
			return v.withMove(best)
		case row.Winner == game.BlackWins, white.First() == best, white.Meets(fromRow.Set(row.WinningMoves)):
			return v
		}
	}
	return noVerdict
}

// Fill adds to a book all that [Analyst.LookUp] knows beyond the table of the book's own board.
// A record of the database that contradicts the book is an error.
func (a *Analyst) Fill(book *contracts.Book) error {
	if a.Store != nil {
		for _, row := range book.Rows() {
			if err := book.Add(contracts.Row{Class: row.Class, Result: a.storedResult(row.Position)}); err != nil {
				return fmt.Errorf("the database: %w", err)
			}
		}
		if err := a.Store.Err(); err != nil {
			return err
		}
	}
	return a.fillGaps(book, false)
}

// fillGaps looks up the rows that are not proved. It asks the database only if told to.
func (a *Analyst) fillGaps(book *contracts.Book, askStore bool) error {
	for _, row := range book.Rows() {
		if row.Basis == basis.Proved {
			continue
		}
		v := a.certified([]game.Position{row.Position}).or(a.remembered(row.Position))
		if askStore {
			v = v.or(a.stored(row.Position))
		}
		found := contracts.Row{Result: v.result()}
		for _, twin := range twinsOf(row.Position) {
			if shared, ok := a.tableRow(twin); ok && found.Basis != basis.Proved {
				found = shared
			}
		}
		found.Class = row.Class
		if err := book.Add(found); err != nil {
			return err
		}
	}
	return nil
}

// Contracts calls use with a row for each class of a board that [IsSmall]. The rows do not change until it returns.
// On a board that [IsSolvedOnDemand], the solver first gets the unknown ones until ctx ends.
func (a *Analyst) Contracts(ctx context.Context, b *game.Board, use func([]contracts.Row)) error {
	var unknown []game.Position
	err := a.readBook(b, func(rows []contracts.Row) {
		for i := range rows {
			if rows[i].Winner == game.Unknown && IsSolvedOnDemand(b) {
				unknown = append(unknown, rows[i].Position)
			}
		}
	})
	for _, p := range slices.Backward(unknown) { // The fullest are the easiest.
		if err == nil && ctx.Err() == nil {
			_, err = a.Prove(ctx, p)
		}
	}
	if err != nil {
		return err
	}
	return a.readBook(b, use)
}

func (a *Analyst) readBook(b *game.Board, use func([]contracts.Row)) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.books[b] == nil {
		book, err := a.LoadBook(b, contracts.All())
		if err == nil {
			err = a.fillGaps(book, true)
		}
		if err != nil {
			return err
		}
		if a.books == nil {
			a.books = map[*game.Board]*contracts.Book{}
		}
		a.books[b] = book
	}
	use(a.books[b].Rows())
	return nil
}

// LoadBook returns a new book of a range of contracts, with the results of the board's own tables.
func (a *Analyst) LoadBook(b *game.Board, stones contracts.Range) (*contracts.Book, error) {
	book, err := contracts.NewBook(b, stones)
	if err != nil {
		return nil, err
	}
	if a.Tables == nil {
		return book, book.Load(results.Contracts())
	}
	return book, book.Load(a.Tables)
}
