package contracts_test

import (
	"bytes"
	"io/fs"
	"testing"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/results"
)

// side3Archive returns an archive in which every row has a checksum, and its winners.
func side3Archive(t testing.TB) ([]byte, map[game.Position]game.Outcome) {
	t.Helper()
	archive, err := fs.ReadFile(results.Contracts(), "contracts-3-standard.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := contracts.Read(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	winners := map[game.Position]game.Outcome{}
	for _, r := range rows {
		winners[r.Position] = r.Winner
	}
	return archive, winners
}

// One damage cannot both change a winner and take its checksum away, so here no false row may count as proved.
func TestADamagedArchiveProvesNoOtherWinner(t *testing.T) {
	archive, winners := side3Archive(t)
	refused, falseRows := 0, 0
	for _, file := range [][]byte{archive, gametest.Gzip(archive)} {
		for damaged := range gametest.Damaged(file, 600, "black", "white", "b2", "c3") {
			err := contracts.ReadEach(bytes.NewReader(damaged), func(r contracts.Row) error {
				if want, known := winners[r.Position]; known && r.Winner != want {
					falseRows++
					if r.Basis == basis.Proved || r.Intact || r.Checked {
						t.Fatalf("the contract %s is proved for %s by\n%q", r.Class, r.Winner, damaged)
					}
				}
				return nil
			})
			if err != nil {
				refused++
			}
		}
	}
	if refused < 100 || falseRows < 10 {
		t.Errorf("the damage is too mild: %d files are refused, and %d rows are false", refused, falseRows)
	}
}

// A table may have no checksums at all, so here only the rows that match theirs must be true.
func FuzzRead(f *testing.F) {
	archive, winners := side3Archive(f)
	firstRows := bytes.Join(bytes.SplitAfter(archive, []byte("\n"))[:6], nil)
	f.Add(firstRows)
	f.Add(gametest.Gzip(firstRows))
	f.Add([]byte(`{"size":"3","contract":["c3"],"winner":"white","best_move":"b2","seconds":0.1}`))
	f.Add([]byte("Size;Black;White;To move;Winner;Nodes\n3,0;c3;-;white;white;1.2E+03\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var streamed int
		streamErr := contracts.ReadEach(bytes.NewReader(file), func(r contracts.Row) error {
			if r.Intact && r.Winner != winners[r.Position] {
				t.Errorf("the contract %s is intact, with the winner %s", r.Class, r.Winner)
			}
			streamed++
			return nil
		})
		if rows, err := contracts.Read(bytes.NewReader(file)); streamErr == nil && len(rows) != streamed {
			t.Errorf("Read gives %d rows and %v, and ReadEach %d", len(rows), err, streamed)
		}
	})
}
