// Package db has the db commands, which look after a directory of stored results.
package db

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/internal/table"
	"unlur/tt"
)

// Command returns the db command with its subcommands.
func Command() *cobra.Command {
	cmd := &cobra.Command{Use: "db", Short: "Inspect, check, export and import stored results"}
	cmd.PersistentFlags().String("db", "", "the database's `DIR` (required)")
	cmd.AddCommand(statsCommand(), checkCommand(), exportCommand(), importCommand(), dropCommand())
	return cmd
}

func directory(cmd *cobra.Command) (string, error) {
	dir := cmd.Flag("db").Value.String()
	if dir == "" {
		return "", cli.Usagef("the database is missing: give --db DIR")
	}
	return dir, nil
}

// existing returns the directory, for a command that must not create it.
func existing(cmd *cobra.Command) (string, error) {
	dir, err := directory(cmd)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("database %s does not exist", dir)
	}
	return dir, nil
}

// withStore opens a database for writing, and closes it whatever use returns.
func withStore(dir string, use func(*tt.Store) error) error {
	s, err := tt.Open(dir)
	if err != nil {
		return err
	}
	err = use(s)
	return cli.JoinNew(err, s.Close())
}

// withReader opens a database for reading, and closes it whatever use returns.
func withReader(cmd *cobra.Command, dir string, use func(*tt.Reader) error) error {
	r, err := tt.OpenReader(dir)
	if err != nil {
		return err
	}
	if r.Warning() != "" {
		cmd.PrintErrf("unlur: database %s: %s\n", dir, r.Warning())
	}
	err = use(r)
	return errors.Join(err, r.Close())
}

func fileArgument(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

func printRow(cmd *cobra.Command, values table.Values, columns ...string) error {
	return table.NewBareWriter(cmd.OutOrStdout(), cli.Format(cmd), columns...).WriteAll(table.Row{Values: values})
}
