// Package cluster sets up the commands that share their work through NATS, from their flags.
package cluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/batch"
	"unlur/solver"
)

const minLease = 100 * time.Millisecond

// Flags are those of a command that coordinates a queue.
type Flags struct {
	*QueueFlags
	// Resumes says that the command keeps an unfinished run by itself, so that --fresh has a use without --nats.
	Resumes bool
	// Parts, if not empty, is the folder for the parts of a certificate when there is no --db.
	Parts string

	cmd    *cobra.Command
	search *cli.SearchFlags
	noWork bool
	opts   batch.Options
}

// AddFlags gives a command the flags of a coordinator.
func AddFlags(cmd *cobra.Command, search *cli.SearchFlags) *Flags {
	f := &Flags{QueueFlags: AddQueueFlags(cmd), cmd: cmd, search: search}
	cmd.Flags().BoolVar(&f.noWork, "no-work", false, "leave all solving to the workers (needs --nats)")
	cmd.Flags().BoolVar(&f.opts.Fresh, "fresh", false, "start over, and discard what an earlier run left outside --db")
	cmd.Flags().DurationVar(&f.opts.Lease, "lease", batch.DefaultLease,
		"give a task to another worker after this `DURATION` of silence")
	return f
}

// Fresh returns the value of --fresh.
func (f *Flags) Fresh() bool { return f.opts.Fresh }

// Check returns a usage error if the flags do not fit together.
func (f *Flags) Check() error {
	switch {
	case f.noWork && !f.Given():
		return cli.Usagef("--no-work needs --nats, or no worker could join")
	case f.opts.Lease < minLease:
		return cli.Usagef("--lease %s is shorter than %s", f.opts.Lease, minLease)
	}
	return f.QueueFlags.Check()
}

// CheckForProofs is [Flags.Check] for a command that has a queue only with --nats.
func (f *Flags) CheckForProofs() error {
	switch {
	case !f.Given() && (f.opts.Fresh && !f.Resumes || f.cmd.Flags().Changed("lease")):
		return cli.Usagef("--fresh and --lease need --nats")
	}
	return f.Check()
}

// Configure takes the coordinator's share out of a solver's configuration.
// It also removes the timeout, since each task brings a budget.
func (f *Flags) Configure(config *solver.Config) {
	const coordinatorsShare = 8 // It keeps only what has cost real work.
	f.opts.Store, f.opts.Memory = config.Store, config.Memory
	if !f.noWork {
		f.opts.Memory /= coordinatorsShare
		config.Memory -= f.opts.Memory
	}
	config.Timeout = 0
}

// Options returns the options that the flags ask for. The solver must have been set up by [Flags.Configure].
func (f *Flags) Options(s *solver.Solver) (opts batch.Options, err error) {
	opts = f.opts
	opts.Server, err = f.Server()
	opts.Log = func(text string) { f.cmd.PrintErrln("unlur:", text) }
	if f.search.DB != "" {
		opts.Dir = filepath.Join(f.search.DB, "queue")
	}
	if !f.noWork {
		opts.Worker = &batch.Worker{Name: WorkerName(), Solver: s, Slots: f.search.Threads(), Log: opts.Log}
	}
	return opts, err
}

// Run calls use with a cluster, and logs its progress. If certify is set, the cluster can write certificates.
func (f *Flags) Run(s *solver.Solver, certify bool, log *Log, use func(context.Context, *batch.Cluster) error) error {
	opts, err := f.Options(s)
	if err != nil {
		return err
	}
	opts.Status = log.print
	run := func(parts string) error {
		opts.Parts = parts
		return batch.WithCluster(f.cmd.Context(), opts, use)
	}
	if certify {
		return f.WithParts(run)
	}
	return run("")
}

// WithParts calls use with the folder for the parts of a certificate: in --db, or [Flags.Parts], or a temporary one.
func (f *Flags) WithParts(use func(dir string) error) error {
	switch {
	case f.search.DB != "":
		return use(filepath.Join(f.search.DB, "proofs"))
	case f.Parts != "":
		return use(f.Parts)
	}
	dir, err := os.MkdirTemp("", "unlur-proofs-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return use(dir)
}

// WorkerName returns a name for this process.
func WorkerName() string {
	host, _ := os.Hostname() // The process number alone still helps.
	return fmt.Sprintf("%s/%d", host, os.Getpid())
}
