// Command trainguide trains a network that guides the solver. The targets of mk/models.mk run it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/solver/estimate"
)

var (
	out     = flag.String("out", "", "the guide's file. If it exists, training goes on from it")
	player  = flag.String("player", "", "a network that plays the games. A new guide starts from it")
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

func run() (err error) {
	if *out == "" || *player == "" {
		return errors.New("give -out and -player")
	}
	config := estimate.GuideConfig{
		Blocks: *blocks, Nodes: *nodes, Rate: *rate, Time: *cpuTime, Every: checkpointEvery,
		Seed: *seed, Command: command(),
	}
	if config.Player, err = read(*player); err != nil {
		return err
	}
	for size := range strings.SplitSeq(*sizes, ",") {
		b, err := game.NewBoard(config.Player.Game(), size, game.Standard)
		if err != nil {
			return err
		}
		config.Boards = append(config.Boards, b)
	}
	guide, err := read(*out)
	if errors.Is(err, fs.ErrNotExist) {
		guide = config.Player
	} else if err != nil {
		return err
	}
	return estimate.TrainGuide(context.Background(), guide, config, keep)
}

func keep(c estimate.GuideCheckpoint) error {
	log.Printf("%d games, %d positions, %d of %d searches proved, losses %.3f and %.4f",
		c.Games, c.Positions, c.Proved, c.Searches, c.MoveLoss, c.ChanceLoss)
	return atomicfile.Write(*out, func(w io.Writer) error {
		_, err := c.Model.WriteTo(w)
		return err
	})
}

// command returns the command line for the guide's file, with its files' folders left out.
func command() string {
	words := []string{"trainguide"}
	flag.Visit(func(f *flag.Flag) { words = append(words, "-"+f.Name+"="+filepath.Base(f.Value.String())) })
	return strings.Join(words, " ")
}

func read(path string) (*estimate.Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := estimate.ReadModel(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
