package topology

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/topology"
	"unlur/internal/table"
)

const defaultSamples = 1000

// A survey is a census or a sample, with what its rows have in common.
type survey struct {
	topology.Survey
	board    *game.Board
	sampled  bool
	cutShort bool
}

func (s *survey) values() table.Values {
	values := table.Values{"method": table.Text("exhaustive"), "examined": table.Int(s.Examined)}
	if s.sampled {
		values["method"] = table.Text("sample")
	}
	if s.cutShort {
		values["note"] = table.Text("there was no time to finish")
	}
	return values
}

// surveyCommand adds the flags of a survey to cmd, and has it run one and report it.
func surveyCommand(cmd *cobra.Command, report func(*cobra.Command, *survey) error) *cobra.Command {
	boards := cli.AddBoardFlags(cmd)
	var timeout time.Duration
	cli.AddTimeoutFlag(cmd, &timeout, timeoutUsage)
	samples := cmd.Flags().Int("samples", 0,
		"examine `N` random games (default: every position to side 3, and 1000 games above)")
	seed := cmd.Flags().Uint64("seed", 1, "the `NUMBER` that fixes the random games")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		b, err := boards.Board()
		if err != nil {
			return err
		}
		side, _ := b.Dimensions()
		s := &survey{board: b, sampled: cmd.Flags().Changed("samples") || side > topology.MaxCensusSide}
		if err := topology.CheckBoard(b); err != nil {
			return cli.Usage(err)
		}
		if !cmd.Flags().Changed("samples") {
			*samples = defaultSamples
		} else if *samples < 1 {
			return cli.Usagef("--samples %d is out of range: give at least 1", *samples)
		}
		ctx, cancel := cli.WithTimeout(cmd.Context(), timeout)
		defer cancel()
		if s.sampled {
			progress := cli.StartProgress("games", *samples, nil)
			s.Survey, err = topology.Sample(ctx, b, *samples, *seed, progress.Set)
			progress.Stop()
		} else {
			progress := cli.StartProgress("sets of black stones", 0, nil)
			s.Survey, err = topology.Census(ctx, b, progress.Set)
			progress.Stop()
		}
		s.cutShort = err != nil
		return report(cmd, s)
	}
	return cmd
}

func checkCommand() *cobra.Command {
	return surveyCommand(&cobra.Command{
		Use:   "check",
		Short: "Check the three topological wins",
		Long: `Check that each of the three patterns wins whatever both players do: in every
position up to side 3, and in a sample of games above. Each pattern is shown by its
smallest case. If one fails, that is a counterexample and the exit code is 1.`,
	}, reportChecks)
}

func reportChecks(cmd *cobra.Command, s *survey) error {
	var rows []table.Row
	var failure error
	for i, check := range s.Checks {
		row, err := s.checkRow(topology.Pattern(i), check)
		if err != nil {
			return err
		}
		rows = append(rows, row)
		if check.Failures > 0 {
			failure = errors.New("a topological win fails")
		}
	}
	err := write(cmd, rows, "claim", "pattern", "winner", "verdict", "method", "examined", "cases", "failures", "black",
		"white", "note")
	return errors.Join(err, failure)
}

func (s *survey) verdict(check topology.Check) string {
	switch {
	case check.Failures > 0:
		return "refuted"
	case s.cutShort || (s.sampled && check.Cases == 0):
		return "unknown"
	case s.sampled:
		return "supported"
	}
	return "proved"
}

// checkRow shows the evidence on a pattern, with its chains marked in the example.
func (s *survey) checkRow(pattern topology.Pattern, check topology.Check) (table.Row, error) {
	values := s.values()
	values["claim"] = table.Text(claims[pattern])
	values["pattern"] = table.Text(pattern.String())
	values["winner"] = table.Text(pattern.Winner().String())
	values["verdict"] = table.Text(s.verdict(check))
	values["cases"] = table.Int(check.Cases)
	values["failures"] = table.Int(check.Failures)
	if check.Cases == 0 {
		return drawn(s.board.Start(), game.Set{}, values), nil
	}
	analysis, err := topology.Analyse(check.Example)
	if err != nil {
		return table.Row{}, err
	}
	var marked game.Set
	for _, win := range analysis.Wins {
		if win.Pattern == pattern {
			marked = win.Stones
		}
	}
	return drawn(check.Example, marked, values), nil
}

func searchCommand() *cobra.Command {
	return surveyCommand(&cobra.Command{
		Use:   "search",
		Short: "Find decided positions that the three wins do not explain",
		Long: `Find the positions that are decided whatever both players do and have none of the
three patterns: all of them up to side 3, and those of a sample of games above.
Their cores, which have no stone to spare, are grouped by the winner and the sides
that each colour controls. Each group is shown by its smallest core.`,
	}, reportGroups)
}

func reportGroups(cmd *cobra.Command, s *survey) error {
	var rows []table.Row
	totals := func() table.Values {
		values := s.values()
		values["unexplained"] = table.Int(s.Unexplained)
		return values
	}
	for i, group := range s.Groups {
		values := totals()
		values["group"] = table.Int(i + 1)
		values["winner"] = table.Text(group.Winner.String())
		values["cores"] = table.Int(group.Cores)
		addControlled(values, s.board, group.Controlled)
		rows = append(rows, drawn(group.Example, game.Set{}, values))
	}
	if rows == nil {
		values := totals()
		if s.cutShort {
			values["winner"] = table.Text("unknown")
		}
		rows = []table.Row{{Board: s.board, Values: values}}
	}
	return write(cmd, rows, "method", "examined", "unexplained", "group", "winner", "black_controls", "white_controls",
		"cores", "black", "white", "note")
}
