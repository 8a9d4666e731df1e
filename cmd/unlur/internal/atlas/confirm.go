package atlas

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/analysis"
	"unlur/experiments/atlas"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/solver/estimate"
)

type confirm struct {
	*cobra.Command
	boards *cli.BoardFlags
	games  *lab.GameFlags
	sheet  *string
	near   []float64
	kinds  []string
	top    int
	all    bool
}

func confirmCommand() *cobra.Command {
	c := &confirm{Command: &cobra.Command{
		Use:   "confirm [FILE]",
		Short: "Race an atlas's candidates, and print the contracts that are confirmed as fair",
		Long: `Take the contracts nearest to even in the built-in atlas of --size, or in a FILE
that "unlur atlas" wrote, eight for each of --top. The panel plays three heats, and
each drops half of them. The rest play a final of fresh games, and those that are
fair in it are printed, the fairest first.

The defaults take some minutes. The same command goes on where an earlier run
stopped, and with --nats the workers of a queue share the games.`,
		Example: `  unlur atlas confirm --size 6 --top 5 --sheet contracts.html
  unlur atlas confirm --size 8 --kind centre,block --db games
  unlur atlas confirm atlas-7.csv --near 0.3,0.7 --all`,
		Args: cobra.MaximumNArgs(1),
	}}
	c.boards = cli.AddBoardFlags(c.Command)
	c.games = lab.AddGameFlags(c.Command, 0, panel.DefaultPlayouts)
	c.games.Model.ForPanel()
	c.sheet = lab.AddSheetFlag(c.Command)
	c.Flag("games").Usage = "play `N` games on each finalist (default: from 360 to 900, by the board)"
	c.Flag("playouts").Usage = lab.PlayoutsUsage
	c.Flag("timeout").Usage = "allow this `DURATION` for each finalist, the heats included (default: no limit)"
	c.Flags().Float64SliceVar(&c.near, "near", []float64{0.5}, "run a race for each of these `SCORES` of Black")
	c.Flags().StringSliceVar(&c.kinds, "kind", nil, "run a race for each of these `KINDS`: centre, block or scattered")
	c.Flags().IntVar(&c.top, "top", 10, "let `N` contracts of each race reach the final")
	c.Flags().BoolVar(&c.all, "all", false, "also print the contracts that are not confirmed")
	c.RunE = func(_ *cobra.Command, args []string) error { return c.run(args) }
	return c.Command
}

func (c *confirm) run(args []string) error {
	races, err := c.races()
	if err := cmp.Or(err, cli.CheckColumns(c.Command, lab.RankingColumns...)); err != nil {
		return err
	}
	rows, err := c.rows(args)
	if err != nil {
		return err
	}
	sheet, err := cli.ClaimOutput(c.Command, "--sheet", *c.sheet, nil, args...)
	if err != nil {
		return err
	}
	defer sheet.Close()
	return c.games.WithPanel(func(players panel.Panel) error {
		b := rows[0].Position.Board
		if players.Name(b) == estimate.PlayoutEngine {
			return needsNetwork(b)
		}
		if err := atlas.Prove(c.Context(), rows, &analysis.Analyst{Store: c.games.Store()}); err != nil {
			return err
		}
		var rankings []lab.Ranking
		for _, race := range races {
			race.Panel = players
			ranking, err := c.race(race, rows)
			if err != nil {
				return err
			}
			rankings = append(rankings, ranking)
		}
		if err := lab.WriteRankings(c.Command, rankings); err != nil || *c.sheet == "" {
			return err
		}
		return lab.WriteSheet(sheet, rankings)
	})
}

// races returns one for each score and kind.
func (c *confirm) races() (races []atlas.Race, err error) {
	kinds := c.kinds
	if len(kinds) == 0 {
		kinds = []string{""}
	}
	for _, score := range c.near {
		for _, kind := range kinds {
			race := atlas.Race{Target: score, Finalists: c.top, Kind: kind}
			races, err = append(races, race), cmp.Or(err, race.Check())
		}
	}
	return races, cli.Usage(err)
}

// race runs one, and tells standard error how many of its finalists were confirmed.
func (c *confirm) race(race atlas.Race, rows []atlas.Row) (lab.Ranking, error) {
	progress := cli.StartProgress("games", 0, nil)
	race.OnProgress = progress.Set
	entrants, err := race.Run(c.Context(), rows)
	progress.Stop()
	if err != nil {
		return lab.Ranking{}, err
	}
	confirmed := slices.DeleteFunc(slices.Clone(entrants), func(e atlas.Entrant) bool { return !e.Confirmed })
	finalists := min(len(entrants), race.Finalists)
	switch {
	case finalists == 0:
		c.PrintErrln("unlur: there is no such contract to race: one that is proved is won or lost")
	case len(confirmed) < finalists && !c.all:
		c.PrintErrf("unlur: %d of %d finalists are confirmed, and --all prints the others\n", len(confirmed), finalists)
	}
	if finalists > 0 {
		if caveat := lab.Caveat(entrants[0].Score, entrants[0].Position.Board); caveat != "" {
			c.PrintErrln("unlur:", caveat)
		}
	}
	if !c.all {
		entrants = confirmed
	}
	return lab.Ranking{Target: race.Target, Entrants: entrants}, nil
}

// rows returns the atlas of the argument, or else the built-in one.
func (c *confirm) rows(args []string) ([]atlas.Row, error) {
	if len(args) == 0 {
		b, err := c.boards.Board()
		if err != nil {
			return nil, err
		}
		rows, err := atlas.BuiltInUpTo(b, game.CellLimit)
		if err == nil && len(rows) == 0 {
			err = cli.Usagef(`%s has no built-in atlas: give a file that "unlur atlas" wrote`, b)
		}
		return rows, err
	}
	in, err := cli.Open(c.Command, args[0])
	if err != nil {
		return nil, err
	}
	defer in.Close()
	rows, err := atlas.Read(cli.Noting(c.Command, args[0], in))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no contracts", args[0])
	}
	return rows, nil
}
