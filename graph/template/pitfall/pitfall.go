// Package pitfall finds the smallest Unlur positions in which a 0-connected
// shape loses: its owner can complete it by force, but not without a foul first.
package pitfall

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"unlur/game"
	"unlur/game/basis"
	"unlur/graph/internal/shannon"
	shapes "unlur/graph/internal/shape"
	"unlur/internal/sidecells"
	"unlur/solver"
)

// MaxSide is the largest board that [Smallest] takes.
const MaxSide = 4

// A Query says what to look for.
type Query struct {
	Board *game.Board
	// Owner has the 0-connected shape, and the opponent is to move.
	Owner game.Colour
	// AnyCounts also takes the positions whose numbers of stones no game reaches.
	AnyCounts bool
	// MaxStones ends the search. Zero means a full board.
	MaxStones int
	// Progress, if not nil, gets the number of positions tried so far.
	Progress func(positions int)
}

// Validate returns an error if the query is past the limits of the search.
func (q Query) Validate() error {
	b := q.Board
	side, _ := b.Dimensions()
	if b.Kind() != game.Unlur || side > MaxSide || !b.Goals().AreStandard() {
		return fmt.Errorf("the search is for Unlur with fouls, up to side %d, not for %s", MaxSide, b)
	}
	if q.MaxStones < 0 {
		return fmt.Errorf("the limit of %d stones is negative", q.MaxStones)
	}
	return nil
}

// An Example is a position that the owner of a 0-connected shape loses.
type Example struct {
	Position game.Position
	// Sides are those of the shape, and Carrier is a minimal one for it.
	Sides   game.Sides
	Carrier game.Set
	// Refutation wins for the opponent.
	Refutation game.Cell
}

// A Result is what [Smallest] proved.
type Result struct {
	// Examples have Stones stones each, and are one of each symmetry class.
	Examples []Example
	// Stones is where the search ended. No example has fewer.
	Stones int
	// Complete reports that every position of Stones stones was decided too.
	Complete bool
	// Positions counts the classes tried, and Connected those with a 0-connected shape.
	Positions, Connected int
	// Basis is that of the examples, and of the lack of one among the positions that were decided.
	Basis basis.Basis
}

// Smallest tries every unfinished position in order of stones, and stops after
// the first number that has an example, or when a search runs out of budget.
func Smallest(ctx context.Context, s *solver.Solver, q Query) (Result, error) {
	b := q.Board
	if err := q.Validate(); err != nil {
		return Result{}, err
	}
	if q.MaxStones == 0 {
		q.MaxStones = b.Cells().Len()
	}
	f := finder{solver: s, Query: q, result: Result{Basis: basis.Proved}}
	for stones := 0; ; stones++ {
		f.result.Stones = stones
		for p := range q.positions(stones) {
			decided, err := f.try(ctx, p)
			if !decided {
				return f.result, err
			}
		}
		if len(f.result.Examples) > 0 || stones >= min(q.MaxStones, b.Cells().Len()) {
			f.result.Complete = true
			return f.result, nil
		}
	}
}

type finder struct {
	Query
	solver    *solver.Solver
	switching shannon.Solver // for connections, fouls aside
	result    Result
}

// try adds p to the examples if it is one. It is not decided if a search ran out of budget.
func (f *finder) try(ctx context.Context, p game.Position) (decided bool, err error) {
	f.result.Positions++
	if f.Progress != nil {
		f.Progress(f.result.Positions)
	}
	shape, decided := f.findShape(ctx, p)
	if !decided || shape.sides == 0 {
		return decided, nil
	}
	f.result.Connected++
	if shape.safe {
		return true, nil
	}
	r, err := f.solver.Solve(ctx, p)
	f.result.Basis = f.result.Basis.Inherit(r.Basis)
	if r.Winner == p.ToMove.Wins() {
		carrier, _ := f.switching.Shrink(ctx, shape.game)
		f.result.Examples = append(f.result.Examples, Example{p, shape.sides, carrier, r.BestMove})
	}
	return r.Winner != game.Unknown, err
}

// A connectedShape is a 0-connected shape, or none if it has no sides.
type connectedShape struct {
	sides game.Sides
	game  shannon.Game // within its carrier
	// safe means that no foul fits in the carrier, so that the shape wins.
	safe bool
}

// findShape returns a 0-connected shape of the owner, and a safe one if it comes across any.
func (f *finder) findShape(ctx context.Context, p game.Position) (shape connectedShape, decided bool) {
	for _, sides := range p.Board.Goals().Winning(f.Owner) {
		g := shannon.Game{Board: p.Board, Stones: p.Stones[f.Owner], Empty: p.Empty()}
		g.Ends = sidecells.Each(p.Board, sides)
		r := f.switching.Solve(ctx, g, shannon.Opponent)
		if r.Winner == shannon.Nobody {
			return shape, false
		}
		if r.Winner == shannon.Owner {
			shape = connectedShape{sides, g.Within(r.Carrier), !shapes.CanFoul(p, f.Owner, r.Carrier)}
		}
		if shape.safe {
			break
		}
	}
	return shape, true
}

// positions yields one unfinished position of each symmetry class with the given number of stones.
func (q Query) positions(stones int) iter.Seq[game.Position] {
	b := q.Board
	return func(yield func(game.Position) bool) {
		for whites := range stones + 1 {
			for black := range subsets(b.Cells().Cells(), stones-whites) {
				if !q.AnyCounts && !q.reachable(black, whites) || !isFirst(black, b.Symmetries()) {
					continue
				}
				keeping := slices.DeleteFunc(slices.Clone(b.Symmetries()), func(s game.Symmetry) bool {
					return s.Set(black) != black
				})
				for white := range subsets(b.Cells().Minus(black).Cells(), whites) {
					p := game.Position{Board: b, Stones: [2]game.Set{black, white}, ToMove: q.Owner.Other()}
					if isFirst(white, keeping) && !p.Ending().Over() && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// reachable reports whether a contract and alternate moves can place such stones.
// Any order will do, since no part of an unfinished position has a shape.
func (q Query) reachable(black game.Set, whites int) bool {
	blackMoves := whites
	if q.Owner == game.White {
		blackMoves--
	}
	return black.Minus(q.Board.ContractCells()).Len() <= blackMoves && blackMoves <= black.Len()
}

// isFirst reports whether s is the least of its images, and so stands for its class.
func isFirst(s game.Set, symmetries []game.Symmetry) bool {
	return !slices.ContainsFunc(symmetries, func(by game.Symmetry) bool { return by.Set(s).Compare(s) < 0 })
}

func subsets(cells []game.Cell, size int) iter.Seq[game.Set] {
	return func(yield func(game.Set) bool) {
		if size > len(cells) {
			return
		}
		chosen := make([]int, size)
		for all := combin.NewCombinationGenerator(len(cells), size); all.Next(); {
			var s game.Set
			for _, i := range all.Combination(chosen) {
				s = s.With(cells[i])
			}
			if !yield(s) {
				return
			}
		}
	}
}
