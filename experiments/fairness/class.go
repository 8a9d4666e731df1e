package fairness

import (
	"unlur/experiments/contracts"
	"unlur/game"
)

// A Value is the result of perfect play for one seat.
type Value = contracts.Result

// The values.
const (
	Unknown = contracts.Undecided
	Loss    = contracts.Loss
	Draw    = contracts.Draw
	Win     = contracts.Win
)

func forBlack(winner game.Outcome) contracts.Score { return contracts.ScoreOf(winner, game.Black) }

// An Answer is yes, no, or not decided by what is known. The zero value is the last.
type Answer int8

// The answers, in an order in which "or" is max, and "not" is negation.
const (
	No Answer = iota - 1
	Maybe
	Yes
)

// A Frontier is a contract's place on the frontier between the colours' wins.
type Frontier uint8

const (
	// Undecided is for a contract whose place depends on an unknown result, its own or a neighbour's.
	Undecided Frontier = iota
	// Inside is off the frontier.
	Inside
	// MinimalBlack is a contract that Black wins, but not with any one stone taken away.
	MinimalBlack
	// MaximalWhite is a contract that White wins, but not with any one stone added.
	MaximalWhite
)

func (f Frontier) String() string {
	return [...]string{"unknown", "no", "minimal-black", "maximal-white"}[f]
}

// A Class is a contract, with its result and its measures, which hold for its
// rotations and reflections too. Its Basis is that of the winner, and is imported
// if any of them rests on an imported result.
//
// Lemmas, unless it is 0, says how hard the win is. Nodes is only what the
// search cost in the run that made the row, perhaps after other searches.
type Class struct {
	contracts.Row
	Frontier Frontier
	// Strict says of a contract on the frontier whether it is also minimal among all
	// its subsets, or maximal among all its supersets.
	Strict Answer
	// NextSeat is the value of the contract phase to the seat that moves next.
	NextSeat Value

	extensions extensions
}

// extensions are the cells for one more stone, by the winner of the contract that it makes.
type extensions [game.Draw + 1]game.Set

// Seat returns the seat that moves next.
func (c *Class) Seat() game.Seat { return game.FirstSeat + game.Seat(c.Stones().Len()%2) }

// Free returns the cells on which the next contract stone may go.
func (c *Class) Free() game.Set { return c.where(func(game.Outcome) bool { return true }) }

// Giving returns the cells on which one more stone gives a contract with a certain winner, which may be [game.Unknown].
func (c *Class) Giving(winner game.Outcome) game.Set { return c.extensions[winner] }

// Flips returns the cells on which one more stone is known to change the winner,
// and those for which that is unknown.
func (c *Class) Flips() (known, unknown game.Set) {
	if c.Winner == game.Unknown {
		return game.Set{}, c.Free()
	}
	known = c.where(func(after game.Outcome) bool { return after != c.Winner && after != game.Unknown })
	return known, c.Giving(game.Unknown)
}

// Hurts returns the cells on which one more stone is known to make the result
// worse for Black, and those on which the unknown results leave that possible.
func (c *Class) Hurts() (known, unknown game.Set) {
	before := forBlack(c.Winner)
	known = c.where(func(after game.Outcome) bool { return forBlack(after).High < before.Low })
	possible := c.where(func(after game.Outcome) bool { return forBlack(after).Low < before.High })
	return known, possible.Minus(known)
}

// where returns the cells on which one more stone gives a winner that passes a test.
func (c *Class) where(passes func(game.Outcome) bool) game.Set {
	var cells game.Set
	for winner := range c.extensions {
		if passes(game.Outcome(winner)) {
			cells = cells.Union(c.extensions[winner])
		}
	}
	return cells
}

// turnedTo returns the class in the cells of one of its contracts.
func (c Class) turnedTo(stones game.Set) Class {
	c.Position.Stones[game.Black] = stones
	_, toClass := c.Position.Canonical()
	back := toClass.Inverse()
	c.BestMove = back.Cell(c.BestMove)
	c.WinningMoves = back.Set(c.WinningMoves)
	c.UnknownMoves = back.Set(c.UnknownMoves)
	for winner, cells := range c.extensions {
		c.extensions[winner] = back.Set(cells)
	}
	return c
}
