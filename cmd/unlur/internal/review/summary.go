package review

import (
	"fmt"
	"strings"

	"unlur/experiments/review"
	"unlur/game"
	"unlur/game/basis"
)

// summary says in words what the table shows.
func summary(b *game.Board, r review.Review) string {
	var text strings.Builder
	text.WriteString("\n")
	for i, m := range r.Moves {
		if m.Game.InContract() && m.Move == game.Pass {
			fmt.Fprintf(&text, "The contract (%s): %s.\n", contractName(m.Game.Position()), describe(m.After))
			fmt.Fprintf(&text, "The pass: seat %s took Black at move %d%s.\n", m.Seat, i+1, passVerdict(m.Mark))
		}
	}
	text.WriteString(losingMove(b, r))
	if r.Basis.IsImported() {
		text.WriteString("All this may rest on imported records, which were not proved here.\n")
	}
	for _, m := range r.Moves {
		if e := m.After; e.Games > 0 && !e.Recorded {
			fmt.Fprintf(&text, "Estimates are self-play by %s at %d playouts a move. "+
				"Their 95%% intervals cover sampling only.\n", e.Engine, e.Playouts)
			break
		}
	}
	return text.String()
}

func contractName(p game.Position) string {
	if p.Stones[game.Black].IsEmpty() {
		return "no stones"
	}
	return p.Board.FormatCells(p.Stones[game.Black])
}

func describe(v review.Value) string {
	switch {
	case v.Proved == game.Draw && v.Basis.IsImported():
		return "a draw (imported)"
	case v.Basis == basis.Imported:
		return fmt.Sprintf("a win for %s (imported)", v.Proved)
	case v.Proved == game.Draw:
		return "a proved draw"
	case v.IsProved():
		return fmt.Sprintf("a proved win for %s", v.Proved)
	case v.Recorded:
		return fmt.Sprintf("%.0f%% for black (%.0f%% to %.0f%%) in %d recorded games at %d playouts a move",
			100*v.BlackWins, 100*v.Low, 100*v.High, v.Games, v.Playouts)
	case v.IsKnown():
		return fmt.Sprintf("an estimated %.0f%% for black (%.0f%% to %.0f%%)", 100*v.BlackWins, 100*v.Low, 100*v.High)
	}
	return "unknown"
}

func passVerdict(m review.Mark) string {
	switch m {
	case review.GoodPass:
		return ", the better colour"
	case review.EarlyPass:
		return ", the worse colour"
	case review.EvenPass:
		return ", with neither colour clearly ahead"
	}
	return ""
}

func losingMove(b *game.Board, r review.Review) string {
	switch {
	case r.Loser == game.NoSeat:
		return "Neither seat has lost, or is clearly losing.\n"
	case r.Unclear:
		return "Cannot tell which move lost: none clearly threw a chance away.\n" + suspects(b, r)
	case r.Losing < 0:
		return fmt.Sprintf("No losing move: no position was found in which seat %s could hold the game.\n", r.Loser)
	}
	m := r.Moves[r.Losing]
	name := fmt.Sprintf("move %d, %s by seat %s", r.Losing+1, b.MoveName(m.Move), m.Seat)
	if losingBasis(r) == "contract" {
		phase := map[bool]string{true: "contract", false: "opening"}[b.HasContract()]
		return fmt.Sprintf("The game was lost in the %s, at %s or before: no later chance was found.\n", phase, name)
	}
	text := fmt.Sprintf("The losing move (%s): %s. Before it: %s. After it: %s.\n",
		losingBasis(r), name, describe(m.Before), describe(m.After))
	text += suspects(b, r)
	marks := map[game.Cell]rune{m.Move.Cell(): '!'}
	text += fmt.Sprintf("On the board, with %s to move, ! is the move played.", m.Game.Position().ToMove)
	if best := m.Best(); best != game.NoMove && best != m.Move {
		marks[best.Cell()] = '*'
		text += fmt.Sprintf(" The best move found (*) is %s.", b.MoveName(best))
	}
	return text + "\n\n" + strings.TrimRight(m.Game.Position().Diagram(marks), "\n") + "\n\n"
}

// suspects lists the moves that were looked at closely.
func suspects(b *game.Board, r review.Review) string {
	var text strings.Builder
	for _, s := range r.Suspects {
		m := r.Moves[s.Index]
		fmt.Fprintf(&text, "Looked at closely: move %d, %s, leaves %s",
			s.Index+1, b.MoveName(m.Move), describe(m.After))
		if s.Best == m.Move.Cell() {
			text.WriteString(", and is the engine's move too.\n")
		} else {
			fmt.Fprintf(&text, "; %s leaves %s.\n", b.Name(s.Best), describe(s.WithBest))
		}
	}
	return text.String()
}
