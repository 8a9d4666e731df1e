package fairness_test

import (
	"context"
	"fmt"
	"strings"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/solver"
)

func ExampleLibrary_Measure() {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	library := fairness.Library{Solver: s}
	b, _ := game.NewUnlur(3, game.Standard)
	m, _ := library.Measure(context.Background(), b, contracts.All())

	for _, first := range m.Options(game.Set{}) {
		if first.Value == fairness.Win {
			fmt.Println("the first seat wins by", b.MoveName(first.Move))
		}
	}
	three := m.Tally(contracts.Range{Min: 3, Max: 3}).Black()
	fmt.Printf("Black wins %d of the %d contracts of three stones\n", three.Hits, three.All)
	fmt.Println("stones that hurt Black:", m.Tally(contracts.All()).Hurts.Hits)
	// Output:
	// the first seat wins by c3
	// Black wins 29 of the 35 contracts of three stones
	// stones that hurt Black: 0
}

func ExampleLibrary_Judge() {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	library := fairness.Library{Solver: s}
	b, _ := game.NewUnlur(3, game.Standard)
	contract, _ := b.ParsePosition("b2,c3", "", game.White)
	j, _ := library.Judge(context.Background(), contract, fairness.JudgeOptions{})

	fmt.Println("if the contract ends now,", j.Winner, "wins")
	fmt.Println("seat", j.Seat(), "gets a", j.NextSeat, "by", b.MoveName(j.Advice))
	// Output:
	// if the contract ends now, white wins
	// seat 1 gets a win by b3
}

// A result from elsewhere is taken on trust, and what rests on it says so.
func ExampleLibrary_from() {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	library := fairness.Library{Solver: s, From: func(use func(contracts.Row) error) error {
		return contracts.ReadEach(strings.NewReader("size,contract,winner\n6,f6,white\n"), use)
	}}
	b, _ := game.NewUnlur(6, game.Standard)
	one := contracts.Range{Min: 1, Max: 1}
	m, _ := library.Measure(context.Background(), b, one)

	t := m.Tally(one)
	fmt.Println(t.UnknownClasses, "of", t.Classes, "classes unknown, imported:", t.Basis.IsImported())
	// Output: 8 of 9 classes unknown, imported: true
}
