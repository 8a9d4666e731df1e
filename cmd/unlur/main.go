// Command unlur solves and studies the connection games Unlur and Hex.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/analyse"
	"unlur/cmd/unlur/internal/atlas"
	"unlur/cmd/unlur/internal/batch"
	"unlur/cmd/unlur/internal/bench"
	"unlur/cmd/unlur/internal/claims"
	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/connections"
	"unlur/cmd/unlur/internal/contracts"
	"unlur/cmd/unlur/internal/convert"
	"unlur/cmd/unlur/internal/db"
	"unlur/cmd/unlur/internal/duel"
	"unlur/cmd/unlur/internal/estimate"
	"unlur/cmd/unlur/internal/fairness"
	"unlur/cmd/unlur/internal/fill"
	"unlur/cmd/unlur/internal/graphs"
	"unlur/cmd/unlur/internal/gtp"
	"unlur/cmd/unlur/internal/opening"
	"unlur/cmd/unlur/internal/replay"
	"unlur/cmd/unlur/internal/report"
	"unlur/cmd/unlur/internal/review"
	"unlur/cmd/unlur/internal/serve"
	"unlur/cmd/unlur/internal/solve"
	"unlur/cmd/unlur/internal/templates"
	"unlur/cmd/unlur/internal/topology"
	"unlur/cmd/unlur/internal/train"
	"unlur/cmd/unlur/internal/verify"
	"unlur/cmd/unlur/internal/version"
)

func main() {
	os.Exit(cli.Main(
		group("Prove who wins",
			solve.Command(), contracts.Command(), opening.Command(), fairness.Command(), verify.Command()),
		group("Study and play boards that are too large to prove",
			serve.Command(), analyse.Command(), estimate.Command(), atlas.Command(), review.Command()),
		group("Work with game records and engines",
			replay.Command(), convert.Command(), gtp.Command(), duel.Command(), train.Command()),
		group("Test the theory, and write it up",
			report.Command(), claims.Command(), connections.Command(), templates.Command(),
			fill.Command(), topology.Command(), graphs.DeadlockCommand()),
		group("Run long jobs",
			batch.Command(), batch.WorkerCommand(), db.Command()),
		group("About the program",
			bench.Command(), version.Command()),
	))
}

func group(title string, commands ...*cobra.Command) cli.Group {
	return cli.Group{Title: title, Commands: commands}
}
