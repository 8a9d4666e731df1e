package know

import "unlur/solver/internal/arena"

// Blocked reports whether the colour of the chains lacks its goal even with every empty cell.
//
// Where nothing is a foul, that colour can then win no more, and the game ends in a draw or in the other's
// goal. So if a draw goes to the other colour, it wins with any moves. The argument names none of the blocked
// colour's stones and no empty cell, so both claims of a zone hold for the empty zone.
func Blocked(a *arena.Arena, chains *arena.Chains) bool {
	open := chains.Stones.Union(chains.Empty)
	// Every line and every Y touches one of the first three sides.
	for seeds := open.Intersect(a.Side[0].Union(a.Side[1]).Union(a.Side[2])); !seeds.IsEmpty(); {
		reached, _, touched := a.Flood(seeds.First().Set(), open)
		if a.Wins(chains.Colour, touched) {
			return false
		}
		seeds = seeds.Minus(reached)
	}
	return true
}
