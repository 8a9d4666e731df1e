package badgerdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// This file finds out whether the system will let Badger write, before Badger does. It writes through
// memory maps, so a full disk is a signal and not an error. When it cannot open or enlarge a file,
// it exits in some places and retries for ever in others.

const (
	// These margins of free space cover a compaction and a memory table.
	spaceToWrite = 128 << 20
	spaceToClose = 16 << 20

	// Badger keeps each table open, and up to filesToOpen other files. New tables and logs take filesToWrite more.
	filesToOpen  = 8 + filesToWrite
	filesToWrite = 4
)

// CannotWrite marks a failure that lies with the system, and leaves the records as they are. It passes nil on.
func CannotWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write: %w", err)
}

// CheckRoom returns an error unless there is room to write a batch.
func (d *Dir) CheckRoom() error { return d.needRoom(spaceToWrite) }

// needRoom checks that the disk has the given bytes free, and that a few more files can be opened.
func (d *Dir) needRoom(bytes uint64) error {
	free, err := d.free(d.path)
	if err != nil {
		return err
	}
	if free < bytes {
		return fmt.Errorf("%w: %d MiB are free, and the database needs %d MiB", ErrFull, free>>20, spaceToWrite>>20)
	}
	return d.needFiles(filesToWrite)
}

// needFiles checks that the process can have so many more files open at once.
func (d *Dir) needFiles(count int) error {
	for range count {
		f, err := os.Open(d.path)
		if err != nil {
			return err
		}
		defer f.Close()
	}
	return nil
}

// needFileSize checks that a file of the given size can be made in the directory.
func (d *Dir) needFileSize(bytes int64) error {
	path := filepath.Join(d.path, formatFile+".trial") // [listFiles] passes over this name, should a crash leave it.
	f, err := os.Create(path)
	if err == nil {
		err = errors.Join(f.Truncate(bytes), f.Close(), os.Remove(path))
	}
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return &os.PathError{Op: fmt.Sprintf("make a file of %d MiB in", bytes>>20), Path: d.path, Err: cause.Err}
	}
	return err
}
