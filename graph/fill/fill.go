// Package fill counts the full boards of Unlur and Hex by the shapes on them,
// and checks that none is without a shape: Seierstad's fill theorem, and Hex's
// no-draw theorem.
//
// [Board.Check] tests the theorem, [Board.Count] and [Board.Enumerate] count in two independent
// ways, and [Board.Draw] finds a board on which neither colour has its own goal.
// docs/theorems.md has the proofs.
package fill

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"unlur/game"
	"unlur/graph"
	"unlur/internal/enum"
)

// A Grid says which cells touch.
type Grid uint8

const (
	// Hexagonal is the grid of the games, on which a cell has six neighbours.
	Hexagonal Grid = iota
	// Square has the same cells and sides, but (x, y) does not touch (x-1, y+1)
	// or (x+1, y-1). The theorems fail on it.
	Square
)

var gridNames = []string{"hexagonal", "square"}

func (g Grid) String() string { return gridNames[g] }

// ParseGrid reads "hexagonal" or "square", in either letter case.
func ParseGrid(s string) (Grid, error) {
	return enum.Parse[Grid]("grid", s, gridNames)
}

// The limits on boards.
const (
	// maxWidth bounds Unlur's longest row, which allows side 8, and Hex's shorter dimension.
	maxWidth = numSlots - 1
	// maxCells keeps every count within a tally.
	maxCells = 255
)

// A Board is a game's board on a grid. Its rule set plays no part.
type Board struct {
	board *game.Board
	graph *graph.Board
	grid  Grid
}

// NewBoard returns b on the given grid. It is an error if b is larger than Unlur's side 8,
// or in Hex has more than 255 cells or 15 in its shorter dimension.
func NewBoard(b *game.Board, grid Grid) (*Board, error) {
	columns, rows := b.Dimensions()
	switch {
	case grid > Square:
		return nil, fmt.Errorf("there is no grid %d", uint8(grid))
	case b.Kind() == game.Unlur && 2*columns-1 > maxWidth:
		return nil, fmt.Errorf("size %s is too large: full boards are checked to side %d", b.Size(), (maxWidth+1)/2)
	case min(columns, rows) > maxWidth || b.Cells().Len() > maxCells:
		return nil, fmt.Errorf(
			"size %s is too large: full boards are checked to %d cells, and %d in the shorter dimension",
			b.Size(), maxCells, maxWidth)
	}
	return &Board{b, graph.New(b), grid}, nil
}

// touch reports whether two cells that touch on the hexagonal grid touch on the board's.
func (b *Board) touch(c, d game.Cell) bool {
	cx, cy := b.board.XY(c)
	dx, dy := b.board.XY(d)
	return b.grid == Hexagonal || cx == dx || cy == dy
}

func (b *Board) neighbours(c game.Cell) game.Set {
	var around game.Set
	nodes := b.graph.Induced(b.board.Cells()).From(int64(c))
	for nodes.Next() {
		d := game.Cell(nodes.Node().ID())
		if b.touch(c, d) {
			around = around.With(d)
		}
	}
	return around
}

// ErrMemory is returned when a sweep's states outgrow [Budget.Memory].
var ErrMemory = errors.New("the frontier states do not fit in the memory allowed")

// A Budget bounds a computation. The zero value has every core and no limit.
type Budget struct {
	Threads int
	Memory  int64 // in bytes
	// Progress, if not nil, is told how many steps of [Board.Count] or [Board.Check] are done.
	Progress func(done, total int)
}

// forSweep returns the budget of sweep i of n, whose progress counts as a part of the whole.
func (b Budget) forSweep(i, n int) Budget {
	if whole := b.Progress; whole != nil {
		b.Progress = func(done, total int) { whole(i*total+done, n*total) }
	}
	return b
}

