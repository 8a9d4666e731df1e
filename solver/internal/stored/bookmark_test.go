package stored

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/tt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stoppedSearch returns a store with the bookmark of a search, that bookmark's file, and the
// one position that it notes.
func stoppedSearch(t *testing.T) (*Results, string, core.Attempt) {
	store, err := tt.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	b := gametest.Unlur(t, 4, game.Standard)
	root := core.Attempt{Position: b.Start(), Numbers: core.Numbers{Proof: 7, Disproof: 9},
		Nodes: leastWork, Visited: gametest.Cells(t, b, "d4")}
	proved := core.Attempt{Position: b.Start().Play(b.Cells().First()), Numbers: root.Numbers, Nodes: 100}

	results := &Results{Store: store}
	book, _ := results.OpenBookmark(root.Position, game.White)
	book.Note(root)
	book.Note(proved)
	book.Observe(core.Progress{Attempt: core.Attempt{Position: proved.Position}, Proved: true})
	book.Close(false)
	return results, book.path, root
}

func TestABookmarkServesOnlyItsSearchAndEndsWithIt(t *testing.T) {
	results, file, root := stoppedSearch(t)
	if _, got := results.OpenBookmark(root.Position, game.Black); len(got) != 0 {
		t.Errorf("another search got %v", got)
	}
	book, got := results.OpenBookmark(root.Position, game.White)
	if !slices.Equal(got, []core.Attempt{root}) {
		t.Errorf("got %v, want only %v", got, root)
	}
	book.Close(true)
	if _, err := os.Stat(file); !os.IsNotExist(err) {
		t.Errorf("the bookmark of a proved position is still there: %v", err)
	}
}

func TestADamagedBookmarkIsPassedOver(t *testing.T) {
	results, file, root := stoppedSearch(t)
	whole, err := os.ReadFile(file)
	must(t, err)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			must(t, os.WriteFile(file, damaged, 0o666))
			if _, got := results.OpenBookmark(root.Position, game.White); len(got) != 0 {
				t.Fatalf("with damage at byte %d: got %v", i, got)
			}
		}
	}
}

func TestAFullFolderOfBookmarksIsHalved(t *testing.T) {
	dir := t.TempDir()
	for i := range maxBookmarks {
		must(t, os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), nil, 0o666))
	}
	makeRoom(dir)
	if left, err := os.ReadDir(dir); err != nil || len(left) != maxBookmarks/2 {
		t.Errorf("%d files are left: %v", len(left), err)
	}
}
