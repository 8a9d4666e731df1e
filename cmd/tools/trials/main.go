// Command trials fits the intervals of fairness to games, and tests them. Its FILE is a table of trials.
//
//	trials -set random -size 6 -stones 2-6 -n 1000 FILE   plays until FILE has that many, so it can be resumed
//	trials -print fit FILE                                prints each board's fit, tests or confirmed
package main

import (
	"context"
	"errors"
	"flag"
	"io/fs"
	"log"
	"os"

	"unlur/experiments/trials"
)

var (
	set     = flag.String("set", "random", "the set to play: random, close, near-even, wide, confirmed or retest")
	size    = flag.Int("size", 6, "play on this side")
	stones  = flag.String("stones", "2-6", "the range of stones in a random contract")
	count   = flag.Int("n", 100, "the most contracts in the set")
	heldOut = flag.String("held-out", "", "the file of the network that tests the intervals")
	summary = flag.String("print", "", "play nothing, and print this table: fit, tests or confirmed")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("trials: ", err)
	}
}

func run() error {
	if flag.NArg() != 1 {
		return errors.New("give one file of trials")
	}
	all, err := readFile(flag.Arg(0), trials.Read)
	switch {
	case *summary != "" && err == nil:
		return summarise(os.Stdout, *summary, all)
	case *summary == "" && (err == nil || errors.Is(err, fs.ErrNotExist)):
		return play(context.Background(), flag.Arg(0), all)
	}
	return err
}
