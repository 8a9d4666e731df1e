package game

import (
	"strings"

	"unlur/internal/enum"
)

// A Kind is one of the two games.
type Kind uint8

// The games.
const (
	Unlur Kind = iota
	Hex
)

var kindNames = []string{"unlur", "hex"}

func (k Kind) String() string { return kindNames[k] }

// ParseKind reads "unlur" or "hex", in either letter case.
func ParseKind(s string) (Kind, error) { return enum.Parse[Kind]("game", s, kindNames) }

// A Colour is Black or White.
type Colour uint8

// The colours.
const (
	Black Colour = iota
	White
)

var colourNames = []string{"black", "white"}

func (c Colour) String() string { return colourNames[c] }

// Other returns the opponent's colour.
func (c Colour) Other() Colour { return c ^ 1 }

// Wins returns the outcome in which c is the winner.
func (c Colour) Wins() Outcome { return BlackWins + Outcome(c) }

// ParseColour reads "black", "white", "b" or "w", in either letter case.
func ParseColour(s string) (Colour, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "b":
		return Black, nil
	case "w":
		return White, nil
	}
	return enum.Parse[Colour]("colour", s, colourNames)
}

// An Outcome is how a game ended, or how it ends with best play.
type Outcome uint8

const (
	// Unknown is the outcome of an unfinished game, or of a search that ran out of budget.
	Unknown Outcome = iota
	// BlackWins is a win for Black.
	BlackWins
	// WhiteWins is a win for White.
	WhiteWins
	// Draw is a full board without a winner, which only a rule set without fouls allows.
	Draw
)

var outcomeNames = []string{"unknown", "black", "white", "draw"}

func (o Outcome) String() string { return outcomeNames[o] }

// Winner returns the colour that wins, if one does.
func (o Outcome) Winner() (Colour, bool) {
	if o == WhiteWins {
		return White, true
	}
	return Black, o == BlackWins
}

// ParseOutcome reads "black", "white", "draw" or "unknown", in either letter case.
func ParseOutcome(s string) (Outcome, error) { return enum.Parse[Outcome]("winner", s, outcomeNames) }

// A Reason says what ended a game.
type Reason uint8

// The reasons. A winning chain in Hex counts as a line.
const (
	Unfinished Reason = iota
	ByLine
	ByY
	ByBoth
	ByBlackLineFoul
	ByWhiteYFoul
	ByFullBoard
	ByResignation
	ByBlackYFoul
	ByWhiteLineFoul
)

var reasonNames = []string{
	"", "line", "y", "both", "black-line-foul", "white-y-foul", "full-board", "resign",
	"black-y-foul", "white-line-foul",
}

func (r Reason) String() string { return reasonNames[r] }

// An Ending is the outcome of a game and its reason. The zero value is a game in progress.
type Ending struct {
	Outcome Outcome
	Reason  Reason
}

// Over reports whether the game has ended.
func (e Ending) Over() bool { return e.Outcome != Unknown }
