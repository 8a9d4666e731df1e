package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/journal"
	"unlur/experiments/batch"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/solver"
	"unlur/tt"
)

// A keeper is where a run's results outlive it.
type keeper struct {
	// changed is called after each new result. An error ends the run.
	changed func() error
	// deliver writes the rows, of a finished run or not.
	deliver func(finished bool) error
	// howToGoOn tells the user of a stopped run.
	howToGoOn func() string
}

// runToFile keeps --out up to date as the run goes.
func (c *command) runToFile(s *solver.Solver) error {
	out, err := c.openOut()
	if err != nil {
		return err
	}
	stopSaving := atomicfile.KeepSaving(out.save)
	err = c.runJobs(s, keeper{
		changed: func() error {
			out.unsaved.Store(true)
			return cmp.Or(c.journal.Err(), out.err())
		},
		deliver: func(finished bool) error {
			stopSaving()
			rows := interimRows
			if finished {
				rows = finalRows
			}
			if out.write(rows); out.err() != nil { // The rows must go somewhere.
				return errors.Join(out.err(), c.printRows(c.OutOrStdout(), provedRows))
			}
			return nil
		},
		howToGoOn: func() string { return journal.GoOnFrom(c.out, c.queue.Fresh()) },
	})
	stopSaving()
	return cmp.Or(err, c.journal.Close())
}

// runToStream prints the table once, when the run ends. Until then the results are in --db, or else in the cache.
func (c *command) runToStream(s *solver.Solver, jobFile string) (err error) {
	k := keeper{changed: func() error { return nil }}
	k.deliver = func(finished bool) error {
		rows := provedRows
		if finished {
			rows = finalRows
		}
		if c.out == "" {
			return c.printRows(c.OutOrStdout(), rows)
		}
		return atomicfile.Write(c.out, func(w io.Writer) error { return c.printRows(w, rows) })
	}
	if c.search.DB != "" {
		c.journal = journal.New("")
		k.howToGoOn = func() string { return journal.GoOnFrom(c.search.DB, c.queue.Fresh()) }
		return c.runJobs(s, k)
	}
	name := []any{"batch", jobFile}
	if jobFile == "-" {
		for _, job := range c.jobs {
			name = append(name, job.Board, job.Stones)
		}
	}
	folder := journal.OpenFolder(journal.InCache(name...), c.queue.Fresh())
	defer func() { folder.Release(err == nil) }()
	c.journal, k.howToGoOn = folder.Journal, func() string { return folder.HowToGoOn(c.queue.Fresh()) }
	return c.runJobs(s, k)
}

func isProved(r contracts.Row) bool { return r.Winner != game.Unknown }

// runJobs goes on from c.journal, and delivers the rows however the run ends, unless two results disagree.
func (c *command) runJobs(s *solver.Solver, k keeper) error {
	opts, err := c.queue.Options(s)
	if err != nil {
		return err
	}
	c.storeEarlier(opts.Store)
	progress := cli.StartProgress("positions", 0, s.Nodes)
	defer progress.Stop()
	opts.Progress, opts.Earlier = progress.Set, c.earlier
	opts.Found = func(p game.Position, f batch.Finding) error {
		switch known := c.journal.Get(p); {
		case known.Winner != game.Unknown && f.Winner == game.Unknown: // The details of a copied row are still missing.
		case known.Copied && !known.Basis.IsImported() && known.Winner != f.Winner:
			return fmt.Errorf("%w on %s: the winner is %s by %s, and %s by this run",
				tt.ErrConflict, p, known.Winner, c.out, f.Winner)
		default:
			c.journal.Put(p, journal.Entry{Finding: f})
		}
		return k.changed()
	}
	finished := false
	err = batch.Run(c.Context(), c.jobs, opts, func([]contracts.Row) error {
		finished = true
		progress.Stop()
		return k.deliver(true)
	})
	progress.Stop()
	switch proved := c.count(isProved); {
	case finished:
		return err
	case errors.Is(err, tt.ErrConflict):
		return fmt.Errorf("%w\nThe run has stopped. Find the faulty side, then start again with --fresh and a new --db",
			err)
	case c.Context().Err() != nil:
		return errors.Join(k.deliver(false), cli.Stopped("%s of %s positions are solved. %s",
			humanize.Comma(int64(proved)), humanize.Comma(int64(len(c.classes))), k.howToGoOn()))
	case proved > 0:
		if failure := k.deliver(false); !errors.Is(failure, err) {
			return errors.Join(err, failure)
		}
	}
	return err
}

// earlier returns what the journal has, unless that was copied from a table without the columns that this run needs.
func (c *command) earlier(p game.Position) (batch.Finding, bool) {
	e := c.journal.Get(p)
	lacksDetails := c.details && e.Copied && e.Nodes == 0
	return e.Finding, !lacksDetails
}

// storeEarlier gives a database the results of earlier runs that it lacks. It takes none that was copied from a table.
func (c *command) storeEarlier(store *tt.Store) {
	if store == nil {
		return
	}
	for p, e := range c.journal.Entries {
		if !e.Copied && !p.Ending().Over() {
			zone := p.Board.Cells()
			store.Put(p, tt.Record{Winner: e.Winner, Move: e.Move, Zone: zone, Nodes: e.Nodes, Basis: e.Basis})
		}
	}
}

func (c *command) row(class contracts.Class) contracts.Row {
	e := c.journal.Get(class.Position)
	result := solver.Result{Winner: e.Winner, BestMove: e.Move, Nodes: e.Nodes, Basis: e.Basis.ImportedIf(e.Copied)}
	return contracts.Row{Class: class, Result: result}
}

func (c *command) count(wanted func(contracts.Row) bool) (rows int) {
	for _, class := range c.classes {
		if wanted(c.row(class)) {
			rows++
		}
	}
	return rows
}
