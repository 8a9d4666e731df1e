package estimate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/experiments/strength"
	"unlur/game"
	"unlur/internal/table"
)

// readWinners reads a table of contracts, and reports whether it marks any as imported.
func readWinners(cmd *cobra.Command, path string) (winners strength.Winners, imported bool, err error) {
	in, err := cli.Open(cmd, path)
	if err != nil {
		return nil, false, err
	}
	defer in.Close()
	rows, err := contracts.Read(cli.Noting(cmd, path, in))
	if err == nil {
		winners, err = strength.WinnersOf(rows)
	}
	if err != nil {
		return nil, false, fmt.Errorf("%s: %w", path, err)
	}
	return winners, slices.ContainsFunc(rows, func(r contracts.Row) bool { return r.Imported }), nil
}

// readPositions is readWinners for a table of any positions.
func readPositions(cmd *cobra.Command, path string) (winners strength.Winners, imported bool, err error) {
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
		board, winners[p], imported = p.Board, winner, imported || strings.EqualFold(row.Get("source"), "imported")
		return nil
	}
	columns := table.Columns{Required: []string{"size", "black", "white", "to_move", "winner"}, Optional: []string{"game", "rules", "source"}}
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
	return winners, imported, err
}
