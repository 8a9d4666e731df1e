// Package atomicfile writes files that appear whole or not at all, and keeps two runs from writing one file.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces the file at path with data, as [Write] does.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes. If fill or the disk
// fails, an earlier file stays as it was. The file keeps its permissions, and a
// link to it stays a link. A device or a pipe is written in place.
func Write(path string, fill func(io.Writer) error) error {
	err := write(path, fill)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cause(err)
		}
		return errors.Join(fill(f), f.Close())
	}
	path = resolve(path)
	dir := filepath.Dir(path)
	f, err := os.OpenFile(filepath.Join(dir, ".unlur-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cause(err)
	}
	defer os.Remove(f.Name())
	if exists {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := errors.Join(fillAndSync(f, fill), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return cause(err)
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // not every system can sync a folder, and the file is whole either way
		_ = d.Close()
	}
	return nil
}

// resolve returns the file that a link points to, even one that does not exist yet, and any other path as it is.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(path), target)
}

func fillAndSync(f *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriter(f)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return cause(err)
	}
	return cause(f.Sync())
}

// cause drops the temporary file's name from an error, since users never chose it.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
