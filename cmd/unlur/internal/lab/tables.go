package lab

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
)

// tables are the files of --from. They may be too large to keep in memory, so they
// stay open, and are read again whenever their rows are needed.
type tables []tableFile

type tableFile struct {
	noting func(io.Reader) io.Reader
	name   string
	file   *os.File
	// isCopy is set for a temporary copy of a pipe, which can be read only once.
	isCopy bool
}

func openTables(cmd *cobra.Command, paths []string) (tables, error) {
	var all tables
	for _, path := range paths {
		t, err := openTable(cmd, path)
		if err != nil {
			all.close()
			return nil, err
		}
		all = append(all, t)
	}
	return all, nil
}

func openTable(cmd *cobra.Command, path string) (tableFile, error) {
	if info, err := os.Stat(path); err == nil && path != "-" && info.Mode().IsRegular() {
		file, err := os.Open(path)
		return tableFile{name: path, noting: notingOnce(cmd, path), file: file}, cli.Usage(err)
	}
	in, err := cli.Open(cmd, path)
	if err != nil {
		return tableFile{}, err
	}
	defer in.Close()
	t := tableFile{name: path, noting: notingOnce(cmd, path), isCopy: true}
	t.file, err = os.CreateTemp("", "unlur-from-")
	if err != nil {
		return tableFile{}, fmt.Errorf("%s: %w", path, err)
	}
	if _, err := io.Copy(t.file, in); err != nil {
		return tableFile{}, errors.Join(fmt.Errorf("%s: %w", path, err), t.close())
	}
	return t, nil
}

// notingOnce gives the notes of a table for its first reading alone.
func notingOnce(cmd *cobra.Command, path string) func(io.Reader) io.Reader {
	var read atomic.Bool
	return func(in io.Reader) io.Reader {
		if read.Swap(true) {
			return in
		}
		return cli.Noting(cmd, path, in)
	}
}

func (t tableFile) close() error {
	err := t.file.Close()
	if t.isCopy {
		err = errors.Join(err, os.Remove(t.file.Name()))
	}
	return err
}

func (all tables) close() {
	for _, t := range all {
		_ = t.close() // nothing in them is to be kept
	}
}

// without returns the tables that take leaves. It may be nil.
func (all tables) without(take func(io.ReadSeeker) (bool, error)) (left tables, err error) {
	for _, t := range all {
		taken := false
		if _, err = t.file.Seek(0, io.SeekStart); err == nil && take != nil {
			taken, err = take(t.file)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.name, err)
		}
		if !taken {
			left = append(left, t)
		}
	}
	return left, nil
}

// readEach calls use for each row of each table.
func (all tables) readEach(use func(contracts.Row) error) error {
	for _, t := range all {
		_, err := t.file.Seek(0, io.SeekStart)
		if err == nil {
			err = contracts.ReadEach(t.noting(t.file), use)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}
