// Package atlas is the atlas command, which estimates every class of contracts of a board.
package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	runs "unlur/cmd/unlur/internal/journal"
	"unlur/experiments/analysis"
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
		Short: "Estimate Black's score on every class of contracts, and how to play the contract",
		Long: `Rate one contract of each symmetry class by a search, the close ones deepest.
What the built-in tables or --db prove is given as proved. On sides 6 and 8 the
rating predicts the score that fairness --contract measures, and low and high are
its 95% interval. That is wide: a search cannot show that a contract is fair.

The advice is the pass, a stone, or "stone" where it is some stone that leads out
of the range. Text gives a summary and the contracts nearest to even, and the
other formats every class.

Sides 6 and 8 have a built-in atlas, which answers at once for the stones that it
has in full. It is passed over with --fresh, or any flag that changes the search.
The same command goes on where an earlier run stopped.`,
		Example: `  unlur atlas --size 6
  unlur atlas --size 6 --stones 0-4 --format csv > atlas-6.csv
  unlur atlas --size 7 --stones 0-2 --sample 3-6`,
		Args: cobra.NoArgs,
	}}
	c.boards = cli.AddBoardFlags(c.Command)
	c.search = cli.AddSearchFlags(c.Command)
	c.model = cli.AddModelFlag(c.Command)
	c.Flag("db").Usage = "keep the searched rows in `DIR`, go on from them, and take its proved contracts"
	c.Flag("timeout").Usage = "stop one search of a class after this `DURATION` (default: never)"
	c.Flags().StringVar(&c.stones, "stones", "",
		"the `RANGE` of stones in a contract: A-B, or A (default: all of a built-in atlas, or else 0-3)")
	c.Flags().StringVar(&c.beyond, "sample", "", "also search random classes with this longer `RANGE` of stones")
	c.Flags().IntVar(&c.config.Sample, "sample-size", 1000, "draw `N` classes for each number of stones of --sample")
	c.Flags().BoolVar(&c.fresh, "fresh", false, "search even where there is a built-in atlas")
	c.Flags().IntVar(&c.config.Engine.Playouts, "playouts", 0,
		"give the closest contracts `N` playouts (default 32000)")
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
	if len(rows) == 0 {
		return c.survey(b, stones)
	}
	if c.search.DB == "" {
		return c.write(b, c.askedFor(rows, stones))
	}
	return c.search.WithConfig(func(config solver.Config) error {
		err := atlas.Prove(c.Context(), rows, &analysis.Analyst{Store: config.Store})
		return cmp.Or(err, c.write(b, c.askedFor(rows, stones)))
	})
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
	if err := cli.CheckColumns(c.Command, columns...); err != nil {
		return stones, err
	}
	return stones, cli.Usage(c.config.Check(c.Context(), b, stones))
}

// builtIn returns the rows of the built-in atlas that the flags ask for, with those on which
// their advice rests, or none if it cannot answer them.
func (c *command) builtIn(b *game.Board, stones contracts.Range) ([]atlas.Row, error) {
	if c.fresh || slices.ContainsFunc([]string{"model", "playouts", "seed", "timeout", "sample"}, c.Flags().Changed) {
		return nil, nil
	}
	if c.stones == "" {
		return atlas.BuiltInUpTo(b, game.CellLimit)
	}
	const lookAhead = 2 // stones, for the advice
	rows, err := atlas.BuiltInUpTo(b, min(stones.Max, game.CellLimit)+lookAhead)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(rows, func(r atlas.Row) bool { return !r.Sampled && r.Stones().Len() == stones.Max }) {
		return nil, nil
	}
	return rows, nil
}

// askedFor leaves the built-in rows that --stones asks for.
func (c *command) askedFor(rows []atlas.Row, stones contracts.Range) []atlas.Row {
	if c.stones == "" {
		return rows
	}
	return slices.DeleteFunc(rows, func(r atlas.Row) bool {
		return r.Sampled || r.Stones().Len() < stones.Min || r.Stones().Len() > stones.Max
	})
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
		engine.Solver, c.config.Analyst.Solver = s, s
		return c.resume(b, stones)
	}, func(config *solver.Config) {
		engine.Threads, engine.Timeout = config.Threads, config.Timeout
		c.config.Analyst = &analysis.Analyst{Store: config.Store}
	})
}

