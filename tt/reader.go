package tt

import (
	"unlur/game"
	"unlur/tt/internal/badgerdir"
)

// A Reader reads a store and changes nothing, so it needs neither the right to
// write nor free space. It locks the directory, as a [Store] does.
type Reader struct {
	dir   string
	files *badgerdir.Reader
}

// OpenReader checks every file of the store in dir, and opens it for reading. What
// a crash left behind is read as [Open] would repair it. The caller must close the reader.
func OpenReader(dir string) (*Reader, error) {
	files, err := badgerdir.OpenReader(dir, covered)
	if err != nil {
		return nil, describe(dir, err)
	}
	return &Reader{dir, files}, nil
}

// Warning says what could not be checked, or is empty.
func (r *Reader) Warning() string { return r.files.Warning() }

// Get is [Store.Get].
func (r *Reader) Get(p game.Position) (Record, bool) {
	l, found := lookUp(p, func(k key) (entry, bool) {
		e, ok := decode(r.files.Get([]byte(k)))
		if !ok || e.key != k {
			return entry{}, false
		}
		return e, true
	})
	return l.Record, found
}

// Each is [Store.Each].
func (r *Reader) Each(use func(game.Position, Record) error) error {
	return r.files.Each(func(k, value []byte) error {
		e, err := decodeUnder(k, value)
		if err != nil {
			return describe(r.dir, err)
		}
		return use(e.key.position(), e.Record)
	})
}

// Close releases the directory.
func (r *Reader) Close() error { return r.files.Close() }
