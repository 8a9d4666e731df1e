package lab

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/cmd/unlur/internal/journal"
	"unlur/experiments/batch"
	"unlur/experiments/panel"
	"unlur/solver"
	"unlur/solver/estimate"
)

// GameFlags are those of a command that may play for long: the engine's, and a queue's.
type GameFlags struct {
	*cli.EngineFlags
	cmd   *cobra.Command
	queue *cluster.Flags
}

// AddGameFlags gives a command those flags, with its own default games and playouts.
func AddGameFlags(cmd *cobra.Command, games, playouts int) *GameFlags {
	f := &GameFlags{EngineFlags: cli.AddEngineFlags(cmd, games, playouts), cmd: cmd}
	f.queue = cluster.AddFlags(cmd, f.Search)
	f.queue.Resumes = true
	cmd.Flag("no-work").Usage = "leave all games to the workers (needs --nats)"
	cmd.Flag("db").Usage = "keep the games and proved results in `DIR`, and answer from it"
	return f
}

// WithEngine is [GameFlags.WithPanel] for a single network.
func (f *GameFlags) WithEngine(use func(estimate.Config) error) error {
	var players panel.Panel
	if err := f.Model.Apply(&players.Engine); err != nil {
		return err
	}
	return f.run(players, func(p panel.Panel) error { return use(p.Engine) })
}

// WithPanel calls use with the panel that the flags ask for. Its games are kept, so that the
// same command goes on after a stop: in --db, or else in the user's cache until the run is finished.
func (f *GameFlags) WithPanel(use func(panel.Panel) error) (err error) {
	var players panel.Panel
	if players.Networks, err = f.Model.ApplyAll(&players.Engine); err != nil {
		return err
	}
	return f.run(players, use)
}

func (f *GameFlags) run(players panel.Panel, use func(panel.Panel) error) error {
	if err := cmp.Or(f.Check(), f.queue.CheckForProofs()); err != nil {
		return err
	}
	return f.Search.WithSolver(func(s *solver.Solver) error {
		players.Engine = f.Complete(players.Engine, s)
		return f.withHost(players, s, func(host estimate.Host) error {
			return keepingGames(f.cmd, f.Search.DB, f.queue.Fresh(), host, func(host estimate.Host) error {
				players.Engine.Host = host
				return use(players)
			})
		})
	}, func(config *solver.Config) {
		if f.queue.Given() {
			f.queue.Configure(config)
		}
	})
}

// withHost calls use with this process's threads, or else with the queue, whose failure ends the command's context.
func (f *GameFlags) withHost(players panel.Panel, s *solver.Solver, use func(estimate.Host) error) error {
	if !f.queue.Given() {
		return use(players.Engine.LocalHost())
	}
	opts, err := f.queue.Options(s)
	if err != nil {
		return err
	}
	if opts.Worker != nil && players.Engine.Model != nil {
		opts.Worker.Models = append(slices.Clip(players.Networks), players.Engine.Model)
	}
	defer f.cmd.SetContext(f.cmd.Context())
	return batch.WithCluster(f.cmd.Context(), opts, func(ctx context.Context, c *batch.Cluster) error {
		f.cmd.SetContext(ctx)
		return use(c)
	})
}

// keepingGames calls use with a host that keeps its games: in a database, or else in the cache until use succeeds.
func keepingGames(cmd *cobra.Command, db string, fresh bool, host estimate.Host, use func(estimate.Host) error) error {
	inCache, dir := db == "", filepath.Join(db, "games")
	if inCache {
		dir = journal.InCache(identity(cmd)...)
	}
	kept := journal.OpenFolder(dir, inCache && fresh)
	err := kept.Err()
	if inCache || err == nil {
		err = use(kept.Keeping(host))
	}
	if errors.Is(err, context.Canceled) && kept.Games() > 0 {
		err = cli.Stopped("%d games are done. %s", kept.Games(), kept.HowToGoOn(fresh))
	}
	kept.Release(inCache && err == nil)
	if inCache {
		return err
	}
	return cli.JoinNew(err, kept.Err())
}

// identity returns the words of the command line that decide its games.
func identity(cmd *cobra.Command) []any {
	words := []any{cmd.CommandPath(), cmd.Flags().Args()}
	others := []string{"fresh", "threads", "memory", "format", "columns", "nats", "no-work"}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(others, flag.Name) {
			words = append(words, flag.Name, flag.Value)
		}
	})
	return words
}
