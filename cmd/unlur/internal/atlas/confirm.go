package atlas

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

type confirm struct {
	*cobra.Command
	boards *cli.BoardFlags
	engine *cli.EngineFlags
	near   []float64
	top    int
	other  string
}

func confirmCommand() *cobra.Command {
	c := &confirm{Command: &cobra.Command{
		Use:   "confirm [FILE]",
		Short: "Play games on the contracts that an atlas puts nearest to even",
		Long: `Take the contracts nearest to even in the built-in atlas of --size, or in a FILE
that "unlur atlas" wrote. Play fresh games on each, and search it again with ten
times the playouts, and with another network if one is given. The games measure
one engine at one strength, so an even score does not show that a contract is fair.`,
		Example: `  unlur atlas confirm --size 6 --top 5
  unlur atlas confirm atlas-7.csv --near 0.3,0.7 --games 10 --other older.net`,
		Args: cobra.MaximumNArgs(1),
	}}
	c.boards = cli.AddBoardFlags(c.Command)
	c.engine = cli.AddEngineFlags(c.Command, estimate.DefaultGames, estimate.PredictedPlayouts)
	c.Flags().Float64SliceVar(&c.near, "near", []float64{0.5},
		"take the contracts nearest to each of these `CHANCES` for Black")
	c.Flags().IntVar(&c.top, "top", 10, "take `N` contracts for each chance")
	c.Flags().StringVar(&c.other, "other", "", "also search with the network in `FILE`")
	c.RunE = func(_ *cobra.Command, args []string) error { return c.run(args) }
	return c.Command
}

func (c *confirm) run(args []string) error {
	if c.top < 1 {
		return cli.Usagef("--top %d is out of range: use 1 or more", c.top)
	}
	for _, chance := range c.near {
		if !(chance >= 0 && chance <= 1) {
			return cli.Usagef("--near %v is not a chance from 0 to 1", chance)
		}
	}
	rows, err := c.rows(args)
	if err != nil {
		return err
	}
	var other *estimate.Model
	if c.other != "" {
		other, err = cli.ReadModel(c.Command, c.other, game.Unlur)
		if err != nil {
			return err
		}
	}
	return c.engine.WithEngine(func(engine estimate.Config) error {
		if b := rows[0].Position.Board; engine.Engine(b) == estimate.PlayoutEngine {
			return needsNetwork(b)
		}
		return c.write(rows, engine, other)
	})
}

// rows returns the atlas of the argument, or else the built-in one.
func (c *confirm) rows(args []string) ([]atlas.Row, error) {
	if len(args) == 0 {
		b, err := c.boards.Board()
		if err != nil {
			return nil, err
		}
		rows, err := atlas.BuiltIn(b)
		if err == nil && len(rows) == 0 {
			err = cli.Usagef(`%s has no built-in atlas: give a file that "unlur atlas" wrote`, b)
		}
		return rows, err
	}
	in, err := cli.Open(c.Command, args[0])
	if err != nil {
		return nil, err
	}
	defer in.Close()
	rows, err := atlas.Read(cli.Noting(c.Command, args[0], in))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no contracts", args[0])
	}
	return rows, nil
}

func (c *confirm) write(rows []atlas.Row, engine estimate.Config, other *estimate.Model) error {
	progress := cli.StartProgress("games", len(c.near)*min(c.top, len(rows))*engine.Games, nil)
	defer progress.Stop()
	engine.OnGame = func(estimate.Estimate) { progress.Add(1) }
	columns := cli.WithSource(c.engine.MayImport(),
		"rank", "contract", "stones", "orbit", "basis", "black_wins", "low", "high", "games", "draws",
		"playouts", "endgame", "rating", "distinct", "engine", "near", "deeper", "other", "other_engine")
	out := cli.Output(c.Command, columns...)
	analyst := &analysis.Analyst{Store: c.engine.Store()}
	for _, chance := range c.near {
		for i, r := range atlas.Nearest(rows, chance, c.top) {
			engine.Seed++ // so that the games of several rows may be pooled
			found, err := atlas.Confirm(c.Context(), analyst, r, engine, other)
			if err := cmp.Or(err, c.Context().Err()); err != nil {
				return cmp.Or(out.Close(), err)
			}
			values := cli.EstimateValues(found.Games, columns)
			maps.Copy(values, table.Values{
				"rank": table.Int(i + 1), "contract": table.Cells(r.Position.Board, r.Stones()),
				"stones": table.Int(r.Stones().Len()), "orbit": table.Int(r.Orbit), "near": table.Float(chance, 2),
				"rating": table.Float(r.Rating, 3), "deeper": table.Float(found.Deeper, 3),
				"other": table.Float(found.Other, 3), "other_engine": table.Null(),
			})
			if other != nil {
				values["other_engine"] = table.Text(other.Name())
			}
			_ = out.Write(table.Row{Board: r.Position.Board, Values: values}) // Close returns the error.
		}
	}
	return out.Close()
}
