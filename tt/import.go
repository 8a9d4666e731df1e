package tt

import (
	"fmt"
	"maps"
	"slices"

	"unlur/game"
	"unlur/game/basis"
)

// An Import gathers records from elsewhere in memory, so that a bad one among them leaves the store as it was.
type Import struct {
	// Records counts the records so far, and Added those of positions that the store does not have.
	Records, Added int

	store  *Store
	values map[key]string // encoded, which takes a quarter of the memory of an entry
}

// StartImport returns an empty import. The store changes only in [Import.Commit].
func (s *Store) StartImport() *Import { return &Import{store: s, values: map[key]string{}} }

// Add marks a record as imported and gathers it. It returns [ErrConflict] if the
// store or an earlier record names another winner.
func (in *Import) Add(p game.Position, r Record) error {
	r.Basis = basis.Imported
	e, err := newEntry(p, Lemma{Record: r})
	if err != nil {
		return err
	}
	old, known := decode([]byte(in.values[e.key]))
	if !known && !in.store.IsEmpty() {
		old, known = in.store.find(e.key)
	}
	switch {
	case !known:
		in.Added++
		in.values[e.key] = string(e.encode())
	case old.Winner != e.Winner:
		return fmt.Errorf("%w: the winner is both %s and %s in %s", ErrConflict, old.Winner, e.Winner, p)
	default:
		if e.Record = better(old.Record, e.Record); e.Record != old.Record {
			in.values[e.key] = string(e.encode())
		}
	}
	in.Records++
	return in.store.Err()
}

// Commit writes the gathered records. Those that are proved in the store stay proved.
func (in *Import) Commit() error {
	for _, k := range slices.Sorted(maps.Keys(in.values)) { // Badger takes neighbouring keys faster.
		e, _ := decode([]byte(in.values[k]))
		in.store.put(e)
		if err := in.store.Err(); err != nil {
			return err
		}
	}
	return in.store.Sync()
}
