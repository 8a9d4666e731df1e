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
	"unlur/game/basis"
	"unlur/internal/atomicfile"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// A journal keeps each row of a survey as soon as it is searched. It is an
// atlas's table with just the columns from which the others follow.
type journal struct {
	file   *os.File
	out    *table.Writer
	unlock func()
}

// openJournal returns the journal in a folder of the surveys of a board by one engine, and the rows that it has.
func openJournal(dir string, b *game.Board, engine estimate.Config) (*journal, []atlas.Row, error) {
	if dir == "" {
		return nil, nil, errors.New("this user has no cache folder")
	}
	name := fmt.Sprintf("%s-%s-%s-%d-seed-%d", b.Size(), b.Rules(), engine.Engine(b),
		cmp.Or(engine.Playouts, atlas.DefaultPlayouts), engine.Seed)
	if engine.Timeout > 0 {
		name += "-" + engine.Timeout.String()
	}
	path := filepath.Join(dir, name+".tsv")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, err
	}
	unlock, err := atomicfile.Lock(path)
	if err != nil {
		return nil, nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		unlock()
		return nil, nil, err
	}
	j := &journal{file, table.NewWriter(file, table.FormatTSV, journalColumns...), unlock}
	rows, err := readWholeLines(file)
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s: %w", path, err), j.close(false))
	}
	// The file has no checksums, so it vouches for no proof.
	isUnusable := func(r atlas.Row) bool { return r.Basis != basis.Estimated || r.Position.Board != b }
	return j, slices.DeleteFunc(rows, isUnusable), nil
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

// add keeps an estimate. A proof is quick to find again, and the journal has no mark for an import.
func (j *journal) add(r atlas.Row) error {
	if r.Basis != basis.Estimated {
		return nil
	}
	return cmp.Or(j.out.Write(tableRow(r, journalColumns)), j.out.Flush())
}

// close ends the journal, and if asked removes it, and its folder if that is then empty.
func (j *journal) close(remove bool) error {
	err := errors.Join(j.file.Sync(), j.file.Close())
	if remove {
		_ = os.Remove(j.file.Name()) // One that stays does no harm.
		defer os.Remove(filepath.Dir(j.file.Name()))
	}
	j.unlock()
	return err
}
