// Package opening has the opening command, which solves the whole game from the empty board.
package opening

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/cmd/unlur/internal/journal"
	"unlur/experiments/batch"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/solver"
	"unlur/solver/split"
)

type command struct {
	*cobra.Command
	position *cli.PositionFlags
	search   *cli.SearchFlags
	cluster  *cluster.Flags
	log      *cluster.Log
	strategy string
	proof    string
	opts     opening.Options
	timeout  time.Duration

	strategyFile, proofFile *cli.OutputFile
	folder                  *journal.Folder // nil with --db
	provedStrategy          bool            // --strategy holds one without a mark, and --force was not given
	finished                bool            // nothing is left to solve or to write
}

// Command returns the opening command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "opening",
		Short: "Prove which seat wins from the empty board, and how",
		Long: `Solve the whole game from the empty board, contract phase included. Seat 1 moves
first. The text format also prints the winner's strategy as a tree: its answer to
each class of moves, down to solved contracts. Given a contract, in any of the ways
that name a position, it starts with those stones placed.

--timeout limits the whole search, after which the outcome is "unknown". After that,
Ctrl-C or a crash, the same command goes on from the contracts that are solved. With
--db it also goes on inside a contract. With --nats, the workers of that server
share the search.`,
		Example: `  unlur opening --size 3 --all-moves
  unlur opening --size 3 --rules open-border --contract c3
  unlur opening --game hex --size 4 --swap
  unlur opening --size 4 --db proved --strategy side4.tsv
  unlur opening --size 5 --nats hub:4222 --no-work --db side5.db --proof side5.proof`,
	}}
	c.position, c.search = cli.AddPositionFlags(c.Command), cli.AddSearchFlags(c.Command)
	c.cluster = cluster.AddFlags(c.Command, c.search)
	c.Flags().BoolVar(&c.opts.AllMoves, "all-moves", false, "list every winning first move")
	c.Flags().BoolVar(&c.opts.Swap, "swap", false, "in Hex, let seat 2 change sides after the first stone")
	c.Flags().StringVar(&c.strategy, "strategy", "",
		"write the strategy as a table to `FILE` (.tsv, .csv, .json, .tex)")
	c.Flags().StringVar(&c.proof, "proof", "", "write a certificate of the outcome to `FILE`, for unlur verify")
	cli.AddForceFlag(c.Command)
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	start, err := c.start()
	if err != nil {
		return err
	}
	b := start.Board
	c.cluster.Resumes = c.search.DB == ""
	if _, err := c.search.Config(); err != nil {
		return err
	}
	if err := c.cluster.CheckForProofs(); err != nil {
		return err
	}
	if err := cli.CheckColumns(c.Command, c.columns(b)...); err != nil {
		return err
	}
	release, err := c.claimFiles(start)
	if err != nil {
		return err
	}
	defer release()
	if err := c.keepProgress(start); err != nil {
		return err
	}
	if c.folder != nil {
		defer func() { c.folder.Release(c.finished) }()
	}
	c.log = cluster.NewPlanLog(c.ErrOrStderr())
	return c.explain(c.search.WithSolver(func(s *solver.Solver) error { return c.runWith(s, b) }, c.configure))
}

// runWith chooses who solves the contracts: a cluster, or the solver, which for --proof also keeps their certificates.
func (c *command) runWith(s *solver.Solver, b *game.Board) error {
	switch {
	case c.cluster.Given():
		return c.cluster.Run(s, c.proof != "", c.log, func(ctx context.Context, workers *batch.Cluster) error {
			c.opts.Prover, c.opts.Room = workers, workers.Room
			return c.answer(ctx, s, b, workers.Nodes)
		})
	case c.proof != "":
		return c.cluster.WithParts(func(dir string) error {
			local, err := split.NewLocal(s, b, dir)
			if err != nil {
				return err
			}
			defer local.Close()
			c.opts.Prover = local
			return c.answer(c.Context(), s, b, s.Nodes)
		})
	}
	return c.answer(c.Context(), s, b, s.Nodes)
}

