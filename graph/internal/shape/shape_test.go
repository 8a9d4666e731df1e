package shape

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
)

// someFillingFouls tries every subset of the free cells.
func someFillingFouls(b *game.Board, colour game.Colour, stones, free game.Set) bool {
	if !free.IsEmpty() {
		c := free.First()
		return someFillingFouls(b, colour, stones, free.Without(c)) ||
			someFillingFouls(b, colour, stones.With(c), free.Without(c))
	}
	for chain := range b.Chains(stones) {
		if b.Judge(colour, b.Touched(chain)).Outcome == colour.Other().Wins() {
			return true
		}
	}
	return false
}

// scatter returns stones, and up to six free cells. A white foul keeps off three sides, which
// random stones seldom do, so the cells of some sides are made rare.
func scatter(rng *rand.Rand, b *game.Board) (stones, free game.Set) {
	rare := []game.Sides{0b010101, 0b101010, game.Sides(rng.IntN(64))}[rng.IntN(3)]
	for c := range b.Cells().All() {
		chance := 0.75
		if b.Touched(game.SetOf(c))&rare != 0 {
			chance = 0.1
		}
		if rng.Float64() < chance {
			stones = stones.With(c)
		}
	}
	for range 6 {
		free = free.With(gametest.Pick(rng, b.Cells()))
	}
	return stones.Minus(free), free
}

func TestCanFoulAgreesWithEveryFilling(t *testing.T) {
	boards := []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 4, game.OpenBorder),
		gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape), gametest.Hex(t, 4, 4),
	}
	var fouls [2]int
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		for _, b := range boards {
			for _, colour := range []game.Colour{game.Black, game.White} {
				p := b.Start()
				var free game.Set
				p.Stones[colour], free = scatter(rng, b)
				got := CanFoul(p, colour, free)
				if got != someFillingFouls(b, colour, p.Stones[colour], free) {
					t.Fatalf("%s on %s: got %v\n%s", colour, b.FormatCells(free), got, p.Diagram(nil))
				}
				if got {
					fouls[colour]++
				}
			}
		}
	})
	if min(fouls[game.Black], fouls[game.White]) == 0 {
		t.Errorf("the sample is one-sided: fouls by colour are %v", fouls)
	}
}
