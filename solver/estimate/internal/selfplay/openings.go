package selfplay

import (
	"math"
	"math/rand/v2"

	"unlur/game"
)

// Opening returns a random position from which a game could start, however lopsided.
func Opening(rng *rand.Rand, b *game.Board) game.Position {
	all := openings(rng, b)
	return all[rng.IntN(len(all))]
}

// openings returns some unfinished positions from which a game could start.
func openings(rng *rand.Rand, b *game.Board) []game.Position {
	// A network serves every opening of its goals. Under the standard ones, only several stones make a game even.
	if b.Kind() == game.Unlur && (b.Goals().AreStandard() || rng.IntN(2) == 0) {
		return contracts(rng, b)
	}
	const tries = 3
	var all []game.Position
	for range tries {
		p := b.Start()
		for range 1 + rng.IntN(3)*rng.IntN(2) {
			if next := p.Play(pickCell(rng, b, p.Empty(), 0)); !next.Ending().Over() {
				p = next
			}
		}
		all = append(all, p)
	}
	return all
}

// contracts returns a random contract after each of its stones. Some lean to the
// centre, some to the rim, and a few may use the border.
func contracts(rng *rand.Rand, b *game.Board) []game.Position {
	side, _ := b.Dimensions()
	cells, pull := b.Interior(), max(0, rng.NormFloat64()*2+0.5)
	if rng.IntN(12) == 0 {
		cells = b.Cells()
	}
	if rng.IntN(12) == 0 {
		pull = -3
	}
	p := game.Position{Board: b, ToMove: game.White}
	all := []game.Position{p}
	for range min(side+3, cells.Len()) {
		stone := pickCell(rng, b, cells.Intersect(p.Empty()), pull/float64(side-1))
		p.Stones[game.Black] = p.Stones[game.Black].With(stone)
		if p.Ending().Over() {
			break
		}
		all = append(all, p)
	}
	return all
}

// pickCell draws one of the cells. Each step from the centre divides a cell's odds by e to the pull.
func pickCell(rng *rand.Rand, b *game.Board, cells game.Set, pull float64) game.Cell {
	chosen, total := game.NoCell, 0.0
	for c := range cells.All() {
		odds := math.Exp(-pull * float64(b.Distance(b.Centre(), c)))
		total += odds
		if rng.Float64()*total < odds {
			chosen = c
		}
	}
	return chosen
}
