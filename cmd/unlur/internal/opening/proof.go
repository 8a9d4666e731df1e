package opening

import (
	"context"
	"io"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/solver/proof"
)

func (c *command) sameCertificate(start game.Position) cli.Replaceable {
	if c.opts.Swaps(start.Board) {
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
