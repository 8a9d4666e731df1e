// Package know owns what the searches know about the games: relevance zones,
// safe connections, and Hex's fill-in, regions and halves. Each rule stands beside
// its argument, and docs/solver.md gives the arguments in full.
package know

import (
	"unlur/game"
	"unlur/solver/internal/arena"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// A Zone is what a win depends on: cells that must be empty, and stones that the
// loser must have. The winner's stones are fixed. The winner also wins every
// unfinished position that differs only in the loser's stones outside the zone,
// and even all of those cells together do not give the loser its goal.
//
// Of some empty cells, the Pairs, the winner needs only one in each pair. Both
// claims still hold if the loser has the other, and if the winner has further
// stones on the Harmless cells that need not be empty. The pairs are among those.
// Where the loser is to move, no such stones are a foul.
type Zone struct {
	Empty, Loser, Harmless set
	Pairs                  Pairs
}

// Whole returns the zone that allows no change to p.
func Whole(a *arena.Arena, p arena.Position, winner game.Colour) Zone {
	return Zone{Empty: a.Empty(p), Loser: p.Stones[winner.Other()]}
}

// AtOnce returns the zone of a win by a stone on m, which further stones cannot spoil.
func AtOnce(m cell) Zone { return Zone{Empty: m.Set(), Harmless: arena.Everything()} }

// Hard returns the cells that must be empty, and are in no pair.
func (z *Zone) Hard() set { return z.Empty.Minus(z.Pairs.Cells) }

// Size ranks zones: the smaller serve in more positions.
func (z *Zone) Size() int { return z.Empty.Len() + z.Hard().Len() }

// Admits reports whether the win holds when the loser has the given stones.
func (z *Zone) Admits(loser set) bool { return !z.Empty.Meets(loser) && z.Loser.Within(loser) }

// Within reports whether z asks for no cell that other does not.
func (z *Zone) Within(other *Zone) bool {
	return z.Empty.Within(other.Empty) && z.Loser.Within(other.Loser)
}

// Serves reports whether z can be a part of other: it is within it, and leaves its pairs and its harmless cells as they are.
func (z *Zone) Serves(other *Zone) bool {
	if !z.Within(other) || !other.Harmless.Minus(other.Empty).Within(z.Harmless) {
		return false
	}
	for _, p := range other.Pairs.List() {
		if !z.Pairs.has(p) && (p.Cells().Meets(z.Empty) || !p.Cells().Within(z.Harmless)) {
			return false
		}
	}
	return true
}

// Require adds cells that must be empty. They are then in no pair.
func (z *Zone) Require(empty set) {
	z.Empty = z.Empty.Union(empty)
	z.Pairs.Break(empty)
}

// Add widens z to ask for all that other does. A pair survives if each of the two
// zones has that very pair, or else needs neither cell and is not harmed by them.
func (z *Zone) Add(other *Zone) {
	harmless := z.Harmless.Intersect(other.Harmless)
	var kept Pairs
	for _, p := range z.Pairs.List() {
		if p.Cells().Meets(other.Empty) && other.Pairs.has(p) {
			kept.Add(p)
		}
	}
	apart := harmless.Minus(z.Empty.Intersect(other.Empty)).Minus(z.Loser).Minus(other.Loser)
	for _, pairs := range [2][]Pair{z.Pairs.List(), other.Pairs.List()} {
		for _, p := range pairs {
			if p.Cells().Within(apart) {
				kept.Add(p)
			}
		}
	}
	*z = Zone{z.Empty.Union(other.Empty), z.Loser.Union(other.Loser), harmless, kept}
}

// Misfits returns the cells by which the loser's stones fail to fit the zone.
func (z *Zone) Misfits(loser set) set { return z.Empty.Intersect(loser).Union(z.Loser.Minus(loser)) }

// Refutes returns the moves after which z admits the loser's stones.
//
// If z admits the stones as they are, a move outside z.Empty leaves the win
// untouched, so all such moves lose. If z needs one more stone, then only that move is refuted.
func (z *Zone) Refutes(loser set) set {
	missing := z.Loser.Minus(loser)
	switch {
	case z.Empty.Meets(loser) || missing.Several():
		return set{}
	case !missing.IsEmpty():
		return missing
	}
	return arena.Everything().Minus(z.Empty)
}

// Before returns the zone that z takes before one of the moves that it refutes. A stone that the move brings is then an empty cell.
func (z *Zone) Before(loser set) Zone {
	return Zone{z.Empty.Union(z.Loser.Minus(loser)), z.Loser.Intersect(loser), z.Harmless, z.Pairs}
}

// Image returns the zone of the mirrored win.
func (z *Zone) Image(s *arena.Symmetry, a *arena.Arena) Zone {
	harmless := arena.Everything().Minus(s.Set(a.All.Minus(z.Harmless)))
	return Zone{s.Set(z.Empty), s.Set(z.Loser), harmless, z.Pairs.Image(s.Cell)}
}

// Candidates are the moves of a position that are not yet known to lose, and
// what the refutations of the others depend on.
type Candidates struct {
	// Unrefuted are the moves that no refutation answers. Those in a pair of the zone need none, while that pair survives.
	Unrefuted set
	zone      Zone
	// coversPass is set once a refutation works without the stone that it refutes.
	coversPass bool
}

// NewCandidates starts with the given moves.
func NewCandidates(moves set) Candidates {
	return Candidates{Unrefuted: moves, zone: Zone{Harmless: arena.Everything()}}
}

// Moves returns the moves that still need an answer.
//
// A move in a pair that has survived every refutation is answered in that pair, and
// the mover then faces the same refutations. If it later takes the other cell
// of a pair that the winner has, that is a pass.
func (c *Candidates) Moves() set {
	if !c.coversPass {
		return c.Unrefuted
	}
	return c.Unrefuted.Minus(c.zone.Pairs.Cells)
}

// Gains reports whether a win of the opponent within z refutes a move that still needs an answer.
func (c *Candidates) Gains(z *Zone, stones set) bool { return c.Moves().Meets(z.Refutes(stones)) }

// Refute narrows the candidates by a win of the opponent, to move, within z. The
// stones are the mover's, before its move. A win that removes no candidate is left out of the zone.
func (c *Candidates) Refute(z *Zone, stones set) {
	if c.Gains(z, stones) {
		c.Take(z, stones)
	}
}

// Take is Refute, and adds the win to the zone in any case. It must refute some move of the position.
func (c *Candidates) Take(z *Zone, stones set) {
	c.Unrefuted = c.Unrefuted.Minus(z.Refutes(stones))
	before := z.Before(stones)
	c.zone.Add(&before)
	c.coversPass = c.coversPass || z.Loser.Within(stones)
}

// CoversPass reports whether the opponent is known to win if the mover could pass.
func (c *Candidates) CoversPass() bool { return c.coversPass }

// Cover adds the zone of the opponent's win after a pass.
func (c *Candidates) Cover(z *Zone) {
	c.Unrefuted = c.Unrefuted.Intersect(z.Empty)
	c.zone.Add(z)
	c.coversPass = true
}

// Zone returns the zone so far.
func (c *Candidates) Zone() *Zone { return &c.zone }

// addFoul widens z until the move m is a foul in every position that z admits.
// That takes stones that make the wrong shape with m, and empty cells that keep
// the chain from the mover's own goal, since a move that makes both wins.
func (z *Zone) addFoul(a *arena.Arena, p arena.Position, m cell) {
	z.Loser = z.Loser.Union(foulStones(a, p, m, z.Loser))
	z.Require(cutFromGoal(a, p, m, z.Hard()))
}

// foulStones returns few of the mover's stones with which m is still a foul. It keeps those that are in the zone anyway.
func foulStones(a *arena.Arena, p arena.Position, m cell, inZone set) set {
	needed, _, _ := a.Flood(m.Set(), p.Mover().With(m))
	for spare := range needed.Without(m).Minus(inZone).All() {
		fewer, _, touched := a.Flood(m.Set(), needed.Without(spare))
		if a.IsFoul(p.ToMove, touched) {
			needed = fewer
		}
	}
	return needed.Without(m)
}

// cutFromGoal returns the further cells that must stay empty, so that the chain of m cannot make the mover's goal.
func cutFromGoal(a *arena.Arena, p arena.Position, m cell, inZone set) set {
	winsWith := func(stones set) bool {
		_, _, touched := a.Flood(m.Set(), stones)
		return a.Wins(p.ToMove, touched)
	}
	allowed, outside := p.Mover().With(m), a.Empty(p).Minus(inZone)
	if !winsWith(allowed.Union(outside)) {
		return set{}
	}
	var cut set
	for x := range outside.All() {
		if winsWith(allowed.With(x)) {
			cut = cut.With(x)
		} else {
			allowed = allowed.With(x)
		}
	}
	return cut
}
