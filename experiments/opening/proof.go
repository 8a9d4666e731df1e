package opening

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/proof"
)

// WriteProof writes the certificate of a result of [Solve] that is not unknown.
// The options are those of that call, and must have a prover.
func WriteProof(ctx context.Context, w io.Writer, r Result, opts Options) error {
	if len(r.Strategies) == 0 || opts.Prover == nil {
		return errors.New("a certificate needs a proved result and a prover")
	}
	claim := proof.Claim{Subject: proof.Opening, Start: r.Strategies[0].Start, Seat: r.Winner}
	if opts.Swaps(claim.Start.Board) {
		claim.Subject = proof.OpeningWithSwap
	}
	group, proving := errgroup.WithContext(ctx)
	group.SetLimit(opts.parallel())
	var positions []game.Position
	for _, step := range r.provedSteps() {
		positions = append(positions, step.Position)
		group.Go(func() error { return confirm(proving, opts.Prover, step) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return opts.Prover.WriteProof(ctx, w, claim, positions)
}

// confirm has the prover solve a step's position, whose winner may have come from the store.
func confirm(ctx context.Context, prover Prover, step *Step) error {
	r, err := prover.Solve(ctx, step.Position)
	if err != nil || r.Winner == game.Unknown {
		return cmp.Or(err, ctx.Err(), errors.New("the certificate is not complete: the search was stopped"))
	}
	if r.Winner != step.Proved.Winner {
		return fmt.Errorf("the outcome rests on a false record of %s, whose winner is proved to be %s: solve it again",
			step.Position, r.Winner)
	}
	return nil
}

// provedSteps returns one step for each solved position that a strategy rests on.
func (r Result) provedSteps() []*Step {
	var steps []*Step
	seen := map[game.Position]bool{}
	for _, strategy := range r.Strategies {
		for _, step := range strategy.Steps() {
			if step.Proved != nil && !seen[step.Position] {
				seen[step.Position] = true
				steps = append(steps, step)
			}
		}
	}
	return steps
}
