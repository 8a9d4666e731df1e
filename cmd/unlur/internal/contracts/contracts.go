// Package contracts is the contracts command, which solves one contract of each symmetry class.
package contracts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/journal"
	"unlur/cmd/unlur/internal/listing"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver"
)

type command struct {
	*cobra.Command
	boards                 *cli.BoardFlags
	search                 *cli.SearchFlags
	list                   *listing.Flags
	stones, order, archive string
	from                   []string
	allMoves               bool
	verify, recheck, fresh bool
}

// Command returns the contracts command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "contracts",
		Short: "Prove who wins each contract, up to symmetry",
		Long: `Solve one contract of each symmetry class, with White to move. The orbit is the
number of contracts in the class. A contract that runs out of time is "unknown".

Text gives the answer, a line for each class, and totals. A long run prints its
lines as they come, and the answer last. On a board X is a contract stone, * is
White's best move or a winning move, and ? is a move that there was no time to decide.`,
		Example: `  unlur contracts --size 3 --all-moves
  unlur contracts --size 3 --stones 3 --boards
  unlur contracts --size 4 --stones 10-11 --format csv
  unlur contracts --size 4 --order fair --db proved --archive side4.tsv.gz --format tsv
  unlur contracts --size 4 --verify --archive side4.tsv.gz --format tsv`,
		Args: cobra.NoArgs,
	}}
	c.boards, c.search = cli.AddBoardFlags(c.Command), cli.AddSearchFlags(c.Command)
	c.list = listing.AddFlags(c.Command)
	c.Flags().StringVar(&c.stones, "stones", "all", "the `RANGE` of stones in a contract: A-B, A, or A- for A or more")
	c.Flags().BoolVar(&c.allMoves, "all-moves", false, "list every winning move of White")
	c.Flags().StringVar(&c.order, "order", contracts.ByStones.String(),
		"the `ORDER` of work and rows: stones, fair (closest first) or easy (most one-sided first)")
	c.Flags().StringVar(&c.archive, "archive", "",
		"keep the table in `FILE` (.tsv or .tsv.gz), and go on from it if it exists")
	c.Flags().BoolVar(&c.fresh, "fresh", false, "start the archive over")
	c.Flags().BoolVar(&c.verify, "verify", false,
		"solve each contract alone, and pass its certificate through the checker")
	c.Flags().StringArrayVar(&c.from, "from", nil,
		"go on from the table in `FILE` (may be repeated). With --verify, only its checked rows are kept")
	c.Flags().BoolVar(&c.recheck, "recheck", false,
		"as --verify, and prove the checked rows of the archive and --from again too")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	b, err := c.boards.Board()
	if err != nil {
		return err
	}
	stones, err := contracts.ParseRange(c.stones)
	if err != nil {
		return cli.Usagef("--stones: %w", err)
	}
	order, err := contracts.ParseOrder(c.order)
	if err != nil {
		return cli.Usage(err)
	}
	total, err := contracts.CountContext(c.Context(), b, stones)
	if errors.Is(err, context.Canceled) {
		return err
	}
	err = cmp.Or(err, order.Check(b, stones), c.checkArchive(total), cli.CheckColumns(c.Command, c.columns()...))
	if err != nil {
		return cli.Usage(err)
	}
	c.verify = c.verify || c.recheck
	if _, err := c.search.Config(); err != nil {
		return err
	}
	unlock, err := cli.LockOutput("--archive", c.archive)
	if err != nil {
		return err
	}
	defer unlock()
	l, err := c.newCheckpoint(b, stones, total)
	if err != nil {
		return err
	}
	opts := contracts.Options{AllMoves: c.allMoves, Parallel: c.search.Threads(), Order: order, Checkpoint: l}
	if c.verify {
		return c.search.WithConfig(func(config solver.Config) error {
			l.store = config.Store
			return c.print(contracts.Verify(c.Context(), config, b, stones, opts), l, total, nil)
		})
	}
	return c.search.WithSolver(func(s *solver.Solver) error {
		return c.print(contracts.Solve(c.Context(), s, b, stones, opts), l, total, s.Nodes)
	}, func(config *solver.Config) { l.store = config.Store })
}

