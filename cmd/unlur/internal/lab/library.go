// Package lab turns flags into the settings of experiments, for the commands that share them.
package lab

import (
	"io"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/fairness"
	"unlur/solver"
	"unlur/solver/estimate"
)

// LibraryFlags are the search flags with --from.
type LibraryFlags struct {
	cmd    *cobra.Command
	search *cli.SearchFlags
	from   []string
	// Take, if set, is offered each table of --from, and reports whether it has taken it from the library.
	Take func(io.ReadSeeker) (bool, error)
}

// AddLibraryFlags gives a command the flags that say where proved contracts come from.
func AddLibraryFlags(cmd *cobra.Command) *LibraryFlags {
	f := &LibraryFlags{cmd: cmd, search: cli.AddSearchFlags(cmd)}
	cmd.Flags().StringArrayVar(&f.from, "from", nil,
		"also take the results in `FILE`, a table from contracts or batch, as imported (may be repeated)")
	return f
}

// WithLibrary calls use with the built-in tables, those of --from, and the solver that the flags ask for.
func (f *LibraryFlags) WithLibrary(use func(*fairness.Library) error) error {
	if _, err := f.search.Config(); err != nil {
		return err
	}
	l := &fairness.Library{Parallel: f.search.Threads()}
	tables, err := openTables(f.cmd, f.from)
	if err != nil {
		return err
	}
	defer tables.close()
	left, err := tables.without(f.Take)
	if err != nil {
		return err
	}
	if len(left) > 0 {
		l.From = left.readEach
	}
	return f.search.WithSolver(func(s *solver.Solver) error {
		l.Solver = s
		if err := use(l); err != nil {
			return err
		}
		notes, err := l.LeftOut(f.cmd.Context())
		for _, note := range notes {
			f.cmd.PrintErrln("unlur: --from:", note)
		}
		return err
	}, func(config *solver.Config) { l.Store = config.Store })
}

// KeepingGames calls use with a host that keeps its games, so that the same command goes on after a stop.
func (f *LibraryFlags) KeepingGames(host estimate.Host, use func(estimate.Host) error) error {
	return keepingGames(f.cmd, f.search.DB, false, host, use)
}
