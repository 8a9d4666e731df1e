package guide

import (
	"math/bits"
	"math/rand/v2"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/order"
)

// Playouts rank moves well and judge positions badly, so a move's rank has its
// own part in its logit, beside its lead over an even share of wins.
const (
	scorePerLead = 0.25
	logitPerLead = 4
	logitPerRank = 0.2
	maxBatches   = 16
)

// A batch holds one bit for each of 64 playouts.
type batch uint64

// playouts colours the empty cells at random, and scores a move by how often the
// mover wins when it owns that cell.
type playouts struct {
	arena *arena.Arena
	near  [arena.MaxCells]arena.Set // the empty cells that the builder joins to an empty cell, through chains too
	owns  [2][arena.MaxCells]batch
}

func (o *playouts) judge(p arena.Position, chains *[2]arena.Chains, moves arena.Set, opinion *order.Opinion) {
	// A playout is judged by whether one colour, the builder, makes its goal. Where a draw is
	// possible, that is the colour for which a draw is not enough.
	builder := &chains[game.Black]
	if o.arena.Goals.AllowsDraws() {
		builder = &chains[o.arena.DrawGoesTo.Other()]
	}
	batches := 1
	if moves.Several() {
		batches = max(1, min(maxBatches, (builder.Empty.Len()-8)/3))
	}
	won := o.countWins(p, builder, moves, batches)
	for m := range moves.All() {
		rank := 0
		for other := range moves.All() {
			if won[other] > won[m] || won[other] == won[m] && other < m {
				rank++
			}
		}
		// The mover owns the cell in 32 playouts of a batch, so 16 wins are an even share.
		lead := float32(won[m])/float32(16*batches) - 1
		opinion.Logits[m] = float32(logitPerLead*lead) - float32(logitPerRank*float32(rank))
		if rank == 0 {
			opinion.Score = scorePerLead * lead
		}
	}
}

// countWins returns, for each move, the playouts that the mover wins with a stone there.
func (o *playouts) countWins(
	p arena.Position, builder *arena.Chains, moves arena.Set, batches int,
) (won [arena.MaxCells]int) {
	for x := range builder.Empty.All() {
		o.near[x] = o.arena.Near[x].Intersect(builder.Empty)
	}
	builder.JoinLiberties(&o.near)
	var rng rand.PCG
	rng.Seed(p.Stones[game.Black].Hash(0), p.Stones[game.White].Hash(0))
	mover := p.ToMove
	for range batches {
		for x := range builder.Empty.All() {
			// The batch's second half is the negative of its first, so the mover owns each cell in half of it.
			half := uint32(rng.Uint64())
			o.owns[mover][x] = batch(half) | batch(^half)<<32
			o.owns[mover.Other()][x] = ^o.owns[mover][x]
		}
		wins := o.builderWins(builder)
		if mover != builder.Colour {
			wins = ^wins
		}
		for m := range moves.All() {
			won[m] += bits.OnesCount64(uint64(wins & o.owns[mover][m]))
		}
	}
	return won
}

// builderWins returns the playouts in which the builder makes its goal.
func (o *playouts) builderWins(builder *arena.Chains) batch {
	var reach [6][arena.MaxCells]batch
	var flooded game.Sides
	var wins batch
	for _, shape := range o.arena.Shapes[builder.Colour].Wins {
		for s := range (shape.Sides &^ flooded).All() {
			o.flood(builder.Colour, builder.Reach[s], &reach[s])
		}
		flooded |= shape.Sides
		first, second, third := &reach[shape.List[0]], &reach[shape.List[1]], &reach[shape.List[2]]
		for x := range builder.Empty.All() {
			wins |= first[x] & second[x] & third[x]
		}
	}
	return wins
}

// flood finds, for each empty cell, the playouts in which colour c joins it to one of the seeds.
func (o *playouts) flood(c game.Colour, seeds arena.Set, reach *[arena.MaxCells]batch) {
	owns := &o.owns[c]
	for x := range seeds.All() {
		reach[x] = owns[x]
	}
	for front := seeds; !front.IsEmpty(); {
		var next arena.Set
		for from := range front.All() {
			for x := range o.near[from].All() {
				gained := reach[from] & owns[x] &^ reach[x]
				reach[x] |= gained
				if gained != 0 {
					next = next.With(x)
				}
			}
			next = next.Without(from)
		}
		front = next
	}
}
