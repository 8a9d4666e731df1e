package journal

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/experiments/batch"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/tt"
)

// format1 pins the format, which every release must read.
const format1 = "unlur-progress 1\n" +
	"note\tmine\t7e81f8a0\n" +
	"result\tunlur\t3\tstandard\tc3\t-\twhite\twhite\tb2\t82\t0\t0\timported\t52b90f17\n" +
	"result\tunlur\t3\tstandard\t-\t-\twhite\tunknown\t-\t7\t1000000000\t2\tproved\tb9d9e33f\n"

func read(t *testing.T, text string) (*Journal, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "progress")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func storedEntries(t *testing.T) map[game.Position]Entry {
	b := gametest.Unlur(t, 3, game.Standard)
	centre, _ := b.Contract(gametest.Cells(t, b, "c3"))
	move := gametest.Cells(t, b, "b2").First()
	return map[game.Position]Entry{
		centre:    {Finding: batch.Finding{Winner: game.WhiteWins, Move: move, Nodes: 82, Basis: basis.Imported}},
		b.Start(): {Finding: batch.Finding{Move: game.NoCell, Nodes: 7, Budget: time.Second, Split: 2}},
	}
}

func TestACutOrDamagedJournalGivesOnlyWhatWasWritten(t *testing.T) {
	want := storedEntries(t)
	j, err := read(t, format1)
	if err != nil || !maps.Equal(j.Entries, want) || !slices.Equal(j.Notes, []string{"mine"}) {
		t.Fatalf("got %+v, %v", j, err)
	}
	for at := strings.Index(format1, "\n") + 1; at < len(format1); at++ {
		for _, text := range []string{format1[:at], format1[:at] + "9" + format1[at+1:]} {
			j, err := read(t, text)
			if err != nil {
				t.Fatal(err)
			}
			for p, e := range j.Entries {
				if want[p] != e {
					t.Errorf("%q gives %+v for %s", text, e, p)
				}
			}
		}
	}
}

func TestAnEntryAfterACutLineIsKept(t *testing.T) {
	j, err := read(t, format1[:len(format1)-5])
	if err := errors.Join(err, j.Start()); err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	want := storedEntries(t)
	for p, e := range want {
		j.Put(p, e)
	}
	if again, err := Read(j.path); err != nil || !maps.Equal(again.Entries, want) {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	if _, err := read(t, "unlur-progress 2\n"); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer one gives %v", err)
	}
	if _, err := read(t, "my notes\n"); err == nil {
		t.Error("a foreign file was read")
	}
}

func TestASecondRunLeavesTheFolderToTheFirst(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	first, second := OpenFolder(dir, false), OpenFolder(dir, true)
	for p, e := range storedEntries(t) {
		first.Put(p, e)
	}
	second.Release(true)
	first.Release(false)
	if told := second.HowToGoOn(false); !strings.Contains(told, "not kept") {
		t.Errorf("the second run says %q", told)
	}
	next := OpenFolder(dir, false)
	next.Release(true)
	if _, err := os.Stat(dir); len(next.Entries) != 2 || err == nil {
		t.Errorf("the next run found %d entries, and the folder gives %v", len(next.Entries), err)
	}
}