// resume goes on from the journal in --db, or else from one in the user's cache, which goes when the survey is done.
func (c *command) resume(b *game.Board, stones contracts.Range) error {
	inCache, dir := c.search.DB == "", filepath.Join(c.search.DB, "atlases")
	if inCache {
		dir = runs.InCache("atlas", b, stones, c.config.Beyond, c.config.Sample)
	}
	kept, done, err := openJournal(dir, b, c.config.Engine)
	if err != nil && inCache { // The user did not ask for that folder, so the survey does without.
		return c.surveyAndWrite(b, stones, runs.NotKept(err))
	}
	if err != nil {
		return err
	}
	c.config.Done, c.config.OnRow = done, kept.add
	err = c.surveyAndWrite(b, stones, runs.GoOnFrom(dir, false))
	return errors.Join(err, kept.close(inCache && err == nil))
}

func (c *command) surveyAndWrite(b *game.Board, stones contracts.Range, howToGoOn string) error {
	progress, total := cli.StartProgress("classes", 0, nil), 0
	c.config.OnProgress = func(done, all int) {
		progress.Set(done, all)
		total = all
	}
	rows, err := atlas.Survey(c.Context(), b, stones, c.config)
	progress.Stop()
	if err == nil {
		return c.write(b, rows)
	}
	// A summary would speak of classes that are missing.
	if failed := c.writeRows(rows, columns); failed != nil || c.Context().Err() == nil || total == 0 {
		return cmp.Or(failed, err)
	}
	return cli.Stopped("%d of %d classes are done. %s", len(rows), total, howToGoOn)
}

var columns = []string{
	"contract", "stones", "orbit", "black_wins", "low", "high", "basis", "advice",
	"chance", "chance_low", "chance_high", "playouts", "engine", "sampled", "rating", "format", "games",
}

// write gives programs every row, and people a summary and a few rows.
func (c *command) write(b *game.Board, rows []atlas.Row) error {
	if !cli.WantsProse(c.Command) || len(rows) == 0 {
		return c.writeRows(rows, columns)
	}
	isImported := anyImported(rows)
	text, rows := summary(b, rows)
	if isImported {
		text += "This may rest on imported records.\n"
	}
	if _, err := fmt.Fprint(c.OutOrStdout(), text); err != nil || len(rows) == 0 {
		return err
	}
	return c.writeRows(rows, slices.Concat(columns[:slices.Index(columns, "chance")], []string{"games"}))
}

func (c *command) writeRows(rows []atlas.Row, columns []string) error {
	out := cli.Output(c.Command, cli.WithSource(anyImported(rows), columns...)...)
	for _, r := range rows {
		row := tableRow(r, columns)
		cli.MarkImported(row.Values, r.Basis.Inherit(r.ChanceBasis))
		if err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Close()
}

func anyImported(rows []atlas.Row) bool {
	return slices.ContainsFunc(rows, func(r atlas.Row) bool { return r.Basis.Inherit(r.ChanceBasis).IsImported() })
}

// tableRow returns some of a row's fields.
func tableRow(r atlas.Row, columns []string) table.Row {
	b := r.Position.Board
	values := table.Values{
		"contract":    table.Cells(b, r.Stones()),
		"stones":      table.Int(r.Stones().Len()),
		"orbit":       table.Int(r.Orbit),
		"black_wins":  table.Float(r.BlackWins, 3),
		"low":         table.Float(r.Low, 3),
		"high":        table.Float(r.High, 3),
		"basis":       table.Basis(r.Basis),
		"advice":      table.Verbatim(adviceName(b, r.Advice)),
		"chance":      table.Float(r.Chance, 3),
		"chance_low":  table.Float(r.ChanceLow, 3),
		"chance_high": table.Float(r.ChanceHigh, 3),
		"playouts":    table.Int(r.Playouts),
		"engine":      table.Text(r.Engine),
		"sampled":     table.Bool(r.Sampled),
		"rating":      table.Float(r.Rating, 3),
		"games":       table.Int(r.Games),
		"format":      table.Int(atlas.Format),
	}
	cli.KeepColumns(values, columns)
	return table.Row{Board: b, Values: values}
}

func adviceName(b *game.Board, advice game.Move) string {
	if advice == game.NoMove {
		return "stone"
	}
	return b.MoveName(advice)
}
