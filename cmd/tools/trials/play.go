package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/trials"
	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/internal/ordered"
	"unlur/solver"
	"unlur/solver/estimate"
)

func readFile[T any](path string, parse func(io.Reader) (T, error)) (parsed T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return parsed, err
	}
	defer f.Close()
	if parsed, err = parse(f); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}

// play adds the trials that a file lacks, one to a core, and writes it again after each.
func play(ctx context.Context, path string, all []trials.Trial) error {
	lab := trials.Lab{Engine: estimate.Config{Threads: 1}}
	var errs [6]error
	var which trials.Set
	var unlock func()
	which, errs[0] = trials.ParseSet(*set)
	lab.Board, errs[1] = game.NewUnlur(*size, game.Standard)
	lab.Stones, errs[2] = contracts.ParseRange(*stones)
	lab.Engine.Solver, errs[3] = solver.New(solver.Config{Memory: 64 << 20})
	if which.IsTest() {
		lab.HeldOut, errs[4] = readFile(*heldOut, estimate.ReadModel)
	}
	unlock, errs[5] = atomicfile.Lock(path)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	defer unlock()
	defer lab.Engine.Solver.Close()
	numbers, err := missing(lab, which, all)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	type outcome struct {
		trial trials.Trial
		err   error
	}
	try := func(ctx context.Context, number int) (o outcome) {
		o.trial, o.err = lab.Try(ctx, which, number)
		return o
	}
	return ordered.Run(ctx, slices.Values(numbers), runtime.GOMAXPROCS(0), try, func(o outcome) error {
		if o.err != nil {
			return o.err
		}
		all = append(all, o.trial)
		slices.SortStableFunc(all, func(a, b trials.Trial) int {
			return cmp.Or(a.Position.Board.Cells().Len()-b.Position.Board.Cells().Len(), cmp.Compare(a.Set, b.Set))
		})
		return atomicfile.Write(path, func(w io.Writer) error { return trials.Write(w, all) })
	})
}

// missing returns the numbers of a set that are still to be played. It refuses to mix the games of different networks.
func missing(lab trials.Lab, which trials.Set, all []trials.Trial) (numbers []int, err error) {
	done, wanted, confirmed := trials.In(which, trials.On(lab.Board, all)), *count, atlas.Confirmed(lab.Board)
	if which == trials.Confirmed {
		wanted = min(wanted, len(confirmed))
	}
	for i, t := range done {
		isOther := which == trials.Confirmed && (i >= len(confirmed) || confirmed[i].Class != t.Class)
		if t.Players != lab.Players(which) || isOther {
			return nil, fmt.Errorf("its set %s has other networks or contracts: delete those rows to play again", which)
		}
	}
	for number := len(done); number < wanted; number++ {
		numbers = append(numbers, number)
	}
	return numbers, nil
}
