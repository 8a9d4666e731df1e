package tt_test

import (
	"fmt"
	"os"

	"unlur/game"
	"unlur/game/basis"
	"unlur/tt"
)

func ExampleStore() {
	dir, _ := os.MkdirTemp("", "proved")
	defer os.RemoveAll(dir)
	store, _ := tt.Open(dir)
	defer store.Close()

	b, _ := game.NewHex(2, 2)
	p, _ := b.ParsePosition("a1", "", game.White)
	move, _ := b.ParseCell("a2")
	store.Put(p, tt.Record{Winner: game.WhiteWins, Move: move, Zone: b.Cells(), Basis: basis.Proved})

	turned, _ := b.ParsePosition("b2", "", game.White)
	r, _ := store.Get(turned)
	fmt.Println(r.Winner, b.Name(r.Move))
	// Output: white b1
}