func (c *command) checkArchive(total int) error {
	switch {
	case c.archive == "" && c.fresh:
		return errors.New("--fresh needs --archive")
	case c.archive == "-":
		return errors.New("--archive needs a file: for standard output, use --format tsv")
	case c.archive != "" && total > maxArchived:
		return fmt.Errorf("--archive takes at most %d classes, and there are %d: use --format tsv", maxArchived, total)
	case c.fresh && slices.ContainsFunc(c.from, c.isArchive):
		return errors.New("--fresh would erase the table of --from: leave one of them out")
	}
	return nil
}

// print writes the rows as they come, and keeps the archive up to date until they end, however they do.
func (c *command) print(rows iter.Seq2[contracts.Row, error], l *checkpoint, total int, nodes func() uint64) error {
	progress := cli.StartProgress("contracts", total, nodes)
	defer progress.Stop()
	summary := &listing.Contracts{Classes: total}
	out := c.list.Start(c.OutOrStdout(), summary, c.columns()...)
	out.OneBoard = true
	known := 0
	write := func(r contracts.Row) error {
		l.printed(r)
		if r.Winner != game.Unknown {
			known++
		}
		if _, taken := l.Lookup(r.Class); taken {
			summary.AddEarlier(r)
		} else {
			summary.Add(r)
		}
		progress.Add(1)
		return out.Write(c.row(r, out.MayDraw()))
	}
	l.start()
	var err error
	for row, failure := range rows {
		if err = failure; err == nil {
			err = write(row)
		}
		if err != nil {
			break
		}
	}
	// The archive comes first, since the output may be blocked.
	unsaved := l.finish()
	if errors.Is(err, context.Canceled) {
		for _, row := range l.rest() {
			_ = write(row) // Close returns the error.
		}
		err = cli.Stopped("%d of %d classes are solved. %s", known, total, c.howToGoOn(unsaved))
	}
	return errors.Join(cmp.Or(out.Close(), err), unsaved)
}

// howToGoOn tells the user of a stopped run.
func (c *command) howToGoOn(unsaved error) string {
	switch {
	case c.archive != "" && unsaved == nil && c.recheck:
		return "They are in " + c.archive + ". --recheck starts again, and --verify goes on with the unchecked rows"
	case c.archive != "" && unsaved == nil:
		return journal.GoOnFrom(c.archive, c.fresh)
	case c.search.DB != "" && !c.verify:
		return journal.GoOnFrom(c.search.DB, false)
	case !c.verify && cli.Format(c.Command) != table.FormatText && cli.Format(c.Command) != table.FormatLaTeX:
		return "To go on, give the rows that were printed to --from. " +
			"With --archive FILE, the same command resumes a run"
	}
	return "Their rows were printed, and are not kept. With --archive FILE, the same command resumes a run"
}

func (c *command) columns() []string {
	columns := []string{"contract", "stones", "orbit", "winner", "best_move"}
	if c.allMoves {
		columns = append(columns, "winning_moves", "unknown_moves")
	}
	return append(columns, "nodes", "seconds", "lemmas", "source")
}

func (c *command) row(r contracts.Row, draw bool) table.Row {
	row := table.Row{Board: r.Position.Board, Values: values(r)}
	row.Values["stones"], row.Values["orbit"] = table.Int(r.Stones().Len()), table.Int(r.Orbit)
	row.Values["seconds"] = table.Float(r.Elapsed.Seconds(), 3)
	if !c.allMoves { // An earlier table may have the lists.
		delete(row.Values, "winning_moves")
	}
	if !c.allMoves || cli.Format(c.Command) == table.FormatText && r.UnknownMoves.IsEmpty() {
		delete(row.Values, "unknown_moves")
	}
	if draw {
		row.Diagram = r.Position.Diagram(cli.MoveMarks(r.Result))
	}
	return row
}

// values returns the fields that an archive keeps.
func values(r contracts.Row) table.Values {
	b := r.Position.Board
	v := table.Values{
		"contract":  table.Cells(b, r.Stones()),
		"winner":    table.Text(r.Winner.String()),
		"best_move": table.Cell(b, r.BestMove),
		"nodes":     table.Int(r.Nodes),
	}
	if r.Lemmas > 0 {
		v["lemmas"] = table.Int(r.Lemmas)
	}
	cli.MarkImported(v, r.Basis)
	if r.AllMoves {
		v["winning_moves"], v["unknown_moves"] = table.Cells(b, r.WinningMoves), table.Cells(b, r.UnknownMoves)
	}
	return v
}
