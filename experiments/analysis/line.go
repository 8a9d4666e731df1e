package analysis

import (
	"slices"

	"unlur/game"
)

// A Line is a game at one of its moves. The moves before and after it count, since proofs carry along them.
type Line struct {
	Start, Current game.Game
	// Moves are the legal moves that were played from Start, those after Current too.
	Moves []game.Move
	// Swap says whether Hex's swap is offered.
	Swap bool
}

// LineAt returns the line of a game whose earlier moves are not known.
func LineAt(g game.Game) Line { return Line{Start: g, Current: g} }

// History returns the start, and the game after each move.
func (l Line) History() []game.Game {
	g := l.Start
	history := []game.Game{g}
	for _, m := range l.Moves {
		_ = g.Play(m) // legal
		history = append(history, g)
	}
	return history
}

// at returns the line at another state of its history.
func (l Line) at(state game.Game) Line {
	l.Current = state
	return l
}

// LegalMoves returns the cells in order, and then the pass or the swaps.
func (l Line) LegalMoves() []game.Move {
	var legal []game.Move
	l.eachMove(func(m game.Move, _ game.Game) { legal = append(legal, m) })
	return legal
}

// eachMove visits the legal moves, each with the game after it.
func (l Line) eachMove(visit func(game.Move, game.Game)) {
	try := func(m game.Move) {
		if after := l.Current; after.Play(m) == nil {
			visit(m, after)
		}
	}
	for c := range l.Current.Position().Empty().All() {
		try(game.Place(c))
	}
	try(game.Pass)
	if l.Swap || l.Current.PieIsOffered() {
		try(game.SwapSides)
		try(game.SwapPieces)
	}
}

// swapAhead reports whether the next move can be answered by a swap.
func (l Line) swapAhead() bool {
	g, p := l.Current, l.Current.Position()
	return g.PieIsAhead() && g.TakesTurns() ||
		l.Swap && p.Board.Kind() == game.Hex && g.Plies() == 0 && p.Empty() == p.Board.Cells()
}

// IsLaying reports whether the next stone is one of a pie, or one of a handicap but the last.
// The winner of the game's position is then not the game's.
func IsLaying(g game.Game) bool { return g.PieIsAhead() || g.StonesToLay() > 1 }

// ColoursAreSettled reports whether no pass, swap or run of stones is still to come.
func (l Line) ColoursAreSettled() bool {
	trial := l.Current
	maySwapNow := trial.PieIsOffered() || l.Swap && trial.Play(game.SwapSides) == nil
	return l.Current.TakesTurns() && !l.swapAhead() && !maySwapNow
}

// A situation is all that a mover's chance depends on.
type situation struct {
	game game.Game
	swap bool
}

func (l Line) situation() situation { return situation{l.Current, l.Swap} }

// along returns a verdict for each state of a line's history. A proof carries forward
// while the winner keeps to it, and back over each move of the winner.
func (a *Analyst) along(l Line) []Verdict {
	history := l.History()
	positions := positionsOf(history)
	verdicts := make([]Verdict, len(history))
	for i := range history {
		verdicts[i] = a.lookUp(positions[:i+1])
		if i > 0 {
			verdicts[i] = verdicts[i].or(verdicts[i-1].after(history[i-1], l.Moves[i-1]))
		}
	}
	for i, m := range slices.Backward(l.Moves) {
		verdicts[i] = verdicts[i].or(verdicts[i+1].before(history[i], m))
	}
	return verdicts
}

func positionsOf(history []game.Game) []game.Position {
	positions := make([]game.Position, len(history))
	for i := range history {
		positions[i] = history[i].Position()
	}
	return positions
}

// ColourOf returns the colour that a seat holds. In the contract that is Black, the colour of the stones.
func ColourOf(g game.Game, seat game.Seat) game.Colour {
	if g.SeatOf(game.White) == seat {
		return game.White
	}
	return game.Black
}
