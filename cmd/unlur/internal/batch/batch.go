// Package batch has the batch and worker commands, which run long jobs on one machine or many.
package batch

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/cmd/unlur/internal/journal"
	"unlur/cmd/unlur/internal/listing"
	"unlur/experiments/batch"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver"
)

type command struct {
	*cobra.Command
	search         *cli.SearchFlags
	queue          *cluster.Flags
	list           *listing.Flags
	out            string
	details, check bool

	jobs    []batch.Job
	classes []contracts.Class // of all jobs
	journal *journal.Journal  // has the results
}

// Command returns the batch command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "batch JOBFILE",
		Short: "Solve the contracts of a job file, on one machine or many",
		Long: `Solve every position of a job file, and print one table. The file is a table with
one job a row (- is standard input):

  game,size,rules,stones,budget,split
  unlur,3,standard,all,10s,1
  unlur,4,no-foul,10-12,1m,1
  hex,5,standard,1,30s,0

Only size, stones and budget are required. Budgets rise in rounds up to the job's,
and a position that outlasts it is split among the workers, at most as many moves
deep as split says. What is still open then is "unknown". --timeout caps every budget.

The queue runs inside this process unless --nats names a server, where workers can
join. After Ctrl-C or a crash, the same command goes on from the results so far.`,
		Example: `  unlur batch jobs.csv --out table.csv
  unlur batch jobs.csv --db proved --nats tls://hub:4222 --creds team.creds`,
		Args: cobra.ExactArgs(1),
	}}
	c.search = cli.AddSearchFlags(c.Command)
	c.queue, c.list = cluster.AddFlags(c.Command, c.search), listing.AddFlags(c.Command)
	c.Flags().StringVar(&c.out, "out", "", "keep the table in `FILE`, in the format of its ending, and go on from it")
	cli.AddForceFlag(c.Command)
	c.Flags().BoolVar(&c.details, "details", false, "add best_move and nodes, which differ from run to run")
	c.Flags().BoolVar(&c.check, "check", false, "only check the job file, and print its jobs")
	c.RunE = func(_ *cobra.Command, args []string) error { return c.run(args[0]) }
	return c.Command
}

func (c *command) run(path string) (err error) {
	if c.out == "-" {
		c.out = ""
	}
	if err := cmp.Or(c.queue.Check(), cli.CheckOutput("--out", c.out, path)); err != nil {
		return err
	}
	if c.jobs, err = c.readJobs(path); err != nil {
		return err
	}
	if c.check {
		return c.printJobs(c.jobs)
	}
	if err := cli.CheckColumns(c.Command, c.columns()...); err != nil {
		return err
	}
	unlock, err := cli.LockOutput("--out", c.out)
	if err != nil {
		return err
	}
	defer unlock()
	format := cli.FormatOf(c.Command, c.out, table.FormatText)
	if err := cmp.Or(c.Flags().Set("format", format.String()), c.listClasses()); err != nil {
		return err
	}
	return c.search.WithSolver(func(s *solver.Solver) error {
		if c.out == "" || cli.IsStream(c.out) {
			return c.runToStream(s, path)
		}
		return c.runToFile(s)
	}, c.capBudgets, c.queue.Configure)
}

func (c *command) capBudgets(config *solver.Config) {
	if config.Timeout > 0 {
		for i := range c.jobs {
			c.jobs[i].Budget = min(c.jobs[i].Budget, config.Timeout)
		}
	}
}

func (c *command) readJobs(path string) ([]batch.Job, error) {
	in, err := cli.Open(c.Command, path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	jobs, err := batch.ReadJobs(c.Context(), cli.Noting(c.Command, path, in))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	return jobs, nil
}

// listClasses lists the rows of the table.
func (c *command) listClasses() error {
	for _, job := range c.jobs {
		classes, err := job.Classes()
		if err != nil {
			return err
		}
		c.classes = slices.Grow(c.classes, job.Positions)
		for class := range classes {
			if err := c.Context().Err(); err != nil {
				return err
			}
			c.classes = append(c.classes, class)
		}
	}
	return nil
}

var (
	boardColumns  = []string{"game", "size", "rules"}
	plainColumns  = []string{"contract", "stones", "orbit", "to_move", "winner"}
	detailColumns = []string{"best_move", "nodes"}
)

// columns returns those of the table, but for source.
func (c *command) columns() []string {
	if c.details {
		return slices.Concat(boardColumns, plainColumns, detailColumns)
	}
	return slices.Concat(boardColumns, plainColumns)
}

// A selection says which rows to print.
type selection int

const (
	finalRows   selection = iota // all, of a finished run
	interimRows                  // all, with those that are still open as unknown
	provedRows
)

// printRows prints rows as they are now. The run may go on meanwhile.
func (c *command) printRows(w io.Writer, rows selection) error {
	imported := c.count(func(r contracts.Row) bool { return r.Basis.IsImported() }) > 0
	summary := &listing.Contracts{Classes: len(c.classes)}
	out := c.list.Start(w, summary, cli.WithSource(imported, c.columns()...)...)
	out.Interim = rows != finalRows
	for _, class := range c.classes {
		r := c.row(class)
		if r.Basis.IsImported() && !imported {
			// It has come since the columns were chosen, and waits for the next write.
			r.Result = solver.Result{BestMove: game.NoCell}
		}
		if rows == provedRows && !isProved(r) {
			continue
		}
		summary.Add(r)
		b := r.Position.Board
		values := table.Values{
			"contract": table.Cells(b, r.Stones()), "stones": table.Int(r.Stones().Len()), "orbit": table.Int(r.Orbit),
			"to_move": table.Text(r.Position.ToMove.String()), "winner": table.Text(r.Winner.String()),
		}
		cli.MarkImported(values, r.Basis)
		if c.details {
			values["best_move"], values["nodes"] = table.Cell(b, r.BestMove), table.Int(r.Nodes)
		}
		row := table.Row{Board: b, Values: values}
		if out.MayDraw() {
			row.Diagram = r.Position.Diagram(nil)
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Close()
}

func (c *command) printJobs(jobs []batch.Job) error {
	out := cli.Output(c.Command, "stones", "budget", "split", "positions")
	for _, j := range jobs {
		_ = out.Write(table.Row{Board: j.Board, Values: table.Values{ // Close returns the error.
			"stones": table.Verbatim(fmt.Sprintf("%d-%d", j.Stones.Min, min(j.Stones.Max, mostStones(j.Board)))),
			"budget": table.Verbatim(j.Budget.String()), "split": table.Int(j.Split),
			"positions": table.Int(j.Positions),
		}})
	}
	return out.Close()
}

func mostStones(b *game.Board) int { return max(b.ContractCells().Len(), 1) }
