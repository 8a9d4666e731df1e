package forecast

import (
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval"
)

func contract(t *testing.T, b *game.Board, cells string) game.Position {
	t.Helper()
	p, err := b.ParsePosition(cells, "", game.White)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAStrategyNeedsEachClassOnce(t *testing.T) {
	b, plan := gametest.Unlur(t, 3, game.Standard), Plan{}
	add := func(cells, move string) {
		p := contract(t, b, cells)
		class, _ := p.Canonical()
		m, err := b.ParseMove(move)
		if err != nil {
			t.Fatal(err)
		}
		plan[class] = Step{p, m}
	}
	add("", "c3")
	if _, err := plan.Required(b, game.FirstSeat); err == nil {
		t.Error("a plan that stops short has no error")
	}
	add("c3,d3", "pass") // an image of b2,c3
	required, err := plan.Required(b, game.FirstSeat)
	if err != nil || len(required) != 2 || required[0] != (Requirement{contract(t, b, "c3"), game.White}) ||
		required[1] != (Requirement{contract(t, b, "b2,c3"), game.Black}) {
		t.Errorf("got %v, %v", required, err)
	}
}

func TestOnlySeriousDefencesCount(t *testing.T) {
	kept := mainDefences([]eval.Move{
		{Cell: 1, Prior: 0.495}, {Cell: 2, Prior: leastShare / 2}, {Cell: 3, Prior: 0.495},
	})
	if len(kept) != 2 || kept[0].Prior != 0.5 || kept[1].Cell != 3 {
		t.Errorf("got %v", kept)
	}
}

func TestAPathKnowsWhoWins(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	prober, err := NewProber(b, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	defer prober.Close()
	const paths = 5
	right := prober.Cost([]Requirement{{b.Start(), game.White}}, paths)
	if right.Lost != 0 || !(right.Nodes >= 1) {
		t.Errorf("with the true winner: %+v", right)
	}
	wrong := prober.Cost([]Requirement{{contract(t, b, "b2,b3,c2,c3,c4,d2"), game.White}}, paths)
	if wrong.Lost != paths {
		t.Errorf("with the wrong winner: %+v", wrong)
	}
}
