package arena

import "unlur/game"

// A Chain is a connected group of one colour's stones.
type Chain struct {
	// Around holds the neighbours of the stones, and Liberties those that are empty.
	Stones, Around, Liberties Set
	Touches                   game.Sides
}

// Chains holds one colour's chains in a position, and what a further stone would do.
type Chains struct {
	Colour        game.Colour
	Stones, Empty Set
	// Reach holds, for each side, the empty cells on which a stone's chain touches it.
	Reach [6]Set
	// Wins and Fouls are the empty cells on which a stone wins, or loses, at once.
	Wins, Fouls Set

	count int
	list  [MaxCells]Chain
}

// List returns the chains.
func (c *Chains) List() []Chain { return c.list[:c.count] }

// CopyFrom makes c a copy of other. It skips the unused part of the list, which is most of the struct.
func (c *Chains) CopyFrom(other *Chains) {
	c.Colour, c.Stones, c.Empty, c.Reach = other.Colour, other.Stones, other.Empty, other.Reach
	c.Wins, c.Fouls, c.count = other.Wins, other.Fouls, copy(c.list[:], other.List())
}

// FindChains fills in the chains of one colour in p.
func (a *Arena) FindChains(chains *Chains, p Position, c game.Colour) {
	own, empty := p.Stones[c%2], a.Empty(p)
	chains.Colour, chains.Stones, chains.Empty, chains.count = c, own, empty, 0
	for s, side := range &a.Side {
		chains.Reach[s] = side.Intersect(empty)
	}
	for left := own; !left.IsEmpty(); {
		stones, around, touched := a.Flood(left.First().Set(), left)
		liberties := around.Intersect(empty)
		chains.list[chains.count] = Chain{stones, around, liberties, touched}
		chains.count++
		for s := range touched.All() {
			chains.Reach[s] = chains.Reach[s].Union(liberties)
		}
		left = left.Minus(stones)
	}
	shapes := &a.Shapes[c%2]
	chains.Wins = completing(shapes.Wins, &chains.Reach)
	chains.Fouls = completing(shapes.Fouls, &chains.Reach).Minus(chains.Wins)
}

// FindBothChains fills in the chains of both colours in p.
func (a *Arena) FindBothChains(chains *[2]Chains, p Position) {
	a.FindChains(&chains[game.Black], p, game.Black)
	a.FindChains(&chains[game.White], p, game.White)
}

// completing returns the cells on which a stone completes one of the shapes.
func completing(shapes []Shape, reach *[6]Set) (cells Set) {
	for _, s := range shapes {
		cells = cells.Union(reach[s.List[0]].Intersect(reach[s.List[1]]).Intersect(reach[s.List[2]]))
	}
	return cells
}

// Flood grows seed through within. It returns the
// cells reached, their neighbours, and the sides that they touch.
func (a *Arena) Flood(seed, within Set) (reached, around Set, touched game.Sides) {
	near, touches := &a.Near, &a.Touches
	for front := seed.Intersect(within); !front.IsEmpty(); {
		reached = reached.Union(front)
		for x := range front.All() {
			around = around.Union(near[x])
			touched |= touches[x]
		}
		front = around.Intersect(within).Minus(reached)
	}
	return reached, around, touched
}

// Layers is the working memory of [Arena.ShortestPath].
type Layers [MaxCells + 1]Set

// ShortestPath returns a path inside within between two sets of cells, or no cells.
func (a *Arena) ShortestPath(from, to, within Set, layers *Layers) Set {
	near, n := &a.Near, 0
	layers[0] = from.Intersect(within)
	for ; !layers[n].Meets(to); n++ {
		if layers[n].IsEmpty() {
			return Set{}
		}
		within = within.Minus(layers[n])
		var around Set
		for x := range layers[n].All() {
			around = around.Union(near[x])
		}
		layers[n+1] = around.Intersect(within)
	}
	at := layers[n].Intersect(to).First()
	path := at.Set()
	for n--; n >= 0; n-- {
		at = layers[n].Intersect(near[at]).First()
		path = path.With(at)
	}
	return path
}

// TwiceNear returns the cells that are neighbours of two or more of the given ones.
func TwiceNear(neighbours *[MaxCells]Set, cells Set) Set {
	var once, twice Set
	for x := range cells.All() {
		twice = twice.Union(once.Intersect(neighbours[x]))
		once = once.Union(neighbours[x])
	}
	return twice
}

// JoinLiberties makes the liberties of each chain neighbours of each other, and of themselves.
func (c *Chains) JoinLiberties(neighbours *[MaxCells]Set) {
	for _, chain := range c.List() {
		for x := range chain.Liberties.All() {
			neighbours[x] = neighbours[x].Union(chain.Liberties)
		}
	}
}
