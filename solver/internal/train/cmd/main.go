// Command cmd trains a guide for the solver. The targets of mk/models.mk run it.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/internal/cputime"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/train"
)

var (
	out     = flag.String("out", "", "the guide's file. If it exists, training goes on from it")
	player  = flag.String("player", "", "a network that plays the game. It picks even openings, and a new guide starts from it")
	blocks  = flag.Int("blocks", 0, "keep only this many blocks of the guide")
	sizes   = flag.String("sizes", "4,5,5,6,6", "the sizes to learn on")
	cpuTime = flag.Duration("cpu-time", 30*time.Minute, "the processor time of this run")
	rate    = flag.Float64("rate", 0.002, "the first learning rate. It falls to a tenth over the run")
	nodes   = flag.Uint64("nodes", 1000, "the budget of one search")
	seed    = flag.Uint64("seed", 1, "the seed")
)

const checkpointEvery = 3 * time.Minute

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	opener, err := read(*player)
	if err != nil {
		return err
	}
	config, err := configFor(opener)
	if err != nil {
		return err
	}
	student, err := studentFor(config)
	if err != nil {
		return err
	}
	trainer, err := train.NewTrainer(student, config)
	if err != nil {
		return err
	}
	return errors.Join(trainAndKeep(trainer, student), trainer.Close())
}

// studentFor goes on from the guide's file. Without one, it starts from the player.
func studentFor(config train.Config) (train.Student, error) {
	data, err := os.ReadFile(*out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	start := config.Player
	if data != nil {
		start, err = network.Read(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
	}
	if *blocks > 0 {
		start = start.FirstBlocks(*blocks)
	}
	return train.NetworkStudent(start), nil
}

func configFor(opener *network.Model) (config train.Config, err error) {
	config.Seed, config.Player, config.Nodes = *seed, opener, *nodes
	config.Rate = func() float64 { return *rate * max(0.1, min(1, 2*(1-float64(cputime.Used())/float64(*cpuTime)))) }
	for size := range strings.SplitSeq(*sizes, ",") {
		b, err := game.NewBoard(opener.Game, size, game.Standard)
		if err != nil {
			return config, err
		}
		config.Boards = append(config.Boards, b)
	}
	return config, nil
}

func trainAndKeep(trainer *train.Trainer, student train.Student) error {
	for cputime.Used() < *cpuTime-time.Second {
		ctx, cancel := context.WithTimeout(context.Background(), min(checkpointEvery, *cpuTime-cputime.Used()+time.Second))
		trainer.Run(ctx)
		cancel()
		p := trainer.Progress()
		this := network.Run{Command: command(), CPUSeconds: cputime.Used().Seconds(), Games: p.Games, Positions: p.Lessons}
		if err := atomicfile.WriteFile(*out, student.File(this)); err != nil {
			return err
		}
		n := float64(p.Loss.Examples)
		log.Printf("%.0f s, %d games, %d lessons, %d of %d searches proved, losses %.3f and %.4f", this.CPUSeconds, p.Games, p.Lessons, p.Proved, p.Searches, p.Loss.Moves/n, p.Loss.Chance/n)
	}
	return nil
}

// command returns the command line for the guide's file, with its files' folders left out.
func command() string {
	words := []string{"train/cmd"}
	flag.Visit(func(f *flag.Flag) { words = append(words, "-"+f.Name+"="+filepath.Base(f.Value.String())) })
	return strings.Join(words, " ")
}

func read(path string) (*network.Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return network.Read(f)
}
