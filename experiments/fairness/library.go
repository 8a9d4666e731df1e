// Package fairness measures how fair the contracts of an Unlur board are, and
// judges single contracts.
//
// With perfect play every contract is simply won or lost, so the measures say where
// the winner changes, and what follows for the contract phase. They are exact: what
// no table or search decides counts as unknown, and is never inferred from its
// neighbours, because one more stone can hurt Black. docs/contracts.md defines them.
package fairness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/tt"
)

// A Library gathers the results of contracts: from the built-in tables, from the
// sources in its fields, and by solving boards up to side 3. Only Solver is required.
// It serves one goroutine, and its fields must not change once it is in use.
type Library struct {
	Solver *solver.Solver
	// Store is the solver's database, if it has one.
	Store *tt.Store
	// From, if not nil, gives further results of any boards, as [contracts.ReadEach]
	// does. They count as imported, and one that contradicts another result is an error.
	// The library keeps only the rows that it needs, so it may call From again for another board.
	From func(use func(contracts.Row) error) error
	// Solve asks the solver for the unknown contracts of larger boards too, and
	// AllMoves also for the missing lists of White's winning moves.
	Solve, AllMoves bool
	// Parallel is the number of contracts to solve at once. Zero means one.
	Parallel int
	// Progress, if not nil, is told how many contracts are solved.
	Progress func(done, total int)

	tables   fs.FS // in place of the built-in ones
	measured map[*game.Board]*Measures
	given    census
}

// analyst returns a new one, with the library's sources but for [Library.From].
func (l *Library) analyst() *analysis.Analyst {
	return &analysis.Analyst{Solver: l.Solver, Store: l.Store, Tables: l.tables, Threads: max(l.Parallel, 1)}
}

// Measure measures a board of Unlur. Up to 19 contract cells, which is side 4, it
// takes in all contracts, and the range only limits what is solved. On a larger board
// those outside the range are unknown, and the range must pass [contracts.CheckBook].
// If ctx ends first, its error is returned: with the measures so far, if contracts were being solved.
func (l *Library) Measure(ctx context.Context, b *game.Board, stones contracts.Range) (*Measures, error) {
	switch {
	case b.Kind() != game.Unlur:
		return nil, fmt.Errorf("%s has no contract", b)
	case !b.HasContract():
		return l.measureWithoutContract(ctx, b)
	case l.measured[b] != nil:
		return l.measured[b], nil
	}
	held := stones
	if analysis.IsSmall(b) {
		held = contracts.All()
	}
	book, err := l.open(ctx, b, held)
	if err != nil {
		return nil, err
	}
	if err := l.fillFrom(ctx, book, held); err != nil {
		return nil, err
	}
	m, err := l.finish(ctx, book, stones)
	if m != nil && !analysis.IsSmall(b) {
		m.Part = &held
	}
	return m, err
}

// ByArgument returns what is proved of a board without any search. That is the winner of a pie where no game is drawn:
// whatever seat 1 lays, one colour wins, and seat 2 takes it.
func ByArgument(b *game.Board) *Measures {
	m := &Measures{Board: b, Basis: basis.Proved}
	if b.Settings().Opening == game.ByPie && !b.Goals().AllowsDraws() {
		m.Opening = Loss
	}
	return m
}

func (l *Library) measureWithoutContract(ctx context.Context, b *game.Board) (*Measures, error) {
	m := ByArgument(b)
	if m.Opening != Unknown || !analysis.IsSolvedOnDemand(b) && !l.Solve {
		return m, nil
	}
	return m, l.solveOpening(ctx, m)
}

// solveOpening solves what the value of the whole game needs, until ctx ends.
func (l *Library) solveOpening(ctx context.Context, m *Measures) error {
	known := l.analyst()
	r, err := opening.Solve(ctx, l.Solver, m.Board, opening.Options{
		Parallel: max(l.Parallel, 1), Earlier: func(p game.Position) solver.Result {
			v := known.LookUp(p)
			return solver.Result{Winner: v.Winner, BestMove: v.Move, Basis: v.Basis}
		},
	})
	if err != nil || !r.Basis.IsExact() {
		return cmp.Or(err, ctx.Err())
	}
	m.Opening = [...]Value{game.NoSeat: Draw, game.FirstSeat: Win, game.SecondSeat: Loss}[r.Winner]
	m.Basis = m.Basis.Inherit(r.Basis)
	return nil
}

