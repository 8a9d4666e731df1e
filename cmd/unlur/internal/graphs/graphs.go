// Package graphs runs the commands for Hex on any graph: solve --graph and deadlock.
package graphs

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/maps"
	"unlur/internal/table"
)

// builtIn names the map of the United States. A file of that name is ./us.
const builtIn = "us"

func load(cmd *cobra.Command, path string) (*maps.Graph, error) {
	if strings.EqualFold(path, builtIn) {
		return maps.UnitedStates()
	}
	return cli.ReadFile(cmd, path, maps.Read)
}

// timed runs a search under a timeout and a progress bar, and returns the fields that every row about a graph has.
func timed(
	cmd *cobra.Command, path string, g *maps.Graph, s *maps.Solver, timeout time.Duration, search func(context.Context),
) table.Values {
	start := time.Now()
	ctx, cancel := cli.WithTimeout(cmd.Context(), timeout)
	defer cancel()
	progress := cli.StartProgress("", 0, s.Nodes)
	defer progress.Stop()
	search(ctx)
	return table.Values{
		"game":    table.Verbatim(game.Hex.String()),
		"size":    table.Verbatim(fmt.Sprint(len(g.Vertices()))),
		"rules":   table.Verbatim(game.Standard.String()),
		"graph":   table.Text(path),
		"nodes":   table.Int(s.Nodes()),
		"seconds": table.Float(time.Since(start).Seconds(), 3),
	}
}

// write prints one row. As text it has a field a line, since lists of names are long.
func write(cmd *cobra.Command, values table.Values, columns ...string) error {
	out := cli.Output(cmd, append(append([]string{"graph"}, columns...), "nodes", "seconds")...)
	return cmp.Or(out.WriteAll(table.Row{Values: values, Diagram: "\n"}), cmd.Context().Err())
}

func addStones(values table.Values, p maps.Position) {
	values["black"], values["white"] = table.List(p.Black), table.List(p.White)
}

// DeadlockCommand returns the deadlock command.
func DeadlockCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deadlock FILE",
		Short: "Say whether Hex on a graph can end in a deadlock",
		Long: `Say whether a graph has a full colouring in which neither colour connects, and if
so list black and white stones after which neither can. FILE is Graphviz DOT as
for solve --graph, - for standard input, or us for the built-in map.`,
		Example: "  unlur deadlock us\n  unlur deadlock board.dot --timeout 1m",
		Args:    cobra.ExactArgs(1),
	}
	var timeout time.Duration
	cli.AddTimeoutFlag(cmd, &timeout, "give up after this `DURATION`, such as 30s or 2h")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := load(cmd, args[0])
		if err != nil {
			return err
		}
		var stones maps.Position
		s, found := maps.NewSolver(g, 0), false
		values := timed(cmd, args[0], g, s, timeout, func(ctx context.Context) {
			stones, found, err = s.Deadlock(ctx)
		})
		switch {
		case found:
			values["deadlock"] = table.Text("possible")
			addStones(values, stones)
		case err != nil:
			values["deadlock"] = table.Text("unknown")
		default:
			values["deadlock"] = table.Text("impossible")
		}
		return write(cmd, values, "deadlock", "black", "white")
	}
	return cmd
}
