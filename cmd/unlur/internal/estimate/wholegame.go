package estimate

import (
	"cmp"
	"embed"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/panel"
	"unlur/experiments/seats"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// wholeGameFlags are --whole-game, and the flags that need it.
type wholeGameFlags struct {
	asked, each, noTables, swap bool
	openingPlayouts             int
}

func (f *wholeGameFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.asked, "whole-game", false, "give seat 1's score from the empty board, the opening included")
	flags.BoolVar(&f.each, "each", false, "with --whole-game, print a row for each game, with its contract")
	flags.BoolVar(&f.noTables, "no-tables", false, "with --whole-game, play even where a built-in table has a proof")
	flags.BoolVar(&f.swap, "swap", false, "with --whole-game in Hex, let seat 2 change sides after the first stone")
	flags.IntVar(&f.openingPlayouts, "opening-playouts", seats.DefaultOpeningPlayouts,
		"with --whole-game, give each move of the opening `N` playouts")
}

func (f *wholeGameFlags) check(cmd *cobra.Command) error {
	for _, name := range []string{"each", "no-tables", "swap", "opening-playouts"} {
		if cmd.Flags().Changed(name) && !f.asked {
			return cli.Usagef("--%s needs --whole-game", name)
		}
	}
	if f.openingPlayouts < 1 || f.openingPlayouts > estimate.MaxPlayouts {
		return cli.Usagef("--opening-playouts %d is out of range: use 1 to %d", f.openingPlayouts, estimate.MaxPlayouts)
	}
	return nil
}

const wholeGameNote = panelNote + ", and was fitted to contracts, not to whole games"

var (
	scoreColumns = []string{
		"basis", "seat_1_wins", "low", "high", "stones", "games", "draws", "openings",
		"weak", "medium", "strong", "playouts", "opening_playouts", "endgame", "seed", "engine", "players", "note",
	}
	gameColumns = []string{
		"opening", "contract", "stones", "black_seat", "seat_1_wins", "black_wins", "basis", "playouts", "engine",
	}
)

func (c *command) estimateWholeGame() error {
	if c.position.Given() || c.Flags().Changed("positions") {
		return cli.Usagef("--whole-game starts from the empty board, and takes no position")
	}
	b, err := c.position.Board()
	if err != nil {
		return err
	}
	if c.whole.swap && b.Kind() != game.Hex {
		return cli.Usagef("--swap needs --game hex: for Unlur, use --rules opening=pie")
	}
	columns, write := scoreColumns, c.writeScore
	if c.whole.each {
		columns, write = gameColumns, c.writeGames
	}
	if err := cli.CheckColumns(c.Command, columns...); err != nil {
		return err
	}
	return c.engine.WithPanel(func(players panel.Panel) error {
		players.Engine.Swap = c.whole.swap
		if !c.Flags().Changed("playouts") {
			players.Engine.Playouts = panel.DefaultPlayouts
		}
		analyst := lab.Analyst(c.Command, c.engine.EngineFlags, players.Engine)
		if c.whole.noTables {
			analyst.Tables = embed.FS{}
		}
		out := cli.Output(c.Command, cli.WithSource(c.engine.MayImport(), columns...)...)
		err := write(out, b, seats.Config{Analyst: analyst, Panel: players, OpeningPlayouts: c.whole.openingPlayouts})
		return cmp.Or(err, out.Close(), c.Context().Err())
	})
}

func (c *command) writeScore(out *table.Writer, b *game.Board, config seats.Config) error {
	engine := config.Panel.Engine
	progress := cli.StartProgress("games", engine.Games, nil)
	config.OnGame = func(seats.Game) error {
		progress.Add(1)
		return nil
	}
	s, err := seats.Measure(c.Context(), b, config)
	progress.Stop()
	if err != nil {
		return err
	}
	values := lab.ScoreValues(s.Score, "seat_1_wins", scoreColumns)
	values["stones"], values["openings"] = table.Float(s.Stones, 2), table.Int(s.Openings)
	if s.Games > 0 {
		values["opening_playouts"] = table.Int(config.OpeningPlayouts)
		values["endgame"], values["seed"] = table.Int(engine.Setup(b.Start(), 0).Endgame), table.Int(engine.Seed)
	}
	values["note"] = table.Text(scoreNote(wholeGameNote, s.Basis, s.Games, engine.Games))
	return out.Write(table.Row{Board: b, Values: values})
}

func (c *command) writeGames(out *table.Writer, b *game.Board, config seats.Config) error {
	progress := cli.StartProgress("games", config.Panel.Engine.Games, nil)
	config.OnGame = func(g seats.Game) error {
		progress.Add(1)
		return cmp.Or(out.Write(gameRow(g)), out.Flush())
	}
	s, err := seats.Play(c.Context(), b, config)
	progress.Stop()
	if err == nil && s.Games < config.Panel.Engine.Games {
		c.PrintErrf("unlur: only %d of the %d games ended in time\n", s.Games, config.Panel.Engine.Games)
	}
	return err
}

func gameRow(g seats.Game) table.Row {
	b := g.Start.Board
	values := table.Values{
		"opening": table.List(b.MoveNames(g.Opening)), "stones": table.Int(g.Stones()),
		"black_seat": table.Seat(g.Black), "seat_1_wins": table.Float(g.Seat1Score(), 1),
		"black_wins": table.Float(estimate.Exact(g.Winner).BlackWins, 1), "basis": table.Basis(g.Basis),
		"playouts": table.Int(g.Playouts), "engine": table.Text(g.Engine()),
	}
	if b.HasContract() {
		values["contract"] = table.Cells(b, g.Settled.Stones[game.Black])
	}
	cli.MarkImported(values, g.Basis)
	return table.Row{Board: b, Values: values}
}
