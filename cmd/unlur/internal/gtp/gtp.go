// Package gtp is the gtp command: an engine for Hex and Unlur that speaks the
// Go Text Protocol, with the commands that HexGui sends to Benzene.
package gtp

import (
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/solver"
	"unlur/solver/estimate"
)

// Command returns the gtp command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gtp",
		Short: "Run as an engine behind HexGui or another GTP program",
		Long: `Read commands of the Go Text Protocol from standard input, and answer on
standard output. The engine plays and solves Hex and Unlur. list_commands
names its commands, and the line "# interrupt" stops a search.

Without --game it starts with Unlur, and "boardsize W H" turns it to Hex.`,
		Example: `  unlur gtp --game hex
  printf 'play b b2\ndfpn-solve-state w\n' | unlur gtp --game hex --size 3
  unlur gtp --size 6 --move-time 10s`,
		Args: cobra.NoArgs,
	}
	boards, search := cli.AddBoardFlags(cmd), cli.AddSearchFlags(cmd)
	boards.DefaultSize = "6"
	model := cli.AddModelFlag(cmd)
	var player estimate.Config
	cmd.Flags().DurationVar(&player.Timeout, "move-time", 5*time.Second, "the longest `DURATION` that genmove thinks")
	cmd.Flags().IntVar(&player.Playouts, "playouts", estimate.DefaultSearchPlayouts,
		"genmove plays at most `N` playouts, or with --move-time alone as many as fit")
	cmd.Flags().Uint64Var(&player.Seed, "seed", 1, "the seed `N` of genmove's random choices")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		b, err := boards.Board()
		switch {
		case err != nil:
			return err
		case player.Timeout <= 0:
			return cli.Usagef("--move-time %s is not positive", player.Timeout)
		case player.Playouts < 1 || player.Playouts > estimate.MaxPlayouts:
			return cli.Usagef("--playouts %d is out of range: use 1 to %d", player.Playouts, estimate.MaxPlayouts)
		}
		if cmd.Flags().Changed("move-time") && !cmd.Flags().Changed("playouts") {
			player.Playouts, player.Memory = 0, new(estimate.Memory) // a clock makes moves vary anyway
		}
		if err := model.Apply(&player); err != nil {
			return err
		}
		player.Threads = search.Threads()
		e := &engine{player: player, rules: b.Rules(), gameChosen: cmd.Flags().Changed("game"), state: start(b)}
		e.warn = func(note string) { cmd.PrintErrln("unlur:", note) }
		return search.WithSolver(func(s *solver.Solver) error {
			e.analyst.Solver, e.player.Solver = s, s
			return serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), e.warn, e.commands())
		}, func(config *solver.Config) {
			// The engine keeps the time itself, because param_dfpn can change the limit.
			e.timeLimit, config.Timeout = config.Timeout, 0
			// A reply such as "black" or a move has no room to say that it is imported.
			config.ProvedOnly = true
			e.analyst = &analysis.Analyst{Store: config.Store, ProvedOnly: true, Threads: config.Threads}
		})
	}
	return cmd
}
