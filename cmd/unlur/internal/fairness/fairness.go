// Package fairness is the fairness command, which prints the exact measures of
// a board's contracts, or judges one contract.
package fairness

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/experiments/report"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

var errHex = cli.Usagef("Hex has no contract: see unlur opening --game hex --swap")

type command struct {
	*cobra.Command
	position        *cli.PositionFlags
	library         *lab.LibraryFlags
	model           *cli.ModelFlag
	table, stones   string
	solve, allMoves bool
	sheet           *string
	engine          estimate.Config
}

// Command returns the fairness command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "fairness",
		Short: "Say whether a contract is fair, or measure all of a board's contracts",
		Long: `Without --size, compare the rule sets and sizes in one table. With it, measure that
board's contracts. Sides 2 and 3 are complete, and side 4 comes from the built-in
table. What no table or database holds is counted as unknown, and what rests on
--from or on db import has the source "imported".

--table compare with --size and --rules gives a row for each size and rule set: proved
within --timeout (default 10s) up to side 4, and measured by games elsewhere. --size
may then be a range, and --rules and --model may be repeated. See docs/rules.md.

Given a contract, by --contract or as any position, say whether it is fair, and what
the next seat should do. The answer is a proof, which is tried for 10 s or --timeout,
or else a panel of players plays until the verdict is clear, in about half a minute.
--table fair lists the contracts of sides 6 and 8 that are confirmed as fair.

CSV and TSV hold one table, by default "stones", and LaTeX has only the main columns
unless --columns names others. docs/contracts.md defines the measures, and
docs/fairness.md the panel.`,
		Example: `  unlur fairness
  unlur fairness --size 3
  unlur fairness --size 2-8 --rules standard --rules opening=pie-4 --table compare
  unlur fairness --size 4 --table frontier --format csv
  unlur fairness --size 6 --contract b3,d4,d5,e4
  unlur fairness --size 6 --table fair --sheet contracts.html
  unlur fairness --size 4 --rules no-foul --stones 12-13 --solve --timeout 10s --db proved`,
	}}
	c.position, c.library = cli.AddPositionFlags(c.Command), lab.AddLibraryFlags(c.Command)
	c.model = cli.AddModelFlag(c.Command).ForPanel()
	c.sheet = lab.AddSheetFlag(c.Command)
	c.Flags().StringVar(&c.table, "table", "", "print only the table `NAME`, in full: compare, stones, phase, "+
		"frontier, hurts, kind, distance, spread, classes or fair")
	c.Flags().StringVar(&c.stones, "stones", "all", "the `RANGE` of stones in a contract: A-B, A, or A- for A or more")
	c.Flags().BoolVar(&c.solve, "solve", false, "first solve the unknown contracts, each within --timeout")
	c.Flags().BoolVar(&c.allMoves, "all-moves", false,
		"as --solve, and also find the missing lists of White's winning moves")
	c.Flags().Uint64Var(&c.engine.Seed, "seed", 1, "play new games, with the seed `N`")
	c.Flags().IntVar(&c.engine.Games, "games", 0,
		"play at most `N` new games on a contract (default: by the board), "+
			"or for each figure of a comparison (default 90)")
	c.Flags().IntVar(&c.engine.Playouts, "playouts", panel.DefaultPlayouts, lab.PlayoutsUsage)
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	isFair := strings.EqualFold(c.table, fairTable)
	switch {
	case c.given("sheet") && !isFair:
		return cli.Usagef("--sheet needs --table fair")
	case c.position.Given():
		return c.judge()
	case c.wantsDesigns():
		return c.compare(report.Options{Format: report.Format(cli.Format(c.Command).String())})
	case c.position.NamesSeveral():
		return cli.Usagef("--table %s is of one board: give one --size and one --rules", c.table)
	case c.given("games", "playouts"):
		return cli.Usagef("--games and --playouts need --contract, or --table compare with --size or --rules")
	}
	if err := cmp.Or(c.position.Check(), c.position.Records.Check()); err != nil {
		return err
	}
	if isFair {
		return c.listFair()
	}
	opts := report.Options{Format: report.Format(cli.Format(c.Command).String())}
	if c.table != "" {
		var err error
		opts.Table, err = report.ParseTable(c.table)
		if err != nil {
			return cli.Usagef("--table: %w, or %s", err, fairTable)
		}
	}
	ofOneBoard := opts.Table != "" && opts.Table != report.Comparison
	if !ofOneBoard && !c.given("size", "game", "rules", "stones", "solve", "all-moves") {
		return c.print(opts, func(l *fairness.Library) ([]*fairness.Measures, error) { return l.Compare(c.Context()) })
	}
	b, err := c.position.Board()
	switch {
	case err != nil:
		return err
	case b.Kind() != game.Unlur:
		return errHex
	}
	stones, err := contracts.ParseRange(c.stones)
	if err != nil {
		return cli.Usagef("--stones: %w", err)
	}
	if c.given("stones") {
		opts.Stones = &stones
	}
	var tooLarge error
	if b.HasContract() || ofOneBoard {
		tooLarge = cli.Usage(contracts.CheckBook(b, stones))
	}
	if tooLarge != nil && (c.given("stones", "solve", "all-moves") || !c.given("from")) {
		return tooLarge
	}
	return c.print(opts, func(l *fairness.Library) ([]*fairness.Measures, error) {
		if tooLarge != nil { // The tables say which stones to measure.
			var ok bool
			if stones, ok, err = l.GivenStones(c.Context(), b); err != nil || !ok {
				return nil, cmp.Or(err, tooLarge)
			}
		}
		m, err := l.Measure(c.Context(), b, stones)
		return []*fairness.Measures{m}, err
	})
}

