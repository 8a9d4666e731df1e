package badgerdir

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/skl"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
)

// Covered reports whether a directory has every record that is in the bytes of a table file, or a better one.
// The function get returns the directory's value for a key, or nil.
type Covered func(tableFile []byte, get func(key []byte) []byte) bool

// contents are the files of a directory, checked and open for reading.
//
// Badger cannot be shown a directory that may be damaged: it deletes the tables that
// its manifest does not list, cuts a log at the first bad entry, skips a table with
// a bad checksum, and sometimes exits. So everything is read here first, with no change.
type contents struct {
	dir      string
	files    listing
	manifest manifest
	covered  Covered
	tables   []*table.Table
	logs     []writeLog
	recent   *skl.Skiplist // the writes of the logs, in the order of a table
}

// readContents returns [ErrDamaged] unless every record that the directory should have is there.
func readContents(dir string, files listing, m manifest, covered Covered) (*contents, error) {
	c := &contents{dir: dir, files: files, manifest: m, covered: covered}
	for _, step := range []func() error{c.openTables, c.readLogs, c.checkActiveLog, c.checkUnlistedTables} {
		if err := step(); err != nil {
			return nil, errors.Join(err, c.close())
		}
	}
	return c, nil
}

func (c *contents) close() error {
	var err error
	for _, t := range c.tables {
		err = errors.Join(err, t.Close(-1))
	}
	c.tables = nil
	return err
}

func (c *contents) openTables() error {
	for _, name := range slices.Sorted(maps.Keys(c.manifest.levels)) {
		t, err := openTable(c.dir, name)
		if err != nil {
			return err
		}
		c.tables = append(c.tables, t)
	}
	return nil
}

func (c *contents) readLogs() error {
	const spare = 2 * skl.MaxNodeSize // for a node of the skip list, and the fields around its value
	size := spare
	for _, name := range c.files.logs {
		log, err := readLog(c.dir, name)
		if err != nil {
			return err
		}
		c.logs = append(c.logs, log)
		for _, w := range log.writes {
			size += len(w.key) + len(w.value) + spare
		}
	}
	c.recent = skl.NewSkiplist(int64(size + spare))
	for _, log := range c.logs {
		for _, w := range log.writes {
			c.recent.Put(w.key, y.ValueStruct{Meta: w.flags, Value: w.value})
		}
	}
	return nil
}

// checkActiveLog notices the loss of the log that was being written at a crash, or of its end.
func (c *contents) checkActiveLog() error {
	if !c.wasRunning() || slices.ContainsFunc(c.logs, func(l writeLog) bool { return l.hasRoom }) {
		return nil
	}
	return damaged("the log of recent writes (*.mem)", "is missing or cut short")
}

// wasRunning reports whether the last process ended between opening and closing,
// when there is always a log with room. Badger makes a value log of full size as
// the last step of opening, and a store empties the pid file as the first step of closing.
func (c *contents) wasRunning() bool {
	isFullSize := func(name string) bool { return c.size(name) >= valueLogSize }
	return c.size(pidFile) > 0 && slices.ContainsFunc(c.files.valueLogs, isFullSize)
}

// size returns the size of a file, or -1 if it is absent.
func (c *contents) size(name string) int64 {
	info, err := os.Stat(filepath.Join(c.dir, name))
	if err != nil {
		return -1
	}
	return info.Size()
}

// checkUnlistedTables makes sure that nothing is lost when Badger deletes the tables
// that the manifest does not list. A crash leaves such a table while it is written, or
// just after it was replaced, and then all its records are in other files too.
func (c *contents) checkUnlistedTables() error {
	crashed := c.size(pidFile) >= 0 || len(c.logs) > 0
	for _, name := range c.files.tables {
		if _, listed := c.manifest.levels[name]; listed {
			continue
		}
		unlisted := damaged(badger.ManifestFilename, "does not list "+name)
		if !crashed || !c.manifest.whole {
			return unlisted
		}
		data, err := os.ReadFile(filepath.Join(c.dir, name))
		if err != nil {
			return err
		}
		if !c.covered(data, c.Get) {
			return unlisted
		}
	}
	return nil
}

// Get returns the newest value of a key, or nil.
func (c *contents) Get(key []byte) []byte {
	sought := y.KeyWithTs(key, math.MaxUint64)
	iterators := []y.Iterator{c.recent.NewUniIterator(false)}
	for _, t := range c.tables {
		if !t.DoesNotHave(y.Hash(key)) {
			iterators = append(iterators, t.NewIterator(table.NOCACHE))
		}
	}
	it := table.NewMergeIterator(iterators, false)
	defer it.Close()
	it.Seek(sought)
	if !it.Valid() || !y.SameKey(it.Key(), sought) {
		return nil
	}
	return bytes.Clone(it.Value().Value) // A deletion has no value.
}

// Each calls use with the newest value of every key, in order, until it returns an error. Use must not keep them.
func (c *contents) Each(use func(key, value []byte) error) error {
	iterators := []y.Iterator{c.recent.NewUniIterator(false)}
	for _, t := range c.tables {
		iterators = append(iterators, t.NewIterator(table.NOCACHE))
	}
	it := table.NewMergeIterator(iterators, false)
	defer it.Close()
	var previous []byte
	for it.Rewind(); it.Valid(); it.Next() {
		isOlderVersion := y.SameKey(it.Key(), previous)
		previous = append(previous[:0], it.Key()...)
		if isOlderVersion || it.Value().Meta&flagDeleted != 0 {
			continue
		}
		if err := use(y.ParseKey(it.Key()), it.Value().Value); err != nil {
			return err
		}
	}
	return nil
}
