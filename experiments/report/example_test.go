package report_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/report"
	"unlur/game"
	"unlur/solver"
)

func sideThree() *fairness.Measures {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	library := fairness.Library{Solver: s}
	b, _ := game.NewUnlur(3, game.Standard)
	m, _ := library.Measure(context.Background(), b, contracts.All())
	return m
}

func ExampleWrite() {
	dir, _ := os.MkdirTemp("", "paper")
	defer os.RemoveAll(dir)
	files, err := report.Write(dir, []*fairness.Measures{sideThree()}, nil)
	fmt.Println(filepath.Base(files[len(files)-1].Path), err)
	// Output: index.html <nil>
}

//nolint:lll // The output has a long header.
func ExamplePrintMeasures() {
	opts := report.Options{Format: "csv", Table: "phase", Stones: &contracts.Range{Max: 1}}
	if err := report.PrintMeasures(os.Stdout, opts, sideThree()); err != nil {
		fmt.Println(err)
	}
	// Output:
	// game,size,rules,contract,stones,orbit,basis,winner,seat,next_seat,winning_moves,drawing_moves,unknown_moves,source
	// unlur,3,standard,-,0,1,proved,white,1,win,c3,-,-,
	// unlur,3,standard,b2,1,6,proved,white,2,win,"c4,d2,d3",-,-,
	// unlur,3,standard,c3,1,1,proved,white,2,loss,-,-,-,
}
