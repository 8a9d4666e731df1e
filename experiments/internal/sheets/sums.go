package sheets

import (
	"math"
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/placement"
	"unlur/internal/table"
)

func tallyColumns() []string {
	return []string{"basis", "classes", "contracts", "black", "white", "draw", "unknown", "share_min", "share_max"}
}

func tallyValues(t fairness.Tally) table.Values {
	// The bounds are rounded outwards, so that they stay bounds.
	black := t.Black()
	low, high := black.Low(), black.High()
	if !t.Basis.IsExact() {
		low, high = math.Floor(low*1e4)/1e4, math.Ceil(high*1e4)/1e4
	}
	return table.Values{
		"basis":     table.Basis(t.Basis),
		"classes":   table.Int(t.Classes),
		"contracts": table.Int(black.All),
		"black":     table.Int(t.Contracts[game.BlackWins]),
		"white":     table.Int(t.Contracts[game.WhiteWins]),
		"draw":      table.Int(t.Contracts[game.Draw]),
		"unknown":   table.Int(t.Contracts[game.Unknown]),
		"share_min": table.Float(low, 4),
		"share_max": table.Float(high, 4),
		"source":    table.Source(t.Basis),
	}
}

func stonesTable(m *fairness.Measures, r contracts.Range) Stream {
	var rows []table.Row
	for _, g := range groups.ByStones(m, r) {
		v, all := tallyValues(g.Tally), float64(g.Black().All)
		v["stones"], v["listed"] = table.Int(g.Stones), table.Int(g.Listed)
		v["white_moves"] = table.Float(float64(g.WinningMoves)/float64(g.Listed), 2)
		v["flips"] = table.Float(float64(g.Flips.Hits)/all, 2)
		v["flips_unknown"] = table.Float(float64(g.Flips.Unknown)/all, 2)
		v["median_nodes"] = table.Null()
		if low, high := g.MedianNodes(); low == high {
			v["median_nodes"] = table.Float(low, 0)
		}
		low, high := g.MedianLemmas()
		v["median_lemmas_min"], v["median_lemmas_max"] = countOrNull(int64(low)), table.Float(high, 0)
		rows = append(rows, table.Row{Board: m.Board, Values: v})
	}
	return Stream{
		Title: "Black's share by number of stones",
		Note: "A class is a contract with its rotations and reflections, and all other counts are of contracts. " +
			"Black's share lies between share min and share max, whoever wins the unknown contracts. " +
			"White moves is the mean number of winning first moves, " +
			"in the listed wins of White for which all are known. " +
			"Flips is the mean number of further stones that are known to change the winner: " +
			"a lower bound, unless flips unknown is 0. " +
			"The median lemmas of a certificate say how hard a win is. " +
			"Min and max are bounds, which allow for the contracts without one.",
		Columns: slices.Concat([]string{"stones"}, tallyColumns(), []string{
			"listed", "white_moves", "flips", "flips_unknown", "median_nodes", "median_lemmas_min", "median_lemmas_max",
		}),
		Rows: slices.Values(rows),
	}
}

func countOrNull(n int64) table.Value {
	if n == 0 {
		return table.Null()
	}
	return table.Int(n)
}

func groupTable(m *fairness.Measures, name Name, r contracts.Range) Stream {
	b := m.Board
	s := Stream{Columns: append([]string{"stones", string(name)}, tallyColumns()...)}
	var key func(game.Set) float64
	switch name {
	case Distance:
		s.Title = "Black's share by distance from the centre"
		s.Note = "The distance is the stones' mean, to the nearest quarter."
		key = groups.Rounded(b, placement.Distance, 0.25)
	case Spread:
		s.Title = "Black's share by spread"
		s.Note = "The spread is the mean distance between two stones, to the nearest half."
		key = groups.Rounded(b, placement.Spread, 0.5)
	default:
		s.Title = "Centre, block and scattered contracts"
		s.Note = "A block contract is one or two chains of two or more stones, off the centre."
		key = func(stones game.Set) float64 { return float64(placement.KindOf(b, stones)) }
	}
	var rows []table.Row
	for _, g := range groups.By(m, r, key) {
		v := tallyValues(g.Tally)
		v["stones"], v[string(name)] = table.Int(g.Stones), table.Float(g.Key, 2)
		if name == Kind {
			v[string(name)] = table.Verbatim(placement.Kind(g.Key).String())
		}
		rows = append(rows, table.Row{Board: b, Values: v})
	}
	s.Rows = slices.Values(rows)
	return s
}

