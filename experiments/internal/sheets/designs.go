package sheets

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"unlur/experiments/compare"
	"unlur/game/basis"
	"unlur/internal/table"
)

// playColumns are those that [Designs] adds to the comparison.
var playColumns = []string{
	"seat_1_wins", "low", "high", "fair_stones", "fair_share", "fair_basis",
	"game_length", "fouls", "search_wins", "games", "engine",
}

// Designs returns the comparison with the figures of play. For people it leaves out the counts of contracts.
func Designs(rows []compare.Row, forPeople bool) Stream {
	s := Stream{
		Name: Designed, Title: "Rule sets and sizes",
		Note: "Seat 1 wins is that seat's score from the empty board, and the basis is that of this score. " +
			"Fair stones is where Black's score on random contracts reaches a half, and fair share the share of " +
			"such contracts that are even. The game's length, the share of games that a foul decides, and the " +
			"score of four times the search always come from the engine's games.",
	}
	var made []table.Row
	for _, r := range rows {
		exact := Comparison(r.Measures).Collect()
		if s.Columns == nil || len(exact.Columns) > len(s.Columns)-len(playColumns) {
			s.Columns = slices.Concat(exact.Columns[:1], playColumns, exact.Columns[1:])
		}
		v, fair := exact.Rows[0].Values, basis.Estimated
		if r.FairIsProved {
			fair = basis.Proved
		} else if math.IsNaN(r.FairStones) {
			fair = basis.Unknown
		}
		maps.Copy(v, table.Values{
			"basis": table.Basis(r.Seat1.Basis), "seat_1_wins": table.Float(r.Seat1.Mean, 3),
			"low": table.Float(r.Seat1.Low, 3), "high": table.Float(r.Seat1.High, 3),
			"fair_stones": table.Float(r.FairStones, 1), "fair_share": table.Float(r.FairShare, 2),
			"fair_basis": table.Basis(fair), "game_length": table.Float(r.Length, 1),
			"fouls": table.Float(r.Fouls, 2), "search_wins": table.Float(r.SearchWins, 2),
			"games": table.Int(r.Games), "engine": table.Text(r.Engine),
			"source": table.Source(r.Seat1.Basis.Inherit(r.Basis)),
		})
		if forPeople {
			v["engine"] = table.Verbatim(EngineKind(r.Engine))
			maps.DeleteFunc(v, func(column string, _ table.Value) bool {
				return column != "basis" && column != "source" && !slices.Contains(playColumns, column)
			})
		}
		made = append(made, table.Row{Board: r.Board, Values: v})
	}
	if forPeople {
		s.Columns = slices.Concat([]string{"basis"}, playColumns, []string{"source"})
	}
	s.Rows = slices.Values(made)
	return s
}

// EngineKind shortens the name of a panel to "playouts", "network" or "3 networks".
func EngineKind(name string) string {
	if !strings.HasPrefix(name, "network-") {
		return name
	}
	if n := strings.Count(name, "+") + 1; n > 1 {
		return fmt.Sprintf("%d networks", n)
	}
	return "network"
}
