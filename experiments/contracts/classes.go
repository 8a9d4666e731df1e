// Package contracts lists the contracts of an Unlur board up to symmetry, solves
// them, reads tables of the results, and gathers those in a [Book].
package contracts

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"strings"

	"unlur/game"
	"unlur/internal/table"
)

// maxClasses is the most classes that one listing may have.
const maxClasses = 10_000_000

// A Range is the least and the most stones of a contract.
type Range struct{ Min, Max int }

// All returns the range that holds every contract.
func All() Range { return Range{0, game.CellLimit} }

// ParseRange reads "A-B", "A", "A-" for A or more, or "all".
func ParseRange(s string) (Range, error) {
	if strings.EqualFold(strings.TrimSpace(s), "all") {
		return All(), nil
	}
	least, most, err := table.ParseRange(s, All().Max)
	switch {
	case err != nil:
		return Range{}, fmt.Errorf("%.40q is not a number of stones: write 3, 2-5, or 10- for ten or more", s)
	case least > most:
		return Range{}, fmt.Errorf("the range of stones %.40q is empty: put the smaller number first", s)
	}
	return Range{least, most}, nil
}

// A Class is a contract together with its rotations and reflections.
type Class struct {
	// Position is the canonical contract of the class, with White to move.
	Position game.Position
	// Orbit is the number of contracts in the class.
	Orbit int
}

// Stones returns the contract's stones.
func (c Class) Stones() game.Set { return c.Position.Stones[game.Black] }

// String returns the contract's cells joined by commas, or "-" if it has none.
func (c Class) String() string { return c.Position.Board.FormatCells(c.Stones()) }

// ClassOf returns the class of a contract, or an error if the rules do not allow it.
func ClassOf(b *game.Board, stones game.Set) (Class, error) {
	p, err := b.Contract(stones)
	if err != nil {
		return Class{}, err
	}
	return classOf(p), nil
}

// Laid yields the classes of the stones that seat 1 lays where there is no contract, with White to move.
func Laid(b *game.Board) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		for stones := range b.Cells().Subsets(b.Settings().Stones) {
			p := game.Position{Board: b, Stones: [2]game.Set{game.Black: stones}, ToMove: game.White}
			if class := classOf(p); class.Position == p && !yield(class) {
				return
			}
		}
	}
}

func classOf(p game.Position) Class {
	b, stones, fixing := p.Board, p.Stones[game.Black], 0
	for _, s := range b.Symmetries() {
		if s.Set(stones) == stones {
			fixing++
		}
	}
	p, _ = p.Canonical()
	return Class{p, len(b.Symmetries()) / fixing}
}

// Classes yields the classes in a range, by number of stones and then in
// dictionary order, in constant memory. It refuses a range in which the sets of
// contract cells fall into more than ten million classes.
func Classes(b *game.Board, r Range) (iter.Seq[Class], error) {
	if _, err := bound(b, r); err != nil {
		return nil, err
	}
	return func(yield func(Class) bool) {
		l := lister{board: b, cells: b.ContractCells().Cells(), yield: yield}
		for stones := r.Min; stones <= min(r.Max, mostStones(b)); stones++ {
			if !l.extend(&images{}, 0, stones) {
				return
			}
		}
	}, nil
}

// Count returns the number of classes that [Classes] yields, or its error.
func Count(b *game.Board, r Range) (int, error) { return CountContext(context.Background(), b, r) }

// CountContext is [Count], and stops with the error of ctx. Without a ban,
// some ranges can be counted only by listing them, which takes seconds.
func CountContext(ctx context.Context, b *game.Board, r Range) (int, error) {
	n, err := bound(b, r)
	if err != nil || !b.ContractReachesBorder() || r.Max < smallestShape(b) {
		return n, err // every set in the range is legal
	}
	classes, err := Classes(b, r)
	if err != nil {
		return 0, err
	}
	n = 0
	for range classes {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n++
	}
	return n, nil
}

