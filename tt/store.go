// Package tt keeps proved results in a [Store] on disk, behind the table of
// fixed size that a solver has in memory. A result that was not proved here is
// kept with a mark: see [Record.Basis].
//
// A directory is either whole, or refused as damaged and left exactly as it was. A
// [Reader] reads one without changing it, and [Rescue] gets the intact records out of a damaged one.
package tt

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4"

	"unlur/game"
	"unlur/game/basis"
	"unlur/tt/internal/badgerdir"
)

// The causes that [errors.Is] finds in a store's errors.
var (
	ErrLocked   = badgerdir.ErrLocked
	ErrDamaged  = badgerdir.ErrDamaged
	ErrFull     = badgerdir.ErrFull
	ErrNewer    = badgerdir.ErrNewer
	ErrConflict = errors.New("two results disagree")
)

// A Store is a directory of proved results for any games, sizes and rules. It holds one record for each
// symmetry class, and rule sets that differ only in the opening share their records: see [game.Rules.Shared].
// Its methods may be called from
// several goroutines. Only one process can have a directory open.
type Store struct {
	dir     string
	db      *badger.DB
	files   *badgerdir.Dir
	hasData atomic.Bool
	records atomic.Int64 // about how many there are
	imports atomic.Bool  // see [Store.MayHoldImported]

	writeMu sync.Mutex // held while a batch is written
	changed bool       // something was written

	wake   chan struct{}
	stop   chan struct{}
	writer sync.WaitGroup
	close  func() error

	mu      sync.Mutex
	queued  map[key]entry
	writing map[key]entry
	err     error // the first failure
	refuted refutations
}

// Open opens the store in dir, and creates it if dir is absent or empty. It
// repairs what a crash left behind. The caller must close the store.
func Open(dir string) (*Store, error) { return open(dir, badgerdir.FreeSpace) }

func open(dir string, free func(string) (uint64, error)) (*Store, error) {
	files, err := badgerdir.Open(dir, covered, free)
	if err != nil {
		return nil, describe(dir, err)
	}
	s := &Store{
		dir: dir, db: files.DB, files: files,
		queued: map[key]entry{}, wake: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	s.imports.Store(files.HasImports())
	s.hasData.Store(s.db.MaxVersion() > 0)
	for _, t := range s.db.Tables() {
		s.records.Add(int64(t.KeyCount))
	}
	s.close = sync.OnceValue(s.shutDown)
	s.writer.Go(s.writeLoop)
	return s, nil
}

// Dir returns the directory. The store leaves the folders in it alone.
func (s *Store) Dir() string { return s.dir }

// IsEmpty reports whether the store has no record, so that a probe can be skipped.
func (s *Store) IsEmpty() bool { return !s.hasData.Load() }

// MayHoldImported reports whether the store has ever been given an imported record.
func (s *Store) MayHoldImported() bool { return s.imports.Load() }

// Get returns the record of p or of one of its symmetric images, with the move
// and the zone as they lie in p. A damaged entry counts as absent, and makes
// [Store.Sync] and [Store.Close] fail.
func (s *Store) Get(p game.Position) (Record, bool) {
	l, ok := s.GetLemma(p)
	return l.Record, ok
}

// find returns the newest entry for a key, unless that is imported and an older one is proved.
func (s *Store) find(k key) (entry, bool) {
	var found []entry // the newest first
	s.mu.Lock()
	for _, waiting := range []map[key]entry{s.queued, s.writing} {
		if e, ok := waiting[k]; ok {
			found = append(found, e)
		}
	}
	s.mu.Unlock()
	if !slices.ContainsFunc(found, entry.proved) {
		s.fail(s.db.View(func(txn *badger.Txn) error {
			e, ok, err := read(txn, k)
			if ok {
				found = append(found, e)
			}
			return err
		}))
	}
	if len(found) == 0 {
		return entry{}, false
	}
	if i := slices.IndexFunc(found, entry.proved); i >= 0 {
		return found[i], true
	}
	return found[0], true
}

// Put stores a result, which is on disk within about a second. It ignores a record
// whose winner is unknown. Any other must be proved or imported: if not, it is left out, and [Store.Err] says so.
//
// Of a proved and an imported record for one position, the proved one stays. If
// they disagree on the winner, [Store.Close] names the position in an [ErrConflict].
// Of two records of one kind, the one with the smaller zone stays. If they disagree,
// the first stays, and [Store.Sync] and [Store.Close] return [ErrConflict].
func (s *Store) Put(p game.Position, r Record) { s.PutLemma(p, Lemma{Record: r}) }

// PutChecked is [Store.Put] for a result whose certificate the checker has accepted.
// It replaces even a proved record with another winner, which [Store.Close] then names.
func (s *Store) PutChecked(p game.Position, r Record) {
	r.Basis = basis.Proved
	e, err := newEntry(p, Lemma{Record: r})
	if err != nil {
		s.fail(err)
		return
	}
	e.checked = true
	s.put(e)
}

// Sync waits until every record is on disk, and returns the store's first failure.
func (s *Store) Sync() error {
	s.flush()
	return s.Err()
}

// Err returns the store's first failure so far, without waiting for the disk.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Close writes what is left, releases the directory, and returns the store's first
// failure and any imported records that were proved false. No other call may be running.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	close(s.stop)
	s.writer.Wait()
	s.flush()
	s.fail(badgerdir.CannotWrite(s.files.Close(s.changed)))
	if err := s.refuted.err(); err != nil {
		return errors.Join(s.Err(), describe(s.dir, err))
	}
	return s.Err()
}

