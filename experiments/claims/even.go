package claims

import (
	"math/rand/v2"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/game"
)

func veryEven(l *lab) (f Finding) {
	const games, controlGames = 400, 40
	b := l.unlur(playedSide, game.Standard)
	stones, found := l.fairest(b)
	if !found {
		f.Verdict, f.whateverTheEffort = NotTestable, true
		f.say("The program holds no fair contract of side 6 to try.")
		return f
	}
	from := func(stones game.Set) func(*rand.Rand) game.Position {
		return func(*rand.Rand) game.Position { return contract(b, stones) }
	}
	innermost := slices.MinFunc(stones.Cells(), func(x, y game.Cell) int { return b.Distance(x, b.Centre()) - b.Distance(y, b.Centre()) })
	chance, control := l.selfPlay(games, from(stones)), l.selfPlay(controlGames, from(stones.Without(innermost)))
	// No sample can contradict the claim that some contract is even.
	f.Verdict = NotTestable
	if weakest(chance.above(atlas.FairLow), chance.below(atlas.FairHigh)) == Supported {
		f.Verdict = controlled(Supported, control.below(atlas.FairLow))
	}
	f.say("The atlas of side 6 and earlier games chose %s. In fresh ones, %s, Black wins %s. The whole interval must lie between %.0f%% and %.0f%%.",
		b.FormatCells(stones), l.strength(games), chance, 100*atlas.FairLow, 100*atlas.FairHigh)
	f.say("As a control, without %s Black wins %s of %d.", b.Name(innermost), control, controlGames*l.Effort)
	f.say("With perfect play no contract is even, as each is won or lost. Which size is best is a matter of taste, and no part of the verdict.")
	f.show(contract(b, stones), game.Set{}, "Estimated: Black wins "+chance.String()+".")
	return f
}

// fairest returns the built-in contract of a board that was most even in its games.
func (l *lab) fairest(b *game.Board) (stones game.Set, found bool) {
	lists, err := recorded.Rankings(l.rankings)
	l.failed(err)
	for _, list := range lists {
		if list[0].Position.Board == b {
			return list[recorded.MostEven(list)].Position.Stones[game.Black], true
		}
	}
	return stones, false
}
