package know

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/zone"
)

// FillIn applies Hex's theory of inferior cells. None of it holds in Unlur, where
// a stone can hurt its owner.
//
// Each colour has a graph of the empty cells, in which its chains are contracted.
// A cell whose neighbours there are all joined to each other lies on no minimal
// path, so its colour never matters: it is dead. A reply that leaves the stone
// just played dead kills it. Two cells that kill each other for one colour are
// captured: that colour can answer either with the other, so it may as well own both.
type FillIn struct {
	// Captured holds the cells that each colour was given as captured. A colour's win depends on its own.
	Captured [2]zone.Zone

	// Steps holds what each colour was given, in order.
	Steps [2][]FillStep

	steps    [2][arena.Room]FillStep
	position arena.Position
	empty    set
	near     [2][arena.MaxCells]set
	reach    [2][2]set              // the cells next to each of a colour's two sides
	killers  [2][arena.MaxCells]set // the replies that kill a stone of that colour
}

// A FillStep gives a colour a dead cell, a captured pair or a region. Only a region has a Stone and a Side.
type FillStep connect.Region

// IsRegion tells a region from the other steps.
func (s FillStep) IsRegion() bool { return s.Stone != arena.NoCell }

// Apply returns p with its dead and captured cells filled in, which has the same
// winner. It reports whether a colour is connected in it, and which. It overwrites the chains.
func (f *FillIn) Apply(
	a *arena.Arena, p arena.Position, chains *[2]arena.Chains,
) (filled arena.Position, winner game.Colour, over bool) {
	f.position, f.empty, f.Captured = p, a.Empty(p), [2]zone.Zone{}
	f.Steps = [2][]FillStep{f.steps[0][:0], f.steps[1][:0]}
	a.FindBothChains(chains, p)
	for c := game.Black; c <= game.White; c++ {
		f.near[c], f.reach[c] = a.Near, [2]set{chains[c].Reach[c], chains[c].Reach[c+2]}
		chains[c].JoinLiberties(&f.near[c])
	}
	return f.fill()
}

// fill fills in dead cells and captured pairs until there are none.
func (f *FillIn) fill() (filled arena.Position, winner game.Colour, over bool) {
	for {
		owner, cells, captured := f.next()
		if cells.IsEmpty() {
			return f.position, owner, false
		}
		if captured {
			f.Captured[owner].Empty = f.Captured[owner].Empty.Union(cells)
			f.Captured[owner].Pairs.Add(zone.Pair{cells.First(), cells.WithoutFirst().First()})
		}
		if connected := f.give(owner, FillStep{Cells: cells, Stone: arena.NoCell}); connected {
			return f.position, owner, true
		}
	}
}

// capture gives colour c a region, in which its link has the zone z. That cannot connect its sides.
func (f *FillIn) capture(c game.Colour, r connect.Region, z *zone.Zone) {
	f.Captured[c].Empty = f.Captured[c].Empty.Union(z.Empty)
	for _, pair := range z.Pairs.List() {
		f.Captured[c].Pairs.Add(pair)
	}
	f.give(c, FillStep(r))
}

// give takes one step for colour c, and reports whether that connects its sides.
func (f *FillIn) give(c game.Colour, step FillStep) bool {
	f.position.Stones[c] = f.position.Stones[c].Union(step.Cells)
	f.Steps[c] = append(f.Steps[c], step)
	for x := range step.Cells.All() {
		if connected := f.take(c, x); connected {
			return true
		}
	}
	return false
}

// next returns a dead cell or a captured pair, and the colour that gets them. If
// there is neither it returns no cells, and has found the killers of every cell.
func (f *FillIn) next() (owner game.Colour, cells set, captured bool) {
	for c := game.Black; c <= game.White; c++ {
		var seen set
		for x := range f.empty.All() {
			killers, dead := f.killersOf(c, x)
			f.killers[c][x] = killers
			if dead {
				return c.Other(), x.Set(), false
			}
			for y := range killers.Intersect(seen).All() {
				if f.killers[c][y].Has(x) {
					return c.Other(), x.Set().With(y), true
				}
			}
			seen = seen.With(x)
		}
	}
	return game.Black, set{}, false
}

