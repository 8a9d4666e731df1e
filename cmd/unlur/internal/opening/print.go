package opening

import (
	"fmt"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/internal/table"
)

// columns returns those of the result, but for source.
func (c *command) columns(b *game.Board) (columns []string) {
	if b.Kind() == game.Hex {
		columns = append(columns, "swap")
	}
	if !c.opts.Contract.IsEmpty() {
		columns = append(columns, "contract")
	}
	columns = append(columns, "outcome", "winner_seat", "best_move")
	if c.opts.AllMoves {
		columns = append(columns, "winning_moves", "unknown_moves")
	}
	return append(columns, "solved", "nodes", "seconds")
}

func (c *command) print(b *game.Board, r opening.Result, elapsed time.Duration) error {
	outcome := "unknown"
	if r.Draw {
		outcome = "draw"
	} else if r.Winner != game.NoSeat {
		outcome = "win"
	}
	values := table.Values{
		"outcome":     table.Text(outcome),
		"winner_seat": table.Seat(r.Winner),
		"best_move":   table.Move(b, r.BestMove),
		"solved":      table.Int(r.Solved),
		"nodes":       table.Int(r.Nodes),
		"seconds":     table.Float(elapsed.Seconds(), 3),
	}
	if !c.opts.Contract.IsEmpty() {
		values["contract"] = table.Cells(b, c.opts.Contract)
	}
	if b.Kind() == game.Hex {
		values["swap"] = table.Bool(c.opts.Swap)
	}
	if c.opts.AllMoves {
		values["winning_moves"], values["unknown_moves"] = moveList(b, r.WinningMoves), moveList(b, r.UnknownMoves)
	}
	cli.MarkImported(values, r.Basis)
	out := cli.Output(c.Command, cli.WithSource(c.search.MayImport() || r.Basis.IsImported(), c.columns(b)...)...)
	_ = out.Write(table.Row{Board: b, Values: values, Diagram: c.diagram(b, r)}) // Close returns the error.
	if err := out.Close(); err != nil || cli.Format(c.Command) != table.FormatText {
		return err
	}
	for _, s := range r.Strategies {
		verb := "wins"
		if r.Draw {
			verb = "holds the draw"
		}
		const format = "\nHow seat %s %s, with one move of each symmetry class:\n%s"
		if _, err := fmt.Fprintf(c.OutOrStdout(), format, s.Seat, verb, s); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) diagram(b *game.Board, r opening.Result) string {
	marks := map[game.Cell]rune{r.BestMove.Cell(): '*'}
	for _, m := range r.UnknownMoves {
		marks[m.Cell()] = '?'
	}
	for _, m := range r.WinningMoves {
		marks[m.Cell()] = '*'
	}
	return game.Position{Board: b, Stones: [2]game.Set{game.Black: c.opts.Contract}}.Diagram(marks)
}

func moveList(b *game.Board, moves []game.Move) table.Value { return table.List(b.MoveNames(moves)) }
