package analyse

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/solver/estimate"
)

// writeSummary answers in words, and draws every move's chance on the board.
func (a answer) writeSummary(w io.Writer) error {
	p, best := a.game.Position(), a.options[0]
	var text strings.Builder
	if a.game.InContract() {
		pass := a.options[slices.IndexFunc(a.options, func(o estimate.Option) bool { return o.Move == game.Pass })]
		fmt.Fprintf(&text, "Seat %s is to move in the contract. %s\n", a.game.SeatToMove(), a.contractAdvice(pass))
	} else {
		mover := p.ToMove.String()
		if a.game.PieIsAhead() || a.game.PieIsOffered() {
			mover = "seat " + a.game.SeatToMove().String()
		}
		fmt.Fprintf(&text, "The best move for %s is %s: %s.\n", mover, p.Board.MoveName(best.Move), describe(best))
	}
	if !a.game.InContract() && p.Board.HasContract() && p == p.Board.Start() {
		text.WriteString("This is after a pass on the empty board. For the first contract stone, give --contract -.\n")
	}
	if e := a.position.Estimate; e != nil && e.Games > 0 && !a.game.InContract() {
		fmt.Fprintf(&text, "On this contract %s has %s.\n", p.ToMove, describe(*e))
	}
	if a.position.Note == analysis.MoveNotFound {
		fmt.Fprintf(&text, "The position is a proved win, but %s.\n", a.position.Note)
	}
	if len(best.Line) > 0 {
		fmt.Fprintf(&text, "The best line: %s.\n", strings.Join(lineNames(p.Board, best), " "))
	}
	if slices.ContainsFunc(a.options, func(o estimate.Option) bool { return o.Low < o.High }) {
		text.WriteString("A bracket is a 95% interval for the score between equally strong players.\n")
	}
	if a.isImported() || a.position.Basis.IsImported() {
		text.WriteString("This may rest on imported records.\n")
	}
	fmt.Fprintf(&text, "\n%s\n", strings.TrimRight(p.Diagram(a.marks()), "\n"))
	fmt.Fprintf(&text, "\nA digit is a move's estimated chance in tenths, by %s. "+
		"* is the best move,\n+ a proved win, = a proved draw and - a proved loss.\n\n", a.engine)
	_, err := io.WriteString(w, text.String())
	return err
}

func (a answer) contractAdvice(pass estimate.Option) string {
	b := a.game.Position().Board
	i := slices.IndexFunc(a.options, func(o estimate.Option) bool { return o.Move != game.Pass })
	switch {
	case i < 0:
		return fmt.Sprintf("The pass is the only move: %s.", describe(pass))
	case a.options[0].Basis.IsExact() && a.options[0].Chance == 0:
		return "Every move is a proved loss, the pass too."
	}
	stone, name := a.options[i], b.MoveName(a.options[i].Move)
	switch {
	case i == 0 && math.IsNaN(stone.Chance):
		return fmt.Sprintf("Do not pass, which takes Black: %s.\n"+
			"Place a stone that leaves White the favourite, such as %s. Those marked ? do,\n"+
			"and have no figure, since the search was too short to play the contract out.", describe(pass), name)
	case i == 0:
		return fmt.Sprintf("Do not pass.\nThe best stone is %s: %s. A pass, which takes Black: %s.",
			name, describe(stone), describe(pass))
	}
	return fmt.Sprintf("Pass, and take Black: %s.\nThe best stone is %s: %s.", describe(pass), name, describe(stone))
}

func describe(o estimate.Option) string {
	percent := min(max(100*o.Chance, 1), 99) // an estimate is never certain
	switch {
	case math.IsNaN(o.Chance):
		return "no figure, since the search was too short"
	case math.IsNaN(o.Low):
		return fmt.Sprintf("a chance of %.0f%% in the engine's opinion", percent)
	case o.Games > 0:
		return fmt.Sprintf("a score of %.0f%% (%.0f%% to %.0f%%) in %d recorded games",
			100*o.Chance, 100*o.Low, 100*o.High, o.Games)
	case !o.Basis.IsExact():
		return fmt.Sprintf("an estimated score of %.0f%% (%.0f%% to %.0f%%)", percent, 100*o.Low, 100*o.High)
	case o.Chance == 1:
		return "a proved win"
	case o.Chance == 0:
		return "a proved loss"
	}
	return "a proved draw"
}

func (a answer) marks() map[game.Cell]rune {
	marks := map[game.Cell]rune{}
	for _, o := range a.options {
		mark := '?'
		if o.Basis.IsExact() {
			mark = []rune("-=+")[int(2*o.Chance)]
		} else if !math.IsNaN(o.Chance) {
			mark = '0' + rune(min(9, int(10*o.Chance)))
		}
		marks[o.Move.Cell()] = mark
	}
	marks[a.options[0].Move.Cell()] = '*'
	return marks
}
