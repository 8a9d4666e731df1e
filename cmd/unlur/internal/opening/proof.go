package opening

import (
	"context"
	"io"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/solver/proof"
)

// swaps reports whether the game comes to a swap, as it does not if one stone can end it.
func (c *command) swaps(start game.Position) bool {
	wins, _ := start.Immediate(game.Black)
	return c.opts.Swap && wins.IsEmpty()
}

func (c *command) sameCertificate(start game.Position) cli.Replaceable {
	if c.swaps(start) {
		return cli.CertificateOf(proof.OpeningWithSwap, start)
	}
	return cli.CertificateOf(proof.Opening, start)
}

func (c *command) saveProof(ctx context.Context, r opening.Result) error {
	if c.proof == "" {
		return nil
	}
	if len(r.Strategies) == 0 {
		c.PrintErrf("unlur: the outcome is unknown, so %s was not written\n", c.proof)
		return nil
	}
	return c.proofFile.Write(func(w io.Writer) error { return opening.WriteProof(ctx, w, r, c.opts) })
}