// Counts are numbers of full boards. In Hex a colour's line is its connection,
// there is no Y, and the drawn boards are the shapeless ones.
type Counts struct {
	Colourings *big.Int
	BlackY     *big.Int
	BlackLine  *big.Int
	WhiteLine  *big.Int
	// Draws are the boards on which neither colour has its own goal. In Unlur those are the standard goals here.
	Draws *big.Int
	// Both are the boards on which each colour has its own goal.
	Both *big.Int
	// Shapeless are the boards on which neither colour has a line or a Y.
	Shapeless *big.Int
}

// Count counts the full boards exactly, by sweeps. Each count but Both has its
// own sweep, or equals another by the exchange of colours, so none rests on a theorem.
// The error is that of ctx, or [ErrMemory].
func (b *Board) Count(ctx context.Context, budget Budget) (Counts, error) {
	blackLine, whiteLine := b.line(game.Black), b.line(game.White)
	c := Counts{Colourings: new(big.Int).Lsh(big.NewInt(1), uint(b.board.Cells().Len()))}
	with := func(boardsWithout *big.Int) *big.Int { return new(big.Int).Sub(c.Colourings, boardsWithout) }

	var blackGoals *big.Int
	if b.board.Kind() == game.Hex {
		without, err := b.countAvoiding(ctx, budget, b.goals(), [2]shape{game.Black: blackLine},
			[2]shape{game.White: whiteLine})
		if err != nil {
			return Counts{}, err
		}
		c.Draws = without[0]
		c.BlackLine = with(without[1])
		c.WhiteLine = with(without[2])
		c.BlackY = new(big.Int)
		c.Shapeless = new(big.Int).Set(c.Draws)
		blackGoals = c.BlackLine
	} else {
		without, err := b.countAvoiding(ctx, budget, b.goals(), [2]shape{game.Black: blackLine},
			[2]shape{game.Black: isY}, b.shapes())
		if err != nil {
			return Counts{}, err
		}
		c.Draws = without[0]
		c.BlackLine = with(without[1])
		c.BlackY = with(without[2])
		c.Shapeless = without[3]
		c.WhiteLine = new(big.Int).Set(c.BlackLine) // by the exchange of colours
		blackGoals = c.BlackY
	}
	// By inclusion and exclusion, both = Black's goal + White's goal - either.
	c.Both = new(big.Int).Add(blackGoals, c.WhiteLine)
	c.Both.Sub(c.Both, with(c.Draws))
	return c, nil
}

// countAvoiding returns, for each pair of shapes, the number of full boards on which neither colour has the shape given
// for it.
func (b *Board) countAvoiding(ctx context.Context, budget Budget, pairs ...[2]shape) ([]*big.Int, error) {
	var totals []*big.Int
	for i, avoid := range pairs {
		left, err := b.newSweep(avoid, counts).run(ctx, budget.forSweep(i, len(pairs)))
		if err != nil {
			return nil, err
		}
		var sum tally
		for _, bucket := range left {
			for j := range bucket.tallies {
				sum.add(&bucket.tallies[j])
			}
		}
		totals = append(totals, sum.big())
	}
	return totals, nil
}

// A Verdict is the result of [Board.Check].
type Verdict struct {
	// Holds is true if every full board has a shape.
	Holds bool
	// Counterexample is a shapeless board, unless Holds.
	Counterexample game.Position
	// PeakStates is the most frontier states that the sweep held.
	PeakStates int
}

// Check decides whether every full board has a shape, in one sweep that counts
// nothing. The error is that of ctx, or [ErrMemory].
func (b *Board) Check(ctx context.Context, budget Budget) (Verdict, error) {
	// A narrow beam finds a counterexample early where they are common.
	beam, err := b.searchBeam(ctx, b.shapes(), 1, budget)
	if beam.found || err != nil {
		return Verdict{Counterexample: beam.board}, err
	}
	s := b.newSweep(b.shapes(), nothing)
	left, err := s.run(ctx, budget)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Holds: len(left) == 0, PeakStates: s.peak}
	if !v.Holds {
		v.Counterexample, _, err = b.find(ctx, b.shapes(), budget)
	}
	return v, err
}
