package templates

import (
	"context"
	"errors"
	"maps"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/template/pitfall"
	"unlur/internal/sidename"
	"unlur/internal/table"
	"unlur/solver"
)

func pitfallsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pitfalls --size N",
		Short: "Find the smallest positions in which a 0-connected Y or line loses",
		Long: `Find the positions with the fewest stones in which Black has a 0-connected Y, or
White a 0-connected line, and loses with the opponent to move. Each symmetry
class comes once. --timeout is for each colour's whole search.`,
		Example: "  unlur templates pitfalls --size 3 --colour black",
		Args:    cobra.NoArgs,
	}
	boards, search := cli.AddBoardFlags(cmd), cli.AddSearchFlags(cmd)
	var query pitfall.Query
	colour := cmd.Flags().String("colour", "", "only this `COLOUR`'s shape: black or white")
	cmd.Flags().IntVar(&query.MaxStones, "max-stones", 0,
		"stop after the positions with `N` stones (default: a full board)")
	cmd.Flags().BoolVar(&query.AnyCounts, "any-counts", false, "also try numbers of stones that no game reaches")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := search.Config()
		if err != nil {
			return err
		}
		query.Board, err = boards.Board()
		if err != nil {
			return err
		}
		owners := []game.Colour{game.Black, game.White}
		if *colour != "" {
			owners = owners[:1]
			owners[0], err = game.ParseColour(*colour)
		}
		if err := errors.Join(err, query.Validate()); err != nil {
			return cli.Usage(err)
		}
		return search.WithSolver(func(s *solver.Solver) error {
			columns := cli.WithSource(search.MayImport(), "owner", "result", "stones", "black", "white", "to_move",
				"sides", "carrier", "winner", "best_move", "classes", "connected")
			out := cli.Output(cmd, columns...)
			for _, owner := range owners {
				query.Owner = owner
				ctx, cancel := cli.WithTimeout(cmd.Context(), config.Timeout)
				err := writePitfalls(ctx, out, s, query)
				cancel()
				if err := errors.Join(err, cmd.Context().Err()); err != nil {
					return errors.Join(err, out.Close())
				}
			}
			return out.Close()
		})
	}
	return cmd
}

func writePitfalls(ctx context.Context, out *table.Writer, s *solver.Solver, q pitfall.Query) error {
	progress := cli.StartProgress("positions", 0, nil)
	q.Progress = func(positions int) { progress.Set(positions, 0) }
	r, err := pitfall.Smallest(ctx, s, q)
	progress.Stop()
	if err != nil {
		return err
	}
	b := q.Board
	row := func(result string) table.Row {
		values := table.Values{
			"owner": table.Verbatim(q.Owner.String()), "result": table.Verbatim(result), "stones": table.Int(r.Stones),
			"classes": table.Int(r.Positions), "connected": table.Int(r.Connected),
		}
		cli.MarkImported(values, r.Basis)
		return table.Row{Board: b, Values: values}
	}
	for _, e := range r.Examples {
		found, p := row("found"), e.Position
		found.Diagram = p.Diagram(cli.Marks{}.Add(e.Carrier, '*'))
		maps.Copy(found.Values, table.Values{
			"winner": table.Verbatim(p.ToMove.String()), "best_move": table.Cell(b, e.Refutation),
			"sides": table.List(sidename.All(b, e.Sides)), "carrier": table.Cells(b, e.Carrier),
		})
		found.Values.AddPosition(p)
		_ = out.Write(found) // Flush returns the error
	}
	if !r.Complete {
		_ = out.Write(row("unknown"))
	} else if len(r.Examples) == 0 {
		_ = out.Write(row("none"))
	}
	return out.Flush()
}
