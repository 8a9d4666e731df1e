package compare

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/results"
)

// Recorded returns the row of a board that comes with the program, if there is one. Its measures have only the board.
func Recorded(b *game.Board) (Row, bool) {
	r, found := builtIn()[b]
	r.Measures = fairness.ByArgument(b)
	return r, found
}

// BySize orders boards by their size, and then by their rule set.
func BySize(a, b *game.Board) int {
	return cmp.Or(a.Cells().Len()-b.Cells().Len(), cmp.Compare(a.Rules(), b.Rules()))
}

// AllRecorded returns the rows that come with the program, [BySize].
func AllRecorded() (rows []Row) {
	for _, b := range slices.SortedFunc(maps.Keys(builtIn()), BySize) {
		r, _ := Recorded(b)
		rows = append(rows, r)
	}
	return rows
}

var builtIn = table.BuiltIn(results.Estimates(), "compare.tsv", []string{
	"basis", "seat_1_wins", "low", "high", "fair_stones", "fair_share", "fair_basis",
	"game_length", "fouls", "search_wins", "games", "engine",
}, parseRow)

func parseRow(field table.Fields) (r Row, err error) {
	number := func(column string) float64 {
		if field(column) == "" {
			return math.NaN()
		}
		x, failure := table.ParseDecimal(field(column))
		err = errors.Join(err, failure)
		return x
	}
	r.Play = Play{int(number("games")), field("engine"), number("game_length"), number("fouls"), number("search_wins")}
	r.Seat1 = panel.Exact(number("seat_1_wins"), basis.Proved)
	if field("basis") != basis.Proved.String() {
		r.Seat1 = panel.Score{
			Mean: r.Seat1.Mean, Low: number("low"), High: number("high"),
			Games: r.Games, Engine: r.Engine, Basis: basis.Estimated, Recorded: true,
		}
	}
	r.FairStones, r.FairShare = number("fair_stones"), number("fair_share")
	r.FairIsProved = field("fair_basis") == basis.Proved.String()
	return r, err
}
