package game_test

import (
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestNamesReadBack(t *testing.T) {
	for _, b := range allBoards(t) {
		if all, err := b.ParseCells(strings.ToUpper(b.FormatCells(b.Cells()))); all != b.Cells() {
			t.Fatalf("%s: %v", b, err)
		}
		for _, m := range []game.Move{game.Pass, game.SwapSides, game.SwapPieces, game.Resign, game.Place(b.Centre())} {
			if got, err := b.ParseMove(b.MoveName(m)); got != m {
				t.Fatalf("%s: %s reads as %d, %v", b, b.MoveName(m), got, err)
			}
		}
	}
}

func TestCellLists(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	for list, want := range map[string]string{"": "-", " - ": "-", "c3, A1;b2\te3,": "a1,b2,c3,e3"} {
		if s, err := b.ParseCells(list); err != nil || b.FormatCells(s) != want {
			t.Errorf("%q: got %s, %v, want %s", list, b.FormatCells(s), err, want)
		}
	}
	for _, list := range []string{"a0", "a4", "e4", "c6", "f1", "a", "a-1", "a+1", "a1b2", "é1",
		"a65537", "a99999999999999999999", "a1,-"} {
		if s, err := b.ParseCells(list); err == nil {
			t.Errorf("%q reads as %s", list, b.FormatCells(s))
		}
	}
}

// FuzzNotation checks that any text is either refused, or read as something valid that prints and reads back.
func FuzzNotation(f *testing.F) {
	f.Add(false, "3", "c3 pass b2")
	f.Add(false, "11", "k21,u11")
	f.Add(true, "5x3", "A1;swap-sides;e3 resign")
	f.Add(true, "19", "s19 swap a1")
	f.Fuzz(func(t *testing.T, hex bool, size, text string) {
		kind := game.Unlur
		if hex {
			kind = game.Hex
		}
		b, err := game.NewBoard(kind, size, game.Standard)
		if err != nil {
			return
		}
		if s, err := b.ParseCells(text); err == nil {
			if again, err := b.ParseCells(b.FormatCells(s)); again != s || !s.SubsetOf(b.Cells()) {
				t.Errorf("%q does not read back: %v", text, err)
			}
		}
		g, _ := game.Replay(b, text) // a refused list still gives the game so far
		if err := g.Position().Validate(); err != nil {
			t.Errorf("%q leads to an invalid position: %v", text, err)
		}
	})
}
