// Package catalogue lists Unlur's single-stone templates: to one side, to either
// of two sides, and to both. [Search] finds them, and [Stored] has those of sides
// 4 to 6 ready. They are the same for both colours. [Entry.Connection] gives
// one in a form whose strategy can be replayed.
package catalogue

import (
	"fmt"
	"math/bits"
	"strings"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/graph/template"
	"unlur/internal/enum"
	"unlur/internal/sidecells"
	"unlur/internal/sidename"
)

// A Goal is what a template connects its stone to.
type Goal uint8

// The goals.
const (
	OneSide Goal = iota
	EitherSide
	BothSides
)

// Goals lists every goal.
func Goals() []Goal { return []Goal{OneSide, EitherSide, BothSides} }

var goalNames = []string{"one", "either", "both"}

func (g Goal) String() string { return goalNames[g] }

// ParseGoal reads "one", "either" or "both", in either letter case.
func ParseGoal(s string) (Goal, error) { return enum.Parse[Goal]("goal", s, goalNames) }

// Limits are the largest carriers to look for, by [Goal].
type Limits [3]int

// An Entry is a minimal template. It stands for its images under the board's symmetries.
type Entry struct {
	Board *game.Board
	Stone game.Cell
	Goal  Goal
	// Sides are the goal's one or two sides. The stone lies on none of them, and a
	// template to either side is not a template to one.
	Sides   game.Sides
	Carrier game.Set
	// Corner is an intrusion after which the owner can keep the connection only
	// by taking a corner, sooner or later. It is [game.NoCell] if there is none.
	Corner game.Cell
	// ThirdSide is the same for a side that is neither the goal's nor the stone's.
	ThirdSide game.Cell
}

// ForcesCorner reports whether the opponent can force the connection through a corner.
func (e Entry) ForcesCorner() bool { return e.Corner != game.NoCell }

// ForcesThirdSide reports whether the opponent can force the connection onto a further side.
func (e Entry) ForcesThirdSide() bool { return e.ThirdSide != game.NoCell }

// CoversCorner reports whether the carrier has a corner.
func (e Entry) CoversCorner() bool { return e.Carrier.Meets(sidecells.Corners(e.Board)) }

// Connection returns the connection that the template makes.
func (e Entry) Connection() template.Connection {
	stone := game.SetOf(e.Stone)
	ends := []game.Set{stone, sidecells.Union(e.Board, e.Sides)}
	if e.Goal == BothSides {
		ends = append(ends[:1], sidecells.Each(e.Board, e.Sides)...)
	}
	return template.Connection{Board: e.Board, Stones: stone, Carrier: e.Carrier, Ends: ends}
}

func (e Entry) game() shannon.Game {
	c := e.Connection()
	return shannon.Game{Board: c.Board, Stones: c.Stones, Empty: c.Carrier, Ends: c.Ends}
}

// String describes the template, as in "c3 to bottom or bottom-left, 6 cells".
func (e Entry) String() string {
	word := " and "
	if e.Goal == EitherSide {
		word = " or "
	}
	return fmt.Sprintf("%s to %s, %d cells",
		e.Board.Name(e.Stone), strings.Join(sidename.All(e.Board, e.Sides), word), e.Carrier.Len())
}

// split returns each of two sides alone.
func split(two game.Sides) (first, second game.Sides) {
	first = 1 << bits.TrailingZeros8(uint8(two))
	return first, two &^ first
}
