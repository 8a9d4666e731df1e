package connect

import (
	"unlur/game"
	"unlur/solver/internal/arena"
)

// A chain on the sides s and s+2 controls the side between them.

// ControlWins reports whether a colour wins by controlling two opposite sides, whatever is played afterwards.
//
// That takes three things. Every winning chain of the opponent would have to cross one of the two chains. Every
// foul of the colour would have to cross one too, without taking it in. And the game cannot end in a draw. Then
// the colour cannot lose, so it wins. Under Unlur's standard goals that holds for White: each chain blocks one
// of Black's two Ys, and a white Y that takes in the chain in its way is also a line.
func ControlWins(a *arena.Arena, c game.Colour) bool {
	g := a.Goals
	if a.Hex || g.AllowsDraws() {
		return false
	}
	near, far := twoSides.sides(), (twoSides + 3).sides() // The goals are the same under rotation.
	for sides := range game.Sides(game.SideSets) {
		crossesNear, crossesFar := g.Cross(sides, near), g.Cross(sides, far)
		opponentWins := g.Wins(c.Other(), sides) && !crossesNear && !crossesFar
		fouls := g.IsFoul(c, sides) && (!crossesNear || sides.Contains(near)) && (!crossesFar || sides.Contains(far))
		if opponentWins || fouls {
			return false
		}
	}
	return true
}

// findControl finds the threats to control two opposite sides.
func (f *Finder) findControl() {
	for s := range target(6) {
		f.searchSide(f.chains, s)
	}
	for s := range target(3) {
		near, far := twoSides+s, twoSides+s+3
		f.searchTwoSides(s)
		if f.connected[near].IsEmpty() {
			continue
		}
		f.searchTwoSides(s + 3)
		if !f.connected[far].IsEmpty() {
			f.joinApart(near, far)
			f.joinApart(far, near)
			f.acceptSafe()
		}
	}
}

// joinApart proposes every chain that is connected to s, with every node that is connected to t.
func (f *Finder) joinApart(s, t target) {
	for chain := range f.connected[s].Minus(f.empty).All() {
		for node := range f.connected[t].All() {
			f.proposeEach(&f.full[s][chain], &f.full[t][node], node.Set().Intersect(f.empty))
		}
	}
}
