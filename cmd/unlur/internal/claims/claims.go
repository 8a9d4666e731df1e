// Package claims is the claims command, which tests the published claims about Unlur and Hex.
package claims

import (
	"errors"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/experiments/report"
)

// Command returns the claims command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "claims [ID...]",
		Short: "Test the published claims about Unlur and Hex",
		Long: `Run an experiment for each claim, U1 to U21 and H1 to H8, or for those named. All of
them take a few minutes of CPU time.

A claim is "proved" or "refuted" by exact results, "supported" or "contradicted" by
an estimate's 95% interval, or "partly" if its parts are split. Otherwise it is
"undecided", or "not-testable" if no test could decide. Estimates start with ~,
and their intervals cover sampling only. docs/theorems.md explains the verdicts, and
docs/topology.md has the map of the United States.`,
		Example: `  unlur claims
  unlur claims U15 H2 --format json
  unlur claims U16 --effort 5 --playouts 1000`,
	}
	library, config := lab.AddLibraryFlags(cmd), lab.AddClaimFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, ids []string) error {
		chosen, err := claims.Select(ids...)
		if err := errors.Join(err, config.Check()); err != nil {
			return cli.Usage(err)
		}
		return library.WithLibrary(func(l *fairness.Library) error {
			// A bad table is an error at once, even if no chosen claim needs it.
			if _, err := l.LeftOut(cmd.Context()); err != nil {
				return err
			}
			config.Library = l
			progress := cli.StartProgress("claims", len(chosen), nil)
			defer progress.Stop()
			counted := func(yield func(claims.Finding, error) bool) {
				for f, err := range claims.Test(cmd.Context(), chosen, *config) {
					if !yield(f, err) {
						return
					}
					progress.Add(1)
				}
			}
			return report.PrintFindings(cmd.OutOrStdout(), report.Format(cli.Format(cmd).String()), counted)
		})
	}
	return cmd
}
