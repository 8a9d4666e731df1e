package badgerdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A format is the version of a directory.
type format int

// The format says what the directory has ever held, which is thus known without reading its records.
// It is the first, plus a mark for each of these kinds of record.
const (
	noFormat     format = 0 // the directory is not a store yet
	firstFormat  format = 1
	withImports  format = 1
	withNewGoals format = 2 // other than those of the first four rule sets
	newestFormat        = firstFormat + withImports + withNewGoals
)

const (
	formatFile   = "FORMAT"
	formatPrefix = "unlur-db "
)

// readFormat returns the format of a directory, or [noFormat] if a store can be made in it.
func readFormat(dir string) (format, error) {
	files, err := listFiles(dir)
	if err != nil {
		return noFormat, err
	}
	data, err := os.ReadFile(filepath.Join(dir, formatFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return noFormat, err
	}
	switch {
	case len(data) > 0:
		return parseFormat(string(data))
	case files.hasManifest || len(files.tables) > 0 || len(files.logs) > 0:
		return noFormat, fmt.Errorf("%w: its %s file is missing or empty", ErrDamaged, formatFile)
	case len(files.others) > 0:
		return noFormat, fmt.Errorf(
			"the directory holds %s and no %s file, so it is not a database of unlur: name an empty or a new directory",
			files.others[0], formatFile)
	}
	return noFormat, nil
}

func parseFormat(text string) (format, error) {
	line, _, _ := strings.Cut(text, "\n")
	digits, marked := strings.CutPrefix(strings.TrimSpace(line), formatPrefix)
	number, err := strconv.Atoi(digits)
	found := format(number)
	switch {
	case !marked || err != nil || found < firstFormat:
		return noFormat, fmt.Errorf("%w: its %s file names no format", ErrDamaged, formatFile)
	case found > newestFormat:
		return noFormat, fmt.Errorf("%w: it has format %d, "+
			"and this version reads up to format %d (if no newer version has used it, its %s file is damaged)",
			ErrNewer, found, newestFormat, formatFile)
	}
	return found, nil
}

// HasImports reports whether the directory has ever been marked for an imported record.
func (d *Dir) HasImports() bool { return (d.version-firstFormat)&withImports != 0 }

// Mark is called before a record is written.
func (d *Dir) Mark(imported, newGoals bool) error {
	marks := d.version - firstFormat
	if imported {
		marks |= withImports
	}
	if newGoals {
		marks |= withNewGoals
	}
	if firstFormat+marks == d.version {
		return nil
	}
	if err := writeFormat(d.path, firstFormat+marks); err != nil {
		return err
	}
	d.version = firstFormat + marks
	return nil
}

// writeFormat writes in place, because the file may also carry the directory's lock.
func writeFormat(dir string, version format) error {
	f, err := os.OpenFile(filepath.Join(dir, formatFile), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "%s%d\n", formatPrefix, version)
	return errors.Join(err, f.Sync(), f.Close())
}