// MeasureWhole is [Library.Measure] for all contracts, but first solves the value of the whole game if the library
// solves at all. It returns the measures so far with the error of ctx.
// A board that is too large has only that value, or the contracts of [Library.GivenStones].
func (l *Library) MeasureWhole(ctx context.Context, b *game.Board) (*Measures, error) {
	if !b.HasContract() {
		return l.measureWithoutContract(ctx, b)
	}
	whole := ByArgument(b)
	switch stones, given, err := l.GivenStones(context.WithoutCancel(ctx), b); {
	case err != nil:
		return nil, err
	case given && !analysis.IsSmall(b):
		return l.Measure(ctx, b, stones)
	}
	if l.Solve {
		if err := l.solveOpening(ctx, whole); err != nil && ctx.Err() == nil {
			return nil, err
		}
	}
	if !analysis.IsSmall(b) {
		return whole, ctx.Err()
	}
	// What is known already is read even if the time is up.
	book, err := l.open(context.WithoutCancel(ctx), b, contracts.All())
	if err == nil {
		err = l.fillFrom(context.WithoutCancel(ctx), book, contracts.All())
	}
	if err != nil {
		return nil, err
	}
	m, err := l.finish(ctx, book, contracts.All())
	if m != nil && m.Opening == Unknown {
		m.Opening, m.Basis = whole.Opening, m.Basis.Inherit(whole.Basis)
	}
	return m, err
}

// Compare measures sides 2 and 3 under the four rule sets of Unlur that have names, and side 4 under the
// standard rules and any others for which the library may have results. A larger board
// is among them if [Library.From] has results of it, within their [Library.GivenStones].
func (l *Library) Compare(ctx context.Context) ([]*Measures, error) {
	books := map[*game.Board]*contracts.Book{}
	bookOf := func(b *game.Board) (book *contracts.Book, err error) {
		if books[b] == nil {
			books[b], err = l.open(ctx, b, contracts.All())
		}
		return books[b], err
	}
	// One reading of From serves all boards.
	err := l.readFrom(ctx, func(r contracts.Row) error {
		if !analysis.IsSmall(r.Position.Board) {
			return nil
		}
		l.given.take(r.Position.Board, contracts.All())
		book, err := bookOf(r.Position.Board)
		if err != nil {
			return err
		}
		return book.Add(r)
	})
	if err != nil {
		return nil, err
	}
	// measure returns nil for a board that is left out.
	measure := func(b *game.Board) (*Measures, error) {
		if stones, ok := l.given.span(b); ok && !analysis.IsSmall(b) {
			return l.Measure(ctx, b, stones)
		}
		hasResults := func() bool {
			return b.Rules() == game.Standard || books[b] != nil || l.Store != nil || l.hasTable(b)
		}
		if !analysis.IsSolvedOnDemand(b) && (!analysis.IsSmall(b) || !hasResults()) {
			return nil, nil
		}
		if !b.HasContract() {
			return l.measureWithoutContract(ctx, b)
		}
		book, err := bookOf(b)
		if err != nil {
			return nil, err
		}
		return l.finish(ctx, book, contracts.All())
	}
	var all []*Measures
	for side := game.MinUnlurSide; side <= game.MaxUnlurSide; side++ {
		for rules := game.Standard; rules <= game.FirstShape; rules++ {
			b, err := game.NewUnlur(side, rules)
			if err != nil {
				return nil, err
			}
			m, err := measure(b)
			if err != nil {
				return nil, err
			}
			if m != nil {
				all = append(all, m)
			}
		}
	}
	return all, nil
}

func (l *Library) hasTable(b *game.Board) bool {
	index, err := l.analyst().Index(b)
	return err != nil || index.Len() > 0 // Loading it reports the error.
}

// open returns a book of a range with the results that need no other source.
func (l *Library) open(ctx context.Context, b *game.Board, stones contracts.Range) (*contracts.Book, error) {
	book, err := l.analyst().LoadBook(b, stones)
	if err != nil {
		return nil, err
	}
	return book, l.verifyIfTiny(ctx, book)
}

// finish adds what the database holds and what is to be solved within a range, and measures the book.
func (l *Library) finish(ctx context.Context, book *contracts.Book, stones contracts.Range) (*Measures, error) {
	b := book.Board()
	if err := l.analyst().Fill(book); err != nil {
		return nil, err
	}
	var err error
	switch {
	case l.Solve || l.AllMoves:
		err = l.solveMissing(ctx, book, stones)
	case analysis.IsSolvedOnDemand(b):
		err = l.solveMissing(ctx, book, contracts.All())
	}
	if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}
	m := measure(book)
	if err == nil && analysis.IsSmall(b) && stones == contracts.All() {
		if l.measured == nil {
			l.measured = map[*game.Board]*Measures{}
		}
		l.measured[b] = m
	}
	return m, ctx.Err()
}
