// Package zone defines the relevance zone of a win: the part of the board that its proof depends on.
// One zone lets one proof refute many moves, and serve in many positions. docs/solver.md has the argument in full.
package zone

import (
	"unlur/game"
	"unlur/solver/internal/arena"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// A Zone is what a win depends on. For the winner's exact stones, it claims:
//
//  1. The winner wins every unfinished position in which the cells of Empty are empty, and the loser has
//     the stones of Loser. The loser's other stones do not matter.
//  2. The loser does not reach its goal even if it owns every cell that is neither in Empty nor the winner's.
//  3. Both claims still hold if the winner has extra stones on Harmless cells outside Empty. They also hold if
//     it has one cell of any of the Pairs, and the loser may then have the other. Those cells are harmless too.
//  4. If the loser is to move, no set of harmless cells makes a foul of the winner's stones. So the move
//     that led here is no foul either, whichever of them the winner holds.
//
// A cell of Loser, or an unpaired one of Empty, is never harmless, whatever Harmless says of it.
type Zone struct {
	Empty, Loser, Harmless set
	Pairs                  Pairs
}

// None returns the zone of a win that depends on nothing.
func None() Zone { return Zone{Harmless: arena.Everything()} }

// Whole returns the zone that allows no change to p.
func Whole(a *arena.Arena, p arena.Position, winner game.Colour) Zone {
	return Zone{Empty: a.Empty(p), Loser: p.Stones[winner.Other()]}
}

// OfWinningMove returns the zone of a move that wins at once. Extra stones cannot spoil that.
func OfWinningMove(m cell) Zone { return Zone{Empty: m.Set(), Harmless: arena.Everything()} }

// Unpaired returns the cells that must be empty and are in no pair.
func (z *Zone) Unpaired() set { return z.Empty.Minus(z.Pairs.Cells) }

// Size ranks zones: a smaller one admits more positions.
func (z *Zone) Size() int { return z.Empty.Len() + z.Unpaired().Len() }

// Admits reports whether the win holds when the loser has the given stones.
func (z *Zone) Admits(loser set) bool { return !z.Empty.Meets(loser) && z.Loser.Within(loser) }

// Subsumes reports whether z holds wherever other does. Adding z to other then changes nothing:
// it needs no further cell, breaks no pair, and leaves the harmless cells harmless.
func (z *Zone) Subsumes(other *Zone) bool {
	if !z.Empty.Within(other.Empty) || !z.Loser.Within(other.Loser) ||
		!other.Harmless.Minus(other.Empty).Within(z.Harmless) {
		return false
	}
	for _, p := range other.Pairs.List() {
		if !z.Pairs.Has(p) && (p.Cells().Meets(z.Empty) || !p.Cells().Within(z.Harmless)) {
			return false
		}
	}
	return true
}

// Require adds cells that must be empty. That breaks their pairs.
func (z *Zone) Require(empty set) {
	z.Empty = z.Empty.Union(empty)
	z.Pairs.Break(empty)
}

// Exclude drops cells that hold the winner's stones, as they do after Hex's fill-in.
func (z *Zone) Exclude(stones set) {
	z.Pairs.Break(stones)
	z.Empty = z.Empty.Minus(stones)
}

// Add widens z to need all that other does. A pair survives if both zones have that
// very pair, or if one has it and the other needs neither cell and finds both harmless.
func (z *Zone) Add(other *Zone) {
	harmless := z.Harmless.Intersect(other.Harmless)
	var kept Pairs
	for _, p := range z.Pairs.List() {
		if p.Cells().Meets(other.Empty) && other.Pairs.Has(p) {
			kept.Add(p)
		}
	}
	unshared := harmless.Minus(z.Empty.Intersect(other.Empty)).Minus(z.Loser).Minus(other.Loser)
	for _, pairs := range [2][]Pair{z.Pairs.List(), other.Pairs.List()} {
		for _, p := range pairs {
			if p.Cells().Within(unshared) {
				kept.Add(p)
			}
		}
	}
	*z = Zone{z.Empty.Union(other.Empty), z.Loser.Union(other.Loser), harmless, kept}
}

// AddCaptured restates the zone of a win for the position before Hex's fill-in. The
// fill-in gave the winner some captured cells, so the win also depends on their zone.
func (z *Zone) AddCaptured(captured Zone, keepPairs bool) {
	captured.Harmless = arena.Everything()
	if !keepPairs {
		captured.Pairs = Pairs{}
	}
	captured.Add(z)
	*z = captured
}

// Refutes returns the loser's moves after which z admits its stones. The zone is that of a win with the winner to move.
//
// If z admits the stones as they are, a move outside z.Empty leaves the win untouched, and by claim 2 it
// cannot win at once. So all such moves lose. If z needs one more stone, only that move is refuted.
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

// Before returns what z needs of the position before a move that it refutes, where the
// loser has the given stones. If z needs the stone of that move, its cell must be empty there.
func (z *Zone) Before(loser set) Zone {
	return Zone{z.Empty.Union(z.Loser.Minus(loser)), z.Loser.Intersect(loser), z.Harmless, z.Pairs}
}

// Image returns the zone of the win's image under a symmetry.
func (z *Zone) Image(s *arena.Symmetry, a *arena.Arena) Zone {
	harmless := arena.Everything().Minus(s.Set(a.All.Minus(z.Harmless)))
	return Zone{s.Set(z.Empty), s.Set(z.Loser), harmless, z.Pairs.image(s)}
}
