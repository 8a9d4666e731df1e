package lab

import (
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// Analyst returns that of a command with the flags of self-play. Any flag that sets up games asks for new ones.
func Analyst(cmd *cobra.Command, flags *cli.EngineFlags, engine estimate.Config) *analysis.Analyst {
	fresh := slices.ContainsFunc([]string{"games", "playouts", "endgame", "seed"}, cmd.Flags().Changed)
	return &analysis.Analyst{Solver: engine.Solver, Store: flags.Store(), FreshGames: fresh}
}

// Values is [cli.EstimateValues], without the fields that a panel does not keep.
func Values(v analysis.Value, columns []string) table.Values {
	values := cli.EstimateValues(v.Estimate, columns)
	if v.ByPanel {
		delete(values, "endgame")
		delete(values, "distinct")
	}
	return values
}
