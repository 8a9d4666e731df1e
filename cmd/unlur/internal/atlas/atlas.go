// Package atlas owns the atlas command, which estimates every class of contracts of a board.
package atlas

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver"
	"unlur/solver/estimate"
)

type command struct {
	*cobra.Command
	boards         *cli.BoardFlags
	search         *cli.SearchFlags
	model          *cli.ModelFlag
	stones, beyond string
	fresh          bool
	config         atlas.Config
}

// Command returns the atlas command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "atlas",
		Short: "Estimate Black's chance on every class of contracts, and how to play the contract",
		Long: `Search one contract of each symmetry class, the close ones deepest, and play the
contract phase out over those chances. Low and high are the least and the most
that the searches of a class gave. They do not cover a mistake of the engine's.

The advice is the pass, a stone, or "stone" where it is some stone that leads out
of the range. Text gives a summary and the fairest contracts, and the other
formats every class.

Sides 6 and 8 have a built-in atlas, which answers at once for the stones that it
has in full. It is passed over with --fresh, or any flag that changes the search.`,
		Example: `  unlur atlas --size 6
  unlur atlas --size 6 --stones 0-4 --format csv > atlas-6.csv
  unlur atlas --size 7 --stones 0-2 --sample 3-6`,
		Args: cobra.NoArgs,
	}}
	c.boards, c.search, c.model = cli.AddBoardFlags(c.Command), cli.AddSearchFlags(c.Command), cli.AddModelFlag(c.Command)
	c.Flag("timeout").Usage = "stop one search of a class after this `DURATION` (default: never)"
	c.Flags().StringVar(&c.stones, "stones", "", "the `RANGE` of stones in a contract: A-B, or A (default: all of a built-in atlas, or else 0-3)")
	c.Flags().StringVar(&c.beyond, "sample", "", "also search random classes with this longer `RANGE` of stones")
	c.Flags().IntVar(&c.config.Sample, "sample-size", 1000, "draw `N` classes for each number of stones of --sample")
	c.Flags().BoolVar(&c.fresh, "fresh", false, "search even where there is a built-in atlas")
	c.Flags().IntVar(&c.config.Engine.Playouts, "playouts", 0, "give the closest contracts `N` playouts (default 32000)")
	c.Flags().Uint64Var(&c.config.Engine.Seed, "seed", 1, "the seed `N` of all random choices")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	c.AddCommand(confirmCommand())
	return c.Command
}

func (c *command) run() error {
	b, err := c.boards.Board()
	if err != nil {
		return err
	}
	stones, err := c.check(b)
	if err != nil {
		return err
	}
	rows, err := c.builtIn(b, stones)
	if err != nil {
		return err
	}
	if len(rows) > 0 {
		return c.write(b, rows, false)
	}
	return c.survey(b, stones)
}

// check reads the flags into the configuration, and returns the range of whole classes.
func (c *command) check(b *game.Board) (contracts.Range, error) {
	stones, err := contracts.ParseRange(cmp.Or(c.stones, "0-3"))
	if err != nil {
		return stones, cli.Usagef("--stones: %w", err)
	}
	if c.beyond == "" {
		c.config.Sample = 0
	} else if c.config.Beyond, err = contracts.ParseRange(c.beyond); err != nil {
		return stones, cli.Usagef("--sample: %w", err)
	}
	if playouts := c.config.Engine.Playouts; playouts < 0 || playouts > estimate.MaxPlayouts {
		return stones, cli.Usagef("--playouts %d is out of range: use 1 to %d", playouts, estimate.MaxPlayouts)
	}
	if _, err := c.search.Config(); err != nil {
		return stones, err
	}
	return stones, cli.Usage(c.config.Check(c.Context(), b, stones))
}

// builtIn returns the rows of the built-in atlas that the flags ask for, or none if it cannot answer them.
func (c *command) builtIn(b *game.Board, stones contracts.Range) ([]atlas.Row, error) {
	if c.fresh || slices.ContainsFunc([]string{"model", "playouts", "seed", "timeout", "sample"}, c.Flags().Changed) {
		return nil, nil
	}
	rows, err := atlas.BuiltIn(b)
	if c.stones == "" || err != nil {
		return rows, err
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(r atlas.Row) bool {
		return r.Sampled || r.Stones().Len() < stones.Min || r.Stones().Len() > stones.Max
	})
	if len(rows) == 0 || rows[len(rows)-1].Stones().Len() < stones.Max {
		return nil, nil
	}
	return rows, nil
}

func needsNetwork(b *game.Board) error {
	return cli.Usagef("an atlas needs a network, since playouts give no chances: for %s use estimate --positions", b)
}

func (c *command) survey(b *game.Board, stones contracts.Range) error {
	engine := &c.config.Engine
	if err := c.model.Apply(engine); err != nil {
		return err
	}
	if engine.Engine(b) == estimate.PlayoutEngine {
		return needsNetwork(b)
	}
	return c.search.WithSolver(func(s *solver.Solver) error {
		progress := cli.StartProgress("searches", 0, nil)
		engine.Solver, c.config.OnProgress = s, progress.Set
		rows, err := atlas.Survey(c.Context(), b, stones, c.config)
		progress.Stop()
		if err != nil {
			return err
		}
		return c.write(b, rows, s.UsedImported())
	}, func(config *solver.Config) { engine.Threads, engine.Timeout = config.Threads, config.Timeout })
}

func (c *command) write(b *game.Board, rows []atlas.Row, imported bool) error {
	columns := []string{"contract", "stones", "orbit", "black_wins", "low", "high", "basis", "advice", "chance", "chance_low", "chance_high", "playouts", "engine", "sampled"}
	if cli.Format(c.Command) == table.FormatText && len(rows) > 0 {
		if _, err := fmt.Fprint(c.OutOrStdout(), summary(b, rows)); err != nil {
			return err
		}
		rows, columns = atlas.Nearest(rows, 0.5, listed), columns[:slices.Index(columns, "chance")]
	}
	out := cli.Output(c.Command, cli.WithSource(imported, columns...)...)
	for _, r := range rows {
		values := table.Values{
			"contract":    table.Cells(b, r.Stones()),
			"stones":      table.Int(r.Stones().Len()),
			"orbit":       table.Int(r.Orbit),
			"black_wins":  table.Float(r.BlackWins, 3),
			"low":         table.Float(r.Low, 3),
			"high":        table.Float(r.High, 3),
			"basis":       table.Estimated.Value(),
			"advice":      table.Verbatim(adviceName(b, r.Advice)),
			"chance":      table.Float(r.Chance, 3),
			"playouts":    table.Int(r.Playouts),
			"engine":      table.Text(r.Engine),
			"sampled":     table.Bool(r.Sampled),
			"chance_low":  table.Float(r.ChanceLow, 3),
			"chance_high": table.Float(r.ChanceHigh, 3),
		}
		if r.Proved {
			values["basis"] = table.Proved.Value()
		}
		maps.DeleteFunc(values, func(name string, _ table.Value) bool { return !slices.Contains(columns, name) })
		cli.MarkImported(values, imported)
		if err := out.Write(table.Row{Board: b, Values: values}); err != nil {
			return err
		}
	}
	return out.Close()
}

func adviceName(b *game.Board, advice game.Move) string {
	if advice == game.NoMove {
		return "stone"
	}
	return b.MoveName(advice)
}
