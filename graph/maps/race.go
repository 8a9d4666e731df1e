package maps

import (
	"context"

	"unlur/game"
	"unlur/graph/internal/shannon"
)

// A race asks whether the owner connects before the other colour does.
type race struct {
	owner game.Colour
	state
}

// A verdict answers a race. The opponent wins it by holding a draw too, and nobody if time ran out.
type verdict struct {
	winner shannon.Player
	// move is the mover's way to win, if the mover wins.
	move vertex
}

// connectsFirst proves whether the owner wins a position in which neither colour has connected.
func (s *Solver) connectsFirst(ctx context.Context, owner game.Colour, p state) verdict {
	key := race{owner, p}
	if v, known := s.races[key]; known {
		return v
	}
	v := s.searchRace(ctx, owner, p)
	if v.winner == shannon.Nobody {
		return v
	}
	if len(s.races) >= s.maxRaces {
		clear(s.races)
	}
	s.races[key] = v
	return v
}

// searchRace starts from the owner's half of the game.
//
// A win of the game is a win of that half, so a lost half settles it. A won half
// settles it unless the rival can connect beside a path of the owner's in the
// carrier: had the rival connected first, playing the half out would give two
// such paths. On a map they would cross. Elsewhere the race is searched move by move.
func (s *Solver) searchRace(ctx context.Context, owner game.Colour, p state) verdict {
	own, rival := s.graph.half(owner, p), s.graph.half(owner.Other(), p)
	mover, waiter := shannon.Owner, shannon.Opponent
	wins, threats := own.Wins(), rival.Wins()
	if p.toMove != owner {
		mover, waiter = waiter, mover
		wins, threats = threats, wins
	}
	if wins != 0 {
		return verdict{mover, wins.First()}
	}
	half := s.halves.SolveGraph(ctx, &own, mover)
	s.halfNodes.Store(s.halves.Nodes())
	if half.Winner != shannon.Owner || !s.leavesAPath(ctx, &own, own.End(0), half.Carrier, &rival, rival.Live()) {
		return verdict{half.Winner, half.Move}
	}
	moves := s.graph.empty(p)
	if threats != 0 {
		moves = threats // any other move loses at once
	}
	var scores shannon.Scores
	s.halves.Score(&own, &scores)
	s.halves.Score(&rival, &scores)
	for moves != 0 {
		v := scores.Best(moves)
		if winner := s.connectsFirst(ctx, owner, p.play(v)).winner; winner != waiter {
			return verdict{winner, v}
		}
		moves &^= v.Mask()
	}
	return verdict{waiter, shannon.NoVertex}
}

// leavesAPath reports whether own has a path inside room, from a vertex of next
// to its far side, without which rival still has a path inside left. It tries only
// paths without a chord, since every path holds one. When ctx ends it says yes, which settles nothing.
func (s *Solver) leavesAPath(
	ctx context.Context, own *shannon.Graph, next, room mask, rival *shannon.Graph, left mask,
) bool {
	s.ownNodes.Add(1)
	if !hasPath(rival, left) {
		return false
	}
	if ctx.Err() != nil {
		return true
	}
	for v := range (next & own.Flood(own.End(1), room)).All() {
		left := left &^ v.Mask()
		if own.End(1).Has(v) {
			if hasPath(rival, left) {
				return true
			}
		} else if s.leavesAPath(ctx, own, own.Neighbours(v), room&^next, rival, left) {
			return true
		}
	}
	return false
}

func hasPath(half *shannon.Graph, within mask) bool {
	return half.Flood(half.End(0), within)&half.End(1) != 0
}