// smallestShape returns the fewest stones of a line or a Y.
//
// On side n a line crosses all 2n-1 rows. For a Y, add up how far a chain reaches towards
// each of three alternating sides. One stone gives 0, each further stone adds at most 1,
// and touching all three takes 3(n-1). So a Y has at least 3n-2 stones, which is no fewer.
func smallestShape(b *game.Board) int {
	n, _ := b.Dimensions()
	return 2*n - 1
}

// mostStones returns the size of the largest contract. Searching for larger ones would take
// long, and yield nothing at which a caller could stop.
//
// If every shape would end the game, a contract has none. With white stones on all other cells, White
// then has one, by the fill theorem (docs/theorems.md). So a contract leaves room for a shape.
func mostStones(b *game.Board) int {
	if s := b.Settings(); b.ContractReachesBorder() && (s.Fouls || s.Goal[game.Black] == game.Either) {
		return b.Cells().Len() - smallestShape(b)
	}
	return b.ContractCells().Len()
}

// bound checks a range, and counts its classes by Burnside's lemma. Without
// a ban the count includes the illegal sets, which hold a shape.
func bound(b *game.Board, r Range) (int, error) {
	cells := b.ContractCells()
	switch {
	case !b.HasContract():
		return 0, fmt.Errorf("%s has no contract", b)
	case r.Min < 0 || r.Min > r.Max:
		return 0, fmt.Errorf("%d-%d is not a range of stones", r.Min, r.Max)
	case r.Min > cells.Len():
		return 0, fmt.Errorf("no contract has %d stones: %s has room for %d", r.Min, b, cells.Len())
	}
	total := new(big.Int)
	for _, s := range b.Symmetries() {
		fixed := fixedSets(s, cells, min(r.Max, cells.Len()))
		for k := r.Min; k < len(fixed); k++ {
			total.Add(total, &fixed[k])
		}
	}
	total.Div(total, big.NewInt(int64(len(b.Symmetries()))))
	if total.Cmp(big.NewInt(maxClasses)) > 0 {
		return 0, fmt.Errorf("%s has up to %.2g classes of contracts with %d to %d stones, and the limit is %d: "+
			"ask for a narrower range of stones",
			b, new(big.Float).SetInt(total), r.Min, min(r.Max, cells.Len()), maxClasses)
	}
	return int(total.Int64()), nil
}

// fixedSets counts by size the sets of cells that s maps to themselves, which are the unions of its cycles.
func fixedSets(s game.Symmetry, cells game.Set, most int) []big.Int {
	counts := make([]big.Int, most+1)
	counts[0].SetInt64(1)
	for !cells.IsEmpty() {
		length := 0
		for c := cells.First(); cells.Has(c); c = s.Cell(c) {
			cells = cells.Without(c)
			length++
		}
		for k := most; k >= length; k-- {
			counts[k].Add(&counts[k], &counts[k-length])
		}
	}
	return counts
}

// images holds a set under each symmetry, the identity first.
type images [12]game.Set

type lister struct {
	board *game.Board
	cells []game.Cell
	yield func(Class) bool
}

// extend yields the canonical contracts that add `missing` cells from l.cells[from:]
// to a set. A canonical set stays canonical without its last cell, and a legal
// one stays legal, so no other set needs extending.
func (l *lister) extend(set *images, from, missing int) bool {
	b := l.board
	orbit, canonical := set.orbit()
	if !canonical {
		return true
	}
	if missing == 0 {
		return l.yield(Class{
			game.Position{Board: b, Stones: [2]game.Set{game.Black: set[0]}, ToMove: game.White}, orbit,
		})
	}
	legal := b.ContractCells()
	if b.ContractReachesBorder() {
		legal = b.ContractMoves(set[0])
	}
	var next images
	for i := from; i+missing <= len(l.cells); i++ {
		if !legal.Has(l.cells[i]) {
			continue
		}
		for j, s := range b.Symmetries() {
			next[j] = set[j].With(s.Cell(l.cells[i]))
		}
		if !l.extend(&next, i+1, missing-1) {
			return false
		}
	}
	return true
}

func (set *images) orbit() (orbit int, canonical bool) {
	fixing := 0
	for i := range set {
		switch set[i].Compare(set[0]) {
		case -1:
			return 0, false
		case 0:
			fixing++
		}
	}
	return len(set) / fixing, true
}
