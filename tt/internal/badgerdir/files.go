package badgerdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// Badger's files, beside its manifest and its key registry.
const (
	tablePattern    = "%06d.sst"  // sorted records
	logPattern      = "%05d.mem"  // the writes that no table has yet
	valueLogPattern = "%06d.vlog" // for long values, of which a store has none
	discardFile     = "DISCARD"   // statistics of the value logs
	pidFile         = "LOCK"      // there from Badger's open to its close
)

// A listing is the names in a directory by kind, each kind in ascending order.
type listing struct {
	hasManifest             bool
	tables, logs, valueLogs []string
	// lookalikes are foreign files that Badger would take for its own, such as the
	// ._000001.vlog in which macOS keeps the attributes of 000001.vlog.
	lookalikes []string
	// others are the rest, apart from what systems leave in any directory.
	others []string
}

func listFiles(dir string) (listing, error) {
	entries, err := os.ReadDir(dir)
	var files listing
	for _, e := range entries {
		name := e.Name()
		switch {
		case name == badger.ManifestFilename:
			files.hasManifest = true
		case isNumbered(name, tablePattern):
			files.tables = append(files.tables, name)
		case isNumbered(name, logPattern):
			files.logs = append(files.logs, name)
		case isNumbered(name, valueLogPattern):
			files.valueLogs = append(files.valueLogs, name)
		default:
			files.addForeign(name)
		}
	}
	return files, err
}

func (l *listing) addForeign(name string) {
	if slices.Contains([]string{".sst", ".mem", ".vlog"}, filepath.Ext(name)) {
		l.lookalikes = append(l.lookalikes, name)
	}
	litter := []string{".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}
	if !slices.Contains(litter, name) && !strings.HasPrefix(name, "._") && !strings.HasPrefix(name, formatFile) {
		l.others = append(l.others, name)
	}
}

// isNumbered reports whether the pattern gives exactly this name for some number.
func isNumbered(name, pattern string) bool {
	digits, _, _ := strings.Cut(name, ".")
	number, err := strconv.ParseUint(digits, 10, 32)
	return err == nil && name == fmt.Sprintf(pattern, number)
}

// A File holds records. A table has the newest version of a key first, and a log has it last.
type File struct {
	Path  string
	IsLog bool
}

// RecordFiles returns the tables and logs of a directory that may be damaged, the newest first.
func RecordFiles(dir string) ([]File, error) {
	if _, err := readFormat(dir); err != nil && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	files, err := listFiles(dir)
	var all []File
	for _, name := range slices.Backward(slices.Concat(files.tables, files.logs)) {
		all = append(all, File{filepath.Join(dir, name), isNumbered(name, logPattern)})
	}
	return all, err
}

func damaged(file, how string) error { return fmt.Errorf("%w: %s %s", ErrDamaged, file, how) }
