// Package analyse is the analyse command, which values every move of a position.
package analyse

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver"
	"unlur/solver/estimate"
)

const defaultTimeout = 5 * time.Second

var columns = []string{"move", "chance", "low", "high", "basis", "visits", "line", "engine"}

type command struct {
	*cobra.Command
	position *cli.PositionFlags
	search   *cli.SearchFlags
	model    *cli.ModelFlag
	config   estimate.Config
}

// Command returns the analyse command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:     "analyse",
		Aliases: []string{"analyze"},
		Short:   "Value every move of a position: should I pass, and what is the best reply?",
		Long: `Give each legal move's chance for the seat that makes it, the best first. In the
contract those are the pass and each stone. A chance is proved where the built-in
tables, --db or the solver decide it, and otherwise the engine's estimate.

In the contract on sides 6 and 8, an estimate is the score in the recorded games
on that contract, or else the score that the atlas would predict, and low and high
are its 95% interval. Elsewhere it is the opinion of a search, which has no
interval: "unlur estimate" measures a position by games.
An early contract stone needs a long search, and has no figure until it has had one.`,
		Example: `  unlur analyse --size 6 --contract b3,c5,d2,f6
  unlur analyse --size 6 --moves "f6 d3 h3 pass e5" --timeout 30s
  unlur analyse game.sgf --ply 20 --format csv`,
	}}
	c.position = cli.AddPositionFlags(c.Command)
	c.search = cli.AddSearchFlags(c.Command)
	c.model = cli.AddModelFlag(c.Command)
	c.Flag("timeout").Usage = "think for this `DURATION` (default " + defaultTimeout.String() +
		", or with --playouts no limit)"
	c.Flags().IntVar(&c.config.Playouts, "playouts", 0,
		"stop after about `N` playouts, of which a position that the network judges counts as 20")
	c.Flags().Uint64Var(&c.config.Seed, "seed", 1, "the seed `N` of all random choices")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	if c.config.Playouts < 0 || c.config.Playouts > estimate.MaxPlayouts {
		return cli.Usagef("--playouts %d is out of range: use 1 to %d", c.config.Playouts, estimate.MaxPlayouts)
	}
	if err := cli.CheckColumns(c.Command, columns...); err != nil {
		return err
	}
	g, err := c.position.Game()
	if err != nil {
		return err
	}
	if g.Ending().Over() {
		return errors.New("the game is over, so there is no move: give an earlier position, or use review")
	}
	if err := c.model.Apply(&c.config); err != nil {
		return err
	}
	analyst := &analysis.Analyst{}
	return c.search.WithSolver(func(s *solver.Solver) error {
		c.config.Solver, analyst.Solver = s, s
		study, err := analyst.Study(analysis.LineAt(g), c.config)
		if err != nil {
			return err
		}
		options, err := study.Analyse(c.Context())
		if err != nil {
			return err
		}
		a := answer{g, study.Report().Position, options, c.config.Engine(g.Position().Board)}
		if cli.WantsProse(c.Command) {
			err = a.writeSummary(c.OutOrStdout())
		}
		return cmp.Or(err, c.writeTable(a), c.Context().Err())
	}, func(config *solver.Config) {
		analyst.Store, analyst.Threads = config.Store, config.Threads
		c.config.Threads, c.config.Timeout = config.Threads, config.Timeout
		if config.Timeout == 0 && c.config.Playouts == 0 {
			c.config.Timeout = defaultTimeout
		}
	})
}

// An answer is what the command prints.
type answer struct {
	game     game.Game
	position analysis.Assessment
	options  []estimate.Option
	engine   string
}

func (a answer) isImported() bool {
	return slices.ContainsFunc(a.options, func(o estimate.Option) bool { return o.Basis.IsImported() })
}

func (c *command) writeTable(a answer) error {
	b, columns := a.game.Position().Board, slices.Clip(columns)
	if slices.ContainsFunc(a.options, func(o estimate.Option) bool { return o.Games > 0 }) {
		columns = append(columns, "games")
	}
	out := cli.Output(c.Command, cli.WithSource(a.isImported(), columns...)...)
	for _, o := range a.options {
		values := table.Values{
			"move":   table.Move(b, o.Move),
			"chance": table.Float(o.Chance, 3),
			"low":    table.Float(o.Low, 3),
			"high":   table.Float(o.High, 3),
			"basis":  table.Basis(o.Basis),
			"visits": table.Int(o.Visits),
			"line":   table.List(lineNames(b, o)),
		}
		if !cli.WantsProse(c.Command) { // the summary names it once
			values["engine"] = table.Text(a.engine)
		}
		if o.Games > 0 {
			values["games"] = table.Int(o.Games)
		}
		cli.MarkImported(values, o.Basis)
		if err := out.Write(table.Row{Board: b, Values: values}); err != nil {
			return err
		}
	}
	return out.Close()
}

// lineNames returns the move, and the start of the best play after it.
func lineNames(b *game.Board, o estimate.Option) []string {
	const longest = 10
	moves := append([]game.Move{o.Move}, o.Line...)
	return b.MoveNames(moves[:min(len(moves), longest)])
}
