// Package train is the train command, which makes a network that plays, or one that guides the solver.
package train

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/internal/cputime"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// The boards that a network learns from, unless others are given.
var defaultSizes = [...]string{game.Unlur: "4,5,5,6,6,6,6,7,8", game.Hex: "7,8,9,9,11,11,11,13"}

// Those of a guide are the boards on which proofs are in reach.
var defaultGuideSizes = [...]string{game.Unlur: "4,5,5,5,6,6", game.Hex: "8,8,9,9,10,11,11"}

type command struct {
	*cobra.Command
	kind, rules, sizes, shape string
	out, keep, model, teacher string
	config                    estimate.TrainConfig
}

// Command returns the train command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "train",
		Short: "Train a network that plays, or one that guides the solver",
		Long: `Train a network for every size of one game, from nothing but the rules. In Unlur it
learns the goals and fouls of --rules, and then plays them with any opening.

Each checkpoint replaces the file of --out, and plays a match against the one
before. If that file exists, training goes on from it, so one command starts a run
and resumes it. Ctrl-C writes a last checkpoint. Use the file in other commands
with --model.

With --guide the network learns which moves have the cheapest proofs, from the
solver's own searches. Start it from a trained network with --model, and use the
file in other commands with --guide.`,
		Example: `  unlur train --out mine.net --cpu-time 1h
  unlur train --game hex --out hex.net --sizes 7,9 --keep checkpoints
  unlur train --model built-in --out stronger.net --sizes 8
  unlur train --rules cross --model built-in --out cross.net --cpu-time 1h
  unlur train --guide --model built-in --out side5.guide --sizes 5 --cpu-time 1h`,
		Args: cobra.NoArgs,
	}}
	flags := c.Flags()
	flags.StringVar(&c.out, "out", "", "the network's `FILE`, which is also where training goes on from")
	flags.BoolVar(&c.config.Guide, "guide", false, "train a guide for the solver")
	flags.StringVar(&c.kind, "game", game.Unlur.String(), "the game's `NAME`: unlur or hex")
	flags.StringVar(&c.rules, "rules", game.Standard.String(), cli.RulesUsage)
	flags.StringVar(&c.sizes, "sizes", "", "the `SIZES` to play on; one that is listed twice is played twice as often "+
		"(default: "+defaultSizes[game.Unlur]+"; in Hex "+defaultSizes[game.Hex]+
		"; for a guide "+defaultGuideSizes[game.Unlur]+" and "+defaultGuideSizes[game.Hex]+")")
	flags.DurationVar(&c.config.Until, "cpu-time", 0,
		"stop after this `DURATION` of processor time, over all the runs that wrote --out (default: never)")
	flags.StringVar(&c.model, "model", "",
		"if --out does not exist, start from the network in `FILE`, or from built-in")
	flags.StringVar(&c.shape, "shape", "6x32x32",
		"the `SHAPE` of a new network, or one to grow to: blocks, trunk channels and inner channels")
	flags.StringVar(&c.teacher, "teacher", "", "let the network in `FILE`, or built-in, play the games")
	flags.IntVar(&c.config.Evaluations, "evaluations", 0, "judge `N` positions for each move (default 32)")
	flags.Float64Var(&c.config.Rate, "rate", 0,
		"the first learning `RATE`, from which it falls (default 0.003)")
	flags.DurationVar(&c.config.Every, "every", 10*time.Minute, "the `DURATION` of processor time between checkpoints")
	flags.IntVar(&c.config.RatingGames, "games", 60, "rate each checkpoint by `N` games against the one before")
	flags.StringVar(&c.keep, "keep", "", "also keep every checkpoint in `DIR`")
	flags.IntVar(&c.config.Threads, "threads", 0, "train on `N` threads (default: all cores)")
	flags.Uint64Var(&c.config.Seed, "seed", 1, "the seed `N` of all random choices")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	if c.out == "" {
		return cli.Usagef("give --out, the file for the network")
	}
	if c.config.Threads > cli.MaxThreads {
		return cli.Usagef("--threads %d is out of range: use 1 to %d", c.config.Threads, cli.MaxThreads)
	}
	unlock, err := cli.LockOutput("--out", c.out, c.teacher)
	if err != nil {
		return err
	}
	defer unlock()
	kind, badKind := game.ParseKind(c.kind)
	rules, badRules := game.ParseRules(c.rules)
	if err := errors.Join(badKind, badRules); err != nil {
		return cli.Usage(err)
	}
	m, err := c.firstModel(kind)
	if err != nil {
		return err
	}
	if !c.Flags().Changed("game") {
		kind = m.Game()
	}
	switch isNew := c.config.From != "" || m.CPUTime() == 0; {
	case !c.Flags().Changed("rules"):
		rules = m.Rules()
	case isNew:
		m = m.For(rules)
	}
	if err := c.configure(kind, rules.Shared()); err != nil {
		return err
	}
	if err := c.config.Check(m); err != nil {
		return cli.Usage(err)
	}
	if had := c.config.Had(m); c.config.Until > 0 && had >= c.config.Until {
		c.PrintErrf("unlur: %s has had %s of processor time already\n", c.out, had.Round(time.Second))
	}
	return c.train(m)
}

