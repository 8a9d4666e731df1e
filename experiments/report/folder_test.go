package report

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"unlur/experiments/internal/paper"
)

func TestAReportReplacesOnlyWhatAReportWrote(t *testing.T) {
	dir := t.TempDir()
	// write takes names and texts in turn.
	write := func(force bool, texts ...string) error {
		var files []paper.File
		for i := 0; i < len(texts); i += 2 {
			files = append(files, paper.File{Path: texts[i], Data: []byte(texts[i+1])})
		}
		f, err := openFolder(dir)
		if err == nil && !force {
			err = f.check(files)
		}
		if err == nil {
			_, err = f.replace(files)
		}
		return err
	}
	expect := func(step string, got, want error, name, text string) {
		t.Helper()
		if held, _ := os.ReadFile(filepath.Join(dir, name)); !errors.Is(got, want) || string(held) != text {
			t.Errorf("%s: the error is %v, and %s holds %q", step, got, name, held)
		}
	}
	expect("the first", write(false, "a.tex", "one", "t/x.csv", "1\n2\n", "old.svg", "o"), nil, "a.tex", "one")
	expect("the next", write(false, "a.tex", "two", "t/x.csv", "1\n3\n"), nil, "a.tex", "two")
	expect("a figure that is gone", Check(dir), nil, "old.svg", "")
	expect("fewer rows", write(false, "a.tex", "three", "t/x.csv", "1\n"), ErrWouldLoseWork, "a.tex", "two")
	expect("no table", write(false, "a.tex", "three"), ErrWouldLoseWork, "t/x.csv", "1\n3\n")
	if err := os.WriteFile(filepath.Join(dir, "a.tex"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	expect("an edit", write(false, "a.tex", "three", "t/x.csv", "1\n3\n"), ErrWouldLoseWork, "a.tex", "mine")
	expect("an edit, before the work", Check(dir), ErrWouldLoseWork, "a.tex", "mine")
	expect("when asked", write(true, "a.tex", "three"), nil, "a.tex", "three")
	expect("after that", Check(dir), nil, "t/x.csv", "")
}
