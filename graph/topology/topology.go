// Package topology finds the positions of Unlur that are decided whatever both players do.
//
// A colour controls a side when one of its chains joins the two sides next to it.
// [Analyse] finds what each colour controls, and Seierstad's three topological wins.
// [Decided] is an exact test for any decided position, and [Core] strips one to the stones
// that it needs. [Census] and [Sample] check the three wins and group the other cases.
//
// docs/theorems.md has the proofs.
package topology

import (
	"fmt"

	"unlur/game"
	"unlur/graph"
)

// A Pattern is one of the three topological wins.
type Pattern uint8

const (
	// Opposite is White's control of two opposite sides.
	Opposite Pattern = iota
	// Alternating is Black's control of three alternating sides.
	Alternating
	// Adjacent is White's and Black's control of opposite sides, by chains that touch.
	Adjacent
	numPatterns
)

var patternNames = [numPatterns]string{"opposite", "alternating", "adjacent"}

func (p Pattern) String() string { return patternNames[p] }

// Winner returns the outcome that the pattern ensures.
func (p Pattern) Winner() game.Outcome {
	if p == Alternating {
		return game.BlackWins
	}
	return game.WhiteWins
}

// A Win is a pattern in a position.
type Win struct {
	Pattern Pattern
	// Stones are those of the chains that make it.
	Stones game.Set
}

// An Analysis is the control of sides in a position.
type Analysis struct {
	// Controlled are the sides that each colour controls.
	Controlled [2]game.Sides
	// Wins has one instance of each pattern that is there. It is empty if the game is over.
	Wins []Win
}

// Analyse finds the controlled sides and the topological wins of a position.
// It is an error if the position is invalid, or its board fails [CheckBoard].
func Analyse(p game.Position) (Analysis, error) {
	an, err := analyserOf(p)
	if err != nil {
		return Analysis{}, err
	}
	found := Analysis{Controlled: an.controlled(p)}
	if !p.Ending().Over() {
		found.Wins = an.wins(p)
	}
	return found, nil
}

// CheckBoard returns an error unless b is an Unlur board whose rules have the foul.
func CheckBoard(b *game.Board) error {
	if b.Kind() != game.Unlur || !b.Goals().AreStandard() {
		return fmt.Errorf("topological wins belong to Unlur under the rules %s or %s, not to %s",
			game.Standard, game.OpenBorder, b)
	}
	return nil
}

// An analyser works on the positions of one board.
type analyser struct {
	board *game.Board
	graph *graph.Board
}

func newAnalyser(b *game.Board) (*analyser, error) {
	if err := CheckBoard(b); err != nil {
		return nil, err
	}
	return &analyser{b, graph.New(b)}, nil
}

func analyserOf(p game.Position) (*analyser, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return newAnalyser(p.Board)
}
