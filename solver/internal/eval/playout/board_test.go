package playout

import (
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func everyKindOfBoard(t *testing.T) []*game.Board {
	boards := []*game.Board{gametest.Hex(t, 1, 1), gametest.Hex(t, 1, 4), gametest.Hex(t, 5, 1), gametest.Hex(t, 3, 7), gametest.Hex(t, 19, 19)}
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
			fast := newBoard(b.Start())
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

func (b *board) position() game.Position {
	p := game.Position{Board: b.board, ToMove: b.mover}
	for _, at := range b.points {
		if owner := b.spot(at).owner; owner != 0 {
			p.Stones[owner>>1] = p.Stones[owner>>1].With(b.cell(at))
		}
	}
	return p
}

func TestPlayoutsFoulOnlyWhenForced(t *testing.T) {
	rng, forced := random(1), 0
	for _, b := range everyKindOfBoard(t) {
		for range 1 + 10_000/b.Cells().Len() {
			fast := newBoard(b.Start())
			got := fast.playout(&rng)
			p := fast.position()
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
		b := newBoard(p)
		b.play(b.point(gametest.Cells(t, c.board, c.last).First()))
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
				if !got.SubsetOf(played.position().Stones[game.Black]) {
					t.Errorf("%s: a playout left the bridge broken", c.name)
				}
			}
		}
	}
}

func TestPlayoutsDoNotAllocate(t *testing.T) {
	start, rng := newBoard(gametest.Unlur(t, 6, game.Standard).Start()), random(1)
	var b board
	if n := testing.AllocsPerRun(20, func() { b.copyFrom(start); b.playout(&rng) }); n != 0 {
		t.Errorf("a playout allocates %v times", n)
	}
}

func (b *board) playAndJudge(p point) game.Outcome {
	l := b.link(p, b.mover)
	verdict := b.verdict[b.mover&1][l.sides&63]
	b.place(p, l)
	return verdict
}
