package tt

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dgraph-io/badger/v4"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func filledDirectory(t *testing.T, records map[game.Position]Record) string {
	t.Helper()
	dir := t.TempDir()
	s := mustOpen(t, dir)
	for p, r := range records {
		s.Put(p, r)
	}
	mustClose(t, s)
	return dir
}

func wantOpenError(t *testing.T, dir string, want error) {
	t.Helper()
	s, err := Open(dir)
	if err == nil {
		_ = s.Close()
	}
	if !errors.Is(err, want) || !strings.Contains(err.Error(), dir) {
		t.Fatalf("got %v, want an error that names the directory and says %q", err, want)
	}
}

func TestStoreRefusesADirectoryThatItCannotUse(t *testing.T) {
	dir := t.TempDir()
	s := mustOpen(t, dir)
	wantOpenError(t, dir, ErrLocked)
	mustClose(t, s)
	s = mustOpen(t, dir)
	if !s.IsEmpty() {
		t.Error("a store that never had a record is not empty")
	}
	mustClose(t, s)

	must(t, os.WriteFile(filepath.Join(dir, formatFile), []byte("unlur-db 5\n"), 0o666))
	wantOpenError(t, dir, ErrNewer)
	must(t, os.WriteFile(filepath.Join(dir, formatFile), nil, 0o666))
	wantOpenError(t, dir, ErrDamaged)

	foreign := t.TempDir()
	must(t, os.WriteFile(filepath.Join(foreign, "thesis.tex"), nil, 0o666))
	_, err := Open(foreign)
	if files, _ := os.ReadDir(foreign); err == nil || !strings.Contains(err.Error(), "thesis.tex") || len(files) != 1 {
		t.Errorf("got %v, and the directory now holds %v", err, files)
	}
}

func TestStoreChecksAnEntryAgainstItsKey(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	asked, _ := keyOf(b.Start())
	other, _ := newEntry(b.Start().Play(b.Centre()), Lemma{
		Record: Record{Winner: game.BlackWins, Move: game.NoCell, Basis: basis.Proved},
	})
	flipped, _ := newEntry(b.Start(), Lemma{
		Record: Record{Winner: game.WhiteWins, Move: game.NoCell, Basis: basis.Proved},
	})
	wrongWinner := flipped.encode()
	wrongWinner[len(valueMagic)+len(asked)] ^= 1
	for _, value := range [][]byte{other.encode(), wrongWinner, nil} {
		s := mustOpen(t, t.TempDir())
		must(t, s.db.Update(func(txn *badger.Txn) error { return txn.Set([]byte(asked), value) }))
		s.hasData.Store(true)
		if r, ok := s.Get(b.Start()); ok || !errors.Is(s.Close(), ErrDamaged) {
			t.Errorf("value %x: got %v, %t, %v", value, r, ok, s.Err())
		}
	}
}

func TestStoreStopsWritingOnAFullDisk(t *testing.T) {
	records := sampleRecords(t, 6)
	dir := filledDirectory(t, records)
	var free atomic.Uint64
	space := func(string) (uint64, error) { return free.Load(), nil }
	if _, err := open(dir, space); !errors.Is(err, ErrFull) || !strings.Contains(err.Error(), "cannot write") {
		t.Fatalf("got %v", err)
	}
	free.Store(spaceToWrite)
	s, err := open(dir, space)
	must(t, err)
	free.Store(spaceToWrite - 1)
	s.Put(gametest.Hex(t, 2, 2).Start(), Record{Winner: game.BlackWins, Move: game.NoCell, Basis: basis.Proved})
	if err := s.Close(); !errors.Is(err, ErrFull) || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
	wantRecords(t, mustOpen(t, dir), records)
}

func TestStoreSurvivesAKill(t *testing.T) {
	records := sampleRecords(t, 30)
	if dir := os.Getenv("UNLUR_TEST_VICTIM"); dir != "" {
		s := mustOpen(t, dir)
		for p, r := range records {
			s.Put(p, r)
		}
		for waiting := 1; waiting > 0; time.Sleep(10 * time.Millisecond) { // on the writer, with no Sync
			s.mu.Lock()
			waiting = len(s.queued) + len(s.writing)
			s.mu.Unlock()
		}
		fmt.Println("written")
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	dir := t.TempDir()
	victim := exec.Command(os.Args[0], "-test.run=^TestStoreSurvivesAKill$")
	victim.Env = append(os.Environ(), "UNLUR_TEST_VICTIM="+dir)
	_, inErr := victim.StdinPipe()
	out, outErr := victim.StdoutPipe()
	must(t, errors.Join(inErr, outErr, victim.Start()))
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "written\n" {
		t.Errorf("the victim said %q", line)
	}
	wantOpenError(t, dir, ErrLocked)
	must(t, victim.Process.Kill())
	_ = victim.Wait()
	for _, leftover := range []string{"00009.mem", "000009.vlog", "000009.sst"} {
		must(t, os.WriteFile(filepath.Join(dir, leftover), nil, 0o666))
	}
	s := mustOpen(t, dir)
	wantRecords(t, s, records)
	mustClose(t, s)
}

func FuzzDecodeEntry(f *testing.F) {
	for p, r := range sampleRecords(f, 6) {
		e, _ := newEntry(p, Lemma{Record: r})
		f.Add(e.encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if e, ok := decode(data); ok && e.key.position().Board != e.board {
			t.Errorf("%x names two boards", data)
		}
	})
}

// BenchmarkStore fills a store with b.N records of side 4, and reads them back.
func BenchmarkStore(b *testing.B) {
	board := gametest.Unlur(b, 4, game.Standard)
	cells := board.Cells().Cells()
	position := func(i int) game.Position {
		p, rng := board.Start(), rand.NewPCG(uint64(i), 0)
		for _, c := range cells {
			if colour := rng.Uint64() % 4; colour < 2 {
				p.Stones[colour] = p.Stones[colour].With(c)
			}
		}
		return p
	}
	s, started := mustOpen(b, b.TempDir()), time.Now()
	for i := range b.N {
		s.Put(position(i), Record{
			Winner: game.WhiteWins, Move: game.NoCell, Zone: board.Cells(), Nodes: 1000, Basis: basis.Proved,
		})
	}
	must(b, s.Sync())
	written := time.Now()
	for i := range b.N {
		if _, ok := s.Get(position(i)); !ok {
			b.Fatal("a record is missing")
		}
	}
	b.ReportMetric(float64(written.Sub(started))/float64(b.N), "ns/put")
	b.ReportMetric(float64(time.Since(written))/float64(b.N), "ns/get")
}
