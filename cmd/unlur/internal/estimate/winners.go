package estimate

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/experiments/strength"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
)

// readWinners reads a table of contracts, and reports whether it marks any as imported.
func readWinners(cmd *cobra.Command, path string) (winners strength.Winners, sources basis.Basis, err error) {
	in, err := cli.Open(cmd, path)
	if err != nil {
		return nil, basis.Unknown, err
	}
	defer in.Close()
	rows, err := contracts.Read(cli.Noting(cmd, path, in))
	if err == nil {
		winners, err = strength.WinnersOf(rows)
	}
	if err != nil {
		return nil, basis.Unknown, fmt.Errorf("%s: %w", path, err)
	}
	return winners, basis.JoinAll(rows, func(r contracts.Row) basis.Basis { return r.Basis }), nil
}

// readPositions is readWinners for a table of any positions.
func readPositions(cmd *cobra.Command, path string) (winners strength.Winners, sources basis.Basis, err error) {
	winners = strength.Winners{}
	boards := cli.NoBoardFlags()
	var board *game.Board
	add := func(row table.Record) error {
		p, err := boards.PositionOf(row)
		if err != nil {
			return err
		}
		winner, err := game.ParseOutcome(row.Get("winner"))
		switch known := winners[p]; {
		case err != nil || winner == game.Unknown:
			return err
		case board != nil && p.Board != board:
			return fmt.Errorf("the table mixes %s and %s", board, p.Board)
		case known != game.Unknown && known != winner:
			return fmt.Errorf("an earlier row gives this position to %s", known)
		}
		board, winners[p] = p.Board, winner
		sources = sources.ImportedIf(strings.EqualFold(row.Get("source"), "imported"))
		return nil
	}
	columns := table.Columns{
		Required: []string{"size", "black", "white", "to_move", "winner"},
		Optional: []string{"game", "rules", "source"},
	}
	err = cli.ReadTable(cmd, path, columns, func(rows *table.Reader) error {
		for row := range rows.All() {
			if err := add(row); err != nil {
				return fmt.Errorf("%s: line %d: %w", path, row.Line, err)
			}
		}
		return nil
	})
	if err == nil && len(winners) == 0 {
		err = fmt.Errorf("%s has no proved position", path)
	}
	return winners, basis.Proved.Inherit(sources), err
}
