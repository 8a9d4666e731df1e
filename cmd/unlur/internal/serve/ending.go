package serve

import (
	"fmt"
	"strings"

	"unlur/game"
	"unlur/internal/sidename"
)

// decidingChain returns the chain that has ended a game, and the sides of the shape that counted.
// Both are empty if no chain has ended the game.
func decidingChain(p game.Position) (game.Set, game.Sides) {
	b := p.Board
	for colour, stones := range p.Stones {
		for chain := range b.Chains(stones) {
			touched := b.Touched(chain)
			winner, won := b.Judge(game.Colour(colour), touched).Outcome.Winner()
			if !won {
				continue
			}
			shapes := b.Goals().Winning(winner)
			if winner != game.Colour(colour) {
				shapes = b.Goals().Fouling(game.Colour(colour))
			}
			for _, shape := range shapes {
				if touched&shape == shape {
					return chain, shape
				}
			}
		}
	}
	return game.Set{}, 0
}

// describeEnding tells in a sentence what the deciding chain did. It is empty if there is none.
func describeEnding(p game.Position) string {
	chain, sides := decidingChain(p)
	if chain.IsEmpty() {
		return ""
	}
	owner, _ := p.At(chain.First())
	names := sidename.All(p.Board, sides)
	last := len(names) - 1
	text := fmt.Sprintf("The marked %s chain joins %s and %s", owner, strings.Join(names[:last], ", "), names[last])
	if p.Ending().Outcome != owner.Wins() {
		return text + ": that is not its own goal, so it loses."
	}
	return text + "."
}
