package db

import (
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/tt"
)

func statsCommand() *cobra.Command {
	return &cobra.Command{Use: "stats", Short: "Count the records of each board", Args: cobra.NoArgs, RunE: stats}
}

// A tally counts the records of one board.
type tally struct {
	board             *game.Board
	records, imported int
	byWinner          [game.Draw + 1]int
	mostNodes         uint64
}

func (t *tally) add(r tt.Record) {
	t.records++
	t.byWinner[r.Winner]++
	t.mostNodes = max(t.mostNodes, r.Nodes)
	if r.Basis.IsImported() {
		t.imported++
	}
}

func stats(cmd *cobra.Command, _ []string) error {
	dir, err := existing(cmd)
	if err != nil {
		return err
	}
	var tallies []tally
	err = withReader(cmd, dir, func(db *tt.Reader) error {
		return db.Each(func(p game.Position, r tt.Record) error {
			if len(tallies) == 0 || tallies[len(tallies)-1].board != p.Board {
				tallies = append(tallies, tally{board: p.Board})
			}
			tallies[len(tallies)-1].add(r)
			return cmd.Context().Err()
		})
	})
	if err != nil {
		return err
	}
	if len(tallies) == 0 {
		tallies = []tally{{}}
	}
	return printTallies(cmd, tallies)
}

func printTallies(cmd *cobra.Command, tallies []tally) error {
	columns := []string{"records", "black", "white", "draw", "most_nodes"}
	anyImported := slices.ContainsFunc(tallies, func(t tally) bool { return t.imported > 0 })
	if anyImported {
		columns = append(columns, "imported", "source")
	}
	out := cli.Output(cmd, columns...)
	for _, t := range tallies {
		values := table.Values{
			"records":    table.Int(t.records),
			"black":      table.Int(t.byWinner[game.BlackWins]),
			"white":      table.Int(t.byWinner[game.WhiteWins]),
			"draw":       table.Int(t.byWinner[game.Draw]),
			"most_nodes": table.Int(t.mostNodes),
		}
		if anyImported {
			values["imported"] = table.Int(t.imported)
		}
		cli.MarkImported(values, basis.Proved.ImportedIf(t.imported > 0))
		_ = out.Write(table.Row{Board: t.board, Values: values}) // Close returns the error.
	}
	return out.Close()
}
