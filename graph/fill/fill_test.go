package fill

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func on(t testing.TB, b *game.Board, grid Grid) *Board {
	t.Helper()
	board, err := NewBoard(b, grid)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func count(t *testing.T, b *Board) Counts {
	t.Helper()
	c, err := b.Count(t.Context(), Budget{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSweepAgreesWithEnumeration(t *testing.T) {
	for _, b := range []*game.Board{
		gametest.Unlur(t, 2, game.Standard), gametest.Hex(t, 1, 1), gametest.Hex(t, 5, 1), gametest.Hex(t, 1, 5),
		gametest.Hex(t, 2, 2), gametest.Hex(t, 3, 3), gametest.Hex(t, 4, 3), gametest.Hex(t, 3, 4),
	} {
		for _, grid := range []Grid{Hexagonal, Square} {
			want, err := on(t, b, grid).Enumerate(t.Context())
			if got := count(t, on(t, b, grid)); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, %s: the sweep counts %v, and enumeration %v (%v)", b, grid, got, want, err)
			}
		}
	}
}

// Random shapes exercise the merging of side sets, and equal ones the exchange of colours.
func TestMergedStatesCountAsPlainFloodsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	randomShape := func(sides int) shape {
		a, b := game.Sides(1+rng.IntN(1<<sides-1)), game.Sides(1+rng.IntN(1<<sides-1))
		return func(s game.Sides) bool { return s&a == a || s&b == b }
	}
	for i := range 60 {
		b := []*game.Board{gametest.Unlur(t, 2, game.Standard), gametest.Hex(t, 3, 4)}[i%2]
		avoid := [2]shape{randomShape(b.NumSides()), randomShape(b.NumSides())}
		if i%3 == 0 {
			avoid[game.White] = avoid[game.Black]
		}
		avoids := func(stones game.Set, s shape) bool {
			return !slices.ContainsFunc(slices.Collect(b.Chains(stones)), func(chain game.Set) bool {
				return s(b.Touched(chain))
			})
		}
		var want, got uint64
		cells := b.Cells().Cells()
		for bits := range 1 << len(cells) {
			var black game.Set
			for j, c := range cells {
				if bits>>j&1 != 0 {
					black = black.With(c)
				}
			}
			if avoids(black, avoid[game.Black]) && avoids(b.Cells().Minus(black), avoid[game.White]) {
				want++
			}
		}
		left, _ := on(t, b, Hexagonal).newSweep(avoid, counts).run(t.Context(), Budget{Threads: 1 + i%4})
		for _, bucket := range left {
			for _, n := range bucket.tallies {
				got += n[0]
			}
		}
		bare, _ := on(t, b, Hexagonal).newSweep(avoid, nothing).run(t.Context(), Budget{})
		p, found, _ := on(t, b, Hexagonal).find(t.Context(), avoid, Budget{})
		if got != want || found != (want > 0) || (len(bare) > 0) != found {
			t.Fatalf("case %d: the sweep counts %d (witness %v, %d buckets), want %d", i, got, found, len(bare), want)
		}
		if found &&
			(!avoids(p.Stones[game.Black], avoid[game.Black]) || !avoids(p.Stones[game.White], avoid[game.White])) {
			t.Fatalf("case %d: the witness has a shape\n%s", i, p.Diagram(nil))
		}
	}
}

func TestCountsOfSide3(t *testing.T) {
	const want = "{524288 196051 318212 318212 10025 0 0}"
	if got := fmt.Sprint(count(t, on(t, gametest.Unlur(t, 3, game.Standard), Hexagonal))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCountsAgreeWithIndependentValues(t *testing.T) {
	for _, row := range gametest.Truth(t, "unlur-fill.tsv") {
		side, _ := strconv.Atoi(row["size"])
		c := count(t, on(t, gametest.Unlur(t, side, game.Standard), Hexagonal))
		for name, got := range map[string]*big.Int{"colourings": c.Colourings, "black_y": c.BlackY,
			"black_line": c.BlackLine, "draws": c.Draws, "shapeless": c.Shapeless} {
			if got.String() != row[name] {
				t.Errorf("side %d: %s is %s, want %s", side, name, got, row[name])
			}
		}
	}
}

// On a square board Black connects on exactly half of the boards. This one needs two words, and nine slots and more.
func TestHexHasOneWinnerPast64Cells(t *testing.T) {
	c := count(t, on(t, gametest.Hex(t, 9, 9), Hexagonal))
	half := new(big.Int).Lsh(big.NewInt(1), 80)
	if c.BlackLine.Cmp(half) != 0 || c.WhiteLine.Cmp(half) != 0 || c.Draws.Sign() != 0 || c.Both.Sign() != 0 {
		t.Errorf("got %v, want 2^80 boards for each colour", c)
	}
}

func TestCheckHoldsOnlyOnTheHexagonalGrid(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 5, game.Standard),
		gametest.Hex(t, 2, 2), gametest.Hex(t, 19, 5)} {
		if v, err := on(t, b, Hexagonal).Check(t.Context(), Budget{}); err != nil || !v.Holds {
			t.Errorf("%s: got %v, %v", b, v, err)
		}
		square := on(t, b, Square)
		v, err := square.Check(t.Context(), Budget{})
		if err != nil || v.Holds || !v.Counterexample.Empty().IsEmpty() {
			t.Fatalf("%s on the square grid: got %v, %v", b, v, err)
		}
		for colour, stones := range v.Counterexample.Stones {
			if slices.ContainsFunc(square.chainSides(stones), square.shapes()[colour]) {
				t.Errorf("the counterexample has a shape\n%s", v.Counterexample.Diagram(nil))
			}
		}
	}
}

func TestDrawIsAGameOnlyWithoutTheFoul(t *testing.T) {
	for side := 2; side <= 5; side++ {
		p, found, err := on(t, gametest.Unlur(t, side, game.NoFoul), Hexagonal).Draw(t.Context(), Budget{})
		if err != nil || !found || len(Moves(p)) != 1+p.Board.Cells().Len() {
			t.Fatalf("side %d: got %v, %v, %v and the moves %v", side, p, found, err, Moves(p))
		}
		p.Board = gametest.Unlur(t, side, game.Standard)
		if Moves(p) != nil {
			t.Errorf("a standard game is drawn\n%s", p.Diagram(nil))
		}
	}
	if p, found, err := on(t, gametest.Hex(t, 5, 5), Hexagonal).Draw(t.Context(), Budget{}); found || err != nil {
		t.Errorf("Hex: got %v, %v", p, err)
	}
}

func TestBudgetsEndWithoutAVerdict(t *testing.T) {
	b := on(t, gametest.Unlur(t, 4, game.Standard), Hexagonal)
	if v, err := b.Check(t.Context(), Budget{Memory: 20000}); !errors.Is(err, ErrMemory) || v.Holds {
		t.Errorf("with little memory: got %v, %v", v, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := b.Count(ctx, Budget{Progress: func(_, _ int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: got %v", err)
	}
}

func TestLimitsKeepTheSlotsFromRunningOut(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 8, game.Standard), gametest.Hex(t, 15, 17),
		gametest.Hex(t, 17, 15), gametest.Hex(t, 19, 13)} {
		for _, grid := range []Grid{Hexagonal, Square} {
			if steps := on(t, b, grid).plan(); len(steps) != b.Cells().Len() {
				t.Errorf("%s: %d steps", b, len(steps))
			}
		}
	}
	for _, b := range []*game.Board{gametest.Unlur(t, 9, game.Standard), gametest.Hex(t, 16, 16),
		gametest.Hex(t, 19, 14)} {
		if _, err := NewBoard(b, Hexagonal); err == nil {
			t.Errorf("%s is accepted", b)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, side := range []int{5, 6, 7} {
		b.Run(strconv.Itoa(side), func(b *testing.B) {
			board := on(b, gametest.Unlur(b, side, game.Standard), Hexagonal)
			for b.Loop() {
				v, err := board.Check(b.Context(), Budget{Threads: 1})
				if err != nil || !v.Holds {
					b.Fatal(v, err)
				}
				b.ReportMetric(float64(v.PeakStates), "states")
			}
		})
	}
}
