package badgerdir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/ristretto/v2/z"
)

// A manifest is Badger's list of the table files that count.
type manifest struct {
	levels map[string]uint8 // of each table, by the name of its file
	// whole says that the file is there, and does not end in the middle of a change.
	whole bool
}

func readManifest(dir string) (manifest, error) {
	m := manifest{levels: map[string]uint8{}}
	f, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return m, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return m, err
	}
	replayed, end, err := badger.ReplayManifestFile(f, 0, badgerOptions(dir))
	if err != nil {
		return m, damaged(badger.ManifestFilename, "cannot be read")
	}
	m.whole = end == info.Size()
	for id, t := range replayed.Tables {
		m.levels[fmt.Sprintf(tablePattern, id)] = t.Level
	}
	return m, nil
}

// openTable maps a table file for reading, after it has checked the index and every block.
func openTable(dir, name string) (*table.Table, error) {
	path := filepath.Join(dir, name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, damaged(name, "is missing")
	}
	if err != nil {
		return nil, err
	}
	if !hasSoundFooter(data) || !passesChecksums(data) {
		return nil, damaged(name, "fails its checksum")
	}
	file, err := z.OpenMmapFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	return table.OpenTable(file, table.Options{ReadOnly: true, ChkMode: options.NoVerification})
}

// hasSoundFooter checks that a table ends with an index and a checksum, each
// followed by its length. Badger exits if a length points outside the file.
func hasSoundFooter(data []byte) bool {
	for range 2 {
		end := len(data) - 4
		if end < 0 {
			return false
		}
		length := binary.BigEndian.Uint32(data[end:])
		if uint64(length) > uint64(end) {
			return false
		}
		data = data[:end-int(length)]
	}
	return true
}

func passesChecksums(data []byte) (passes bool) {
	defer func() {
		if recover() != nil { // Badger slices a block by its own fields before it checks them.
			passes = false
		}
	}()
	t, err := table.OpenInMemoryTable(data, 1, &table.Options{ChkMode: options.OnBlockRead})
	return err == nil && t.VerifyChecksum() == nil
}
