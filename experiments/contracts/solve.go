package contracts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"

	"unlur/game"
	"unlur/internal/enum"
	"unlur/internal/ordered"
	"unlur/solver"
)

// A Row is a class and what is proved about it. The moves are White's.
type Row struct {
	Class
	solver.Result
	// AllMoves reports whether the winning moves were sought.
	AllMoves bool
	// Checked reports whether the row's certificate has passed the checker: in
	// [Verify], or in the run that wrote its archive, if the row is unedited since.
	Checked bool
	// Intact reports whether the row was read with its [Row.Checksum], and so is as its run wrote it.
	Intact bool
}

// MovesListed reports whether all of White's winning first moves are known, as they are where White does not win.
func (r Row) MovesListed() bool {
	if r.Winner == game.WhiteWins {
		return r.AllMoves && r.UnknownMoves.IsEmpty() && !r.WinningMoves.IsEmpty()
	}
	return r.Winner != game.Unknown
}

// An Order is the order in which [Solve] works and yields its rows.
type Order uint8

const (
	// ByStones is the order of [Classes].
	ByStones Order = iota
	// FairFirst starts with the contracts that the solver guesses to be closest.
	FairFirst
	// EasyFirst starts with the contracts that the solver guesses to be most one-sided.
	EasyFirst
)

var orderNames = []string{"stones", "fair", "easy"}

func (o Order) String() string { return orderNames[o] }

// ParseOrder reads "stones", "fair" or "easy", in either letter case.
func ParseOrder(s string) (Order, error) {
	return enum.Parse[Order]("order", s, orderNames)
}

// Check returns an error if a range has too many classes to put in this order.
func (o Order) Check(b *game.Board, r Range) error {
	n, err := bound(b, r)
	if o != ByStones && n > maxSorted {
		return fmt.Errorf("the order %q takes at most %d classes, and there are up to %d: "+
			"ask for a narrower range of stones", o, maxSorted, n)
	}
	return err
}

// Options tune [Solve]. The zero value is ready to use.
type Options struct {
	// AllMoves finds every winning move.
	AllMoves bool
	// Parallel is the number of contracts solved at once, best set to the
	// solver's threads. Zero means one for each core.
	Parallel int
	// Order is the order of the work. Any but [ByStones] takes at most a million classes.
	Order Order
	// Checkpoint, if not nil, supplies the rows of earlier runs, and takes the new ones.
	Checkpoint Checkpoint
}

// A Checkpoint lets a table be made over several runs. Its methods are called from several goroutines.
type Checkpoint interface {
	// Lookup returns a row that needs no solving.
	Lookup(Class) (Row, bool)
	// Record takes a row as soon as it is solved, which may be long before it is yielded. An error ends the run.
	Record(Row) error
}

const maxSorted = 1_000_000

func (o Options) workers() int { return cmp.Or(max(o.Parallel, 0), runtime.GOMAXPROCS(0)) }

// Solve yields a row for each class in a range. A contract that outlasts the
// solver's timeout gets an unknown winner. An error, that of ctx included, ends the rows.
func Solve(ctx context.Context, s *solver.Solver, b *game.Board, r Range, opts Options) iter.Seq2[Row, error] {
	solve := s.Solve
	if opts.AllMoves {
		solve = s.SolveMoves
	}
	return func(yield func(Row, error) bool) {
		classes, err := inOrder(ctx, s, b, r, opts.Order)
		if err != nil {
			yield(Row{}, err)
			return
		}
		solveEach(ctx, classes, opts, solve, yield)
	}
}

// A method finds the result of one position.
type method func(context.Context, game.Position) (solver.Result, error)

var errEnough = errors.New("the caller wants no more rows")

func solveEach(ctx context.Context, classes iter.Seq[Class], opts Options, solve method, yield func(Row, error) bool) {
	type answer struct {
		row Row
		err error
	}
	work := func(ctx context.Context, class Class) answer {
		row, err := solveOne(ctx, class, opts, solve)
		return answer{row, err}
	}
	emit := func(a answer) error {
		if !yield(a.row, a.err) || a.err != nil {
			return errEnough
		}
		return nil
	}
	if err := ordered.Run(ctx, classes, opts.workers(), work, emit); err != nil && !errors.Is(err, errEnough) {
		yield(Row{}, err)
	}
}

func solveOne(ctx context.Context, class Class, opts Options, solve method) (Row, error) {
	if opts.Checkpoint != nil {
		if row, ok := opts.Checkpoint.Lookup(class); ok {
			return row, nil
		}
	}
	result, err := solve(ctx, class.Position)
	row := Row{Class: class, Result: result, AllMoves: opts.AllMoves, Checked: result.Lemmas > 0}
	if err != nil {
		return row, err
	}
	if cutShort := row.Winner == game.Unknown || !row.UnknownMoves.IsEmpty(); cutShort && ctx.Err() != nil {
		return row, ctx.Err()
	}
	if opts.Checkpoint != nil {
		return row, opts.Checkpoint.Record(row)
	}
	return row, nil
}

// inOrder lists the classes in a range. It uses the solver only for its guesses.
func inOrder(ctx context.Context, s *solver.Solver, b *game.Board, r Range, order Order) (iter.Seq[Class], error) {
	classes, err := Classes(b, r)
	if err != nil || order == ByStones {
		return classes, err
	}
	if err := order.Check(b, r); err != nil {
		return nil, err
	}
	return sorted(ctx, s, b, classes, order)
}

// sorted orders classes by the solver's guesses. The error is that of ctx.
func sorted(
	ctx context.Context, s *solver.Solver, b *game.Board, classes iter.Seq[Class], order Order,
) (iter.Seq[Class], error) {
	type ranked struct {
		stones game.Set
		orbit  int32
		rank   float32
	}
	var all []ranked
	for c := range classes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rank := math.Abs(s.Guess(c.Position))
		all = append(all, ranked{stones: c.Stones(), orbit: int32(c.Orbit), rank: float32(rank)})
	}
	class := func(r ranked) Class {
		return Class{
			game.Position{Board: b, Stones: [2]game.Set{game.Black: r.stones}, ToMove: game.White}, int(r.orbit),
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	if order == EasyFirst {
		slices.Reverse(all)
	}
	return func(yield func(Class) bool) {
		for _, r := range all {
			if !yield(class(r)) {
				return
			}
		}
	}, nil
}
