package fill_test

import (
	"context"
	"fmt"
	"log"

	"unlur/game"
	"unlur/graph/fill"
)

func unlur(size string, grid fill.Grid) *fill.Board {
	b, err := game.NewBoard(game.Unlur, size, game.Standard)
	if err != nil {
		log.Fatal(err)
	}
	board, err := fill.NewBoard(b, grid)
	if err != nil {
		log.Fatal(err)
	}
	return board
}

// The fill theorem needs cells with six neighbours.
func ExampleBoard_Check() {
	for _, grid := range []fill.Grid{fill.Hexagonal, fill.Square} {
		verdict, err := unlur("4", grid).Check(context.Background(), fill.Budget{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(grid, verdict.Holds)
	}
	// Output:
	// hexagonal true
	// square false
}

func ExampleBoard_Count() {
	counts, err := unlur("3", fill.Hexagonal).Count(context.Background(), fill.Budget{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Of %d full boards, %d have a black Y and %d a white line.\n",
		counts.Colourings, counts.BlackY, counts.WhiteLine)
	// Output: Of 524288 full boards, 196051 have a black Y and 318212 a white line.
}
