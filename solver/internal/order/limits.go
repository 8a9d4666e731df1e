package order

import "math"

// Limits are the proof and disproof numbers at which the search of a position gives way to that of another.
type Limits struct{ Proof, Disproof float64 }

// NoLimits lets a search run until it has a result.
var NoLimits = Limits{math.Inf(1), math.Inf(1)}

// ReachedBy reports whether one of the node's numbers has reached its limit.
func (l Limits) ReachedBy(n *Node) bool {
	return float64(n.Proof) >= l.Proof || float64(n.Disproof) >= l.Disproof
}

const (
	// slack lets a move work on past its rival, so that the search switches less often (Pawlewicz and Lew's 1+ε).
	slack = 1.2
	// progress keeps a child's limits above its numbers, whatever the rounding.
	progress = 1.01
	// If the table drops a position that has cost notableWork nodes, its limits grow by
	// afterDrop, up to maxDrops times.
	notableWork = 16
	afterDrop   = 8
	maxDrops    = 40
)

// Below returns the limits of the position after a move. The move may
// work until its rival looks better, or the node reaches one of its own limits.
//
// If the table is too small to keep that work from one turn to the next, short
// turns would only repeat it. So each time that the work is dropped, later turns get longer.
func (l Limits) Below(n *Node, next Choice) Limits {
	m := &n.moves[next.Move]
	proof, disproof := float64(m.Proof), float64(m.Disproof)
	longer := 1.0
	for range n.dropped[next.Move] {
		longer *= afterDrop
	}
	return Limits{
		Proof:    longer * max(l.Disproof-float64(n.Disproof)+disproof, disproof*progress),
		Disproof: longer * max(min(l.Proof, next.rival*slack)/next.handicap, proof*progress),
	}
}

// BelowHalf is Below for one half of a position, in which the same colour is to move.
func (l Limits) BelowHalf(n *Node, next Choice) Limits {
	below := l.Below(n, next)
	return Limits{Proof: below.Disproof, Disproof: below.Proof}
}

// NoteWork takes note of a turn of the move m: the nodes that its
// position has now cost, and whether the table lacked that position at the start of the turn.
func (n *Node) NoteWork(m cell, nodes uint64, wasNew bool) {
	if wasNew && n.worked.Has(m) {
		n.dropped[m] = min(n.dropped[m], maxDrops-1) + 1
	}
	if nodes >= notableWork {
		n.worked = n.worked.With(m)
	}
}
