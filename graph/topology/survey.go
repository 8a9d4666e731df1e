package topology

import (
	"cmp"
	"slices"

	"unlur/game"
)

// A Survey is the result of [Census] or [Sample].
type Survey struct {
	// Examined is the number of unfinished positions of a census, or of games in a sample.
	Examined int64
	// Checks are by [Pattern].
	Checks [numPatterns]Check
	// Unexplained is the number of those examined that are decided without any pattern.
	Unexplained int64
	// Groups sort the cores of the unexplained, the commonest first.
	Groups []Group
}

// A Check is the evidence on one pattern.
type Check struct {
	// Cases is the number of positions with the pattern that were checked.
	Cases int64
	// Failures is the number of them in which some continuation ends otherwise than claimed.
	Failures int64
	// Example is the case with the fewest stones, among the failures if there are any.
	Example game.Position
}

// add counts a case as weight positions.
func (c *Check) add(p game.Position, weight int64, holds bool) {
	if c.isBetterExample(p, holds) {
		c.Example = p
	}
	c.Cases += weight
	if !holds {
		c.Failures += weight
	}
}

// isBetterExample prefers a failure to a case that holds, and then fewer stones.
func (c *Check) isBetterExample(p game.Position, holds bool) bool {
	exampleHolds := c.Failures == 0
	switch {
	case c.Cases == 0:
		return true
	case holds != exampleHolds:
		return !holds
	}
	return stones(p) < stones(c.Example)
}

// A Group holds the cores with one winner and, up to symmetry, the same
// controlled sides. See [Core].
type Group struct {
	Winner game.Outcome
	// Controlled are the sides that each colour controls in Example.
	Controlled [2]game.Sides
	Cores      int64
	// Example is the core with the fewest stones.
	Example game.Position
}

func stones(p game.Position) int { return p.Stones[game.Black].Len() + p.Stones[game.White].Len() }

// addCore counts a core in its group, turned so that its controlled sides have the lowest numbers.
func (an *analyser) addCore(s *Survey, core game.Position, winner game.Outcome, weight int64) {
	var group Group
	for i, symmetry := range an.board.Symmetries() {
		p := symmetry.Position(core)
		image := Group{Winner: winner, Controlled: an.controlled(p), Cores: weight, Example: p}
		if i == 0 || slices.Compare(image.Controlled[:], group.Controlled[:]) < 0 {
			group = image
		}
	}
	i := slices.IndexFunc(s.Groups, func(g Group) bool {
		return g.Winner == winner && g.Controlled == group.Controlled
	})
	if i < 0 {
		s.Groups = append(s.Groups, group)
	} else {
		known := &s.Groups[i]
		known.Cores += weight
		if stones(core) < stones(known.Example) {
			known.Example = group.Example
		}
	}
	slices.SortStableFunc(s.Groups, func(g, h Group) int { return cmp.Compare(h.Cores, g.Cores) })
}
