package game_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestNumbersOfCells(t *testing.T) {
	for side, want := range map[int]int{2: 7, 3: 19, 4: 37, 5: 61, 6: 91, 8: 169, 11: 331} {
		b := gametest.Unlur(t, side, game.Standard)
		if b.Cells().Len() != want || b.Border().Len() != 6*(side-1) {
			t.Errorf("%s has %d cells, %d on the border", b, b.Cells().Len(), b.Border().Len())
		}
	}
}

func TestPublishedNeighbours(t *testing.T) {
	for b, want := range map[*game.Board]string{
		gametest.Unlur(t, 3, game.Standard): "a1,a2,b1,b3,c2,c3",
		gametest.Hex(t, 3, 3):               "b1,c1,a2,c2,a3,b3",
	} {
		if got := b.FormatCells(game.SetOf(b.Neighbours(gametest.Cells(t, b, "b2").First())...)); got != want {
			t.Errorf("%s: b2 touches %s, want %s", b, got, want)
		}
	}
}

func TestGeometryAgreesWithTheNaiveBoard(t *testing.T) {
	for _, b := range allBoards(t) {
		n := newNaive(b)
		for c := range b.Cells().All() {
			if want := slices.Sorted(slices.Values(n.neighbours[c])); !slices.Equal(b.Neighbours(c), want) {
				t.Fatalf("%s: %s touches %v, want %v", b, b.Name(c), b.Neighbours(c), want)
			}
			for side := range b.NumSides() {
				if want := slices.Contains(n.sides[c], side); b.Side(side).Has(c) != want ||
					(b.SidesOf(c)>>side&1 == 1) != want {
					t.Fatalf("%s: %s on side %d should be %t", b, b.Name(c), side, want)
				}
			}
			if b.At(b.XY(c)) != c || b.Interior().Has(c) != (n.sides[c] == nil) {
				t.Fatalf("%s: %s has the wrong place", b, b.Name(c))
			}
		}
	}
}

func TestGrowAndChainsAgreeWithTheNaiveBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, b := range allBoards(t) {
		n := newNaive(b)
		for _, share := range []float64{0.05, 0.3, 0.6} {
			s := randomSet(rng, b.Cells(), share)
			grown := s
			for c := range s.All() {
				grown = grown.Union(game.SetOf(n.neighbours[c]...))
			}
			if b.Grow(s) != grown {
				t.Fatalf("%s: %s grows to %s", b, b.FormatCells(s), b.FormatCells(b.Grow(s)))
			}
			rest := s
			for chain := range b.Chains(s) {
				if chain != game.SetOf(n.chain(s, rest.First())...) {
					t.Fatalf("%s: %s is not the next chain of %s", b, b.FormatCells(chain), b.FormatCells(s))
				}
				rest = rest.Minus(chain)
			}
			if !rest.IsEmpty() {
				t.Fatalf("%s: %s is in no chain", b, b.FormatCells(rest))
			}
		}
	}
}

func TestDistanceCountsSteps(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, b := range allBoards(t) {
		from := gametest.Pick(rng, b.Cells())
		var near game.Set
		for steps, ring := 0, game.SetOf(from); !ring.IsEmpty(); steps++ {
			for c := range ring.All() {
				if got := b.Distance(from, c); got != steps {
					t.Fatalf("%s: %s to %s is %d, want %d", b, b.Name(from), b.Name(c), got, steps)
				}
			}
			near = near.Union(ring)
			ring = b.Grow(near).Minus(near)
		}
	}
}

func TestNewBoard(t *testing.T) {
	for _, b := range allBoards(t) {
		if again, err := game.NewBoard(b.Kind(), " "+strings.ToUpper(b.Size()), b.Rules()); again != b {
			t.Errorf("%s: its size reads as %v, %v", b, again, err)
		}
	}
	for kind, sizes := range map[game.Kind][]string{
		game.Unlur: {"", "1", "12", "-3", "3x3", "four", "99999999999999999999"},
		game.Hex:   {"", "0", "20", "5x0", "20x1", "x", "3x", "3x3x3"},
	} {
		for _, size := range sizes {
			if b, err := game.NewBoard(kind, size, game.Standard); err == nil {
				t.Errorf("%s size %q gave %s", kind, size, b)
			}
		}
	}
	if _, err := game.NewBoard(game.Hex, "5", game.NoFoul); err == nil {
		t.Error("Hex took one of Unlur's rule sets")
	}
}
