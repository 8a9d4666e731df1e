package claims

import (
	"math/rand/v2"

	"unlur/experiments/internal/recorded"
	"unlur/game"
)

// veryEven gives no verdict. One player follows nearly one line, so its games measure that line, and the
// same contract can be lopsided for another player. The evidence is games at two strengths.
func veryEven(l *lab) (f Finding) {
	const games, weaker = 200, 4
	f.Verdict, f.whateverTheEffort = NotTestable, true
	f.say("A verdict needs the games of several independent players, and the program has one.")
	b := l.unlur(playedSide, game.Standard)
	stones, found := l.mostEven(b)
	if !found {
		return f
	}
	score := func(playouts int) interval {
		return l.selfPlay(games, playouts, func(*rand.Rand) game.Position { return contract(b, stones) })
	}
	fewer := max(1, l.Playouts/weaker)
	f.say("A search of side 6 and earlier games chose %s. In fresh ones, %s, Black wins %s, and at %d playouts %s.",
		b.FormatCells(stones), l.strength(games), score(l.Playouts), fewer, score(fewer))
	f.say("With perfect play no contract is even, as each is won or lost. Which size is best is a matter of taste.")
	f.show(contract(b, stones), game.Set{}, "The contract that was played.")
	return f
}

// mostEven returns the built-in contract of a board that was most even in its games.
func (l *lab) mostEven(b *game.Board) (stones game.Set, found bool) {
	lists, err := recorded.Rankings(l.rankings)
	l.failed(err)
	for _, list := range lists {
		if list[0].Position.Board == b {
			return list[recorded.MostEven(list)].Position.Stones[game.Black], true
		}
	}
	return stones, false
}
