package claims

import (
	"unlur/experiments/panel"
	"unlur/game"
)

// veryEven has the panel play the first confirmed contract again. One that fails does not show that all would.
func veryEven(l *lab) (f Finding) {
	const games = 450
	f.Verdict = Undecided
	b := l.unlur(playedSide, game.Standard)
	confirmed := l.confirmed(b)
	if len(confirmed) == 0 {
		f.whateverTheEffort = true
		f.say("No contract of side %d has been confirmed as fair.", playedSide)
		return f
	}
	fairest, players := confirmed[0], panel.Panel{Engine: l.engine(l.rng, l.Playouts)}
	players.Engine.Games, players.Engine.Threads = games*l.Effort, l.threads()
	s, err := players.Measure(l.ctx, fairest.Position)
	if l.failed(err); s.Verdict == panel.Fair {
		f.Verdict = Supported
	}
	l.engineName.Store(&s.Engine)
	playouts := panel.Playouts(l.Playouts)
	f.say("A race on side %d chose %s. In %d fresh games, by %d networks at %d to %d playouts a move, "+
		"Black scores %s. That interval is for a further player. "+
		"An even contract has a score within %.0f points of a half, and an interval within %.0f.",
		playedSide, b.FormatCells(fairest.Stones()), s.Games, len(s.Players), playouts[0], playouts[panel.Strengths-1],
		interval{s.Mean, s.Low, s.High}, 100*panel.FairOff, 100*panel.FairReach)
	f.say("With perfect play no contract is even, as each is won or lost. Which size is best is a matter of taste.")
	f.show(fairest.Position, game.Set{}, "The contract that was played.")
	return f
}
