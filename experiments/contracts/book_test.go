package contracts

import (
	"strings"
	"testing"
	"testing/fstest"

	"unlur/game"
	"unlur/internal/gametest"
)

const bookHeader = "size;contract;winner;winning_moves;lemmas;source\n"

func TestBookMergesRows(t *testing.T) {
	for _, c := range []struct {
		rows, wantError  string
		imported, listed bool
		lemmas           int64
	}{
		{rows: "3;b2;white;;;imported", imported: true},
		{rows: "3;b2;white;;;imported\n3;d3;white;;;"},
		{rows: "3;b2;white;;;\n3;d3;white;;;imported\n3;b2;unknown;;;imported"},
		{rows: "3;b2;white;;;\n3;d3;white;e3;;imported", imported: true, listed: true},
		{rows: "3;b2;white;;;\n3;b2;white;;7;imported", imported: true, lemmas: 7},
		{rows: "3;b2;white;a1;5;\n3;d3;white;e3;7;imported", listed: true, lemmas: 5},
		{rows: "3;b2;white;;;\n3;d3;black;;;imported",
			wantError: "line 3: the results disagree on the contract b2 of unlur 3 standard: " +
				"white (proved) and black (imported)"},
		{rows: "3;b2;white;a1;;\n3;b2;white;c3;;imported", wantError: "disagree on White's winning moves"},
		{rows: "3;b2;draw;;;", wantError: "given as a draw"},
	} {
		b := gametest.Unlur(t, 3, game.Standard)
		book, err := NewBook(b, All())
		if err != nil {
			t.Fatal(err)
		}
		err = book.Load(fstest.MapFS{
			"contracts-3.tsv":          {Data: []byte(bookHeader + c.rows)},
			"contracts-3-no-foul.tsv":  {Data: []byte("never read")},
			"contracts-4-standard.tsv": {Data: []byte("never read")},
		})
		if c.wantError != "" {
			if want := strings.Replace(c.wantError, "unlur 3 standard", b.String(), 1); err == nil ||
				!strings.Contains(err.Error(), want) {
				t.Errorf("%q: got the error %v, want %s", c.rows, err, want)
			}
			continue
		}
		r := book.Rows()[book.Index(gametest.Cells(t, b, "c4"))]
		if err != nil || r.Winner != game.WhiteWins || r.Basis.IsImported() != c.imported ||
			r.MovesListed() != c.listed || r.Lemmas != c.lemmas {
			t.Errorf("%q: got %+v, %v", c.rows, r.Result, err)
		}
	}
}

func TestBothKindsOfBookFindNeighbours(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	stones := gametest.Cells(t, b, "f2,d4")
	ranged, errRanged := NewBook(b, Range{Min: 1, Max: 3})
	around, errAround := NewBookAround(b, stones)
	if errRanged != nil || errAround != nil {
		t.Fatal(errRanged, errAround)
	}
	for _, book := range []*Book{ranged, around} {
		for c, i := range book.Neighbours(stones, b.ContractCells()) {
			other := stones.With(c)
			if stones.Has(c) {
				other = stones.Without(c)
			}
			if want, _ := ClassOf(b, other); i < 0 || book.Rows()[i].Class != want {
				t.Errorf("%s: got row %d, want the class %s", b.Name(c), i, want)
			}
		}
		if empty, border := book.Index(game.Set{}), book.Index(gametest.Cells(t, b, "a1")); empty != -1 ||
			border != -1 {
			t.Errorf("contracts outside the book are at %d and %d", empty, border)
		}
	}
}

func TestReadTakesNumbersAsSpreadsheetsSaveThem(t *testing.T) {
	for _, text := range []string{
		"size;contract;winner;nodes;seconds\n5;e5;white;12345;1,5\n",
		"size,contract,winner,nodes,seconds,format,lemmas\n5.0,e5,white,12345.0,1.5,1.0,\n",
		"size;contract;winner;nodes;seconds;format\n5,00;e5;white;12.345;1,50;1,00\n",
	} {
		rows, err := Read(strings.NewReader(text))
		if err != nil || rows[0].Position.Board.Size() != "5" || rows[0].Nodes != 12345 ||
			rows[0].Elapsed.Seconds() != 1.5 {
			t.Errorf("%q: got %v, %v", text, rows, err)
		}
	}
}
