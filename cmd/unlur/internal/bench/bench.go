// Package bench is the bench command, which measures the solver: alone, against
// itself with other settings, or against another program.
package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/peer"
	"unlur/solver"
)

// techniqueTimeout is the default for --techniques, since without some of them a search would take days.
const techniqueTimeout = 10 * time.Second

type flags struct {
	boards *cli.BoardFlags
	search *cli.SearchFlags

	suite, positions, by, peer, baseline string
	disable                              []string
	scaling                              []int
	techniques, clear                    bool
}

// Command returns unlur bench.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [flags] [-- ARGUMENTS OF THE PEER OR BASELINE]",
		Short: "Measure the solver's time, nodes and memory",
		Long: `Solve a fixed set of positions, and print the time, the nodes, the peak memory
and a signature of the node counts, which is the same on every run with one thread.

With --techniques, --scaling, --peer or --baseline the set is solved several
times, and each run is compared with the first. If two runs name different
winners, or a run contradicts the file's column winner, the exit code is 1.`,
		Example: `  unlur bench
  unlur bench --suite side4 --techniques --timeout 5s
  unlur bench --suite hard --scaling 1,2
  unlur bench --suite hex7 --peer ./mohex
  unlur bench --size 4 --positions positions.tsv --baseline ./reference4 -- dfpn`,
	}
	f := &flags{boards: cli.AddBoardFlags(cmd), search: cli.AddSearchFlags(cmd)}
	set := cmd.Flags()
	set.StringVar(&f.suite, "suite", "", "the built-in set's `NAME`: "+strings.Join(suiteNames(), ", ")+
		" (default: default, or hex6 with --peer, or side4 with --baseline)")
	set.StringVar(&f.positions, "positions", "",
		"solve the positions of this `FILE`, and check its column winner if it has one")
	set.StringVar(&f.by, "by", "",
		"print a row for each `UNIT`: position, board or run (default: board, or run if there are several)")
	set.BoolVar(&f.clear, "clear", false,
		"empty every engine's table before each position (default: only when the board changes)")
	set.StringSliceVar(&f.disable, "disable", nil,
		fmt.Sprintf("switch off a `TECHNIQUE`, or several, of %s", solver.Techniques()))
	set.BoolVar(&f.techniques, "techniques", false, fmt.Sprintf(
		"run again without each technique in turn, with a timeout of %s unless one is given", techniqueTimeout))
	set.IntSliceVar(&f.scaling, "scaling", nil, "run once with each of these `THREADS`, such as 1,2,4")
	set.StringVar(&f.peer, "peer", "", "also run the Hex engine at `PATH`, through GTP")
	set.StringVar(&f.baseline, "baseline", "", "also run the program at `PATH`, which reads a position a line")
	cmd.Flag("threads").Usage = "search on `N` threads (default: 1)"
	cmd.Flag("db").Hidden = true
	cmd.MarkFlagsMutuallyExclusive("suite", "positions")
	cmd.MarkFlagsMutuallyExclusive("techniques", "scaling", "peer", "baseline")
	cmd.MarkFlagsMutuallyExclusive("threads", "scaling")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return cmd.ValidateFlagGroups() }
	cmd.RunE = f.run
	return cmd
}

func (f *flags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	runs, err := f.plan(cmd, args)
	if err != nil {
		return err
	}
	tasks, bad, err := f.tasks(cmd)
	if err != nil {
		return err
	}
	if err := f.checkTasks(tasks); err != nil {
		return err
	}
	unit := byBoard
	if len(runs) > 1 {
		unit = byRun
	}
	report := newReport(cmd, tasks, cmp.Or(grouping(strings.ToLower(f.by)), unit), f.positions != "")
	report.addBad(bad)
	bar := cli.StartProgress("positions", len(runs)*len(tasks), nil)
	for _, r := range runs {
		var answers []answer
		answers, err = r.measure(cmd.Context(), tasks, f.clear, func() { bar.Add(1) })
		if err != nil {
			break
		}
		report.add(r, answers)
	}
	bar.Stop()
	return errors.Join(err, report.close())
}

func (f *flags) check(cmd *cobra.Command, args []string) error {
	changed := cmd.Flags().Changed
	switch {
	case f.search.DB != "":
		return cli.Usagef("--db does not apply: a benchmark must not answer from stored results")
	case len(args) > 0 && (f.peer+f.baseline == "" || cmd.ArgsLenAtDash() != 0):
		return cli.Usagef("unexpected argument %q: only those of --peer or --baseline are allowed, after --", args[0])
	case f.positions == "" && (changed("game") || changed("size") || changed("rules")):
		return cli.Usagef("--game, --size and --rules need --positions: a suite has its own boards")
	case f.by != "" && !slices.Contains([]grouping{byPosition, byBoard, byRun}, grouping(strings.ToLower(f.by))):
		return cli.Usagef("unknown --by %q: use position, board or run", f.by)
	}
	for _, threads := range f.scaling {
		if threads < 1 || threads > cli.MaxThreads {
			return cli.Usagef("--scaling %d is out of range: use 1 to %d", threads, cli.MaxThreads)
		}
	}
	return f.boards.Check()
}

// plan returns the runs that the flags ask for. The first is the one to compare with.
func (f *flags) plan(cmd *cobra.Command, args []string) ([]run, error) {
	config, err := f.search.Config()
	if err != nil {
		return nil, err
	}
	if !cmd.Flags().Changed("threads") {
		config.Threads = 1
	}
	for _, name := range f.disable {
		t := solver.Technique(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(solver.Techniques(), t) {
			return nil, cli.Usagef("unknown technique %q: use one of %s", name, solver.Techniques())
		}
		config.Disable = append(config.Disable, t)
	}
	switch {
	case f.techniques:
		if !cmd.Flags().Changed("timeout") {
			config.Timeout = techniqueTimeout
		}
		return f.withoutEachTechnique(config), nil
	case len(f.scaling) > 0:
		var runs []run
		for _, config.Threads = range f.scaling {
			runs = append(runs, ownRun("unlur", f.search, config))
		}
		return runs, nil
	case f.peer+f.baseline != "":
		other, err := f.otherProgram(config, args)
		return []run{ownRun("unlur", f.search, config), other}, err
	}
	return []run{ownRun("unlur", f.search, config)}, nil
}

func (f *flags) withoutEachTechnique(config solver.Config) []run {
	runs := []run{ownRun("unlur", f.search, config)}
	for _, t := range solver.Techniques() {
		if !slices.Contains(config.Disable, t) {
			without := config
			without.Disable = append(slices.Clone(config.Disable), t)
			runs = append(runs, ownRun("without "+string(t), f.search, without))
		}
	}
	return runs
}

func (f *flags) otherProgram(config solver.Config, args []string) (run, error) {
	p := &program{peer.Program{Role: "peer", Path: f.peer, Args: args}, config.Timeout}
	var e engine = gtpPeer{p}
	if f.baseline != "" {
		p.Role, p.Path, e = "baseline", f.baseline, baseline{p}
	}
	if config.Threads != 1 {
		return run{}, cli.Usagef("--%s compares on one thread, not on %d", p.Role, config.Threads)
	}
	if _, err := exec.LookPath(p.Path); err != nil {
		return run{}, cli.Usagef("--%s: %w", p.Role, err)
	}
	return run{name: p.Role, threads: 1, with: func(use func(engine) error) error {
		defer e.forget()
		return use(e)
	}}, nil
}
