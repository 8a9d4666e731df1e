package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"unlur/experiments/internal/paper"
	"unlur/internal/atomicfile"
)

// ErrWouldLoseWork means that a folder holds something that a new report would erase.
var ErrWouldLoseWork = errors.New("the report would lose work")

// ManifestName is the hidden file in which a report lists its files, so that the next can tell which were edited.
const ManifestName = ".unlur-report.json"

const manifestFormat = 1

// A manifest has the SHA-256 of each file. While a report is being written, a file may have its old or its new one.
type manifest struct {
	Format int                 `json:"format"`
	Sums   map[string][]string `json:"sha256"`
}

// A folder is where a report goes.
type folder struct {
	dir string
	manifest
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func openFolder(dir string) (folder, error) {
	f := folder{dir, manifest{Format: manifestFormat, Sums: map[string][]string{}}}
	text, err := os.ReadFile(f.path(ManifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &f.manifest)
	}
	if err == nil && f.Format != manifestFormat {
		err = fmt.Errorf("it has format %d, and this program reads %d", f.Format, manifestFormat)
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", f.path(ManifestName), err)
	}
	maps.DeleteFunc(f.Sums, func(name string, _ []string) bool { return !filepath.IsLocal(name) })
	return f, nil
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// read returns a file's text, and whether it is absent or as a report wrote it.
func (f folder) read(name string) (text []byte, unedited bool) {
	text, err := os.ReadFile(f.path(name))
	return text, errors.Is(err, fs.ErrNotExist) || err == nil && slices.Contains(f.Sums[name], sum(text))
}

func (f folder) edited(name string) error {
	return fmt.Errorf("%w: %s has been edited, or no report is known to have written it",
		ErrWouldLoseWork, f.path(name))
}

// Check returns an error if a file of an earlier report in the folder has been edited. [Write] checks
// that and more, but only once the report is made, which takes minutes.
func Check(dir string) error {
	f, err := openFolder(dir)
	if err != nil {
		return err
	}
	for _, name := range append(paper.MainFiles(), slices.Sorted(maps.Keys(f.Sums))...) {
		if _, unedited := f.read(name); !unedited {
			return f.edited(name)
		}
	}
	return nil
}

// check returns an error if the files would replace an edited one, or leave a table with fewer rows.
func (f folder) check(files []paper.File) error {
	rows := map[string]int{}
	for _, file := range files {
		if old, unedited := f.read(file.Path); !unedited && !bytes.Equal(old, file.Data) {
			return f.edited(file.Path)
		}
		rows[file.Path] = bytes.Count(file.Data, []byte("\n"))
	}
	for _, name := range slices.Sorted(maps.Keys(f.Sums)) {
		if path.Ext(name) != ".csv" {
			continue
		}
		if old, _ := f.read(name); bytes.Count(old, []byte("\n")) > rows[name] {
			return fmt.Errorf("%w: %s has rows that this report lacks", ErrWouldLoseWork, f.path(name))
		}
	}
	return nil
}

// replace writes the files, and removes the unedited ones of an earlier report that this one lacks.
func (f folder) replace(files []paper.File) (written []File, err error) {
	earlier, final := maps.Clone(f.Sums), map[string][]string{}
	during := map[string][]string{}
	maps.Copy(during, earlier)
	for _, file := range files {
		final[file.Path] = []string{sum(file.Data)}
		during[file.Path] = slices.Concat(earlier[file.Path], final[file.Path])
	}
	if err := f.list(during); err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := f.write(file.Path, file.Data); err != nil {
			return written, err
		}
		written = append(written, File{Path: f.path(file.Path), Bytes: len(file.Data), Basis: file.Basis})
	}
	for name := range earlier {
		if final[name] != nil {
			continue
		}
		if _, unedited := f.read(name); unedited {
			_ = os.Remove(f.path(name)) // it may be gone already, and one that stays does no harm
		}
	}
	return written, f.list(final)
}

func (f folder) list(sums map[string][]string) error {
	text, err := json.MarshalIndent(manifest{manifestFormat, sums}, "", "")
	if err != nil {
		return err
	}
	return f.write(ManifestName, text)
}

func (f folder) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(f.path(name), data)
}
