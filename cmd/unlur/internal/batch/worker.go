package batch

import (
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/experiments/batch"
	"unlur/game"
	"unlur/solver"
)

// WorkerCommand returns the worker command.
func WorkerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Solve the tasks of a batch or a proof that runs elsewhere",
		Long: `Solve the tasks of batch, solve or opening on a NATS server, or play the games of
estimate or atlas confirm, one task a thread. A worker may start before that command,
and stays for the next. Ctrl-C gives its tasks back.`,
		Example: "  unlur worker --nats tls://hub:4222 --creds team.creds --memory 16GiB --idle 10m",
		Args:    cobra.NoArgs,
	}
	search, queue := cli.AddSearchFlags(cmd), cluster.AddQueueFlags(cmd)
	cmd.Flags().Lookup("timeout").Hidden = true
	models := cmd.Flags().StringArray("model", nil, "also play the games of the network in `FILE` (may be repeated)")
	var idle time.Duration
	cmd.Flags().DurationVar(&idle, "idle", 0, "exit after this `DURATION` without a task (default: never)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case !queue.Given():
			return cli.Usagef("the server is missing: give --nats URL")
		case cmd.Flags().Changed("timeout"):
			return cli.Usagef("a worker has no --timeout: each task brings its budget")
		case idle < 0:
			return cli.Usagef("--idle %s is negative", idle)
		}
		if err := queue.Check(); err != nil {
			return err
		}
		server, err := queue.Server()
		if err != nil {
			return err
		}
		w := batch.Worker{Name: cluster.WorkerName(), Slots: search.Threads(), Idle: idle}
		for _, name := range *models {
			m, err := cli.ReadModel(cmd, name, game.Unlur)
			if err != nil {
				return err
			}
			w.Models = append(w.Models, m)
		}
		search.AllowLargeHeap()
		return search.WithSolver(func(s *solver.Solver) error {
			w.Solver = s
			return work(cmd, *server, w)
		})
	}
	return cmd
}

// work runs a worker, and tells when it joins and leaves.
func work(cmd *cobra.Command, server batch.Server, w batch.Worker) error {
	progress := cli.StartProgress("tasks", 0, w.Solver.Nodes)
	defer progress.Stop()
	joined, tasks := false, 0
	w.Log = func(text string) { cmd.PrintErrln("unlur:", text) }
	w.Progress = func(answered int) {
		if !joined {
			cmd.PrintErrf("worker %s joined the queue %s\n", w.Name, server.Queue)
		}
		joined, tasks = true, answered
		progress.Set(answered, 0)
	}
	err := batch.Work(cmd.Context(), server, w)
	if joined {
		cmd.PrintErrf("worker %s left after %d tasks\n", w.Name, tasks)
	}
	return err
}
