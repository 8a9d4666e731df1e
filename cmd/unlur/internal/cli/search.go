package cli

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"unlur/solver"
	"unlur/tt"
)

// MaxThreads is the most that --threads accepts.
const MaxThreads = 1024

// heapLimit is where the Go runtime starts to collect hard, beside what the threads take from --memory.
// The solver's table is mapped outside the heap, so this keeps a search within --memory plus 200 MB.
const heapLimit = 160 << 20

// SearchFlags are --algo, --threads, --memory, --timeout, --guide and --db.
type SearchFlags struct {
	// DB is the value of --db.
	DB string

	cmd               *cobra.Command
	algorithm, memory string
	guideFile         string
	guide             *solver.Guide // once it is read
	threads           int
	timeout           time.Duration
	largeHeap         bool
	store             *tt.Store // while it is open
}

// AddSearchFlags gives a command the flags of a search.
func AddSearchFlags(cmd *cobra.Command) *SearchFlags {
	f := &SearchFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.algorithm, "algo", solver.DFPN.String(), "the search's `NAME`: dfpn, alphabeta or plain")
	cmd.Flags().IntVar(&f.threads, "threads", 0, "search on `N` threads (default: all cores)")
	cmd.Flags().StringVar(&f.memory, "memory", "",
		"`SIZE` of the table, such as 512MB or 4GiB (default: 1GiB, or half of a smaller machine)")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 0,
		"give up on a position after this `DURATION`, such as 30s or 2h (default: never)")
	cmd.Flags().StringVar(&f.guideFile, "guide", "", "order the moves by the guide in `FILE`, from unlur train --guide")
	cmd.Flags().StringVar(&f.DB, "db", "", "keep proved results in `DIR`, and answer from it")
	return f
}

// AllowLargeHeap lifts the bound on the memory beside the table, for a command that builds certificates.
func (f *SearchFlags) AllowLargeHeap() { f.largeHeap = true }

// Threads returns the value of --threads, or the number of cores as far as --memory has room for them.
func (f *SearchFlags) Threads() int {
	if f.threads > 0 {
		return f.threads
	}
	memory, _ := tableMemory(f.memory, machineMemory()) // Config reports the error.
	return min(runtime.GOMAXPROCS(0), mostThreads(memory))
}

// Config returns the configuration that the flags ask for, without --db, or a usage error.
func (f *SearchFlags) Config() (solver.Config, error) {
	algorithm, err := solver.ParseAlgorithm(f.algorithm)
	switch {
	case err != nil:
		return solver.Config{}, Usage(err)
	case f.threads < 0 || f.threads > MaxThreads:
		return solver.Config{}, Usagef("--threads %d is out of range: use 1 to %d", f.threads, MaxThreads)
	case f.timeout < 0:
		return solver.Config{}, checkTimeout(f.timeout)
	}
	if f.guideFile != "" && f.guide == nil {
		if f.guide, err = ReadFile(f.cmd, f.guideFile, solver.ReadGuide); err != nil {
			return solver.Config{}, err
		}
	}
	memory, err := tableMemory(f.memory, machineMemory())
	if err == nil {
		memory, err = lessThreads(memory, f.Threads())
	}
	config := solver.Config{Algorithm: algorithm, Threads: f.Threads(), Memory: memory, Timeout: f.timeout}
	config.Guide = f.guide
	return config, Usage(err)
}

// WithConfig calls use with the configuration that the flags ask for, and then
// closes its database, whatever use returns.
func (f *SearchFlags) WithConfig(use func(solver.Config) error) (err error) {
	config, err := f.Config()
	if err != nil {
		return err
	}
	if f.DB != "" {
		config.Store, err = tt.Open(f.DB)
		if err != nil {
			return err
		}
		f.store = config.Store
		defer func() { err = JoinNew(err, config.Store.Close()) }()
	}
	return use(config)
}

// WithSolver calls use with the solver that the flags ask for, and then closes
// it and its database, whatever use returns. Each adjust may change the configuration first.
func (f *SearchFlags) WithSolver(use func(*solver.Solver) error, adjust ...func(*solver.Config)) error {
	return f.WithConfig(func(config solver.Config) (err error) {
		for _, change := range adjust {
			change(&config)
		}
		if os.Getenv("GOMEMLIMIT") == "" && !f.largeHeap {
			debug.SetMemoryLimit(heapLimit + config.ThreadMemory() + threadsCharge(config.Threads))
		}
		s, err := solver.New(config)
		if err != nil {
			return err
		}
		defer func() { err = JoinNew(err, s.Close()) }()
		return use(s)
	})
}

// JoinNew adds a failure to close to err, unless err already tells of it.
func JoinNew(err, closing error) error {
	if errors.Is(err, closing) {
		return err
	}
	return errors.Join(err, closing)
}
