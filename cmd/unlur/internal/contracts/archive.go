package contracts

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/atomicfile"
	"unlur/internal/table"
	"unlur/solver"
)

const (
	archiveFormat = 1
	maxArchived   = 200_000 // rows, which wait in memory
)

// An archive is the file of --archive. It has a row for every class from the
// start, unknown at first, so that it is a whole table whenever the run ends.
type archive struct {
	*command
	started time.Time
	before  heading // of the file that this run goes on from
	isPipe  bool    // or a device, which is written only once

	stopSaving func()

	mu      sync.Mutex
	rows    map[game.Set]contracts.Row
	unsaved bool
	written bool
	err     error // of a write during the run
}

func (c *command) newArchive(b *game.Board, stones contracts.Range, total int) (*archive, error) {
	classes, err := contracts.Classes(b, stones)
	if err != nil {
		return nil, err
	}
	a := &archive{command: c, started: time.Now(), stopSaving: func() {}}
	a.rows = make(map[game.Set]contracts.Row, total)
	for class := range classes {
		a.rows[class.Stones()] = contracts.Row{Class: class, Result: solver.Result{BestMove: game.NoCell}}
	}
	return a, nil
}

// carry keeps a row of an earlier table, inside this run's range or not. One that the file has needs no saving.
func (a *archive) carry(r contracts.Row, inFile bool) {
	a.unsaved = a.unsaved || !inFile && r != a.rows[r.Stones()]
	a.rows[r.Stones()] = r
}

// add joins a new row to the one that is there. If they disagree, the new row stands, unless it is imported.
func (a *archive) add(r contracts.Row) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if merged, err := contracts.Merge(r, a.rows[r.Stones()]); err == nil {
		a.rows[r.Stones()] = merged
	} else if r.Basis == basis.Proved {
		a.rows[r.Stones()] = r
	}
	a.unsaved = true
	return a.err
}

// start keeps the file up to date until [archive.finish].
func (a *archive) start() {
	if !a.isPipe {
		a.stopSaving = atomicfile.KeepSaving(func() bool { return a.save(false) })
	}
}

// finish writes the last rows and the whole cost. A run that had nothing to do leaves the file alone.
func (a *archive) finish() error {
	a.stopSaving()
	saved := make(chan error, 1)
	go func() {
		stopped := a.Context().Err() != nil
		a.save(a.written || stopped && a.before.runs > 0)
		saved <- a.err
	}()
	if !a.isPipe {
		return <-saved
	}
	select { // No signal ends the wait for a pipe's reader.
	case err := <-saved:
		return err
	case <-a.Context().Done():
		return fmt.Errorf("%s was not written: %w", a.archive, cli.ErrInterrupted)
	}
}

// save writes the file if it lacks a row or always is set, and reports whether it did.
func (a *archive) save(always bool) bool {
	a.mu.Lock()
	if !a.unsaved && !always {
		a.mu.Unlock()
		return false
	}
	rows := slices.Collect(maps.Values(a.rows))
	a.unsaved = false
	a.mu.Unlock()

	err := a.write(rows)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.written, a.err = true, err
	return true
}

func (a *archive) write(rows []contracts.Row) error {
	slices.SortFunc(rows, byStones)
	return atomicfile.Write(a.archive, func(w io.Writer) error {
		return cli.Compressed(a.archive, w, func(w io.Writer) error { return a.writeTable(w, rows) })
	})
}

func (a *archive) writeTable(w io.Writer, rows []contracts.Row) error {
	if _, err := fmt.Fprintf(w, "# %s\n# %s\n", a.commandLine(), a.summary(rows)); err != nil {
		return err
	}
	for _, remark := range a.before.remarks {
		if _, err := fmt.Fprintln(w, remark); err != nil {
			return err
		}
	}
	out := table.NewWriter(w, table.FormatTSV, a.columns(rows)...)
	for _, r := range rows {
		row := table.Row{Board: r.Position.Board, Values: values(r)}
		row.Values["format"] = table.Int(archiveFormat)
		if hasChecksum(r) {
			row.Values["checksum"] = table.Verbatim(r.Checksum())
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Close()
}

// hasChecksum reports whether a later run may rely on the row: for its check, or as proved by this archive's runs.
func hasChecksum(r contracts.Row) bool { return r.Checked || r.Basis == basis.Proved }

// columns leaves out the columns that no row fills.
func (a *archive) columns(rows []contracts.Row) []string {
	columns := []string{"contract", "winner", "best_move"}
	if a.before.listsMoves || slices.ContainsFunc(rows, func(r contracts.Row) bool { return r.AllMoves }) {
		columns = append(columns, "winning_moves", "unknown_moves")
	}
	columns = append(columns, "nodes", "format")
	if slices.ContainsFunc(rows, func(r contracts.Row) bool { return r.Lemmas > 0 }) {
		columns = append(columns, "lemmas")
	}
	if slices.ContainsFunc(rows, hasChecksum) {
		columns = append(columns, "checksum")
	}
	if slices.ContainsFunc(rows, func(r contracts.Row) bool { return r.Basis.IsImported() }) {
		columns = append(columns, "source")
	}
	return columns
}
