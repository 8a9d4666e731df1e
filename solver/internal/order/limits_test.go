package order_test

import (
	"testing"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/order"
)

func TestAMoveGetsLongerTurnsOnlyOnceTheTableHasDroppedItsWork(t *testing.T) {
	var n order.Node
	moves := arena.Cell(0).Set().With(1)
	n.Estimate(moves)
	n.Update(moves, arena.Set{})
	next, limits := n.Choose(moves, false), order.Limits{Proof: 1e6, Disproof: 1e6}
	first := limits.Below(&n, next)

	n.NoteWork(next.Move, 1000, true)
	n.NoteWork(next.Move, 2000, false)
	if kept := limits.Below(&n, next); kept != first {
		t.Errorf("the table has kept the work, and the limits went from %v to %v", first, kept)
	}
	n.NoteWork(next.Move, 1000, true)
	if dropped := limits.Below(&n, next); dropped.Proof <= first.Proof || dropped.Disproof <= first.Disproof {
		t.Errorf("the table has dropped the work, and the limits went from %v to %v", first, dropped)
	}
}