// take gives x to colour c, and reports whether that connects its sides.
func (f *FillIn) take(c game.Colour, x cell) bool {
	f.empty = f.empty.Without(x)
	around := f.neighbours(c, x)
	for y := range around.All() {
		f.near[c][y] = f.near[c][y].Union(around)
	}
	sides := 0
	for i, reach := range f.reach[c] {
		if reach.Has(x) {
			f.reach[c][i] = reach.Union(around)
			sides++
		}
	}
	return sides == 2
}

// neighbours returns the other empty cells that colour c joins to x, directly or through a chain.
func (f *FillIn) neighbours(c game.Colour, x cell) set {
	return f.near[c%2][x%arena.MaxCells].Intersect(f.empty).Without(x)
}

// joined returns x, and the cells that colour c joins to it directly, through a chain or through a side.
func (f *FillIn) joined(c game.Colour, x cell) set {
	cells := f.near[c%2][x%arena.MaxCells].With(x)
	for _, reach := range f.reach[c%2] {
		if reach.Has(x) {
			cells = cells.Union(reach)
		}
	}
	return cells
}

// killersOf returns the replies that kill a stone of colour c on x, or reports that x is dead already.
func (f *FillIn) killersOf(c game.Colour, x cell) (killers set, dead bool) {
	first, second := f.reach[c%2][0], f.reach[c%2][1]
	switch {
	case first.Has(x) && second.Has(x):
		return set{}, false
	case first.Has(x):
		return f.killersAtSide(c, x, first)
	case second.Has(x):
		return f.killersAtSide(c, x, second)
	}
	// A killer must lie in every pair of neighbours that only x would join.
	around := f.neighbours(c, x)
	killers, dead = around, true
	for y := range around.All() {
		apart := around.Minus(f.joined(c, y))
		if apart.IsEmpty() {
			continue
		}
		if apart.Several() {
			apart = set{}
		}
		killers, dead = killers.Intersect(apart.With(y)), false
		if killers.IsEmpty() {
			break
		}
	}
	return killers.Union(f.bypasses(c.Other(), x)), dead
}

// killersAtSide is killersOf for a cell next to one of its colour's sides. A
// stone there serves only the neighbours that do not reach that side themselves.
func (f *FillIn) killersAtSide(c game.Colour, x cell, reach set) (killers set, dead bool) {
	served := f.neighbours(c, x).Minus(reach)
	if served.Several() {
		return f.bypasses(c.Other(), x), false
	}
	return served, served.IsEmpty()
}

// bypasses returns the neighbours of x that give colour c all that x would, so that x is dead once c has one.
func (f *FillIn) bypasses(c game.Colour, x cell) set {
	around := f.neighbours(c, x)
	better := around
	for _, reach := range f.reach[c%2] {
		if reach.Has(x) {
			better = better.Intersect(reach)
		}
	}
	for y := range around.All() {
		if better.IsEmpty() {
			break
		}
		better = better.Intersect(f.joined(c, y))
	}
	return better
}

// Vulnerable returns those of the mover's moves that a reply kills, in the
// position that [FillIn.Apply] last returned.
//
// Suppose that a pass loses, and every move that is not vulnerable. After a vulnerable move and its killer, the
// opponent has one more stone and the mover none that counts. So the same holds there, with fewer empty cells, and
// by induction the vulnerable moves lose too, even those that kill each other. In Hex a pass loses if any move does.
func (f *FillIn) Vulnerable(mover game.Colour, moves set) set {
	var vulnerable set
	for m := range moves.All() {
		if !f.killers[mover%2][m].IsEmpty() {
			vulnerable = vulnerable.With(m)
		}
	}
	return vulnerable
}

// AddKillers widens z by a killing reply to each of the given vulnerable moves. That may break pairs.
// A reply may itself be a new cell of the zone: a move there is answered as a pass would be.
func (f *FillIn) AddKillers(mover game.Colour, moves set, z *zone.Zone) {
	for m := range moves.All() {
		killers := f.killers[mover%2][m]
		switch unpaired := killers.Minus(z.Pairs.Cells); {
		case killers.Meets(z.Unpaired()):
		case unpaired.IsEmpty():
			z.Require(killers.First().Set())
		default:
			z.Require(unpaired.First().Set())
		}
	}
}

// Killer returns a reply among the given cells that kills a vulnerable move.
func (f *FillIn) Killer(mover game.Colour, m cell, among set) cell {
	return f.killers[mover%2][m].Intersect(among).First()
}
