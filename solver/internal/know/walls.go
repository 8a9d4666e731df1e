package know

import (
	"unlur/game"
	"unlur/solver/internal/arena"
)

// Regions and halves are walled in by chains. This file lists the chains that touch, to say where to look for them.

// An end is what a link in Hex can end at: one of a colour's sides with the chains on it, or a chain on neither.
type end struct {
	stones, around, liberties set
	// walls has a bit for each end of the other colour that it touches, or meets across two cells.
	walls uint64
}

// bothSides is the walls of a chain that reaches from one of the other colour's sides to the other.
const bothSides = 0b11

// ends lists a colour's two sides, and then as many of its other chains as there is room for.
type ends struct {
	count int
	list  [48]end
}

func (e *ends) all() []end    { return e.list[:e.count] }
func (e *ends) sides() []end  { return e.list[:2] }
func (e *ends) chains() []end { return e.list[2:e.count] }

// sideOf returns the board's number for the first or the second side of a colour.
func sideOf(c game.Colour, i int) int { return int(c) + 2*i }

func (e *ends) find(a *arena.Arena, chains *arena.Chains) {
	e.count = 2
	for i := range e.sides() {
		s := sideOf(chains.Colour, i)
		e.list[i] = end{around: a.Side[s], liberties: chains.Reach[s], walls: bothSides}
	}
	for _, chain := range chains.List() {
		switch {
		case chain.Touches.Has(sideOf(chains.Colour, 0)):
			e.list[0].add(&chain)
		case chain.Touches.Has(sideOf(chains.Colour, 1)):
			e.list[1].add(&chain)
		case e.count < len(e.list):
			e.list[e.count] = end{stones: chain.Stones, around: chain.Around, liberties: chain.Liberties}
			e.count++
		}
	}
}

func (e *end) add(chain *arena.Chain) {
	e.stones, e.around = e.stones.Union(chain.Stones), e.around.Union(chain.Around)
}

// findEnds lists both colours' ends, from the chains. The walls only say where a cut is worth looking for.
func (k *Knowledge) findEnds() {
	black, white := &k.ends[game.Black], &k.ends[game.White]
	black.find(k.arena, &k.Chains[game.Black])
	white.find(k.arena, &k.Chains[game.White])
	for i := range black.all() {
		for j := range white.all() {
			b, w := &black.list[i], &white.list[j]
			if b.around.Meets(w.stones) || w.around.Meets(b.stones) || b.liberties.Intersect(w.liberties).Several() {
				b.walls |= 1 << j
				w.walls |= 1 << i
			}
		}
	}
}

// reached returns the empty cells to which colour c has a path from one of the starts. A path
// may end at one of the stops, but not go on from it. The position is the one after the fill-in.
func (f *FillIn) reached(c game.Colour, starts, stops set) set {
	near, cells := &f.near[c%2], starts
	for front := starts.Minus(stops); !front.IsEmpty(); {
		var around set
		for x := range front.All() {
			around = around.Union(near[x])
		}
		around = around.Intersect(f.empty)
		front, cells = around.Minus(cells).Minus(stops), cells.Union(around)
	}
	return cells
}
