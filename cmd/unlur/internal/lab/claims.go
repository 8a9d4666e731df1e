package lab

import (
	"github.com/spf13/cobra"

	"unlur/experiments/claims"
)

// AddClaimFlags gives a command --seed, --effort and --playouts, which fill in the configuration that it returns.
func AddClaimFlags(cmd *cobra.Command) *claims.Config {
	config := claims.DefaultConfig()
	cmd.Flags().Uint64Var(&config.Seed, "seed", config.Seed, "the seed `N` of all random choices")
	cmd.Flags().IntVar(&config.Effort, "effort", config.Effort,
		"multiply the claims' samples by `N`; from 10, exact tests also take a further size")
	cmd.Flags().IntVar(&config.Playouts, "playouts", config.Playouts,
		"the engine's strength in the claims: `N` playouts a move")
	return &config
}
