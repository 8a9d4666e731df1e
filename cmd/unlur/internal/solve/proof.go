package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/solver"
)

// checkProof refuses --proof where there is no one position to prove.
func (c *command) checkProof() error {
	if !c.Flags().Changed("proof") {
		return nil
	}
	if c.proof == "" {
		return cli.Usagef("--proof needs the name of a file")
	}
	for _, flag := range []string{"graph", "positions"} {
		if c.Flags().Changed(flag) {
			return cli.Usagef("--proof needs one position on a board, so it cannot go with --%s", flag)
		}
	}
	return nil
}

func (c *command) configure(config *solver.Config) {
	if c.proof != "" {
		config.ForProofs()
	}
}

// saveProof writes the certificate of a solved game, if one was asked for.
func (c *command) saveProof(
	ctx context.Context, s prover, file *cli.OutputFile, g game.Game, winner game.Outcome,
) error {
	switch {
	case c.proof == "":
		return nil
	case winner == game.Unknown:
		c.PrintErrf("unlur: the winner is unknown, so %s was not written\n", c.proof)
		return nil
	case g.Ending().Reason == game.ByResignation:
		return fmt.Errorf("a resignation proves nothing, so %s was not written", c.proof)
	}
	err := file.Write(func(w io.Writer) error {
		r, err := s.Prove(ctx, g.Position(), w)
		switch {
		case err != nil:
			return err
		case r.Winner == game.Unknown:
			return cmp.Or(ctx.Err(), errors.New("--timeout passed before the certificate was complete"))
		case r.Winner != winner:
			return fmt.Errorf("the answer above came from a false record in the database, "+
				"and the winner is proved to be %s", r.Winner)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("%s was not written: %w", c.proof, err)
	}
	return nil
}