// firstModel returns the network of --out, or else that of --model, or else a new one.
// A trained one grows to --shape, if that is given.
func (c *command) firstModel(kind game.Kind) (m *estimate.Model, err error) {
	var blocks, trunk, inner int
	if _, err := fmt.Sscanf(strings.ToLower(c.shape)+"\n", "%dx%dx%d\n", &blocks, &trunk, &inner); err != nil {
		return nil, cli.Usagef("--shape %.40q is not three numbers, such as 6x64x64", c.shape)
	}
	file := c.out
	if _, err := os.Stat(c.out); errors.Is(err, fs.ErrNotExist) {
		file = c.model
	}
	if file == "" {
		m, err = estimate.NewModel(kind, blocks, trunk, inner, c.config.Seed)
	} else {
		if m, err = c.read(file, kind); err != nil {
			return nil, err
		}
		if file != c.out {
			c.config.From = m.Name()
		}
		if c.Flags().Changed("shape") {
			m, err = m.Grown(blocks, trunk, inner, c.config.Seed)
		}
	}
	if err != nil {
		return nil, cli.Usagef("--shape: %w", err)
	}
	return m, nil
}

// read returns the network of --out or --model, which may be a guide.
func (c *command) read(file string, kind game.Kind) (*estimate.Model, error) {
	switch {
	case file != cli.BuiltInModel:
		return cli.ReadFile(c.Command, file, estimate.ReadModel)
	case c.config.Guide:
		return estimate.BuiltInGuide(kind), nil
	}
	return estimate.BuiltIn(kind), nil
}

func (c *command) configure(kind game.Kind, rules game.Rules) (err error) {
	if c.sizes == "" && c.config.Guide {
		c.sizes = defaultGuideSizes[kind]
	} else if c.sizes == "" {
		c.sizes = defaultSizes[kind]
	}
	for size := range strings.FieldsFuncSeq(c.sizes, func(r rune) bool { return r == ',' || r == ' ' }) {
		b, err := game.NewBoard(kind, size, rules)
		if err != nil {
			return cli.Usagef("--sizes: %w", err)
		}
		c.config.Boards = append(c.config.Boards, b)
	}
	c.config.Command = cli.CommandLine(c.Command, "out", "keep", "format")
	if c.teacher != "" {
		c.config.Teacher, err = cli.ReadModel(c.Command, c.teacher, kind)
	}
	return err
}

func (c *command) train(m *estimate.Model) error {
	if c.keep != "" {
		if err := os.MkdirAll(c.keep, 0o777); err != nil {
			return cli.Usagef("--keep: %w", err)
		}
	}
	stop := c.showProgress(c.config.Until - c.config.Had(m))
	defer stop()
	out := cli.Output(c.Command, "engine", "cpu_seconds", "games", "positions", "move_loss", "chance_loss",
		"wins", "rated", "elo", "elo_low", "elo_high")
	err := estimate.Train(c.Context(), m, c.config, func(checkpoint estimate.Checkpoint) error {
		if err := c.save(checkpoint.Model); err != nil {
			return err
		}
		return errors.Join(out.Write(row(checkpoint)), out.Flush())
	})
	if err := errors.Join(err, out.Close()); err != nil || c.Context().Err() == nil {
		return err
	}
	return cli.Stopped("the last checkpoint is in %s. Run the same command again to go on", c.out)
}

// showProgress counts the seconds of processor time, towards a total if that is positive.
func (c *command) showProgress(total time.Duration) (stop func()) {
	seconds := max(0, int(total.Seconds()))
	bar, done := cli.StartProgress("CPU seconds", seconds, nil), make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(time.Second):
				bar.Set(int(cputime.Used().Seconds()), seconds)
			}
		}
	}()
	return func() {
		close(done)
		bar.Stop()
	}
}

func (c *command) save(m *estimate.Model) error {
	write := func(w io.Writer) error {
		_, err := m.WriteTo(w)
		return err
	}
	if err := atomicfile.Write(c.out, write); err != nil || c.keep == "" {
		return err
	}
	name := fmt.Sprintf("%s-%07.0fs-%s.net", m.Game(), m.CPUTime().Seconds(), m.Name())
	return atomicfile.Write(filepath.Join(c.keep, name), write)
}

func row(c estimate.Checkpoint) table.Row {
	values := table.Values{
		"game":        table.Text(c.Model.Game().String()),
		"rules":       table.Text(c.Model.Rules().String()),
		"engine":      table.Text(c.Model.Name()),
		"cpu_seconds": table.Float(c.Model.CPUTime().Seconds(), 1),
		"games":       table.Int(c.Games),
		"positions":   table.Int(c.Positions),
		"move_loss":   table.Float(c.MoveLoss, 3),
		"chance_loss": table.Float(c.ChanceLoss, 4),
		"wins":        table.Float(c.Wins, int(2*c.Wins)%2),
		"rated":       table.Int(c.Rated),
	}
	low, high := estimate.Wilson(c.Wins/2, c.Rated/2) // the two games from one start are one trial
	shares := map[string]float64{"elo": c.Wins / float64(c.Rated), "elo_low": low, "elo_high": high}
	for name, share := range shares {
		values[name] = table.Float(400*math.Log10(share/(1-share)), 0) // null where it has no bound
	}
	return table.Row{Values: values}
}
