package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/tt"
)

// A checkpoint gives a run the rows of earlier ones, and saves its own.
// It covers the tables of --from, the archive and the database.
type checkpoint struct {
	*command
	earlier map[game.Set]earlierRow // by contract; read-only once the run starts
	file    *archive                // nil without --archive
	store   *tt.Store               // nil without --db

	mu        sync.Mutex
	falseRows int
	unprinted map[game.Set]contracts.Row // rows of the range that are known, and not yet printed
}

// An earlierRow is a row of the archive or of --from, which knows which of them gave its winner.
type earlierRow struct {
	contracts.Row
	inArchive bool
}

func (c *command) newCheckpoint(b *game.Board, stones contracts.Range, total int) (*checkpoint, error) {
	l := &checkpoint{command: c, earlier: map[game.Set]earlierRow{}, unprinted: map[game.Set]contracts.Row{}}
	if c.archive != "" {
		if err := l.openArchive(b, stones, total); err != nil {
			return nil, err
		}
	}
	for _, path := range c.from {
		if c.isArchive(path) {
			continue
		}
		if err := l.read(b, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for contract, r := range l.earlier {
		if row, ok := l.Lookup(r.Class); ok && contract.Len() >= stones.Min && contract.Len() <= stones.Max {
			l.unprinted[contract] = row
		}
	}
	return l, nil
}

func (c *command) isArchive(path string) bool { return cli.SameFile(path, c.archive) }

// openArchive goes on from the file of --archive, if it exists and --fresh is not given.
func (l *checkpoint) openArchive(b *game.Board, stones contracts.Range, total int) (err error) {
	if l.file, err = l.newArchive(b, stones, total); err != nil {
		return err
	}
	info, err := os.Stat(l.archive)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if l.file.isPipe = !info.Mode().IsRegular(); l.file.isPipe || info.Size() == 0 {
		return nil
	}
	before, err := l.file.readHeading(b)
	if err != nil || l.fresh {
		return err
	}
	l.file.before = before
	if err := l.read(b, l.archive); err != nil {
		return fmt.Errorf("%s: %w\nThe archive is left as it is. Mend it, or start over with --fresh", l.archive, err)
	}
	return nil
}

// read takes in a table. Its rows count as imported, except those of the run's own archive that match their checksums.
func (l *checkpoint) read(b *game.Board, path string) error {
	in, err := cli.Open(l.Command, path)
	if err != nil {
		return err
	}
	defer in.Close()
	own := l.isArchive(path)
	rows, others := 0, 0
	err = contracts.ReadEach(cli.Noting(l.Command, path, in), func(r contracts.Row) error {
		rows++
		if r.Position.Board != b {
			others++
			return nil
		}
		r.Basis = r.Basis.ImportedIf(!own || !r.Intact)
		if r.Winner == game.Unknown {
			r.Basis = basis.Unknown
		}
		r.Elapsed = 0
		return l.admit(r, own)
	})
	switch {
	case err != nil:
		return err
	case others > 0 && others == rows:
		return cli.Usagef("%d of its %d rows are not for %s", others, rows, b)
	case others > 0:
		l.PrintErrf("%s: left out %d rows of other boards\n", path, others)
	}
	return nil
}

// admit joins an earlier row to any other of its contract.
func (l *checkpoint) admit(r contracts.Row, own bool) (err error) {
	have := l.earlier[r.Stones()]
	switch {
	case have.Winner == game.Unknown:
		have = earlierRow{r, own}
	case r.Winner != game.Unknown && r.Winner != have.Winner:
		return fmt.Errorf("the winner of the contract %s is given both as %s and as %s", r.Class, have.Winner, r.Winner)
	default:
		if have.Row, err = contracts.Merge(have.Row, r); err != nil {
			return err
		}
	}
	l.earlier[r.Stones()] = have
	if l.file != nil {
		l.file.carry(have.Row, own)
	}
	return nil
}

// Lookup returns an earlier row, if it has all that this run asks for.
func (l *checkpoint) Lookup(class contracts.Class) (contracts.Row, bool) {
	r := l.earlier[class.Stones()].Row
	lacksMoves := l.allMoves && (!r.AllMoves || !r.UnknownMoves.IsEmpty())
	lacksCheck := l.verify && (!r.Checked || l.recheck)
	return r, r.Winner != game.Unknown && !lacksMoves && !lacksCheck
}

// printed takes a row off those that a stopped run still has to print.
func (l *checkpoint) printed(r contracts.Row) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.unprinted, r.Stones())
}

// rest returns the rows that a stopped run has solved or read, but not yet printed.
func (l *checkpoint) rest() []contracts.Row {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.SortedFunc(maps.Values(l.unprinted), byStones)
}

func byStones(x, y contracts.Row) int {
	return cmp.Or(x.Stones().Len()-y.Stones().Len(), x.Stones().Compare(y.Stones()))
}

// Record compares a new row with what was claimed for it, and keeps it.
func (l *checkpoint) Record(r contracts.Row) error {
	l.mu.Lock()
	l.unprinted[r.Stones()] = r
	l.mu.Unlock()
	if claimed := l.earlier[r.Stones()]; r.Basis == basis.Proved {
		claimant := "--from"
		if claimed.inArchive && !slices.ContainsFunc(l.from, l.isArchive) {
			claimant = "the archive"
		}
		l.compare(r, claimed.Winner, claimant)
	}
	if l.store != nil {
		stored, _ := l.store.Get(r.Position)
		if r.Checked {
			l.compare(r, stored.Winner, "the database")
			l.store.PutChecked(r.Position, tt.Record{
				Winner: r.Winner, Move: r.BestMove, Zone: r.Position.Board.Cells(), Nodes: r.Nodes,
			})
		} else {
			r.Nodes = max(r.Nodes, stored.Nodes) // An answer from the database costs nothing now, but did once.
		}
		if err := l.store.Err(); err != nil {
			return err
		}
	}
	if l.file == nil {
		return nil
	}
	return l.file.add(r)
}

func (l *checkpoint) compare(proved contracts.Row, claimed game.Outcome, claimant string) {
	if claimed == game.Unknown || claimed == proved.Winner {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.falseRows++
	l.PrintErrf("false row: %s gives the contract %s to %s, and the proof gives it to %s\n",
		claimant, proved.Class, claimed, proved.Winner)
}

func (l *checkpoint) start() {
	if l.file != nil {
		l.file.start()
	}
}

// finish writes the archive for the last time, and fails if a row was false.
func (l *checkpoint) finish() (err error) {
	if l.file != nil {
		err = l.file.finish()
	}
	if l.falseRows > 0 {
		err = errors.Join(err, fmt.Errorf("false rows found: %d", l.falseRows))
	}
	return err
}
