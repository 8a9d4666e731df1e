package db

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/table"
	"unlur/tt"
)

func importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import [FILE]",
		Short: "Add the records of an export",
		Long: `Add the records of an export, from FILE or standard input. If a row is damaged, goes
against the rules or disagrees with another result, nothing is added.

The records are not proved again. They are marked, and every answer that may rest
on one has the source "imported", until --proof or --verify proves it here.`,
		Args: cobra.MaximumNArgs(1),
		RunE: importRecords,
	}
}

func importRecords(cmd *cobra.Command, args []string) error {
	dir, err := directory(cmd)
	if err != nil {
		return err
	}
	path := fileArgument(args)
	in, err := cli.Open(cmd, path)
	if err != nil {
		return err
	}
	defer in.Close()
	var gathered *tt.Import
	err = withStore(dir, func(store *tt.Store) error {
		gathered = store.StartImport()
		err := readExport(cli.Noting(cmd, path, in), func(p game.Position, r tt.Record) error {
			return cmp.Or(gathered.Add(p, r), cmd.Context().Err())
		})
		if err != nil {
			return fmt.Errorf("%s: %w (nothing was imported)", cli.InputName(path), err)
		}
		return gathered.Commit()
	})
	if err != nil {
		return err
	}
	counts := table.Values{"records": table.Int(gathered.Records), "added": table.Int(gathered.Added)}
	return printRow(cmd, counts, "records", "added")
}

func dropCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "drop-imported",
		Short: "Remove the imported records, and those that may rest on them",
		Args:  cobra.NoArgs,
		RunE:  dropImported,
	}
}

func dropImported(cmd *cobra.Command, _ []string) error {
	dir, err := existing(cmd)
	if err != nil {
		return err
	}
	dropped := 0
	err = withStore(dir, func(store *tt.Store) (err error) {
		dropped, err = store.DropImported()
		return err
	})
	if err != nil {
		return err
	}
	return printRow(cmd, table.Values{"dropped": table.Int(dropped)}, "dropped")
}
