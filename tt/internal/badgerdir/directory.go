// Package badgerdir opens and closes the Badger database in a store's directory. All knowledge of Badger's
// private files is here. It checks them before Badger sees them, and can read them without Badger.
package badgerdir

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
	"github.com/gofrs/flock"
)

// The causes that [errors.Is] finds in this package's errors.
var (
	ErrLocked  = errors.New("locked by another process")
	ErrDamaged = errors.New("damaged")
	ErrFull    = errors.New("the disk is full")
	ErrNewer   = errors.New("written by a newer version of unlur")
)

// A Dir is a directory that is locked, with its database open for writing.
type Dir struct {
	DB *badger.DB

	path    string
	free    func(path string) (uint64, error)
	lock    *flock.Flock
	version format
}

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

// Open opens the directory at path, and creates it if it is absent or empty. It repairs what a crash
// left behind. The function free gives the bytes that are left on the disk: see [FreeSpace].
func Open(path string, covered Covered, free func(path string) (uint64, error)) (*Dir, error) {
	d := &Dir{path: path, free: free}
	err := d.claim()
	if err == nil {
		d.lock, err = lock(path)
	}
	if err == nil {
		if err = d.openLocked(covered); err != nil {
			err = errors.Join(err, d.lock.Unlock())
		}
	}
	if _, bySystem := errors.AsType[*fs.PathError](err); bySystem || errors.Is(err, ErrFull) {
		return nil, CannotWrite(err)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// lock keeps other processes out of a directory, until it is undone or this process ends.
func lock(dir string) (*flock.Flock, error) {
	l := flock.New(filepath.Join(dir, lockFile))
	held, err := l.TryLock()
	if err == nil && !held {
		err = ErrLocked
	}
	return l, err
}

// claim makes sure that the directory is a store of a known format, and marks an empty one as such.
func (d *Dir) claim() error {
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return err
	}
	version, err := readFormat(d.path)
	if err != nil || version != noFormat {
		return err
	}
	if err := d.needRoom(spaceToWrite); err != nil {
		return err
	}
	return writeFormat(d.path, firstFormat)
}

func (d *Dir) openLocked(covered Covered) error {
	var err error
	d.version, err = readFormat(d.path) // again, since the last holder of the lock may have changed it
	if err != nil {
		return err
	}
	if err := d.needRoom(spaceToWrite); err != nil {
		return err
	}
	found, err := inspect(d.path, covered)
	if err != nil {
		return err
	}
	if err := cmp.Or(d.needFiles(len(found.files.tables)+filesToOpen), d.needFileSize(2*memTableSize)); err != nil {
		return err
	}
	if err := found.tidy(); err != nil {
		return err
	}
	d.DB, err = found.openBadger()
	if err != nil {
		return err
	}
	if err := d.commit(found.logs); err != nil {
		return errors.Join(err, d.DB.Close())
	}
	shareManifest(d.path)
	return nil
}

// inspect checks a directory, and returns what is in it, with the tables closed again.
func inspect(dir string, covered Covered) (*contents, error) {
	files, err := listFiles(dir)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	c, err := readContents(dir, files, m, covered)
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
	return CannotWrite(errors.New(text))
}

// commit repeats the writes that a crash left without a commit, and that Badger has dropped.
func (d *Dir) commit(logs []writeLog) error {
	out := d.DB.NewWriteBatch()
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

// Close closes the database and unlocks the directory. The flag says that something was written.
func (d *Dir) Close(changed bool) error {
	// Closing writes tables through memory maps, which kills the process on a full
	// disk. Without it the directory is as after a crash, and loses nothing.
	need := uint64(spaceToClose)
	if d.DB.Opts().CompactL0OnClose {
		need = spaceToWrite
	}
	if err := d.needRoom(need); err != nil {
		return err
	}
	var err error
	if changed {
		err = d.spanAllKeys()
	}
	markClosing(d.path)
	return errors.Join(err, d.DB.Close(), d.lock.Unlock())
}

// spanAllKeys makes this run's table overlap all others, by deleting two keys that
// lie outside every real one. Badger merges only tables that overlap, and those of
// short runs seldom do.
func (d *Dir) spanAllKeys() error {
	return d.DB.Update(func(txn *badger.Txn) error {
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