// wantsDesigns reports whether the flags ask for the comparison of some boards that they name. With --stones they
// ask for the counts of one board's contracts.
func (c *command) wantsDesigns() bool {
	isComparison := strings.EqualFold(strings.TrimSpace(c.table), string(report.Comparison))
	return !c.given("stones") && isComparison && c.given("size", "rules") || c.table == "" && c.position.NamesSeveral()
}

func (c *command) given(flags ...string) bool {
	for _, name := range flags {
		if c.Flags().Changed(name) {
			return true
		}
	}
	return false
}

// print measures some boards, with a progress bar, and prints their tables.
func (c *command) print(opts report.Options, measure func(*fairness.Library) ([]*fairness.Measures, error)) error {
	return c.library.WithLibrary(func(l *fairness.Library) error {
		progress := cli.StartProgress("contracts", 0, l.Solver.Nodes)
		l.Solve, l.AllMoves, l.Progress = c.solve, c.allMoves, progress.Set
		boards, err := measure(l)
		progress.Stop()
		// A run that is stopped while it solves prints what it has.
		if err != nil && (len(boards) == 0 || boards[0] == nil) {
			return err
		}
		if err := report.PrintMeasures(c.OutOrStdout(), opts, boards...); err != nil {
			return err
		}
		c.noteUnknown(boards)
		switch {
		case err != nil && c.given("db"):
			return cli.Stopped("what is not yet solved counts as unknown. To go on, run the same command again")
		case err != nil:
			return cli.Stopped(
				"what is not yet solved counts as unknown. With --db DIR, the same command resumes a run")
		}
		return nil
	})
}

// noteUnknown counts the unknown classes on standard error, for the formats that have no words for them.
func (c *command) noteUnknown(boards []*fairness.Measures) {
	if cli.Format(c.Command) == table.FormatText {
		return
	}
	for _, m := range boards {
		classes, unknown := 0, 0
		for class := range m.Classes(contracts.All()) {
			classes++
			if class.Winner == game.Unknown {
				unknown++
			}
		}
		if unknown > 0 {
			c.PrintErrf("unlur: %s: %d of %d classes are unknown\n", m.Board, unknown, classes)
		}
	}
}
