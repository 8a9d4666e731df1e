package contracts_test

import (
	"io/fs"
	"testing"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/results"
)

func TestAnIndexFindsEveryRowOfTheBuiltInTables(t *testing.T) {
	gametest.SkipIfShort(t)
	names, err := fs.Glob(results.Contracts(), "*.tsv*")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		f, err := results.Contracts().Open(name)
		if err != nil {
			t.Fatal(err)
		}
		err = contracts.ReadEach(f, func(want contracts.Row) error {
			b := want.Position.Board
			if want.Winner == game.Unknown {
				return nil
			}
			turned := b.Symmetries()[want.Nodes%12].Set(want.Stones())
			if got, ok := contracts.BuiltIn(b).Lookup(turned); !ok || got != want {
				t.Fatalf("%s: got %+v, want %+v", name, got, want)
			}
			return nil
		})
		if err != nil || f.Close() != nil {
			t.Fatal(name, err)
		}
	}
	if _, ok := contracts.BuiltIn(gametest.Unlur(t, 4, game.NoFoul)).Lookup(game.Set{}); ok {
		t.Error("a board without a table has a row")
	}
}

func BenchmarkOpenIndex(b *testing.B) {
	for b.Loop() {
		if _, err := contracts.OpenIndex(results.Contracts(), gametest.Unlur(b, 4, game.Standard)); err != nil {
			b.Fatal(err)
		}
	}
}
