package fairness

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
)

// A census counts the rows of [Library.From], and knows which of them were measured.
type census struct {
	rows  map[*game.Board]map[int]int // by number of stones; nil until all rows were read
	taken map[*game.Board][]contracts.Range
}

func (c *census) take(b *game.Board, stones contracts.Range) {
	if c.taken == nil {
		c.taken = map[*game.Board][]contracts.Range{}
	}
	if !slices.Contains(c.taken[b], stones) {
		c.taken[b] = append(c.taken[b], stones)
	}
}

// span returns the range from the fewest stones of a board's rows to the most that one book can hold with them.
func (c *census) span(b *game.Board) (contracts.Range, bool) {
	counts := slices.Sorted(maps.Keys(c.rows[b]))
	for _, most := range slices.Backward(counts) {
		if stones := (contracts.Range{Min: counts[0], Max: most}); contracts.CheckBook(b, stones) == nil {
			return stones, true
		}
	}
	return contracts.Range{}, false
}

// readFrom passes on the rows of [Library.From], marked as imported.
func (l *Library) readFrom(ctx context.Context, use func(contracts.Row) error) error {
	if l.From == nil {
		return nil
	}
	rows := map[*game.Board]map[int]int{}
	err := l.From(func(r contracts.Row) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if rows[r.Position.Board] == nil {
			rows[r.Position.Board] = map[int]int{}
		}
		rows[r.Position.Board][r.Stones().Len()]++
		r.Basis = r.Basis.Join(basis.Imported)
		return use(r)
	})
	if err == nil {
		l.given.rows = rows
	}
	return err
}

// fillFrom adds the rows of [Library.From] to a book of a range.
func (l *Library) fillFrom(ctx context.Context, book *contracts.Book, stones contracts.Range) error {
	l.given.take(book.Board(), stones)
	return l.readFrom(ctx, book.Add)
}

func (l *Library) countFrom(ctx context.Context) error {
	if l.given.rows != nil {
		return nil
	}
	return l.readFrom(ctx, func(contracts.Row) error { return nil })
}

// GivenStones returns the range of stones that [Library.From] has of a board, as far up as
// [contracts.CheckBook] allows. It reports false if there is no such range.
func (l *Library) GivenStones(ctx context.Context, b *game.Board) (stones contracts.Range, ok bool, err error) {
	err = l.countFrom(ctx)
	stones, ok = l.given.span(b)
	return stones, ok, err
}

// GivenBoards returns the boards that [Library.From] has rows of, in no order.
func (l *Library) GivenBoards(ctx context.Context) ([]*game.Board, error) {
	err := l.countFrom(ctx)
	return slices.Collect(maps.Keys(l.given.rows)), err
}

// LeftOut tells a person of the rows of [Library.From] that nothing has used so far, in a line for each board.
func (l *Library) LeftOut(ctx context.Context) ([]string, error) {
	err := l.countFrom(ctx)
	var notes []string
	for b, byStones := range l.given.rows {
		left := 0
		for n, rows := range byStones {
			if !slices.ContainsFunc(l.given.taken[b],
				func(r contracts.Range) bool { return n >= r.Min && n <= r.Max }) {
				left += rows
			}
		}
		why := "this run does not measure that board"
		if _, fits := l.given.span(b); !fits {
			why = "that board has too many such contracts for a table"
		} else if l.given.taken[b] != nil {
			why = "their numbers of stones are outside the range that was measured"
		}
		if left > 0 {
			notes = append(notes, fmt.Sprintf("left out %s of %s: %s", english.Plural(left, "row", ""), b, why))
		}
	}
	slices.Sort(notes)
	return notes, err
}