// Comparison returns the table with a row for each board.
func Comparison(boards ...*fairness.Measures) Stream {
	s := Stream{
		Name:  Compare,
		Title: "Rule sets and sizes",
		Note: "Seat 1 is the value of the whole game to the seat that starts, and the moves are its first ones. " +
			"Black from is the fewest stones of a known Black win, and white to the most of a known White win. " +
			"The frontier is counted in classes. " +
			"Hurts counts the pairs of a contract and a further stone that makes it worse for Black.",
		Columns: []string{
			"basis", "seat_1", "classes", "unknown_classes", "share_min", "share_max", "black_from", "white_to",
			"minimal_black", "maximal_white", "frontier_unknown", "hurts", "hurts_unknown",
			"winning_moves", "unknown_moves",
		},
	}
	var rows []table.Row
	for _, m := range boards {
		v := table.Values{}
		for _, name := range s.Columns {
			v[name] = table.Null()
		}
		v["basis"], v["source"] = provedIf(m.Opening != fairness.Unknown), table.Source(m.Basis)
		v["seat_1"] = table.Verbatim(m.Opening.String())
		if m.HasClasses() {
			summarise(m, v)
		}
		rows = append(rows, table.Row{Board: m.Board, Values: v})
	}
	s.Rows = slices.Values(rows)
	if slices.ContainsFunc(boards, func(m *fairness.Measures) bool { return m.Part != nil }) {
		s.Columns = append(s.Columns, "stones_from", "stones_to")
		s.Note += " A row with stones from and stones to counts only the contracts in that range."
	}
	return s.withSource(basis.JoinAll(rows, table.BasisOf))
}

// summarise fills in the fields of a comparison that only a board with a contract has.
func summarise(m *fairness.Measures, v table.Values) {
	t := m.Tally(contracts.All())
	tally := tallyValues(t)
	for _, name := range []string{"basis", "classes", "share_min", "share_max"} {
		v[name] = tally[name]
	}
	if m.Part != nil { // The other contracts are unknown, and nearly all of the board's.
		v["stones_from"] = table.Int(m.Part.Min)
		v["stones_to"] = table.Int(min(m.Part.Max, m.Board.ContractCells().Len()))
		v["share_min"], v["share_max"] = table.Null(), table.Null()
		if t.UnknownClasses == 0 {
			v["basis"] = table.Basis(basis.Bounded)
		}
	}
	v["unknown_classes"] = table.Int(t.UnknownClasses)
	v["minimal_black"] = table.Int(t.Frontier[fairness.MinimalBlack])
	v["maximal_white"] = table.Int(t.Frontier[fairness.MaximalWhite])
	v["frontier_unknown"] = table.Int(t.Frontier[fairness.Undecided])
	v["hurts"], v["hurts_unknown"] = table.Int(t.Hurts.Hits), table.Int(t.Hurts.Unknown)
	black, white := groups.Extremes(m)
	if black >= 0 {
		v["black_from"] = table.Int(black)
	}
	if white >= 0 {
		v["white_to"] = table.Int(white)
	}
	if first := m.Options(game.Set{}); first != nil {
		v["winning_moves"] = table.List(MovesWorth(m.Board, first, fairness.Win))
		v["unknown_moves"] = table.List(MovesWorth(m.Board, first, fairness.Unknown))
	}
}
