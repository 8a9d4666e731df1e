package tt

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"slices"

	"unlur/game"
	"unlur/game/basis"
	"unlur/tt/internal/badgerdir"
)

// Rescue calls use for every intact record in a directory that [Open] refuses as
// damaged or full. It needs no index and changes nothing. Each position comes once.
//
// A file that cannot be read does not stop it: it goes through the others, and then
// returns [ErrDamaged].
func Rescue(dir string, use func(game.Position, Record) error) error {
	files, err := badgerdir.RecordFiles(dir)
	if err != nil {
		return describe(dir, err)
	}
	// The files also hold records that were replaced. So the proved records go first, and the newest ones.
	seen := map[key]bool{}
	var unread error
	for _, wanted := range []basis.Basis{basis.Proved, basis.Imported} {
		for _, file := range files {
			data, err := os.ReadFile(file.Path) // On failure it returns what it could read.
			if err != nil && unread == nil {
				unread = fmt.Errorf("%w: %w", ErrDamaged, err)
			}
			entries := slices.Collect(intactEntries(data))
			if file.IsLog {
				slices.Reverse(entries)
			}
			for _, e := range entries {
				if e.Basis != wanted || seen[e.key] {
					continue
				}
				seen[e.key] = true
				if err := use(e.key.position(), e.Record); err != nil {
					return err
				}
			}
		}
	}
	return unread
}

// covered is the store's [badgerdir.Covered].
func covered(tableFile []byte, get func(key []byte) []byte) bool {
	for e := range intactEntries(tableFile) {
		have, err := decodeUnder([]byte(e.key), get([]byte(e.key)))
		if err != nil || better(have.Record, e.Record) != have.Record {
			return false
		}
	}
	return true
}

// intactEntries finds the entries in a file by their mark and their checksum.
func intactEntries(file []byte) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for data := file; ; data = data[1:] {
			at := bytes.Index(data, []byte(valueMagic))
			if at < 0 {
				return
			}
			data = data[at:]
			e, ok := decode(data)
			if ok && !yield(e) {
				return
			}
		}
	}
}
