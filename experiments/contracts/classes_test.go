package contracts

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

// The plain listing searches each number of stones, with no bound on the largest contract.
func TestMostStonesAndSmallestShapeAgreeWithThePlainListing(t *testing.T) {
	for side := 2; side <= 3; side++ {
		b := gametest.Unlur(t, side, game.OpenBorder)
		plain := make([]int, b.Cells().Len()+1)
		for stones := range plain {
			l := lister{board: b, cells: b.Cells().Cells(), yield: func(Class) bool {
				plain[stones]++
				return true
			}}
			l.extend(&images{}, 0, stones)
			if got, err := Count(b, Range{stones, stones}); err != nil || got != plain[stones] {
				t.Errorf("side %d, %d stones: got %d classes (%v), want %d", side, stones, got, err, plain[stones])
			}
		}
		if plain[mostStones(b)] == 0 {
			t.Errorf("side %d has no contract of %d stones", side, mostStones(b))
		}
	}
}

// The largest contracts leave one line empty. Here a cell of it is taken, and others are moved.
func TestNoContractHasMoreThanMostStones(t *testing.T) {
	var boards []*game.Board
	for side := 2; side <= game.MaxUnlurSide; side++ {
		boards = append(boards, gametest.Unlur(t, side, game.OpenBorder))
	}
	rapid.Check(t, func(t *rapid.T) {
		b := rapid.SampledFrom(boards).Draw(t, "board")
		side, _ := b.Dimensions()
		var empty game.Set
		for x := range 2*side - 1 {
			empty = empty.With(b.At(x, side-1))
		}
		stones := b.Cells().Minus(empty)
		if _, err := b.Contract(stones); err != nil || stones.Len() != mostStones(b) {
			t.Fatalf("all but the middle row has %d stones, and mostStones is %d: %v", stones.Len(), mostStones(b), err)
		}
		for range rapid.IntRange(0, 2).Draw(t, "moved") {
			empty = empty.With(rapid.SampledFrom(b.Grow(empty).Cells()).Draw(t, "freed"))
		}
		for b.Cells().Minus(empty).Len() <= mostStones(b) {
			empty = empty.Without(rapid.SampledFrom(empty.Cells()).Draw(t, "taken"))
		}
		if _, err := b.Contract(b.Cells().Minus(empty)); err == nil {
			t.Fatalf("all but %s is a contract", b.FormatCells(empty))
		}
	})
}

func TestANearlyFullBoardHasNoContracts(t *testing.T) {
	b := gametest.Unlur(t, 11, game.OpenBorder)
	if n, err := Count(b, Range{328, 331}); n != 0 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
}

func TestCountingAndSortingStopWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := CountContext(ctx, gametest.Unlur(t, 4, game.OpenBorder), Range{0, 8}); !errors.Is(err,
		context.Canceled) {
		t.Errorf("counting: got %v", err)
	}
	s, err := solver.New(solver.Config{Memory: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if _, err := inOrder(ctx, s, gametest.Unlur(t, 4, game.Standard), Range{0, 3}, FairFirst); !errors.Is(err,
		context.Canceled) {
		t.Errorf("sorting: got %v", err)
	}
}
