// Package verify is the command that checks a certificate and prints what it proves.
package verify

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/proof"
)

// Command returns the verify command.
func Command() *cobra.Command {
	var memory string
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a certificate",
		Long: `Check every step of a certificate from solve --proof or opening --proof, and
print what it proves. The checker shares only the rules with the search.
It exits with 1 and gives the reason if the file is not valid. - is standard input.`,
		Example: `  unlur opening --size 3 --proof side3.proof
  unlur verify side3.proof`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd, args[0], memory) },
	}
	cmd.Flags().StringVar(&memory, "memory", "",
		"the most memory, as a `SIZE`, for one section of the certificate (default: 512MiB)")
	return cmd
}

func run(cmd *cobra.Command, path, memory string) error {
	limit, err := cli.ParseMemory(memory, proof.DefaultMemory)
	if err != nil {
		return err
	}
	f, err := cli.Open(cmd, path)
	if err != nil {
		return err
	}
	defer f.Close()
	started := time.Now()
	report, invalid := proof.VerifyWithin(cmd.Context(), f, limit)
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	row := table.Row{Values: table.Values{"valid": table.Bool(false), "winner": table.Text(game.Unknown.String())}}
	if invalid == nil {
		row = describe(report)
	} else {
		row.Values["error"] = table.Text(invalid.Error())
		invalid = fmt.Errorf("%s is not valid: %w", path, invalid)
	}
	row.Values["seconds"] = table.Float(time.Since(started).Seconds(), 3)
	out := cli.Output(cmd, "valid", "subject", "black", "white", "to_move", "winner", "winner_seat",
		"sections", "lemmas", "connections", "seconds", "error", "format")
	return errors.Join(out.WriteAll(row), invalid)
}

func describe(r proof.Report) table.Row {
	p, b := r.Start, r.Start.Board
	values := table.Values{
		"valid":       table.Bool(true),
		"subject":     table.Text([...]string{"position", "opening", "opening-with-swap"}[r.Subject]),
		"black":       table.Cells(b, p.Stones[game.Black]),
		"white":       table.Cells(b, p.Stones[game.White]),
		"winner":      table.Text(winner(r.Claim)),
		"format":      table.Int(r.Format),
		"sections":    table.Int(r.Sections),
		"lemmas":      table.Int(r.Lemmas),
		"connections": table.Int(r.Connections),
	}
	if r.Subject == proof.Position {
		values["to_move"] = table.Text(p.ToMove.String())
	} else {
		values["winner_seat"] = table.Seat(r.Seat)
	}
	return table.Row{Board: b, Values: values, Diagram: p.Diagram(nil)}
}

// winner names a colour, or a seat where the colours depend on the play.
func winner(c proof.Claim) string {
	switch {
	case c.Subject == proof.Position:
		return c.Winner.String()
	case c.Seat == game.NoSeat:
		return game.Draw.String()
	case c.Subject == proof.OpeningWithSwap || c.Start.Board.HasContract():
		return "seat " + c.Seat.String()
	case c.Seat == game.FirstSeat:
		return game.Black.String()
	}
	return game.White.String()
}
