package know

import "unlur/solver/internal/arena"

// Blocked reports whether the colour of the chains lacks its goal even with every empty cell.
//
// Where nothing is a foul, that colour can then win no more, and the game ends in a draw or in the other's
// goal. So if a draw goes to the other colour, it wins with any moves. The argument names none of the blocked
// colour's stones and no empty cell, so both claims of a zone hold for the empty zone.
func Blocked(a *arena.Arena, chains *arena.Chains) bool {
	open := chains.Stones.Union(chains.Empty)
	var starts set // Every winning chain has a cell here.
	for _, shape := range a.Shapes[chains.Colour].Wins {
		starts = starts.Union(a.Side[shape.List[0]])
	}
	for seeds := open.Intersect(starts); !seeds.IsEmpty(); {
		reached, _, touched := a.Flood(seeds.First().Set(), open)
		if a.Goals.Wins(chains.Colour, touched) {
			return false
		}
		seeds = seeds.Minus(reached)
	}
	return true
}
