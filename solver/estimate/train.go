package estimate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/solver/estimate/internal/guidetrain"
	"unlur/solver/estimate/internal/selfplay"
	"unlur/solver/internal/eval/network"
)

// NewModel returns an untrained model. It has a trunk of the given channels for
// each cell, and residual blocks with the inner channels. Both are multiples of 32.
func NewModel(kind game.Kind, blocks, trunk, inner int, seed uint64) (*Model, error) {
	shape := network.Shape{Blocks: blocks, Trunk: trunk, Inner: inner, ChainPools: true}
	net, err := network.New(kind, shape, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return nil, err
	}
	return wrap(net), nil
}

// Grown returns a model of a larger shape, as in [NewModel], that starts with m's opinions.
func (m *Model) Grown(blocks, trunk, inner int, seed uint64) (*Model, error) {
	shape := network.Shape{Blocks: blocks, Trunk: trunk, Inner: inner, ChainPools: m.net.Shape.ChainPools}
	if shape == m.net.Shape {
		return m, nil
	}
	net, err := m.net.Grown(shape, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return nil, err
	}
	return wrap(net), nil
}

// For returns a model for the goals of a rule set.
// If m has others, that has only its weights, and is yet to be trained.
func (m *Model) For(rules game.Rules) *Model {
	if rules.Shared() == m.Rules() {
		return m
	}
	return wrap(m.net.For(rules))
}

// The defaults of a [TrainConfig].
const (
	defaultTrainEvaluations = 32
	defaultRate             = 0.003
	defaultCheckpointTime   = 10 * time.Minute
	maxTrainEvaluations     = 10_000
	maxRate                 = 0.1
)

const (
	// After this many examples a player's rate falls with their square root, so that it remembers more of them.
	fullRateExamples = 200_000
	// A guide's examples change with the guide, so its rate stays at this share of the first. Over the second half of
	// its time it falls to a tenth of that.
	guideRateShare = 0.5
)

// TrainConfig sets up [Train]. Its times are the processor time of the whole process.
type TrainConfig struct {
	// Boards are drawn with equal odds for each game. One may be listed several times.
	Boards []*game.Board
	// Until ends the training once the model has had this much, as [Model.OwnCPUTime] counts it. Zero means no limit.
	Until time.Duration
	// From, if set, names the model as the start of a new one, whose own time begins with this run.
	From string
	// Evaluations is the positions that the network judges for each move, and Rate
	// the first learning rate, from which it falls. Zero means the default.
	Evaluations int
	Rate        float64
	// Teacher, if not nil, plays the games. That brings a new shape up to an old model's strength quickly.
	Teacher *Model
	// Guide trains a network that orders the solver's moves, for [solver.ReadGuide], and not one that plays. It learns
	// from the solver's searches, and from the Teacher, which is by default the built-in player.
	Guide bool
	// Threads is the most threads to use. Zero means every core.
	Threads int
	Seed    uint64
	// Command is kept in the model, to say how it was made.
	Command string

	// Every is the time between two checkpoints. Zero means ten minutes.
	Every time.Duration
	// RatingGames is the games that each checkpoint plays against the one before. It is rounded down to pairs.
	// A guide plays none.
	RatingGames int
}

// A Checkpoint is the state of a training run.
type Checkpoint struct {
	Model *Model
	// Games and Positions count the self-play of this run.
	Games, Positions int64
	// MoveLoss is the mean cross-entropy of the priors since the last checkpoint, and
	// ChanceLoss the mean squared error of the chance. They are NaN before the first step.
	MoveLoss, ChanceLoss float64
	// Wins is the games, out of Rated, that this checkpoint won against the one before. A draw counts half.
	Wins  float64
	Rated int
}

func newCheckpoint(p selfplay.Progress) Checkpoint {
	examples := float64(p.Loss.Examples)
	return Checkpoint{
		Games: p.Games, Positions: p.Positions,
		MoveLoss: p.Loss.Moves / examples, ChanceLoss: p.Loss.Chance / examples,
	}
}

// run returns the record of the run so far, for the model's file.
func (c Checkpoint) run(command string, spent time.Duration) network.Run {
	seconds := spent.Round(time.Millisecond).Seconds()
	return network.Run{Command: command, CPUSeconds: seconds, Games: c.Games, Positions: c.Positions}
}

// Had returns the time that m has had towards Until.
func (c TrainConfig) Had(m *Model) time.Duration {
	if c.From != "" {
		return 0
	}
	return m.OwnCPUTime()
}

