package game_test

import (
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestEndings(t *testing.T) {
	const (
		line = `
		  . . .
		 . . . .
		X X X X X
		 . . . .
		  . . .`
		y = `
		  . . .
		 X X X X
		. . X . .
		 . X . .
		  . X .`
		both = `
		  . X .
		 X X X X
		. . X . .
		 . X . .
		  . X .`
		// A corner lies on two sides, so this touches three sides, but they are neighbours.
		neither = `
		  . . .
		 . . . .
		. . . . .
		 . . . .
		  X X X`
	)
	for _, c := range []struct {
		rules               game.Rules
		shape, black, white string // the ending when the shape has that colour
	}{
		{game.Standard, line, "white black-line-foul", "white line"},
		{game.Standard, y, "black y", "black white-y-foul"},
		{game.Standard, both, "black both", "white both"},
		{game.Standard, neither, "unknown ", "unknown "},
		{game.OpenBorder, line, "white black-line-foul", "white line"},
		{game.NoFoul, line, "unknown ", "white line"},
		{game.NoFoul, y, "black y", "unknown "},
		{game.FirstShape, line, "black line", "white line"},
		{game.FirstShape, y, "black y", "white y"},
	} {
		for symbol, want := range map[string]string{"X": c.black, "O": c.white} {
			p := gametest.Diagram(t, gametest.Unlur(t, 3, c.rules), game.White,
				strings.ReplaceAll(c.shape, "X", symbol))
			if e := p.Ending(); e.Outcome.String()+" "+e.Reason.String() != want || p.Validate() != nil {
				t.Errorf("%s: got %v, %v, want %s", p, e, p.Validate(), want)
			}
		}
	}
}

// Of the 128 full boards of side 2, Black has a Y on 49 and White a line on 76.
func TestFullBoardsOfSideTwo(t *testing.T) {
	b := gametest.Unlur(t, 2, game.NoFoul)
	counts := map[game.Outcome]int{}
	for colouring := range 128 {
		p := b.Start()
		for i, c := range b.Cells().Cells() {
			p.Stones[colouring>>i&1] = p.Stones[colouring>>i&1].With(c)
		}
		counts[p.Ending().Outcome]++
	}
	if counts[game.BlackWins] != 49 || counts[game.WhiteWins] != 76 || counts[game.Draw] != 3 {
		t.Errorf("got %v", counts)
	}
}

func TestBadPositionsNameTheCause(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	for stones, want := range map[[2]string]string{
		{"a4", ""}:                           "black stones: cell a4 is off the board",
		{"", "f1"}:                           "white stones: cell f1 is off the board",
		{"a1,A1", ""}:                        "cell a1 is named twice",
		{"a1", "b1,a1"}:                      "cell a1 is named twice, as black and as white",
		{"1a", ""}:                           `"1a" is not a cell`,
		{"a1,a2,a3,b4,c5", "c1,d1,e1,e2,e3"}: "the black chain at a1 and the white chain at c1 have each ended it",
	} {
		if _, err := b.ParsePosition(stones[0], stones[1], game.White); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", stones, err, want)
		}
	}
	for _, p := range []game.Position{{}, {Board: b, ToMove: 2}, {Board: b, Stones: [2]game.Set{game.SetOf(0)}}} {
		if p.Validate() == nil {
			t.Errorf("%#v is valid", p.Stones)
		}
	}
}
