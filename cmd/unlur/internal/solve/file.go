package solve

import (
	"cmp"
	"context"
	"errors"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/ordered"
	"unlur/internal/table"
	"unlur/solver"
)

// An answer is the result of one row of a file.
type answer struct {
	line     int
	position game.Position
	result   solver.Result
	err      error
}

// solveFile solves the rows of --positions, as many at a time as there are threads.
func (c *command) solveFile() error {
	if c.position.Given() {
		return cli.Usagef("give either --positions or one position, not both")
	}
	_, err := c.search.Config()
	if err := cmp.Or(c.position.Check(), c.position.Records.Check(), err); err != nil {
		return err
	}
	var bad cli.BadRows
	err = cli.ReadTable(c.Command, c.positions, cli.PositionColumns(), func(rows *table.Reader) error {
		if err := c.position.CheckPositions(rows); err != nil {
			return err
		}
		return c.withProver(func(ctx context.Context, s prover) error { return c.solveRows(ctx, s, rows, &bad) })
	})
	return errors.Join(err, bad.Err())
}

func (c *command) solveRows(ctx context.Context, s prover, rows *table.Reader, bad *cli.BadRows) error {
	progress := cli.StartProgress("positions", cli.CountRows(c.Command, c.positions, cli.PositionColumns()), s.Nodes)
	defer progress.Stop()
	out := c.output(append(c.columns(), "error")...)

	work := func(ctx context.Context, row table.Record) answer {
		defer progress.Add(1)
		a := answer{line: row.Line}
		a.position, a.err = c.position.PositionOf(row)
		if a.err == nil {
			a.result, a.err = c.solve(ctx, s, a.position)
		}
		return a
	}
	write := func(a answer) error {
		if a.err == nil {
			return out.Write(c.row(a.position, a.result))
		}
		return out.Write(table.Row{Board: a.position.Board, Values: table.Values{"error": bad.Add(a.line, a.err)}})
	}
	err := ordered.Run(ctx, rows.All(), c.search.Threads(), work, write)
	return cmp.Or(out.Close(), err)
}
