package strategycheck

import (
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
)

func subset(cells []game.Cell, members int) (s game.Set) {
	for i, c := range cells {
		if members>>i&1 != 0 {
			s = s.With(c)
		}
	}
	return s
}

// Positions with one key must end alike, however their empty cells are filled.
func TestKeyIsEqualOnlyForTheSameGame(t *testing.T) {
	const empties, varied = 3, 4
	b, shared := gametest.Hex(t, 4, 3), 0
	gametest.Check(t, func(t *rapid.T) {
		cells := rapid.Permutation(b.Cells().Cells()).Draw(t, "cells")
		empty, fixed := cells[:empties], game.SetOf(cells[empties+varied:][:2]...)
		claim := Claim{Board: b, Start: Position{Empty: b.Cells()}, Ends: []game.Set{b.Side(0), b.Side(2)}}
		r := newReplayer(claim, nil, Limits{})
		endings := map[string][1 << empties]bool{}
		for members := range 1 << varied {
			p := Position{Stones: fixed.Union(subset(cells[empties:], members)), Empty: game.SetOf(empty...)}
			var joined [1 << empties]bool
			for fill := range joined {
				joined[fill] = r.joins(p.Stones.Union(subset(empty, fill)))
			}
			if earlier, known := endings[r.key(p)]; known {
				shared++
				if earlier != joined {
					t.Fatalf("the stones %s have the key of another game", b.FormatCells(p.Stones))
				}
			}
			endings[r.key(p)] = joined
		}
	})
	if shared < 50 {
		t.Errorf("only %d positions shared a key", shared)
	}
}
