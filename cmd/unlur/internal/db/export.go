package db

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/internal/table"
	"unlur/tt"
)

func exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write every record as a table",
		Long: `Write every record to FILE or standard output, as TSV unless --format is csv or json.
From a damaged directory it rescues the intact records, and exits with 1.`,
		Example: "  unlur db export --db theirs | unlur db import --db ours",
		Args:    cobra.MaximumNArgs(1),
		RunE:    export,
	}
}

// A recordSource calls use for each of its records, until that returns an error.
type recordSource func(use func(game.Position, tt.Record) error) error

func export(cmd *cobra.Command, args []string) error {
	if cli.Format(cmd) == table.FormatLaTeX {
		return cli.Usagef("an export is tsv, csv or json")
	}
	dir, err := existing(cmd)
	if err != nil {
		return err
	}
	path := fileArgument(args)
	err = withReader(cmd, dir, func(db *tt.Reader) error {
		_, err := exportRecords(cmd, path, db.Each)
		return err
	})
	if errors.Is(err, tt.ErrDamaged) {
		return errors.Join(err, rescue(cmd, dir, path))
	}
	return err
}

// rescue exports what is intact. It always returns an error, which at best gives the number of records.
func rescue(cmd *cobra.Command, dir, path string) error {
	var unread error
	rescued, err := exportRecords(cmd, path, func(use func(game.Position, tt.Record) error) error {
		err := tt.Rescue(dir, use)
		if errors.Is(err, tt.ErrDamaged) { // The records of the other files are still worth having.
			unread = err
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return errors.Join(unread, fmt.Errorf("rescued %d records", rescued))
}

// exportRecords writes the records and returns their number. It goes through them
// once before, to find any damage while nothing is written, and to choose the columns.
func exportRecords(cmd *cobra.Command, path string, each recordSource) (int, error) {
	records, anyImported := 0, false
	err := each(func(_ game.Position, r tt.Record) error {
		records++
		anyImported = anyImported || r.Imported
		return cmd.Context().Err()
	})
	if err != nil {
		return 0, err
	}
	write := func(w io.Writer) error { return writeExport(cmd, w, each, anyImported) }
	if path == "-" {
		return records, write(cmd.OutOrStdout())
	}
	return records, atomicfile.Write(path, write)
}

func writeExport(cmd *cobra.Command, w io.Writer, each recordSource, anyImported bool) error {
	format := cli.Format(cmd)
	if format == table.FormatText {
		format = table.FormatTSV
	}
	buffered := bufio.NewWriter(w)
	out := table.NewBareWriter(buffered, format, cli.WithSource(anyImported, exportColumns()...)...)
	err := each(func(p game.Position, r tt.Record) error {
		values := exportValues(p, r)
		if format != table.FormatJSON { // An export spells no move as its checksum does.
			values["best_move"] = table.Verbatim(values["best_move"].String())
		}
		return errors.Join(out.Write(table.Row{Values: values}), cmd.Context().Err())
	})
	if err != nil {
		return err
	}
	return errors.Join(out.Close(), buffered.Flush())
}