// Each calls use for every record, board by board, until it returns an error. A
// damaged entry is an error too.
func (s *Store) Each(use func(game.Position, Record) error) error {
	return s.each(func(e entry) error { return use(e.key.position(), e.Record) })
}

func (s *Store) each(use func(entry) error) error {
	if err := s.Sync(); err != nil {
		return err
	}
	return s.db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.IteratorOptions{})
		defer it.Close()
		for it.Rewind(); it.Valid(); it.Next() {
			e, err := entryOf(it.Item())
			if err != nil {
				return describe(s.dir, err)
			}
			if err := use(e); err != nil {
				return err
			}
		}
		return nil
	})
}

// DropImported removes every imported record, and returns their number. No other call may be running.
func (s *Store) DropImported() (int, error) {
	out := s.db.NewWriteBatch()
	defer out.Cancel()
	dropped := 0
	err := s.each(func(e entry) error {
		if e.proved() {
			return nil
		}
		dropped++
		return out.Delete([]byte(e.key))
	})
	if err != nil {
		return 0, err
	}
	return dropped, out.Flush()
}

// read returns the entry that Badger has for a key, if any.
func read(txn *badger.Txn, k key) (entry, bool, error) {
	item, err := txn.Get([]byte(k))
	if errors.Is(err, badger.ErrKeyNotFound) {
		return entry{}, false, nil
	}
	if err != nil {
		return entry{}, false, err
	}
	e, err := entryOf(item)
	return e, err == nil, err
}

func entryOf(item *badger.Item) (entry, error) {
	value, err := item.ValueCopy(nil)
	if err != nil {
		return entry{}, err
	}
	return decodeUnder(item.Key(), value)
}

// fail keeps err if it is the store's first failure.
func (s *Store) fail(err error) {
	if err == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = describe(s.dir, err)
	}
}

// describe names the directory in an error, and says what to do about damage.
func describe(dir string, err error) error {
	if errors.Is(err, ErrDamaged) {
		return fmt.Errorf(
			"database %s: %w (`unlur db export` rescues the intact records, for import into a new directory)", dir, err)
	}
	return fmt.Errorf("database %s: %w", dir, err)
}
