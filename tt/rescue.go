package tt

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"unlur/game"
	"unlur/game/basis"
)

// Rescue calls use for every intact record in a directory that [Open] refuses as
// damaged or full. It needs no index and changes nothing. Each position comes once.
//
// A file that cannot be read does not stop it: it goes through the others, and then
// returns [ErrDamaged].
func Rescue(dir string, use func(game.Position, Record) error) error {
	if _, err := readFormat(dir); err != nil && !errors.Is(err, ErrDamaged) {
		return describe(dir, err)
	}
	files, err := listFiles(dir)
	if err != nil {
		return describe(dir, err)
	}
	// The files also hold records that were replaced. So the proved records go
	// first, and the newest files.
	names := slices.Concat(files.tables, files.logs)
	slices.Reverse(names)
	seen := map[key]bool{}
	var unread error
	for _, wanted := range []basis.Basis{basis.Proved, basis.Imported} {
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(dir, name)) // On failure it returns what it could read.
			if err != nil && unread == nil {
				unread = fmt.Errorf("%w: %w", ErrDamaged, err)
			}
			entries := slices.Collect(intactEntries(data))
			if isNumbered(name, logPattern) {
				slices.Reverse(entries) // A table has the newest version of a key first, and a log has it last.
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
