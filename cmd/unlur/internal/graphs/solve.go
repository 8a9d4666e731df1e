package graphs

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/maps"
	"unlur/internal/table"
)

// Solve does the work of the solve command when it has --graph. It reads the command's flags by name.
func Solve(cmd *cobra.Command, search *cli.SearchFlags) error {
	if err := checkFlags(cmd); err != nil {
		return err
	}
	config, err := search.Config()
	if err != nil {
		return err
	}
	path := flag(cmd, "graph")
	g, err := load(cmd, path)
	if err != nil {
		return err
	}
	p, err := position(cmd, g)
	if err != nil {
		return cli.Usage(err)
	}
	s, allMoves := maps.NewSolver(g, config.Memory), flag(cmd, "all-moves") == "true"
	solve := s.Solve
	if allMoves {
		solve = s.SolveMoves
	}
	var r maps.Result
	values := timed(cmd, path, g, s, config.Timeout, func(ctx context.Context) { r, err = solve(ctx, p) })
	if err != nil {
		return cli.Usage(err)
	}
	addStones(values, p)
	values["to_move"], values["winner"] = table.Text(p.ToMove.String()), table.Text(r.Winner.String())
	values["best_move"] = table.Null()
	if r.BestMove != "" {
		values["best_move"] = table.Text(r.BestMove)
	}
	columns := []string{"black", "white", "to_move", "winner", "best_move"}
	if allMoves {
		values["winning_moves"], values["unknown_moves"] = table.List(r.WinningMoves), table.List(r.UnknownMoves)
		columns = append(columns, "winning_moves", "unknown_moves")
	}
	return write(cmd, values, columns...)
}

func flag(cmd *cobra.Command, name string) string { return cmd.Flag(name).Value.String() }

// checkFlags refuses what only the boards' solver can do.
func checkFlags(cmd *cobra.Command) (err error) {
	takes := []string{"graph", "black", "white", "to-move", "all-moves", "timeout", "memory", "threads", "format"}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		kind, _ := game.ParseKind(f.Value.String())
		if !slices.Contains(takes, f.Name) && (f.Name != "game" || kind != game.Hex) {
			err = cli.Usagef(
				"--graph plays Hex on the graph from --black, --white and --to-move, and does not take --%s %s",
				f.Name, f.Value)
		}
	})
	if cmd.Flags().NArg() > 0 {
		return cli.Usagef("give either --graph, or a game file or link")
	}
	return err
}

// position has Black move by default, unless Black has more stones.
func position(cmd *cobra.Command, g *maps.Graph) (p maps.Position, err error) {
	p.Black, err = g.ParseVertices(flag(cmd, "black"))
	if err != nil {
		return p, fmt.Errorf("black stones: %w", err)
	}
	p.White, err = g.ParseVertices(flag(cmd, "white"))
	if err != nil {
		return p, fmt.Errorf("white stones: %w", err)
	}
	if name := flag(cmd, "to-move"); name != "" {
		p.ToMove, err = game.ParseColour(name)
	} else if len(p.Black) > len(p.White) {
		p.ToMove = game.White
	}
	return p, err
}