// Check returns an error if the configuration cannot train m.
func (c TrainConfig) Check(m *Model) error {
	switch {
	case len(c.Boards) == 0:
		return errors.New("training needs a board")
	case c.Evaluations < 0 || c.Evaluations > maxTrainEvaluations:
		return fmt.Errorf("%d evaluations a move is out of range: the most is %d", c.Evaluations, maxTrainEvaluations)
	case !(c.Rate >= 0 && c.Rate <= maxRate):
		return fmt.Errorf("the learning rate %v is out of range: the most is %v", c.Rate, maxRate)
	case m.IsGuide() && !c.Guide || c.Teacher != nil && c.Teacher.IsGuide():
		return errGuidePlays
	case c.Guide && !m.IsGuide() && c.From == "" && len(m.net.Runs) > 0:
		return errors.New("the network is a player, and would be lost: start a guide from it in another file")
	case c.Until < 0 || c.Every < 0 || c.Threads < 0 || c.RatingGames < 0:
		return errors.New("no time, and no number of threads or games, may be negative")
	}
	for _, b := range c.Boards {
		for _, player := range []*Model{m, c.Teacher} {
			if player != nil && !player.net.Serves(b) {
				return fmt.Errorf("a network for %s cannot learn from, or play, %s", player.subject(), b)
			}
		}
		switch {
		case c.Guide && b.Goals().AllowsDraws():
			return fmt.Errorf("a guide cannot learn %s, where games may be drawn", b)
		case c.Guide && c.Teacher == nil && !b.Goals().AreStandard():
			return fmt.Errorf("a guide for %s needs a teacher: a network that plays those rules", b.Rules())
		}
		if columns, rows := b.Dimensions(); min(columns, rows) < 3 {
			return fmt.Errorf("%s is too small to learn from: the least size is 3", b)
		}
	}
	return nil
}

// Train improves a model by self-play, from nothing but the rules, and hands each
// checkpoint to keep. When ctx ends it gives a last one, and returns nil.
// The same configuration gives a model of about the same strength, not the same bytes.
func Train(ctx context.Context, m *Model, config TrainConfig, keep func(Checkpoint) error) error {
	if err := config.Check(m); err != nil {
		return err
	}
	config.Evaluations = cmp.Or(config.Evaluations, defaultTrainEvaluations)
	config.Rate, config.Threads = cmp.Or(config.Rate, defaultRate), cmp.Or(config.Threads, runtime.GOMAXPROCS(0))
	t := training{config: config, start: m, began: cputime.Used()}
	learning := selfplay.Config{Boards: config.Boards, Rate: t.rate, Seed: config.Seed}
	for range config.Threads {
		var source selfplay.Source = t.games()
		if config.Guide {
			searches, err := guidetrain.NewSource(cmp.Or(config.Teacher, BuiltIn(m.Game())).net)
			if err != nil {
				return err
			}
			defer searches.Close()
			source = searches
		}
		learning.Sources = append(learning.Sources, source)
	}
	t.trainer = selfplay.NewTrainer(m.net, learning)
	// A model that has any time left gets a checkpoint, even if the start has used that up.
	for previous, due := m, config.Until == 0 || config.Had(m) < config.Until; due && ctx.Err() == nil; {
		runFor(ctx, min(t.timeLeft(), cmp.Or(config.Every, defaultCheckpointTime)), t.trainer.Run)
		checkpoint := t.checkpoint(ctx, previous)
		if err := keep(checkpoint); err != nil {
			return err
		}
		previous, due = checkpoint.Model, t.timeLeft() > 0
	}
	return nil
}

// A training is one call of [Train].
type training struct {
	config  TrainConfig
	trainer *selfplay.Trainer
	start   *Model
	began   time.Duration
}

func (t *training) games() selfplay.Games {
	games := selfplay.Games{Evaluations: t.config.Evaluations}
	if t.config.Teacher != nil {
		games.Teacher = t.config.Teacher.net
	}
	return games
}

// rate returns the learning rate, once all of the model's runs have made so many examples.
func (t *training) rate(examples int64) float64 {
	if !t.config.Guide {
		return t.config.Rate / math.Sqrt(max(1, float64(examples)/fullRateExamples))
	}
	left := t.timeLeft().Seconds() / max(t.config.Until.Seconds(), 1e-3)
	return t.config.Rate * guideRateShare * max(0.1, min(1, 2*left))
}

func (t *training) spent() time.Duration { return cputime.Used() - t.began }

func (t *training) timeLeft() time.Duration {
	if t.config.Until == 0 {
		return time.Duration(1 << 62)
	}
	return t.config.Until - t.config.Had(t.start) - t.spent()
}

// runFor calls run with a context that ends after the given processor time.
func runFor(ctx context.Context, length time.Duration, run func(context.Context)) {
	const pollEvery = 50 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	end := cputime.Used() + length
	go func() {
		for ctx.Err() == nil && cputime.Used() < end {
			time.Sleep(pollEvery)
		}
		cancel()
	}()
	run(ctx)
}

// checkpoint takes the model so far, and rates it against the one before.
func (t *training) checkpoint(ctx context.Context, previous *Model) Checkpoint {
	progress := t.trainer.Progress()
	c := newCheckpoint(progress)
	if !t.config.Guide {
		entrants := [2]selfplay.Entrant{
			{Model: t.trainer.Model(nil), Evaluations: t.config.Evaluations},
			{Model: previous.net, Evaluations: t.config.Evaluations},
		}
		pairs, seed := t.config.RatingGames/2, uint64(progress.Games)
		c.Wins, c.Rated = selfplay.Match(ctx, entrants, t.config.Boards, pairs, t.config.Threads, seed)
	}
	run := c.run(t.config.Command, t.spent())
	run.From = t.config.From
	net := t.trainer.Model(append(slices.Clone(t.start.net.Runs), run))
	net.Guide = t.config.Guide
	c.Model = wrap(net)
	return c
}
