package estimate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/experiments/strength"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

func calibrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calibrate FILE",
		Short: "Count how often self-play picks the proved winner",
		Long: `Estimate contracts from a table that "unlur contracts" wrote, and count how often
more than half of the games go to the proved winner. Unknown rows are skipped.

It takes the contracts within one stone of the frontier: those whose winner the
table shows to change with one stone more or less. The column by_solver counts
contracts so small that the endgame solver decided them without a game. Use
--endgame 0 to test the tree search alone.

Beside the accuracy stand the baseline, which is the best guess from the number of
stones alone, and the chance that the estimates stated for their favourites. The
rows stated-70-80 and so on show how often such a chance comes true.

With --positions the table holds any proved positions of one board, as "unlur solve"
prints them, and all are taken. The baseline then goes by Black's stones.`,
		Example: `  unlur contracts --size 3 --format tsv | unlur estimate calibrate - --endgame 0
  unlur estimate calibrate contracts-4.tsv --sample 200 --each`,
		Args: cobra.ExactArgs(1),
	}
	flags := cli.AddEngineFlags(cmd, estimate.DefaultGames, estimate.DefaultGamePlayouts)
	var config strength.CalibrationConfig
	cmd.Flags().BoolVar(&config.All, "all", false, "take every proved contract, and not only those near the frontier")
	cmd.Flags().IntVar(&config.Sample, "sample", 200, "estimate at most `N` contracts, drawn at random")
	stones := cmd.Flags().String("stones", "", "take every proved contract in this `RANGE` of stones, such as 3-4")
	cmd.Flags().BoolVar(&config.BySearch, "search", false,
		"judge each contract by one search of --playouts, as analyse and atlas do, and not by games")
	positions := cmd.Flags().Bool("positions", false,
		"read positions, from the columns size, black, white, to_move and winner")
	cmd.MarkFlagsMutuallyExclusive("positions", "stones")
	each := cmd.Flags().Bool("each", false, "print a row for each contract, and not the summary")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if config.Sample < 1 {
			return cli.Usagef("--sample %d is out of range: use 1 or more", config.Sample)
		}
		if *stones != "" {
			r, err := contracts.ParseRange(*stones)
			if err != nil {
				return cli.Usagef("--stones: %w", err)
			}
			config.Stones = &r
		}
		return flags.WithEngine(func(engine estimate.Config) error {
			read := readWinners
			if *positions {
				read, config.All = readPositions, true
			}
			winners, sources, err := read(cmd, args[0])
			if err != nil {
				return err
			}
			progress := cli.StartProgress("contracts", 0, nil)
			config.Engine, config.OnProgress = engine, progress.Set
			c, err := strength.Calibrate(cmd.Context(), winners, config)
			progress.Stop()
			if len(c.Trials) == 0 {
				return err
			}
			for _, t := range c.Trials {
				sources = sources.Inherit(t.Estimate.Basis)
			}
			if *each {
				return cmp.Or(writeTrials(cmd, c, *positions, sources), err)
			}
			if config.BySearch {
				engine.Games = 0
			}
			return cmp.Or(writeScores(cmd, c, groups(c, !*positions), engine.Games, sources), err)
		})
	}
	return cmd
}

func writeTrials(cmd *cobra.Command, c strength.Calibration, positions bool, sources basis.Basis) error {
	columns := []string{
		"contract", "winner", "picked", "basis", "black_wins", "low", "high", "games", "playouts", "endgame", "engine",
	}
	if positions {
		columns = slices.Replace(columns, 0, 1, "black", "white", "to_move")
	}
	out := cli.Output(cmd, cli.WithSource(sources.IsImported(), columns...)...)
	for _, t := range c.Trials {
		values := cli.EstimateValues(t.Estimate, columns)
		if t.Estimate.Games == 0 && !t.BySolver() && t.Picked() != game.Unknown { // a search
			values["basis"], values["engine"] = table.Basis(basis.Estimated), table.Text(t.Estimate.Engine)
			values["black_wins"] = table.Float(t.Estimate.BlackWins, 4)
			values["low"] = table.Null()
			values["high"] = table.Null()
		}
		cli.MarkImported(values, sources)
		b, stones := t.Contract.Board, t.Contract.Stones
		if positions {
			values["black"], values["white"] = table.Cells(b, stones[game.Black]), table.Cells(b, stones[game.White])
			values["to_move"] = table.Text(t.Contract.ToMove.String())
		} else {
			values["contract"] = table.Cells(b, stones[game.Black])
		}
		values["winner"], values["picked"] = table.Text(t.Winner.String()), table.Text(t.Picked().String())
		if err := out.Write(table.Row{Board: t.Contract.Board, Values: values}); err != nil {
			return err
		}
	}
	return out.Close()
}

// A group is a row of the summary.
type group struct {
	name string
	has  func(strength.Trial) bool
}

func groups(c strength.Calibration, byStones bool) []group {
	all := []group{{"all", func(strength.Trial) bool { return true }}}
	for _, winner := range []game.Outcome{game.BlackWins, game.WhiteWins, game.Draw} {
		all = append(all, group{"winner-" + winner.String(), func(t strength.Trial) bool { return t.Winner == winner }})
	}
	stones := func(t strength.Trial) int { return t.Contract.Stones[game.Black].Len() }
	for k := 0; byStones && k <= stones(c.Trials[len(c.Trials)-1]); k++ {
		all = append(all, group{fmt.Sprint("stones-", k), func(t strength.Trial) bool { return stones(t) == k }})
	}
	for percent := 50; percent < 100; percent += 10 {
		all = append(all, group{fmt.Sprintf("stated-%d-%d", percent, percent+10), func(t strength.Trial) bool {
			return t.Estimate.Playouts > 0 && min(int(10*t.Confidence()+1e-9), 9)*10 == percent
		}})
	}
	return all
}

func writeScores(cmd *cobra.Command, c strength.Calibration, groups []group, games int, sources basis.Basis) error {
	columns := []string{
		"group", "eligible", "contracts", "correct", "accuracy", "low", "high", "by_solver", "games", "playouts",
		"endgame", "engine", "baseline", "stated",
	}
	out := cli.Output(cmd, cli.WithSource(sources.IsImported(), columns...)...)
	first := c.Trials[0]
	for _, g := range groups {
		s := c.Score(g.has)
		if s.Trials == 0 {
			continue
		}
		low, high := estimate.Wilson(s.Correct, s.Trials)
		values := table.Values{
			"group":     table.Text(g.name),
			"eligible":  table.Int(s.Eligible),
			"contracts": table.Int(s.Trials),
			"correct":   table.Int(s.Correct),
			"accuracy":  table.Float(float64(s.Correct)/float64(s.Trials), 4),
			"low":       table.Float(low, 4),
			"high":      table.Float(high, 4),
			"baseline":  table.Float(float64(s.Baseline)/float64(s.Trials), 4),
			"stated":    table.Float(s.Stated/float64(s.Trials), 4),
			"by_solver": table.Int(s.BySolver),
			"games":     table.Int(games),
			"playouts":  table.Int(first.Estimate.Playouts),
			"endgame":   table.Int(first.Estimate.Endgame),
			"engine":    table.Text(first.Estimate.Engine),
		}
		cli.MarkImported(values, sources)
		if err := out.Write(table.Row{Board: first.Contract.Board, Values: values}); err != nil {
			return err
		}
	}
	return out.Close()
}
