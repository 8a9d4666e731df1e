package split_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/internal/solvertest"
	"unlur/solver/proof"
	"unlur/solver/split"
)

// proveLocally solves p with a new solver and the parts in dir, and returns the checker's report on its certificate.
func proveLocally(t testing.TB, dir string, p game.Position) (solver.Result, proof.Report) {
	t.Helper()
	l, err := split.NewLocal(newSolver(t, solver.Config{}), p.Board, dir)
	must(t, err)
	defer l.Close()
	r, err := l.Solve(t.Context(), p)
	must(t, err)
	var file bytes.Buffer
	must(t, l.WriteProof(t.Context(), &file, proof.Claim{Start: p, Winner: r.Winner}, []game.Position{p}))
	report, err := proof.Verify(t.Context(), &file)
	must(t, err)
	return r, report
}

func TestALocalProverSearchesNoPositionTwice(t *testing.T) {
	judge, rng := newSolver(t, solver.Config{}), solvertest.Rand()
	draw := solvertest.Select(t, rng, gametest.Unlur(t, 3, game.NoFoul), 8, func(p game.Position) bool {
		return winnerOf(t, judge, p) == game.Draw
	})
	for _, p := range []game.Position{gametest.Contract(t, 3, easy), draw} {
		dir := t.TempDir()
		first, _ := proveLocally(t, dir, p)
		again, _ := proveLocally(t, dir, p)
		if want := (solver.Result{Winner: first.Winner, BestMove: first.BestMove, Basis: basis.Proved}); again != want {
			t.Errorf("%s: got %+v, want %+v", p, again, want)
		}
	}
}

// The counts of lemmas are those of the stored files, which are each for the contract c3.
func TestCertificatesThatReleasesHaveKeptAsFilesAreTakenUp(t *testing.T) {
	for folder, want := range map[string]int64{"testdata/format1": 15, "testdata/format2": 26} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(folder)))
		if _, report := proveLocally(t, dir, gametest.Contract(t, 3, "c3")); report.Lemmas != want {
			t.Errorf("%s: got %d lemmas, want %d", folder, report.Lemmas, want)
		}
	}
}

func TestAnOldFileOfPartsServesACoordinatorAndALocalProver(t *testing.T) {
	defer split.SetFinestGrain(split.SetFinestGrain(40))
	dir, stored := t.TempDir(), gametest.Contract(t, 3, "c3")
	must(t, os.CopyFS(dir, os.DirFS("testdata/parts")))
	proveLocally(t, dir, gametest.Contract(t, 3, "b2"))

	s := newSimulation(t, split.Config{Parts: dir}, 1, smallTable)
	if s.certificate(stored, s.prove(stored, split.Limits{}, noEnd)); s.tasks > 0 {
		t.Errorf("what the file holds has taken %d tasks", s.tasks)
	}
	s.certificate(gametest.Contract(t, 3, easy), s.prove(gametest.Contract(t, 3, easy), split.Limits{}, noEnd))
	s.close()
	if r, _ := proveLocally(t, dir, gametest.Contract(t, 3, "b2")); r.Nodes > 0 {
		t.Errorf("the local prover has searched %d nodes again", r.Nodes)
	}
}

// Whatever a file of parts holds, even under a valid checksum, it gives no certificate of a false claim and no panic.
func FuzzFileOfParts(f *testing.F) {
	const header, frame, name = len("unlur-parts 1\n"), 12, "unlur-3-standard.parts"
	p, dir, rng := gametest.Contract(f, 3, "c3"), f.TempDir(), solvertest.Rand()
	proveLocally(f, dir, p)
	for _, folder := range []string{dir, "testdata/parts"} {
		file, err := os.ReadFile(filepath.Join(folder, name))
		must(f, err)
		entry := file[header+frame:][:binary.LittleEndian.Uint32(file[header:])]
		f.Add(entry, []byte{})
		for range 40 {
			changed := bytes.Clone(entry)
			changed[rng.IntN(1+rng.IntN(len(changed)))] ^= 1 << rng.IntN(8)
			f.Add(changed, file[header:header+rng.IntN(len(file)-header)])
		}
	}
	s := newSolver(f, solver.Config{})
	f.Fuzz(func(t *testing.T, entry, rest []byte) {
		frame := binary.LittleEndian.AppendUint32(nil, uint32(len(entry)))
		frame = binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(entry))
		frame = binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame))
		dir, file := t.TempDir(), slices.Concat([]byte("unlur-parts 1\n"), frame, entry, rest)
		must(t, os.WriteFile(filepath.Join(dir, name), file, 0o666))
		l, err := split.NewLocal(s, p.Board, dir)
		if err != nil {
			if left, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(left, file) {
				t.Error("a file that is refused has been changed")
			}
			return
		}
		falseClaim := proof.Claim{Start: p, Winner: game.BlackWins}
		if l.WriteProof(t.Context(), io.Discard, falseClaim, []game.Position{p}) == nil {
			t.Error("the local prover has certified a false claim")
		}
		must(t, l.Close())

		c, err := split.New(split.Config{Parts: dir, Memory: 1 << 20}.WithoutModel())
		must(t, err)
		defer c.Close()
		if started, err := c.Start(p, split.Limits{}); err == nil {
			_, _, _ = c.Next(1)
			if c.WriteCertificate(t.Context(), io.Discard, falseClaim, started) == nil {
				t.Error("the coordinator has certified a false claim")
			}
		}
	})
}
