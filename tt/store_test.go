package tt

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
)

func mustOpen(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func mustClose(t testing.TB, s *Store) {
	t.Helper()
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
}

// sampleRecords returns made-up records of positions that have no symmetry, on boards of every kind.
func sampleRecords(t testing.TB, n int) map[game.Position]Record {
	rng := rand.New(rand.NewPCG(1, 2))
	boards := []*game.Board{
		gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 4, game.NoFoul), gametest.Unlur(t, 11, game.OpenBorder),
		gametest.Hex(t, 7, 5), gametest.Hex(t, 5, 7), gametest.Hex(t, 19, 19),
	}
	records := map[game.Position]Record{}
	for len(records) < n {
		b := boards[len(records)%len(boards)]
		p, _ := gametest.Random(rng, b, b.Cells().Len()-13).Canonical()
		if p.Board.Symmetries()[1].Position(p) != p {
			records[p] = Record{
				game.Colour(rng.IntN(2)).Wins(), gametest.Pick(rng, p.Empty()),
				p.Empty().Without(gametest.Pick(rng, p.Empty())), rng.Uint64() >> rng.IntN(64),
				basis.Proved.ImportedIf(len(records)%5 == 4),
			}
		}
	}
	return records
}

func wantRecords(t *testing.T, s *Store, records map[game.Position]Record) {
	t.Helper()
	for p, want := range records {
		for _, sym := range p.Board.Symmetries() {
			if got, ok := s.Get(sym.Position(p)); !ok || got != want.image(sym) {
				t.Fatalf("%s: got %v, %t; want %v", sym.Position(p), got, ok, want.image(sym))
			}
		}
	}
}

func TestStoreServesEveryImageBeforeAndAfterReopening(t *testing.T) {
	dir, records := t.TempDir(), sampleRecords(t, 60)
	s := mustOpen(t, dir)
	if !s.IsEmpty() {
		t.Error("a new store is not empty")
	}
	var wg sync.WaitGroup
	for p, r := range records {
		wg.Go(func() { s.Put(p, r) })
	}
	wg.Wait()
	wantRecords(t, s, records)
	mustClose(t, s)

	s = mustOpen(t, dir)
	wantRecords(t, s, records)
	for p := range records {
		otherMover, otherRules := p, p
		otherMover.ToMove = p.ToMove.Other()
		otherRules.Board = gametest.Unlur(t, 4, game.FirstShape)
		if _, ok := s.Get(otherMover); ok {
			t.Errorf("%s is answered from the other mover's record", otherMover)
		}
		if p.Board.Size() != "4" {
			continue
		}
		if _, ok := s.Get(otherRules); ok {
			t.Errorf("%s is answered from another rule set", otherRules)
		}
	}
}

func TestARecordThatIsNotExactIsNotStored(t *testing.T) {
	p := gametest.Unlur(t, 3, game.Standard).Start()
	var forgotten basis.Basis
	for _, b := range []basis.Basis{forgotten, basis.Estimated, basis.Bounded, basis.Estimated.Join(basis.Imported)} {
		s := mustOpen(t, t.TempDir())
		s.Put(p, Record{Winner: game.BlackWins, Move: game.NoCell, Basis: b})
		if err := s.Sync(); err == nil || !strings.Contains(err.Error(), "must be proved or imported") {
			t.Errorf("%s: got the error %v", b, err)
		}
		if r, found := s.Get(p); found {
			t.Errorf("%s: the store has %+v", b, r)
		}
	}
}

func TestStoreReportsDisagreement(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	first, _ := b.Contract(gametest.Cells(t, b, "b2"))
	image, _ := b.Contract(gametest.Cells(t, b, "d3"))
	for _, synced := range []bool{false, true} {
		s := mustOpen(t, t.TempDir())
		s.Put(first, Record{Winner: game.WhiteWins, Move: game.NoCell, Basis: basis.Proved})
		if synced && s.Sync() != nil {
			t.Fatal(s.Err())
		}
		s.Put(image, Record{Winner: game.BlackWins, Move: game.NoCell, Basis: basis.Proved})
		if err := s.Sync(); !errors.Is(err, ErrConflict) {
			t.Errorf("synced %t: got %v, want a conflict", synced, err)
		}
		if r, _ := s.Get(first); r.Winner != game.WhiteWins {
			t.Errorf("synced %t: the first record was replaced", synced)
		}
	}
}
