package badgerdir

import (
	"errors"
	"io/fs"

	"github.com/gofrs/flock"
)

// A Reader reads a directory and changes nothing. It locks the directory, as a [Dir] does.
type Reader struct {
	*contents
	lock       *flock.Flock // nil if the directory is empty
	noManifest bool
}

// OpenReader checks every file of a directory. What a crash left behind is read as [Open] would repair it.
func OpenReader(dir string, covered Covered) (*Reader, error) {
	r := &Reader{}
	if err := r.open(dir, covered); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Reader) open(dir string, covered Covered) error {
	version, err := readFormat(dir)
	if err != nil {
		return err
	}
	if version != noFormat {
		if r.lock, err = lock(dir); err != nil {
			return err
		}
	}
	files, err := listFiles(dir)
	if err != nil {
		return err
	}
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrPermission) {
		// Badger lets only the owner read its manifest. Entries carry their versions, so
		// reading every table gives the same records.
		r.noManifest = true
		for _, name := range files.tables {
			m.levels[name] = 0
		}
	} else if err != nil {
		return err
	}
	r.contents, err = readContents(dir, files, m, covered)
	return err
}

// Warning says what could not be checked, or is empty.
func (r *Reader) Warning() string {
	if r.noManifest {
		return "this user may not read MANIFEST, so a missing table file would go unnoticed"
	}
	return ""
}

// Close releases the directory.
func (r *Reader) Close() error {
	var err error
	if r.contents != nil {
		err = r.close()
	}
	if r.lock != nil {
		err = errors.Join(err, r.lock.Unlock())
	}
	return err
}
