package estimate

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestAnEnsembleVariesLessWithTheSeedThanItsSearches(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	contract, _ := b.Contract(gametest.Cells(t, b, "b2,c4,f6"))
	least, most, ownSpread := 1.0, 0.0, 0.0
	const seeds = 4
	for seed := range uint64(seeds) {
		e := ensemble{config: Config{Seed: seed, NoModel: true}, position: contract}
		e.search(t.Context(), ensembleSize*playoutsPerMember)
		low, high := 1.0, 0.0
		for _, m := range e.members {
			low, high = min(low, 1-m.chance.value), max(high, 1-m.chance.value)
		}
		if chance := e.chance(game.Black); len(e.members) != ensembleSize || chance <= low || chance >= high {
			t.Fatalf("%d searches give %.3f, from %.3f to %.3f", len(e.members), chance, low, high)
		}
		least, most = min(least, e.chance(game.Black)), max(most, e.chance(game.Black))
		ownSpread += (high - low) / seeds
	}
	if most-least > ownSpread/2 {
		t.Errorf("ensembles differ by %.3f, and the searches of one by %.3f", most-least, ownSpread)
	}
}

func TestASmallBudgetGoesToOneSearch(t *testing.T) {
	e := ensemble{position: gametest.Unlur(t, 5, game.Standard).Start()}
	if e.search(t.Context(), playoutsPerMember); len(e.members) != 1 {
		t.Errorf("the ensemble has %d searches", len(e.members))
	}
}
