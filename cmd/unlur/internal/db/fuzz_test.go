package db

import (
	"bytes"
	"os"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/tt"
)

// storedExports returns an export of each format, plain and compressed, and a check of a damaged one.
// The check fails the test if a record differs from the stored one, and returns the error of reading.
func storedExports(t testing.TB) (files [][]byte, check func(*testing.T, []byte) error) {
	t.Helper()
	records := map[game.Position]tt.Record{}
	for _, path := range []string{"testdata/format1/export.tsv", "testdata/format2/export.tsv"} {
		file, err := os.ReadFile(path)
		if err == nil {
			err = readExport(bytes.NewReader(file), func(p game.Position, r tt.Record) error {
				records[p] = r
				return nil
			})
		}
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file, gametest.Gzip(file))
	}
	return files, func(t *testing.T, file []byte) error {
		return readExport(bytes.NewReader(file), func(p game.Position, r tt.Record) error {
			r.Basis = records[p].Basis // An import marks every record.
			if r != records[p] {
				t.Fatalf("%s has the record %v in\n%q", p, r, file)
			}
			return nil
		})
	}
}

func TestADamagedExportYieldsNoOtherRecord(t *testing.T) {
	files, check := storedExports(t)
	const each = 1000
	for i, file := range files {
		refused := 0
		for damaged := range gametest.Damaged(file, each, "black", "white", "draw", "c2", "c4") {
			if check(t, damaged) != nil {
				refused++
			}
		}
		if refused < each/2 {
			t.Errorf("only %d damaged copies of file %d are refused", refused, i)
		}
	}
}

func FuzzExport(f *testing.F) {
	files, check := storedExports(f)
	for _, file := range files {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) { _ = check(t, file) }) // Most files are refused.
}