func (c *command) configure(config *solver.Config) {
	c.opts.Store, c.opts.Parallel = config.Store, config.Threads
	c.timeout, config.Timeout = config.Timeout, 0
	if c.proof != "" {
		c.opts.ProvedOnly = true
		c.search.AllowLargeHeap()
	}
	switch {
	case c.cluster.Given():
		c.cluster.Configure(config)
	case c.proof != "":
		config.ForProofs()
	}
}

// answer solves the game, and prints and saves the result.
func (c *command) answer(ctx context.Context, s *solver.Solver, b *game.Board, nodes func() uint64) error {
	started := time.Now()
	result, err := c.solve(ctx, s, b, nodes)
	if err != nil {
		return err
	}
	if err := c.print(b, result, time.Since(started)); err != nil {
		return err
	}
	if err := errors.Join(c.saveStrategies(result), c.saveProof(ctx, result)); err != nil {
		return err
	}
	c.finished = len(result.Strategies) > 0 && len(result.UnknownMoves) == 0
	if c.finished {
		return nil
	}
	return ctx.Err()
}

// start returns the position to start from, notes its contract, and checks the flags that depend on it.
func (c *command) start() (game.Position, error) {
	start, err := c.position.Contract()
	if err != nil {
		return start, err
	}
	c.opts.Contract = start.Stones[game.Black]
	switch {
	case c.opts.Swap && start.Board.Kind() != game.Hex:
		return start, cli.Usagef("--swap needs --game hex: for Unlur, use --rules opening=pie")
	case c.Flags().Changed("proof") && c.proof == "":
		return start, cli.Usagef("--proof needs the name of a file")
	case c.proof != "" && (filepath.Clean(c.proof) == filepath.Clean(c.strategy) || cli.SameFile(c.proof, c.strategy)):
		return start, cli.Usagef("--proof and --strategy name the same file")
	}
	return start, nil
}

// claimFiles locks --strategy and --proof until release is called, and refuses what they must not replace.
func (c *command) claimFiles(start game.Position) (release func(), err error) {
	inputs := c.Flags().Args()
	c.strategyFile, err = cli.ClaimOutput(c.Command, "--strategy", c.strategy, c.sameStrategy(start), inputs...)
	if err != nil {
		return nil, err
	}
	c.proofFile, err = cli.ClaimOutput(c.Command, "--proof", c.proof, c.sameCertificate(start), inputs...)
	if err != nil {
		c.strategyFile.Close()
		return nil, err
	}
	return func() {
		c.strategyFile.Close()
		c.proofFile.Close()
	}, nil
}

func (c *command) solve(
	ctx context.Context, s *solver.Solver, b *game.Board, nodes func() uint64,
) (opening.Result, error) {
	ctx, cancel := cli.WithTimeout(ctx, c.timeout)
	defer cancel()
	bar := cli.StartProgress("positions", 0, nodes)
	defer bar.Stop()
	started, logged := time.Now(), time.Now()
	c.opts.Progress = func(p opening.Progress) {
		bar.Set(p.Solved, p.Solved+p.Left)
		c.log.ExpectLater(nodes() / uint64(p.Solved) * uint64(max(0, p.Left-c.opts.Parallel)))
		if time.Since(logged) < time.Second && p.Result.Elapsed < time.Second {
			return
		}
		logged = time.Now()
		c.PrintErrf("%s: %s is won by %s (%d nodes, %.1f s); %d solved, and the plan for seat %s needs %d more\n",
			time.Since(started).Round(time.Second), b.FormatCells(p.Position.Stones[game.Black]),
			winnerName(p.Result.Winner), p.Result.Nodes, p.Result.Elapsed.Seconds(), p.Solved, p.Seat, p.Left)
	}
	return opening.Solve(ctx, s, b, c.opts)
}

func winnerName(o game.Outcome) string {
	if o == game.Draw {
		return "nobody"
	}
	return o.String()
}
