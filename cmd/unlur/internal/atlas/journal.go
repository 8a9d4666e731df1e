package atlas

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// A journal keeps each row of a survey as soon as it is searched, in the folder of --db, whose lock
// keeps other runs out. It is an atlas's table with just the columns from which the others follow.
type journal struct {
	file *os.File
	out  *table.Writer
}

// openJournal returns the journal of the surveys of a board by one engine, and the rows that it has.
func openJournal(db string, b *game.Board, engine estimate.Config) (*journal, []atlas.Row, error) {
	name := fmt.Sprintf("%s-%s-%s-%d-seed-%d", b.Size(), b.Rules(), engine.Engine(b), cmp.Or(engine.Playouts, atlas.DefaultPlayouts), engine.Seed)
	if engine.Timeout > 0 {
		name += "-" + engine.Timeout.String()
	}
	path := filepath.Join(db, "atlases", name+".tsv")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, nil, err
	}
	rows, err := readWholeLines(file)
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	// The file has no checksums, so it vouches for no proof.
	rows = slices.DeleteFunc(rows, func(r atlas.Row) bool { return r.Proved || r.Position.Board != b })
	return &journal{file, table.NewWriter(file, table.FormatTSV, journalColumns...)}, rows, nil
}

var journalColumns = []string{"contract", "rating", "playouts", "engine", "format"}

// readWholeLines reads a journal, and cuts off a last line that a crash left unfinished.
func readWholeLines(file *os.File) ([]atlas.Row, error) {
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	if err := file.Truncate(int64(len(text))); err != nil || len(text) == 0 {
		return nil, err
	}
	return atlas.Read(bytes.NewReader(text))
}

// add keeps an estimate. A proof is quick to find again.
func (j *journal) add(r atlas.Row) error {
	if r.Proved {
		return nil
	}
	return cmp.Or(j.out.Write(tableRow(r, journalColumns)), j.out.Flush())
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close()) }
