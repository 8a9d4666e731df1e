package estimate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/solver/estimate/internal/guidetrain"
)

// GuideConfig sets up [TrainGuide]. Its times are the processor time of the whole process.
type GuideConfig struct {
	// Boards are drawn with equal odds for each game. One may be listed several times.
	Boards []*game.Board
	// Player plays the games, and evaluates the positions that the solver's searches leave open.
	Player *Model
	// Blocks, if not zero, keeps only the guide's first blocks, which makes it faster.
	Blocks int
	// Nodes is the budget of one search.
	Nodes uint64
	// Rate is the first learning rate. It falls to a tenth over the second half of the run.
	Rate float64
	// Time is the length of the run, and Every the time between two checkpoints. Zero for Every means ten minutes.
	Time, Every time.Duration
	Seed        uint64
	// Command is kept in the guide, to say how it was made.
	Command string
}

// A GuideCheckpoint is the state of a run of [TrainGuide]. It plays no rating games.
type GuideCheckpoint struct {
	Checkpoint
	// Searches counts the solver's searches in this run, and Proved those that ended within their budget.
	Searches, Proved int64
}

func (c GuideConfig) check(guide *Model) error {
	switch {
	case c.Player == nil:
		return errors.New("training a guide needs a network that plays")
	case c.Time <= 0 || c.Nodes == 0 || c.Rate == 0:
		return errors.New("the time, the nodes and the learning rate must be above zero")
	case c.Blocks < 0:
		return fmt.Errorf("%d blocks is out of range", c.Blocks)
	}
	return TrainConfig{Boards: c.Boards, Teacher: c.Player, Rate: c.Rate, Every: c.Every}.Check(guide)
}

// TrainGuide trains a network that orders the solver's moves, on one thread, and hands each checkpoint to keep.
// A guide learns which moves have the cheapest proofs from the solver's own searches. A new one starts as the player.
// When ctx ends it gives a last checkpoint, and returns nil.
func TrainGuide(ctx context.Context, guide *Model, config GuideConfig, keep func(GuideCheckpoint) error) (err error) {
	if err := config.check(guide); err != nil {
		return err
	}
	began := cputime.Used()
	spent := func() time.Duration { return cputime.Used() - began }
	start := guide.net.FirstBlocks(cmp.Or(config.Blocks, guide.net.Shape.Blocks))
	trainer, err := guidetrain.New(start, guidetrain.Config{
		Boards: config.Boards, Player: config.Player.net, Nodes: config.Nodes, Seed: config.Seed,
		Rate: func() float64 { return config.Rate * max(0.1, min(1, 2*(1-float64(spent())/float64(config.Time)))) },
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, trainer.Close()) }()
	for ctx.Err() == nil && spent() < config.Time {
		runFor(ctx, min(config.Time-spent(), cmp.Or(config.Every, defaultCheckpointTime)), trainer.Run)
		progress := trainer.Progress()
		c := GuideCheckpoint{newCheckpoint(progress.Progress), progress.Searches, progress.Proved}
		c.Model = wrap(trainer.Model(append(slices.Clone(start.Runs), c.run(config.Command, spent()))))
		if err := keep(c); err != nil {
			return err
		}
	}
	return nil
}
