package playout

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func everyKindOfBoard(t *testing.T) []*game.Board {
	boards := []*game.Board{
		gametest.Hex(t, 1, 1), gametest.Hex(t, 1, 4), gametest.Hex(t, 5, 1),
		gametest.Hex(t, 3, 7), gametest.Hex(t, 19, 19),
	}
	for rules := game.Standard; rules <= game.FirstShape; rules++ {
		for _, side := range []int{2, 3, 4, 6, game.MaxUnlurSide} {
			boards = append(boards, gametest.Unlur(t, side, rules))
		}
	}
	return boards
}

func TestBoardAgreesWithTheReferee(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, b := range everyKindOfBoard(t) {
		for range 1 + 1000/b.Cells().Len() {
			g, _ := game.Resume(b.Start())
			fast := boardOf(b.Start())
			for !g.Ending().Over() {
				c := gametest.Pick(rng, g.Position().Empty())
				got := fast.playAndJudge(fast.point(c))
				if err := g.Play(game.Place(c)); err != nil {
					t.Fatal(err)
				}
				if want := g.Ending(); got != want.Outcome && want.Reason != game.ByFullBoard {
					t.Fatalf("%s: %s gives %s, want %s\n%s", b, b.Name(c), got, want.Outcome, g.Position().Diagram(nil))
				}
			}
		}
	}
}

func boardOf(p game.Position) *board {
	b := newBoard(p.Board)
	b.setUp(p, game.NoCell)
	return b
}

// after returns p, which is the position on start, after the moves that b has played since.
func (b *board) after(start *board, p game.Position) game.Position {
	for _, at := range slices.Backward(b.playedSince(start)) {
		p = p.Play(b.cell(at))
	}
	return p
}

func TestPlayoutsFoulOnlyWhenForced(t *testing.T) {
	rng, forced := random(1), 0
	for _, b := range everyKindOfBoard(t) {
		for range 1 + 10_000/b.Cells().Len() {
			start := boardOf(b.Start())
			fast := *start
			got := fast.playout(&rng)
			p := fast.after(start, b.Start())
			switch e := p.Ending(); {
			case e.Reason == game.ByBlackLineFoul || e.Reason == game.ByWhiteYFoul:
				t.Fatalf("%s: a playout fouled\n%s", b, p.Diagram(nil))
			case e.Over() && e.Outcome != got:
				t.Fatalf("%s: a playout gave %s, want %s\n%s", b, got, e.Outcome, p.Diagram(nil))
			case !e.Over():
				forced++
				if _, fouls := p.Immediate(p.ToMove); fouls != p.Empty() || got != p.ToMove.Other().Wins() {
					t.Fatalf("%s: a playout stopped early with %s\n%s", b, got, p.Diagram(nil))
				}
			}
		}
	}
	if forced == 0 {
		t.Error("no playout ended in a forced foul")
	}
}

func TestBridgeRepairs(t *testing.T) {
	unlur, hex := gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 5, 5)
	for _, c := range []struct {
		name               string
		board              *game.Board
		black, white, last string
		want               string
	}{
		{"between two stones", unlur, "c3,e3", "-", "d4", "d3"},
		{"to a side", unlur, "b3", "-", "a2", "a3"},
		{"already cut", unlur, "c3,e3", "d3", "d4", "-"},
		{"not in a bridge", unlur, "c3,e3", "-", "d5", "-"},
		{"to Black's side in Hex", hex, "b2", "-", "b1", "c1"},
		{"not to White's side in Hex", hex, "b3", "-", "a3", "-"},
	} {
		p, err := c.board.ParsePosition(c.black, c.white, game.White)
		if err != nil {
			t.Fatal(err)
		}
		last := gametest.Cells(t, c.board, c.last).First()
		p = p.Play(last)
		b := newBoard(p.Board)
		b.setUp(p, last)
		var got game.Set
		for r := b.bridgeRepairs(); r != 0; r &= r - 1 {
			got = got.With(b.cell(b.toward(b.last, r)))
		}
		if names := c.board.FormatCells(got); names != c.want {
			t.Errorf("%s: Black repairs at %s, want %s", c.name, names, c.want)
		}
		if rng := random(1); c.want != "-" {
			for range 20 {
				var played board
				played.copyFrom(b)
				played.playout(&rng)
				if !got.SubsetOf(played.after(b, p).Stones[game.Black]) {
					t.Errorf("%s: a playout left the bridge broken", c.name)
				}
			}
		}
	}
}

func (b *board) playAndJudge(p point) game.Outcome {
	l := b.link(p, b.mover)
	verdict := b.verdict[b.mover&1][l.sides%game.SideSets]
	b.place(p, l)
	return verdict
}
