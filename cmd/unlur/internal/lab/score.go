package lab

import (
	"fmt"
	"strings"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// PlayoutsUsage describes --playouts in a command with a panel.
const PlayoutsUsage = "the panel's middle strength: `N` playouts for a hard move, beside a quarter and four times that"

var strengthColumns = [panel.Strengths]string{"weak", "medium", "strong"}

// ScoreValues returns those of the fields basis, verdict, low, high, games, draws, weak, medium, strong, players,
// playouts and engine that are among the columns. The score itself has the given name.
func ScoreValues(s panel.Score, name string, columns []string) table.Values {
	values := table.Values{
		name: table.Float(s.Mean, 3), "low": table.Float(s.Low, 3), "high": table.Float(s.High, 3),
		"basis": table.Basis(s.Basis), "verdict": table.Verbatim(s.Verdict.String()),
		"games": table.Int(s.Games), "draws": table.Int(s.Draws),
	}
	if s.Games > 0 {
		values["players"] = table.Verbatim(s.Players.String())
		values["playouts"], values["engine"] = table.Int(s.Playouts), table.Text(s.Engine)
		for strength, column := range strengthColumns {
			values[column] = table.Float(s.Players.AtStrength(strength).Score(), 3)
		}
	}
	cli.KeepColumns(values, columns)
	cli.MarkImported(values, s.Basis)
	return values
}

// Caveat says why the interval of some games on a board has not been tested, or is empty if it has.
func Caveat(s panel.Score, b *game.Board) string {
	switch {
	case s.Engine == estimate.PlayoutEngine:
		return "random playouts underrate Black, and the interval has not been tested"
	case !panel.IsTested(b):
		return "the interval has not been tested on this board"
	case s.Engine != (panel.Panel{}).Name(b) || s.Playouts != panel.DefaultPlayouts:
		return "the interval was tested with the built-in networks and playouts, and not with these"
	}
	return ""
}

// PlayersTable returns the score of each network at each strength, in per cent, as lines of text.
func PlayersTable(s panel.Score) string {
	var text strings.Builder
	line := func(name string, records [panel.Strengths]panel.Record) {
		fmt.Fprintf(&text, "%-18s", name)
		for _, r := range append(records[:], panel.Sum(records[:]...)) {
			fmt.Fprintf(&text, "%8s", strings.Replace(fmt.Sprintf("%.0f%%", 100*r.Score()), "NaN%", "-", 1))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "%-18s", "Playouts a move")
	var all [panel.Strengths]panel.Record
	for strength, playouts := range panel.Playouts(s.Playouts) {
		fmt.Fprintf(&text, "%8d", playouts)
		all[strength] = s.Players.AtStrength(strength)
	}
	fmt.Fprintf(&text, "%8s\n", "All")
	for network, name := range strings.Split(s.Engine, "+") {
		line(name, s.Players[network])
	}
	if len(s.Players) > 1 {
		line("All", all)
	}
	return text.String()
}
