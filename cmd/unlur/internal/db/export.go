package db

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/tt"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write every record as a table",
		Long: `Write every record to FILE or standard output, as TSV unless --format or the ending says csv or json.
It replaces an earlier export only if the database has all of its records.
From a damaged directory it rescues the intact records, and exits with 1.`,
		Example: "  unlur db export --db theirs | unlur db import --db ours",
		Args:    cobra.MaximumNArgs(1),
		RunE:    export,
	}
	cli.AddForceFlag(cmd)
	return cmd
}

// A recordSource calls use for each of its records, until that returns an error.
type recordSource func(use func(game.Position, tt.Record) error) error

func export(cmd *cobra.Command, args []string) error {
	path := fileArgument(args)
	if cli.FormatOf(cmd, path, table.FormatTSV) == table.FormatLaTeX {
		return cli.Usagef("an export is tsv, csv or json")
	}
	if path != "-" && cmd.Flags().Changed("columns") {
		return cli.Usagef("an export's file needs every column: with --columns, print to standard output")
	}
	dir, err := existing(cmd)
	if err != nil {
		return err
	}
	err = withReader(cmd, dir, func(db *tt.Reader) error {
		_, err := exportRecords(cmd, path, heldBy(db), db.Each)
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
	// An earlier export may have the records that are damaged here, so only the same rescue is replaced.
	rescued, err := exportRecords(cmd, path, nil, func(use func(game.Position, tt.Record) error) error {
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
func exportRecords(cmd *cobra.Command, path string, replaceable cli.Replaceable, each recordSource) (int, error) {
	records, all := 0, basis.Proved
	err := each(func(_ game.Position, r tt.Record) error {
		records++
		all = all.Join(r.Basis)
		return cmd.Context().Err()
	})
	if err != nil {
		return 0, err
	}
	write := func(w io.Writer) error { return writeExport(cmd, path, w, each, all) }
	if path == "-" {
		return records, write(cmd.OutOrStdout())
	}
	file, err := cli.ClaimOutput(cmd, "FILE", path, replaceable)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return records, file.Write(func(w io.Writer) error { return cli.Compressed(path, w, write) })
}

// heldBy lets an export replace another whose records the database has too, and has proved if they are.
func heldBy(db *tt.Reader) cli.Replaceable {
	return func(old io.Reader) error {
		columns := table.Columns{Required: exportColumns(), Optional: []string{"source"}}
		lacking := 0
		err := table.ReadWhole(old, columns, func(row table.Record) error {
			p, r, err := parseRow(row.Get)
			if err != nil {
				return err
			}
			if held, ok := db.Get(p); !ok || held.Winner != r.Winner || held.Basis < r.Basis {
				lacking++
			}
			return nil
		})
		switch {
		case err != nil:
			return fmt.Errorf("it is no export, or has been edited (%w)", err)
		case lacking > 0:
			return fmt.Errorf("the database lacks %d of its records, or has not proved them", lacking)
		}
		return nil
	}
}

func writeExport(cmd *cobra.Command, path string, w io.Writer, each recordSource, all basis.Basis) error {
	format := cli.FormatOf(cmd, path, table.FormatTSV)
	if format == table.FormatText {
		format = table.FormatTSV
	}
	buffered := bufio.NewWriter(w)
	columns := cli.WithSource(all.IsImported(), exportColumns()...)
	out := table.NewBareWriter(cli.Choosing(cmd, buffered), format, columns...)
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
