package db

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/internal/table"
	"unlur/tt"
)

var errImpossible = errors.New("a record cannot be true")

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "Check every file and every record",
		Long: `Check every file and record against its checksum, each record against the rules,
and that no record's move leads to a stored result with another winner. It changes
nothing, and proves nothing: a false record can pass.`,
		Args: cobra.NoArgs,
		RunE: check,
	}
}

func check(cmd *cobra.Command, _ []string) error {
	dir, err := existing(cmd)
	if err != nil {
		return err
	}
	records := 0
	err = withReader(cmd, dir, func(db *tt.Reader) error {
		return db.Each(func(p game.Position, r tt.Record) error {
			records++
			return errors.Join(checkRecord(db, p, r), cmd.Context().Err())
		})
	})
	values := table.Values{"valid": table.Bool(err == nil), "records": table.Int(records)}
	switch {
	case errors.Is(err, tt.ErrDamaged), errors.Is(err, tt.ErrConflict), errors.Is(err, errImpossible):
		values["records"], values["error"] = table.Null(), table.Text(err.Error())
	case err != nil: // The check could not be made, so there is no verdict.
		return err
	}
	return errors.Join(err, printRow(cmd, values, "valid", "records", "error"))
}

func checkRecord(db *tt.Reader, p game.Position, r tt.Record) error {
	if err := r.Validate(p); err != nil {
		return fmt.Errorf("%w: %s: %w", errImpossible, p, err)
	}
	if r.Move == game.NoCell {
		return nil
	}
	next, ok := db.Get(p.Play(r.Move))
	if ok && next.Winner != r.Winner {
		return fmt.Errorf("%w: the winner is %s in %s, but %s after its move %s",
			tt.ErrConflict, winnerOf(r), p, winnerOf(next), p.Board.Name(r.Move))
	}
	return nil
}

// winnerOf names a record's winner in the report of a conflict.
func winnerOf(r tt.Record) string {
	if r.Basis.IsImported() {
		return r.Winner.String() + " (imported)"
	}
	return r.Winner.String()
}
