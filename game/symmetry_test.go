package game_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestSymmetriesKeepTheGame(t *testing.T) {
	boards := allBoards(t)
	gametest.Check(t, func(t *rapid.T) {
		b := rapid.SampledFrom(boards).Draw(t, "board")
		p := b.Start()
		for cell := range b.Cells().All() {
			if stone := rapid.IntRange(0, 2).Draw(t, "empty, black or white"); stone > 0 {
				p.Stones[stone-1] = p.Stones[stone-1].With(cell)
			}
		}
		checkSymmetries(t, p)
	})
}

// The drawn cases may miss a board, so each gets one crowded position too.
func TestSymmetriesKeepTheGameOnEveryBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, b := range allBoards(t) {
		p := b.Start()
		p.Stones[game.Black] = randomSet(rng, b.Cells(), 0.45)
		p.Stones[game.White] = randomSet(rng, p.Empty(), 0.8)
		checkSymmetries(t, p)
	}
}

func checkSymmetries(t rapid.TB, p game.Position) {
	b := p.Board
	canonical, by := p.Canonical()
	if by.Position(p) != canonical || b.Symmetries()[0].Position(p) != p {
		t.Fatalf("%s: the symmetry does not lead to the canonical image, or the first is not the identity", p)
	}
	for i, s := range b.Symmetries() {
		image := s.Position(p)
		if again, _ := image.Canonical(); again != canonical || s.Inverse().Position(image) != p {
			t.Fatalf("%s: image %d has another canonical form, or no way back", p, i)
		}
		for c := game.Black; c <= game.White; c++ {
			wins, fouls := p.Immediate(c)
			if w, f := image.Immediate(c); w != s.Set(wins) || f != s.Set(fouls) ||
				b.Grow(image.Stones[c]) != s.Set(b.Grow(p.Stones[c])) {
				t.Fatalf("%s: symmetry %d changes the game for %s", p, i, c)
			}
		}
	}
}

// By Burnside's lemma a ring of six has 13 two-colourings up to symmetry, and the centre doubles that.
func TestSideThreeHas26ClassesOfContract(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	interior, classes := b.Interior().Cells(), map[game.Position]bool{}
	for subset := range 1 << len(interior) {
		var stones game.Set
		for i, c := range interior {
			if subset>>i&1 == 1 {
				stones = stones.With(c)
			}
		}
		p, err := b.Contract(stones)
		if err != nil {
			t.Fatal(err)
		}
		canonical, _ := p.Canonical()
		classes[canonical] = true
	}
	if len(classes) != 26 {
		t.Errorf("got %d classes", len(classes))
	}
}

func TestAnAsymmetricCellHasTwelveImages(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	var images game.Set
	for _, s := range b.Symmetries() {
		images = images.With(s.Cell(gametest.Cells(t, b, "a2").First()))
	}
	if got := b.FormatCells(images); got != "a2,a3,b1,b5,c1,c6,e1,e6,f1,f5,g2,g3" {
		t.Errorf("got %s", got)
	}
}
