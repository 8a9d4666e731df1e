package tt

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/y"
)

// This file opens and closes Badger on a store's directory.

const (
	memTableSize = 8 << 20
	valueLogSize = 1 << 20 // the least that Badger allows

	// Each run that writes adds a table to level 0. Badger merges those in the
	// background, but starts too late for a short run. So a run that finds this
	// many merges them as it closes.
	mergeAt = 4
)

func badgerOptions(dir string) badger.Options {
	return badger.DefaultOptions(dir).
		WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).WithSyncWrites(true).
		WithMemTableSize(memTableSize).WithNumMemtables(2).WithNumCompactors(2).
		WithValueThreshold(maxLogEntry).WithValueLogFileSize(valueLogSize).
		WithCompression(options.None).WithBlockCacheSize(0).
		WithChecksumVerificationMode(options.OnBlockRead)
}

func (s *Store) openDirectory() error {
	if err := s.claim(); err != nil {
		return err
	}
	lock, err := lockFile(filepath.Join(s.dir, formatFile))
	if err != nil {
		return err
	}
	if err := s.openLocked(); err != nil {
		return errors.Join(err, lock.Close())
	}
	s.lock = lock
	return nil
}

// claim makes sure that the directory is a store of a known format, and marks an empty one as such.
func (s *Store) claim() error {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	version, err := readFormat(s.dir)
	if err != nil || version != noFormat {
		return err
	}
	if err := s.needRoom(spaceToWrite); err != nil {
		return err
	}
	return writeFormat(s.dir, firstFormat)
}

func (s *Store) openLocked() error {
	var err error
	s.version, err = readFormat(s.dir) // again, since the last holder of the lock may have changed it
	if err != nil {
		return err
	}
	if err := s.needRoom(spaceToWrite); err != nil {
		return err
	}
	found, err := inspect(s.dir)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.needFiles(len(found.files.tables)+filesToOpen), s.needFileSize(2*memTableSize)); err != nil {
		return err
	}
	if err := found.tidy(); err != nil {
		return err
	}
	s.db, err = found.openBadger()
	if err != nil {
		return err
	}
	if err := s.commit(found.logs); err != nil {
		return errors.Join(err, s.db.Close())
	}
	shareManifest(s.dir)
	s.imports.Store(s.version >= formatWithImports)
	s.hasData.Store(s.db.MaxVersion() > 0)
	return nil
}

// inspect checks a directory, and returns what is in it, with the tables closed again.
func inspect(dir string) (*contents, error) {
	files, err := listFiles(dir)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	c, err := readContents(dir, files, m)
	if err != nil {
		return nil, err
	}
	return c, c.close()
}

// tidy removes what Badger could stumble over in a directory that is whole: the end
// of each log after its last commit, and the files that hold no records. Badger
// makes those anew, so that damage to them does no harm.
func (c *contents) tidy() error {
	// The value logs go first, so that a crash from here on does not pass for the loss of a log.
	needless := slices.Concat(c.files.valueLogs, []string{discardFile, badger.KeyRegistryFileName})
	for _, name := range needless {
		if err := os.Remove(filepath.Join(c.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, log := range c.logs {
		path := filepath.Join(c.dir, log.name)
		var err error
		if log.committed == 0 {
			err = os.Remove(path)
		} else {
			err = os.Truncate(path, int64(log.committedSize))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// openBadger opens Badger, with the lookalikes under other names meanwhile.
func (c *contents) openBadger() (*badger.DB, error) {
	for _, name := range c.files.lookalikes {
		path := filepath.Join(c.dir, name)
		if err := os.Rename(path, path+".aside"); err != nil {
			return nil, err
		}
		defer func() { _ = os.Rename(path+".aside", path) }() // Under either name it does no harm.
	}
	unmerged := 0
	for _, level := range c.manifest.levels {
		if level == 0 {
			unmerged++
		}
	}
	db, err := badger.Open(badgerOptions(c.dir).WithCompactL0OnClose(unmerged >= mergeAt))
	if err != nil {
		return nil, openFailure(err)
	}
	return db, nil
}

// openFailure returns the cause of an error from Badger, which wraps it in many lines of text.
// Every file has passed its check by then, so the cause is no damage.
func openFailure(err error) error {
	text, _, _ := strings.Cut(err.Error(), "\n")
	return cannotWrite(errors.New(text))
}

// commit repeats the writes that a crash left without a commit, and that Badger has dropped.
func (s *Store) commit(logs []writeLog) error {
	out := s.db.NewWriteBatch()
	defer out.Cancel()
	for _, log := range logs {
		for _, w := range log.writes[log.committed:] {
			var err error
			if w.flags&flagDeleted != 0 {
				err = out.Delete(y.ParseKey(w.key))
			} else {
				err = out.Set(y.ParseKey(w.key), w.value)
			}
			if err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// shareManifest gives the manifest, which Badger makes private, the permissions of
// the other files. If it fails, other users can still read the store, with a warning.
func shareManifest(dir string) {
	if info, err := os.Stat(filepath.Join(dir, formatFile)); err == nil {
		_ = os.Chmod(filepath.Join(dir, badger.ManifestFilename), info.Mode().Perm()|0o600)
	}
}

func (s *Store) closeDirectory() error {
	// Closing writes tables through memory maps, which kills the process on a full
	// disk. Without it the directory is as after a crash, and loses nothing.
	need := uint64(spaceToClose)
	if s.db.Opts().CompactL0OnClose {
		need = spaceToWrite
	}
	if err := s.needRoom(need); err != nil {
		return err
	}
	var err error
	if s.changed {
		err = s.spanAllKeys()
	}
	markClosing(s.dir)
	return errors.Join(err, s.db.Close(), s.lock.Close())
}

// spanAllKeys makes this run's table overlap all others, by deleting two keys that
// lie outside every real one. Badger merges only tables that overlap, and those of
// short runs seldom do.
func (s *Store) spanAllKeys() error {
	return s.db.Update(func(txn *badger.Txn) error {
		return errors.Join(txn.Delete([]byte{0x00}), txn.Delete([]byte{0xff}))
	})
}

// markClosing empties the pid file, for [contents.wasRunning]. That fails on
// Windows, where the file does not outlive its process and so needs no mark.
func markClosing(dir string) {
	if f, err := os.OpenFile(filepath.Join(dir, pidFile), os.O_WRONLY|os.O_TRUNC, 0); err == nil {
		_ = errors.Join(f.Sync(), f.Close())
	}
}
