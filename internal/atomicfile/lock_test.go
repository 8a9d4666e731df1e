package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"unlur/internal/atomicfile"
)

func TestAFileHasOneWriterUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "table.tsv"), filepath.Join(dir, "link.tsv")
	unlock, err := atomicfile.Lock(path)
	check(t, err)
	check(t, os.Symlink("table.tsv", link))
	check(t, atomicfile.WriteFile(link, []byte("rows"))) // through a link that points nowhere yet
	for _, name := range []string{path, link} {
		if _, err := atomicfile.Lock(name); !errors.Is(err, atomicfile.ErrLocked) {
			t.Errorf("a second lock on %s: %v", name, err)
		}
	}
	unlock()
	unlock, err = atomicfile.Lock(link)
	check(t, err)
	unlock()
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}
