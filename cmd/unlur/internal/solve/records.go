package solve

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver"
)

// solveRecords solves the position that each record of the argument reaches.
func (c *command) solveRecords() error {
	_, err := c.search.Config()
	if err := cmp.Or(c.position.CheckRecord(), err); err != nil {
		return err
	}
	return c.position.Records.Read(func(entries iter.Seq[cli.Entry]) error {
		return c.withProver(func(ctx context.Context, s prover) error {
			progress := cli.StartProgress("positions", 0, s.Nodes)
			defer progress.Stop()
			out := c.output(append(c.columns(), "phase", "winner_seat", "note", "error")...)
			for e := range entries {
				row, err := c.solveEntry(ctx, s, e)
				if err != nil {
					return errors.Join(err, out.Close())
				}
				if err := out.Write(row); err != nil {
					return err
				}
				progress.Add(1)
			}
			return out.Close()
		})
	})
}

func (c *command) solveEntry(ctx context.Context, s prover, e cli.Entry) (row table.Row, err error) {
	if e.Err != nil {
		return e.ErrorRow(), nil
	}
	result, err := c.resultOf(ctx, s, e.Game)
	row = c.row(e.Game.Position(), result)
	if e.Game.Plies() > 0 || e.Game.InContract() || e.Game.StonesToLay() > 0 { // Set-up stones belong to no seat.
		addSeats(row.Values, e.Game, result)
	}
	return row, err
}

// resultOf solves a game's last position, unless the game is over. The position alone does not show a resignation.
func (c *command) resultOf(ctx context.Context, s prover, g game.Game) (solver.Result, error) {
	if ending := g.Ending(); ending.Over() {
		return solver.Result{Winner: ending.Outcome, BestMove: game.NoCell, Basis: basis.Proved}, nil
	}
	return c.solve(ctx, s, g.Position())
}
