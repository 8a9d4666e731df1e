package solve

import (
	"fmt"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/listing"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver"
)

// columns returns the columns that row fills.
func (c *command) columns() []string {
	columns := []string{"black", "white", "to_move", "winner", "best_move"}
	if c.allMoves {
		columns = append(columns, "winning_moves", "unknown_moves")
	}
	return append(columns, "nodes", "seconds")
}

// output starts the table of results.
func (c *command) output(columns ...string) *listing.List {
	columns = cli.WithSource(c.search.MayImport(), columns...)
	return c.list.StartTally(listing.Tally{Noun: "positions", Column: "winner"}, columns...)
}

func (c *command) row(p game.Position, r solver.Result) table.Row {
	b := p.Board
	values := table.Values{
		"winner":    table.Text(r.Winner.String()),
		"best_move": table.Cell(b, r.BestMove),
		"nodes":     table.Int(r.Nodes),
		"seconds":   table.Float(r.Elapsed.Seconds(), 3),
	}
	values.AddPosition(p)
	if c.allMoves {
		values["winning_moves"] = table.Cells(b, r.WinningMoves)
		values["unknown_moves"] = table.Cells(b, r.UnknownMoves)
	}
	cli.MarkImported(values, r.Basis)
	return table.Row{Board: b, Values: values, Diagram: p.Diagram(cli.MoveMarks(r))}
}

// addSeats adds what the result means for the two players of g.
//
// During the contract nobody has a colour yet, and the result is that of a pass.
// If Black wins it, the seat to move wins by passing. Otherwise that seat may
// still have a better stone to play, so the winning seat is left open.
func addSeats(values table.Values, g game.Game, r solver.Result) {
	phase, seat, note := "play", game.NoSeat, ""
	if colour, ok := r.Winner.Winner(); ok {
		seat = g.SeatOf(colour)
	}
	switch {
	case g.Ending().Over():
		phase = "over"
	case g.InContract():
		phase = "contract"
		note = fmt.Sprintf("nobody has passed yet: this is the result if seat %s passes now and takes Black",
			g.SeatToMove())
		if r.Winner == game.BlackWins {
			seat = g.SeatToMove()
		}
	case g.PieIsOffered():
		phase, note = "opening", "seat 2 has yet to choose its colour"
		if seat != game.NoSeat {
			seat = game.SecondSeat
		}
	case g.PieIsAhead() || !g.TakesTurns():
		phase, seat = "opening", game.NoSeat
		note = "seat 1 is still laying stones: this is the result if the colours take turns from here, with no swap"
	}
	values["phase"], values["winner_seat"] = table.Text(phase), table.Seat(seat)
	if note != "" {
		values["note"] = table.Text(note)
	}
}
