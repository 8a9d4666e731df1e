package fairness

import (
	"slices"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/compare"
	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/experiments/report"
	"unlur/game"
	"unlur/solver/estimate"
)

// compare prints a row for each size and rule set that the flags name.
func (c *command) compare(opts report.Options) error {
	boards, err := c.position.Boards()
	switch {
	case err != nil:
		return err
	case boards[0].Kind() != game.Unlur:
		return errHex
	case c.given("all-moves"):
		return cli.Usagef("--all-moves is for the tables of one board")
	}
	if err := cli.CheckEngine(c.Command, c.engine); err != nil {
		return err
	}
	networks, err := c.model.ApplyAll(&c.engine)
	if err != nil {
		return err
	}
	for _, m := range networks {
		if !slices.ContainsFunc(boards, m.Serves) {
			return cli.Usagef("--model: %s is for %s %s, and plays none of these boards", m.Name(), m.Game(), m.Rules())
		}
	}
	var rows []compare.Row
	err = c.library.WithLibrary(func(l *fairness.Library) error {
		c.engine.Solver, c.engine.Threads = l.Solver, l.Parallel
		return c.library.KeepingGames(c.engine.LocalHost(), func(host estimate.Host) (err error) {
			c.engine.Host = host
			rows, err = c.measureAll(l, boards, networks)
			return err
		})
	})
	if len(rows) == 0 {
		return err
	}
	for _, r := range rows {
		if r.Engine == estimate.PlayoutEngine {
			defer c.PrintErrln("unlur: the rows of the engine playouts cannot be compared with those of a network, " +
				"since random playouts underrate a Y. unlur train --rules makes a network for --model")
			break
		}
	}
	return cli.JoinNew(report.PrintComparison(c.OutOrStdout(), opts.Format, rows), err)
}

// measureAll returns the rows that it has finished, with an error too.
func (c *command) measureAll(
	l *fairness.Library, boards []*game.Board, networks []*estimate.Model,
) (rows []compare.Row, err error) {
	progress := cli.StartProgress("boards", len(boards), nil)
	defer progress.Stop()
	config := compare.Config{Library: l, FreshGames: c.given("seed", "games", "playouts")}
	config.ProofTime, _ = c.Flags().GetDuration("timeout") // It is a duration.
	for _, b := range boards {
		config.Panel = panel.Panel{Engine: c.engine}
		config.Panel.Engine.Model = nil
		for _, m := range networks {
			if m.Serves(b) {
				config.Panel.Networks = append(config.Panel.Networks, m)
				config.Panel.Engine.Model = config.Panel.Networks[0]
			}
		}
		row, err := compare.Measure(c.Context(), b, config)
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
		progress.Add(1)
	}
	return rows, nil
}
