package mcts

import (
	"testing"

	"unlur/game"
)

func TestTheSurestMoveIsPlayed(t *testing.T) {
	move := func(c game.Cell, visits int32, chance float32) edge {
		return edge{cell: c, visits: visits, child: &node{evaluated: true, visits: visits, chance: 1 - chance}}
	}
	favourite := move(0, 200, 0.5)
	for name, c := range map[string]struct {
		rival edge
		want  game.Cell
	}{
		"clearly better, and found late": {move(1, 50, 0.65), 1},
		"better within its error":        {move(1, 50, 0.53), 0},
		"hardly searched":                {move(1, 10, 0.99), 0},
	} {
		if best, _ := bestEdge(&node{edges: []edge{c.rival, favourite}}, game.White); best.cell != c.want {
			t.Errorf("%s: move %d is played", name, best.cell)
		}
	}
}

func TestAProvedDrawIsPlayedUnlessAnotherMoveLooksBetter(t *testing.T) {
	draw := edge{cell: 0, visits: 1, child: &node{evaluated: true, winner: game.Draw, chance: 0.5}}
	for chance, want := range map[float32]game.Cell{0.25: 0, 0.75: 1} {
		open := edge{cell: 1, visits: 100, child: &node{evaluated: true, visits: 100, chance: 1 - chance}}
		n := &node{edges: []edge{draw, open}, first: chance}
		n.update(game.White)
		if best, _ := bestEdge(n, game.White); best.cell != want || n.chance != max(chance, 0.5) {
			t.Errorf("beside a move with %v, move %d is played, and the chance is %v", chance, best.cell, n.chance)
		}
	}
}
