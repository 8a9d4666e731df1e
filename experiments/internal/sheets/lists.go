package sheets

import (
	"iter"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/placement"
	"unlur/internal/table"
)

const lemmasNote = "Lemmas, and not nodes, say how hard the win is."

// perClass yields the rows that each class in a range gives.
func perClass(m *fairness.Measures, r contracts.Range, rowsOf func(*fairness.Class) []table.Row) iter.Seq[table.Row] {
	return func(yield func(table.Row) bool) {
		for c := range m.Classes(r) {
			for _, row := range rowsOf(c) {
				if !yield(row) {
					return
				}
			}
		}
	}
}

func classColumns(more ...string) []string {
	return append([]string{"contract", "stones", "orbit", "basis", "winner"}, more...)
}

// classRow returns a row of the given values, with those of [classColumns] and the source added.
func classRow(c *fairness.Class, known bool, v table.Values) table.Row {
	b := c.Position.Board
	v["contract"], v["stones"], v["orbit"] = table.Cells(b, c.Stones()), table.Int(c.Stones().Len()), table.Int(c.Orbit)
	v["basis"], v["winner"], v["source"] = provedIf(known), table.Verbatim(c.Winner.String()), table.Source(c.Basis)
	return table.Row{Board: b, Values: v}
}

// describe returns the fields that the frontier and the list of all classes share.
func describe(c *fairness.Class) table.Values {
	v := table.Values{
		"frontier":    table.Verbatim(c.Frontier.String()),
		"kind":        table.Verbatim(placement.KindOf(c.Position.Board, c.Stones()).String()),
		"white_moves": table.Null(),
		"nodes":       countOrNull(int64(c.Nodes)),
		"lemmas":      countOrNull(c.Lemmas),
	}
	if c.MovesListed() {
		v["white_moves"] = table.Int(c.WinningMoves.Len())
	}
	return v
}

// MovesWorth returns the names of the moves that have one value.
func MovesWorth(b *game.Board, options []fairness.Option, value fairness.Value) []string {
	var names []string
	for _, o := range options {
		if o.Value == value {
			names = append(names, b.MoveName(o.Move))
		}
	}
	return names
}

func phaseTable(m *fairness.Measures, r contracts.Range) Stream {
	return Stream{
		Title: "The contract phase",
		Note: "Next seat is the value of each position to the seat whose turn it is. " +
			"The contracts that Black is known to win are left out: there that seat wins by passing.",
		Columns: classColumns("seat", "next_seat", "winning_moves", "drawing_moves", "unknown_moves"),
		Rows: perClass(m, r, func(c *fairness.Class) []table.Row {
			if c.Winner == game.BlackWins {
				return nil
			}
			options := m.Options(c.Stones())
			c.Basis = c.Basis.Inherit(basis.JoinAll(options, func(o fairness.Option) basis.Basis { return o.Basis }))
			return []table.Row{classRow(c, c.NextSeat != fairness.Unknown, table.Values{
				"seat":          table.Seat(c.Seat()),
				"next_seat":     table.Verbatim(c.NextSeat.String()),
				"winning_moves": table.List(MovesWorth(m.Board, options, fairness.Win)),
				"drawing_moves": table.List(MovesWorth(m.Board, options, fairness.Draw)),
				"unknown_moves": table.List(MovesWorth(m.Board, options, fairness.Unknown)),
			})}
		}),
	}
}

func frontierTable(m *fairness.Measures, r contracts.Range) Stream {
	return Stream{
		Title: "The frontier",
		Note: "Black's wins that need every stone, and White's wins that survive no further stone. " +
			"Strict ones are also minimal or maximal among all subsets or supersets. " + lemmasNote,
		Columns: classColumns("frontier", "strict", "kind", "white_moves", "nodes", "lemmas"),
		Rows: perClass(m, r, func(c *fairness.Class) []table.Row {
			if c.Frontier == fairness.Inside {
				return nil
			}
			known := c.Frontier != fairness.Undecided
			v := describe(c)
			v["strict"] = table.Null()
			if known && c.Strict != fairness.Maybe {
				v["strict"] = table.Bool(c.Strict == fairness.Yes)
			}
			return []table.Row{classRow(c, known, v)}
		}),
	}
}

func hurtsTable(m *fairness.Measures, r contracts.Range) Stream {
	return Stream{
		Title:   "Where one more stone hurts Black",
		Note:    "A black stone on any one of the added cells makes the result worse for Black.",
		Columns: classColumns("added", "winner_after"),
		Rows: perClass(m, r, func(c *fairness.Class) (rows []table.Row) {
			known, unknown := c.Hurts()
			for after := range game.Draw + 1 {
				cells := c.Giving(after).Intersect(known.Union(unknown))
				if cells.IsEmpty() {
					continue
				}
				rows = append(rows, classRow(c, cells.Meets(known), table.Values{
					"added":        table.Cells(m.Board, cells),
					"winner_after": table.Verbatim(after.String()),
				}))
			}
			return rows
		}),
	}
}

func classesTable(m *fairness.Measures, r contracts.Range) Stream {
	return Stream{
		Title: "Every class",
		Note:  "Next seat is the value of the contract phase to the seat whose turn it is. " + lemmasNote,
		Columns: classColumns("frontier", "white_moves", "extensions", "flips", "flips_unknown", "nodes", "next_seat",
			"kind", "distance", "spread", "lemmas"),
		Rows: perClass(m, r, func(c *fairness.Class) []table.Row {
			flips, unknown := c.Flips()
			v := describe(c)
			v["extensions"] = table.Int(c.Free().Len())
			v["flips"], v["flips_unknown"] = table.Int(flips.Len()), table.Int(unknown.Len())
			v["next_seat"] = table.Verbatim(c.NextSeat.String())
			v["distance"] = table.Float(placement.Distance(m.Board, c.Stones()), 2)
			v["spread"] = table.Float(placement.Spread(m.Board, c.Stones()), 2)
			return []table.Row{classRow(c, c.Winner != game.Unknown, v)}
		}),
	}
}
