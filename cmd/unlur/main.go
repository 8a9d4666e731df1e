// Command unlur solves and studies the connection games Unlur and Hex.
package main

import (
	"os"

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
		solve.Command(),
		replay.Command(),
		estimate.Command(),
		analyse.Command(),
		atlas.Command(),
		review.Command(),
		convert.Command(),
		gtp.Command(),
		contracts.Command(),
		opening.Command(),
		verify.Command(),
		fairness.Command(),
		claims.Command(),
		report.Command(),
		db.Command(),
		fill.Command(),
		topology.Command(),
		graphs.DeadlockCommand(),
		templates.Command(),
		connections.Command(),
		serve.Command(),
		batch.Command(),
		batch.WorkerCommand(),
		train.Command(),
		duel.Command(),
		bench.Command(),
		version.Command(),
	))
}
