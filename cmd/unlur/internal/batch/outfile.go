package batch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/journal"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/atomicfile"
	"unlur/internal/table"
)

// progressEnding is added to the name of --out for its journal. That has what a table cannot hold
// in every format: checksums, the budgets that were used up, and the digest and the columns of each table.
const progressEnding = ".progress"

var (
	errOtherRows    = errors.New("it has rows of positions that are not in these jobs")
	errOtherColumns = errors.New("it has columns that this run would drop, such as those of --details")
)

// An outFile is the file of --out. It has a row for every position from the start, unknown at
// first, so that it is a whole table whenever the run ends.
type outFile struct {
	*command
	unsaved atomic.Bool
	failure atomic.Pointer[error] // of the last write
}

// openOut goes on from the file if it holds this batch's table, and otherwise refuses it unless the user
// has asked to replace it. It starts c.journal. The caller holds the file's lock.
func (c *command) openOut() (*outFile, error) {
	path := c.out + progressEnding
	earlier, err := journal.Read(path)
	if err == nil {
		err = c.readOut(earlier)
	}
	force, _ := c.Flags().GetBool("force")
	isRicher := errors.Is(err, errOtherRows) || errors.Is(err, errOtherColumns)
	asked := force || c.queue.Fresh() && isRicher
	switch {
	case err != nil && !asked:
		return nil, cli.Usagef("--out: %s is left as it is, since %w: choose another name, or add --force", c.out, err)
	case earlier == nil || c.queue.Fresh():
		c.journal = journal.New(path)
		if earlier != nil {
			c.journal.Notes = earlier.Notes // The old table stays known until it is replaced.
		}
	default:
		c.journal = earlier
	}
	if err := c.journal.Start(); err != nil {
		return nil, err
	}
	out := &outFile{command: c}
	out.write(interimRows)
	return out, out.err()
}

// readOut compares the file with its journal, and returns what would be lost by replacing it.
// It leaves in the journal only what this batch can go on from.
func (c *command) readOut(j *journal.Journal) error {
	listed := make(map[game.Position]bool, len(c.classes))
	for _, class := range c.classes {
		listed[class.Position] = true
	}
	var lost error
	for p, e := range j.Entries {
		if !listed[p] {
			delete(j.Entries, p)
			if e.Winner != game.Unknown {
				lost = errOtherRows
			}
		}
	}
	notes := j.Notes
	j.Notes = nil
	f, err := os.Open(c.out)
	if errors.Is(err, os.ErrNotExist) { // Whoever removes the table wants to start over.
		clear(j.Entries)
		return nil
	}
	if err != nil {
		return err
	}
	defer f.Close()
	sum := sha256.New()
	size, err := io.Copy(sum, f)
	if err != nil || size == 0 {
		return err
	}
	digest := fmt.Sprintf("%x", sum.Sum(nil))
	written := slices.IndexFunc(notes, func(note string) bool { return strings.HasPrefix(note, digest) })
	if written >= 0 {
		j.Notes = notes[written : written+1]
		if len(slices.DeleteFunc(strings.Fields(notes[written])[1:], c.prints)) > 0 {
			return errOtherColumns
		}
		return lost
	}
	return c.readTable(io.NewSectionReader(f, 0, size), j, listed, len(notes) > 0)
}

// readTable takes in a table that is not as this program left it. The rows of one that has no journal are
// imported. With a journal it may lack rows, or have been saved again by a spreadsheet, but may name no other winner.
func (c *command) readTable(in io.Reader, j *journal.Journal, listed map[game.Position]bool, hasJournal bool) error {
	columns := table.Columns{
		Required: slices.Concat(boardColumns, plainColumns),
		Optional: slices.Concat(detailColumns, []string{"source"}),
	}
	dropped := slices.DeleteFunc(slices.Concat(columns.Required, detailColumns), c.prints)
	copied := map[game.Position]journal.Entry{}
	var lost error
	err := table.ReadWhole(in, columns, func(row table.Record) error {
		p, e, err := parseRow(row)
		switch {
		case err != nil:
			return err
		case !listed[p]:
			lost = errOtherRows
		case e.Winner == game.Unknown, e.Winner == j.Get(p).Winner:
		case hasJournal:
			return fmt.Errorf("no run has proved the winner %s", e.Winner)
		default:
			copied[p] = e
		}
		if lost == nil && slices.ContainsFunc(dropped, row.Has) {
			lost = errOtherColumns
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("it is not the table of this batch, or has been edited (%w)", err)
	}
	for p, e := range copied {
		j.Entries[p] = e
	}
	return lost
}

func parseRow(row table.Record) (p game.Position, e journal.Entry, err error) {
	field := row.Get
	p, err = cli.ParsePosition(field("game"), field("size"), field("rules"), field("contract"), "", field("to_move"))
	if err != nil {
		return p, e, err
	}
	winner, winnerErr := game.ParseOutcome(field("winner"))
	move, moveErr := p.Board.ParseCells(field("best_move"))
	e.Nodes, _ = strconv.ParseUint(table.WithoutZeroFraction(field("nodes")), 10, 64) // 0 without --details
	e.Winner, e.Move, e.Copied = winner, move.First(), true
	e.Basis = basis.ProvedIf(winner != game.Unknown).ImportedIf(field("source") != "")
	return p, e, errors.Join(winnerErr, moveErr)
}

// printed returns the columns of the table, but for source, or else those of --columns.
func (c *command) printed() []string {
	if chosen := c.Flag("columns"); chosen.Changed {
		return strings.Split(chosen.Value.String(), ",")
	}
	return c.columns()
}

func (c *command) prints(column string) bool { return slices.Contains(c.printed(), column) }

// save writes the table if it lacks a result, and reports whether it did.
func (o *outFile) save() bool {
	if !o.unsaved.Swap(false) {
		return false
	}
	o.write(interimRows)
	return true
}

func (o *outFile) write(rows selection) {
	err := atomicfile.Write(o.out, func(w io.Writer) error {
		sum := sha256.New()
		err := cli.Compressed(o.out, io.MultiWriter(w, sum), func(w io.Writer) error { return o.printRows(w, rows) })
		// The note comes before the table appears, so that no crash makes that look edited.
		o.journal.Note(fmt.Sprintf("%x %s", sum.Sum(nil), strings.Join(o.printed(), " ")))
		return errors.Join(err, o.journal.Err())
	})
	o.failure.Store(&err)
}

func (o *outFile) err() error { return *o.failure.Load() }
