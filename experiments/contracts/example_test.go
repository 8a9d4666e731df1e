package contracts_test

import (
	"context"
	"fmt"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/results"
	"unlur/solver"
)

func ExampleClasses() {
	b, _ := game.NewUnlur(4, game.Standard)
	classes, _ := contracts.Classes(b, contracts.Range{Min: 1, Max: 1})
	for c := range classes {
		fmt.Println(c, c.Orbit)
	}
	// Output:
	// b2 6
	// b3 6
	// c3 6
	// d4 1
}

func ExampleSolve() {
	b, _ := game.NewUnlur(3, game.Standard)
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	for row, err := range contracts.Solve(context.Background(), s, b, contracts.Range{Min: 7, Max: 7},
		contracts.Options{}) {
		fmt.Println(row.Class, row.Winner, err)
	}
	// Output: b2,b3,c2,c3,c4,d2,d3 black <nil>
}

func ExampleBook() {
	b, _ := game.NewUnlur(3, game.Standard)
	book, _ := contracts.NewBook(b, contracts.All())
	if err := book.Load(results.Contracts()); err != nil {
		fmt.Println(err)
	}
	stones, _ := b.ParseCells("d3,c3")
	row := book.Rows()[book.Index(stones)]
	fmt.Println(row.Class, row.Winner)
	// Output: b2,c3 white
}
