// Command atlasfit makes the fits by which an atlas predicts Black's score from a rating.
//
//	atlasfit -size 6 -stones 2-6 > trials.tsv   plays games on random contracts
//	atlasfit < trials.tsv                       fits each board's trials, and tests the fit on the held-out ones
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/ordered"
	"unlur/internal/table"
	"unlur/solver"
	"unlur/solver/estimate"
)

var (
	size    = flag.Int("size", 0, "play on this side (default: fit the trials on standard input)")
	stones  = flag.String("stones", "2-6", "the range of stones in a contract")
	each    = flag.Int("each", 200, "the contracts to fit, for each number of stones")
	heldOut = flag.Int("held-out", 100, "the contracts that test the fit")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	run := play
	if *size == 0 {
		run = fit
	}
	if err := run(); err != nil {
		log.Fatal("atlasfit: ", err)
	}
}

func play() error {
	b, badBoard := game.NewUnlur(*size, game.Standard)
	all, badRange := contracts.ParseRange(*stones)
	s, badSolver := solver.New(solver.Config{Memory: 64 << 20})
	if err := errors.Join(badBoard, badRange, badSolver); err != nil {
		return err
	}
	defer s.Close()
	type job struct {
		stones  contracts.Range
		heldOut bool
		seed    uint64
	}
	var jobs []job
	for n := all.Min; n <= all.Max; n++ {
		for range *each {
			jobs = append(jobs, job{contracts.Range{Min: n, Max: n}, false, uint64(len(jobs))})
		}
	}
	for range *heldOut {
		jobs = append(jobs, job{all, true, uint64(len(jobs))})
	}
	type outcome struct {
		trial atlas.Trial
		err   error
	}
	try := func(ctx context.Context, j job) (o outcome) {
		o.trial, o.err = atlas.Try(ctx, b, j.stones, j.heldOut, estimate.Config{Seed: j.seed, Solver: s})
		return o
	}
	write := atlas.TrialWriter(os.Stdout)
	return ordered.Run(context.Background(), slices.Values(jobs), runtime.NumCPU(), try, func(o outcome) error {
		if o.err != nil {
			return o.err
		}
		return write(o.trial)
	})
}

func fit() error {
	trials, err := atlas.ReadTrials(os.Stdin)
	if err != nil {
		return err
	}
	out := table.NewWriter(os.Stdout, table.FormatTSV,
		"engine", "intercept", "slope", "precision",
		"fitted", "held_out", "agree", "agree_at_a_glance", "error", "rating_error")
	byCells := func(a, b *game.Board) int { return a.Cells().Len() - b.Cells().Len() }
	for _, b := range slices.SortedFunc(maps.Keys(trials), byCells) {
		f, err := atlas.FitTo(trials[b])
		if err != nil {
			return err
		}
		_ = out.Write(table.Row{Board: b, Values: tested(f, trials[b])}) // Close returns the error.
	}
	return out.Close()
}

// tested returns a fit, and how it fares on the held-out trials beside the rating itself.
func tested(f estimate.Fit, trials []atlas.Trial) table.Values {
	test := atlas.Test(f, trials)
	return table.Values{
		"engine":    table.Text(trials[0].Engine),
		"intercept": table.Float(f.Intercept, 3), "slope": table.Float(f.Slope, 3),
		"precision": table.Float(f.Precision, 2),
		"fitted":    table.Int(len(trials) - test.HeldOut), "held_out": table.Int(test.HeldOut),
		"agree": table.Int(test.Agree), "agree_at_a_glance": table.Int(test.AgreeAtAGlance),
		"error": table.Float(test.Error, 3), "rating_error": table.Float(test.RatingError, 3),
	}
}
