package fairness

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/solver"
)

const (
	// maxTinyClasses is the most classes of a board that is verified on the spot.
	maxTinyClasses = 100
	// Each of up to tinySolvers solvers gets tinyMemory bytes for that, which is more than it needs.
	tinySolvers, tinyMemory = 4, 16 << 20
)

// verifyIfTiny gives each class of a tiny board its lemmas and winning moves, unless its table has them.
func (l *Library) verifyIfTiny(ctx context.Context, book *contracts.Book) error {
	b := book.Board()
	incomplete := func(r contracts.Row) bool { return r.Lemmas == 0 || !r.MovesListed() }
	if !analysis.IsSolvedOnDemand(b) || len(book.Rows()) > maxTinyClasses ||
		!slices.ContainsFunc(book.Rows(), incomplete) {
		return nil
	}
	opts := contracts.Options{AllMoves: true, Parallel: min(max(l.Parallel, 1), tinySolvers)}
	config := solver.Config{Memory: int64(opts.Parallel) * tinyMemory}
	for row, err := range contracts.Verify(ctx, config, b, contracts.All(), opts) {
		if err != nil {
			return err
		}
		if err := book.Add(row); err != nil {
			return err
		}
	}
	return nil
}

// lacks reports whether a row needs solving.
func (l *Library) lacks(r contracts.Row) bool {
	return r.Winner == game.Unknown || l.AllMoves && !r.MovesListed()
}

func (l *Library) solveClass(ctx context.Context, class contracts.Class) (contracts.Row, error) {
	solve := l.Solver.Solve
	if l.AllMoves {
		solve = l.Solver.SolveMoves
	}
	r, err := solve(ctx, class.Position)
	return contracts.Row{Class: class, Result: r, AllMoves: l.AllMoves}, err
}

// solveMissing solves what a range of the book lacks, the fullest and so the easiest contracts first.
func (l *Library) solveMissing(ctx context.Context, book *contracts.Book, stones contracts.Range) error {
	var missing []int
	for i, row := range book.Rows() {
		if within(stones, row.Stones()) && l.lacks(row) {
			missing = append(missing, i)
		}
	}
	var mu sync.Mutex // guards the book and done
	done := 0
	group, work := errgroup.WithContext(ctx)
	group.SetLimit(max(l.Parallel, 1))
	for _, i := range slices.Backward(missing) {
		if work.Err() != nil {
			break
		}
		class := book.Rows()[i].Class // only this class's goroutine, which has not started, changes the row
		group.Go(func() error {
			row, err := l.solveClass(work, class)
			mu.Lock()
			defer mu.Unlock()
			done++
			if l.Progress != nil {
				l.Progress(done, len(missing))
			}
			return cmp.Or(err, book.Add(row))
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func within(r contracts.Range, stones game.Set) bool {
	n := stones.Len()
	return n >= r.Min && n <= r.Max
}
