package network

import "unlur/game"

// Advise is [Model.Evaluate] without the list of moves. It gives the logit of each empty cell, in the order of the
// board's cells, and returns the mover's chance. It leaves the logits as they are if the rules decide within a move.
func (r *Runner) Advise(p game.Position, seed uint64, logits []float32) (chance float32) {
	switch r.input.describe(p, View(seed%Views)) {
	case p.ToMove.Wins():
		return 1
	case p.ToMove.Other().Wins():
		return 0
	default:
	}
	r.runTrunk()
	r.runHeads()
	for _, x := range r.input.empties {
		logits[x] = r.cells.Row(int(x))[outputMove]
	}
	return sigmoid(r.value.Data[0])
}
