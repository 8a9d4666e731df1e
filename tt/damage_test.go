package tt

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgraph-io/badger/v4"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
)

// The names and limits of a directory.
const (
	formatFile, pidFile, discardFile = "FORMAT", "LOCK", "DISCARD"

	valueLogSize = 1 << 20
	spaceToWrite = 128 << 20
	mergeAt      = 4
)

// A snapshot is the files of a directory, by name.
type snapshot map[string][]byte

func takeSnapshot(t *testing.T, dir string) snapshot {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := snapshot{}
	for _, e := range entries {
		files[e.Name()], err = os.ReadFile(filepath.Join(dir, e.Name()))
		must(t, err)
	}
	return files
}

// restore writes the files to a new directory.
func (s snapshot) restore(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range s {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return dir
}

// with returns the snapshot with one file changed, or deleted if data is nil.
func (s snapshot) with(name string, data []byte) snapshot {
	changed := maps.Clone(s)
	changed[name] = data
	if data == nil {
		delete(changed, name)
	}
	return changed
}

// threeRuns stores the records in three runs. It returns the directory as a crash
// in the last run leaves it, with two tables and a log of two commits, and as closed.
func threeRuns(t *testing.T, records map[game.Position]Record) (crashed, closed snapshot) {
	t.Helper()
	dir := t.TempDir()
	positions := slices.SortedFunc(maps.Keys(records), func(p, q game.Position) int {
		return strings.Compare(p.String(), q.String())
	})
	for run := range slices.Chunk(positions, len(positions)/3) {
		s := mustOpen(t, dir)
		for commit := range slices.Chunk(run, len(run)/2) {
			for _, p := range commit {
				s.Put(p, records[p])
			}
			must(t, s.Sync())
		}
		crashed = takeSnapshot(t, dir)
		mustClose(t, s)
	}
	closed = takeSnapshot(t, dir)
	// Most of these files is zeros, which only make the test slow.
	crashed["00001.mem"] = crashed["00001.mem"][:4096]
	crashed[discardFile], closed[discardFile] = make([]byte, 64), make([]byte, 64)
	for name := range crashed {
		if filepath.Ext(name) == ".vlog" {
			crashed[name] = crashed[name][:valueLogSize]
		}
	}
	return crashed, closed
}

// damages returns ways to damage a file, by their description.
func damages(name string, data []byte) map[string][]byte {
	rng := rand.New(rand.NewPCG(3, 4))
	all := map[string][]byte{"deleted": nil, "emptied": {}}
	places := []int{len(data) - 1}
	switch used := len(bytes.TrimRight(data, "\x00")); {
	case name == badger.ManifestFilename || name == formatFile:
		places = rng.Perm(len(data))
	case filepath.Ext(name) == ".sst" || filepath.Ext(name) == ".mem":
		// Lengths, which a reader is tempted to trust, lie at the ends.
		places = append(places, 0, 7, used-1, used-4, used-8, used-12, used-16, used-20)
		places = append(places, rng.Perm(used)[:12]...)
	}
	for _, at := range places {
		flipped, bit := bytes.Clone(data), rng.IntN(8)
		flipped[at] ^= 1 << bit
		all[fmt.Sprintf("with bit %d of byte %d flipped", bit, at)] = flipped
		all[fmt.Sprintf("cut to %d bytes", at)] = data[:at]
	}
	return all
}

func TestADirectoryIsWholeOrRefusedUntouched(t *testing.T) {
	records := sampleRecords(t, 12)
	crashed, closed := threeRuns(t, records)
	verdicts := map[bool]int{}
	for state, clean := range map[string]snapshot{"crashed": crashed, "closed": closed} {
		for name := range clean {
			for how, data := range damages(name, clean[name]) {
				t.Run(fmt.Sprint(state, " ", name, " ", how), func(t *testing.T) {
					verdicts[wholeOrRefused(t, clean.with(name, data), records)]++
				})
			}
		}
	}
	if verdicts[true] < 10 || verdicts[false] < 10 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}

// wholeOrRefused reports whether the files make a whole store. If not, they must be
// refused and left alone, and every record whose bytes are still there must be rescued.
func wholeOrRefused(t *testing.T, files snapshot, records map[game.Position]Record) (whole bool) {
	t.Helper()
	dir := files.restore(t)
	reader, err := OpenReader(dir)
	if err == nil {
		wantAll(t, reader.Each, records)
		must(t, reader.Close())
		wantUnchanged(t, dir, files)
		s := mustOpen(t, dir)
		wantAll(t, s.Each, records)
		mustClose(t, s)
		return true
	}
	if errors.Is(err, ErrNewer) { // A flipped digit in FORMAT looks just so.
		wantOpenError(t, dir, ErrNewer)
		wantUnchanged(t, dir, files)
		return false
	}
	wantOpenError(t, dir, ErrDamaged)
	everything := slices.Concat(slices.Collect(maps.Values(files))...)
	intact := maps.Clone(records)
	maps.DeleteFunc(intact, func(p game.Position, r Record) bool {
		e, _ := newEntry(p, Lemma{Record: r})
		return !bytes.Contains(everything, e.encode())
	})
	wantAll(t, func(use func(game.Position, Record) error) error { return Rescue(dir, use) }, intact)
	wantUnchanged(t, dir, files)
	return false
}

// wantAll checks that each yields exactly the records, once each.
func wantAll(t *testing.T, each func(func(game.Position, Record) error) error, records map[game.Position]Record) {
	t.Helper()
	missing := maps.Clone(records)
	must(t, each(func(p game.Position, r Record) error {
		p, by := p.Canonical()
		if missing[p] != r.image(by) {
			return fmt.Errorf("a false or repeated record of %s", p)
		}
		delete(missing, p)
		return nil
	}))
	if len(missing) > 0 {
		t.Fatalf("%d of %d records are missing", len(missing), len(records))
	}
}

func wantUnchanged(t *testing.T, dir string, files snapshot) {
	t.Helper()
	if !maps.EqualFunc(takeSnapshot(t, dir), files, bytes.Equal) {
		t.Fatal("the directory was changed")
	}
}

func TestWhatACrashLeavesIsNoDamage(t *testing.T) {
	records := sampleRecords(t, 12)
	crashed, closed := threeRuns(t, records)
	log, flushed := crashed["00001.mem"], closed["000003.sst"]
	torn := bytes.Clone(log)
	clear(torn[len(bytes.TrimRight(log, "\x00"))-6:])
	for moment, files := range map[string]snapshot{
		"a commit is half written":  crashed.with("00001.mem", torn),
		"a table is half written":   crashed.with("000003.sst", flushed[:len(flushed)/2]),
		"a table is not listed yet": crashed.with("000003.sst", flushed),
		"a log is not deleted yet": crashed.with("000003.sst", flushed).with(badger.ManifestFilename,
			closed[badger.ManifestFilename]),
		"a new log is still empty": crashed.with("00002.mem", []byte{}),
		"the last log has been deleted": crashed.with("000003.sst", flushed).with(badger.ManifestFilename,
			closed[badger.ManifestFilename]).with("00001.mem", nil).with(pidFile, []byte{}),
	} {
		if !wholeOrRefused(t, files, records) {
			t.Errorf("refused after a crash when %s", moment)
		}
	}
}

func TestForeignFilesAreLeftAlone(t *testing.T) {
	records := sampleRecords(t, 12)
	_, files := threeRuns(t, records)
	foreign := []string{
		".DS_Store", "._000001.vlog", "._000001.sst", "._00001.mem", "._MANIFEST", "000001 (copy).vlog", "-1.sst",
		"7.sst", "notes.mem",
	}
	for _, name := range foreign {
		files[name] = []byte("Mac OS X")
	}
	dir := files.restore(t)
	s := mustOpen(t, dir)
	wantRecords(t, s, records)
	mustClose(t, s)
	after := takeSnapshot(t, dir)
	for _, name := range foreign {
		if !bytes.Equal(after[name], files[name]) {
			t.Errorf("%s was changed", name)
		}
	}
	mustClose(t, mustOpen(t, snapshot{".DS_Store": {}, "._.DS_Store": {}}.restore(t)))
}

func TestAReaderNeedsNoRightToWrite(t *testing.T) {
	records := sampleRecords(t, 12)
	crashed, _ := threeRuns(t, records)
	dir := crashed.restore(t)
	for name := range crashed {
		must(t, os.Chmod(filepath.Join(dir, name), 0o444))
	}
	must(t, os.Chmod(filepath.Join(dir, badger.ManifestFilename), 0)) // as if it were another user's
	must(t, os.Chmod(dir, 0o555))
	defer func() { must(t, os.Chmod(dir, 0o755)) }()
	reader, err := OpenReader(dir)
	must(t, err)
	defer reader.Close()
	wantAll(t, reader.Each, records)
	for p, want := range records {
		if got, _ := reader.Get(p); got != want {
			t.Errorf("%s: got %v, want %v", p, got, want)
		}
	}
}

func TestShortRunsLeaveFewTables(t *testing.T) {
	const runs = 3 * mergeAt
	dir := t.TempDir()
	for size := range runs { // A board's size leads its keys, so no two runs overlap.
		s := mustOpen(t, dir)
		s.Put(gametest.Hex(t, size+2, 2).Start(), Record{
			Winner: game.WhiteWins, Move: game.NoCell, Basis: basis.Proved,
		})
		mustClose(t, s)
		if tables, _ := filepath.Glob(filepath.Join(dir, "*.sst")); len(tables) > mergeAt+1 {
			t.Fatalf("%d runs leave %v", size+1, tables)
		}
	}
	kept := 0
	must(t, mustOpen(t, dir).Each(func(game.Position, Record) error {
		kept++
		return nil
	}))
	if kept != runs {
		t.Errorf("%d records are left", kept)
	}
}

func TestAReplacedRecordStaysReplaced(t *testing.T) {
	p := gametest.Unlur(t, 3, game.Standard).Start()
	claim := Record{Winner: game.BlackWins, Move: game.NoCell, Basis: basis.Imported}
	proof := Record{Winner: game.WhiteWins, Move: p.Board.Centre(), Basis: basis.Proved}
	dir := filledDirectory(t, map[game.Position]Record{p: claim})
	s := mustOpen(t, dir)
	for _, r := range []Record{proof, claim} {
		s.Put(p, r)
		if got, _ := s.Get(p); got != proof {
			t.Errorf("got %v", got)
		}
		must(t, s.Sync())
	}
	if err := s.Close(); !errors.Is(err, ErrConflict) {
		t.Errorf("got %v, want word of the false record", err)
	}
	files, want := takeSnapshot(t, dir), map[game.Position]Record{p: proof}
	if !wholeOrRefused(t, files, want) || wholeOrRefused(t, files.with(badger.ManifestFilename, nil), want) {
		t.Error("the directory must be whole with its manifest, and damaged without")
	}
}
