package estimate

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestAPanelVariesLessWithTheSeedThanItsSearches(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	contract, _ := b.Contract(gametest.Cells(t, b, "b2,c4,f6"))
	least, most, ownSpread := 1.0, 0.0, 0.0
	const seeds = 4
	for seed := range uint64(seeds) {
		p := panel{config: Config{Seed: seed}, position: contract}
		p.search(t.Context(), panelSize*playoutsAProbe)
		low, high := 1.0, 0.0
		for _, q := range p.probes {
			low, high = min(low, 1-q.chance.value), max(high, 1-q.chance.value)
		}
		if chance := p.blackChance(); len(p.probes) != panelSize || chance <= low || chance >= high {
			t.Fatalf("%d searches give %.3f, from %.3f to %.3f", len(p.probes), chance, low, high)
		}
		least, most, ownSpread = min(least, p.blackChance()), max(most, p.blackChance()), ownSpread+(high-low)/seeds
	}
	if most-least > ownSpread/2 {
		t.Errorf("panels differ by %.3f, and the searches of one by %.3f", most-least, ownSpread)
	}
}

func TestASmallBudgetGoesToOneSearch(t *testing.T) {
	p := panel{position: gametest.Unlur(t, 5, game.Standard).Start()}
	if p.search(t.Context(), playoutsAProbe); len(p.probes) != 1 {
		t.Errorf("the panel has %d searches", len(p.probes))
	}
}
