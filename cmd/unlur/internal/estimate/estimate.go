// Package estimate is the estimate command, which gives Black's chance by
// self-play, and its subcommand calibrate, which holds the engine against proofs.
package estimate

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

type command struct {
	*cobra.Command
	position  *cli.PositionFlags
	engine    *lab.GameFlags
	positions string
	whole     wholeGameFlags
}

// Command returns the estimate command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "estimate",
		Short: "Estimate Black's chance, or seat 1's, by self-play",
		Long: `Estimate Black's score in a position that is too large to prove, from games of
the engine against itself. A draw counts half. What the built-in tables or --db
prove is given as proved, without games. A contract on which the program has
recorded games gets those, unless --games, --playouts, --endgame or --seed is given.

The 95% Wilson interval covers sampling only, and another player may fare
otherwise: fairness --contract says whether a contract is fair. A seed gives the
same figures on any number of threads, unless --timeout cuts the run short.

With --whole-game a panel of players starts from the empty board, makes the contract
too, and the score is seat 1's. --playouts is then its middle strength, by default 1000.

The same command goes on where an earlier run stopped, and with --nats the workers
of a queue share the games.`,
		Example: `  unlur estimate --size 6 --black f6,d3,h3,f9
  unlur estimate --size 8 --moves "h8 e4 k4 pass h9" --timeout 30s
  unlur estimate game.sgf --ply 20 --games 400 --playouts 2000
  unlur estimate --size 5 --whole-game`,
	}}
	c.position = cli.AddPositionFlags(c.Command)
	c.engine = lab.AddGameFlags(c.Command, estimate.DefaultGames, estimate.DefaultGamePlayouts)
	c.Flags().StringVar(&c.positions, "positions", "",
		"estimate each row of `FILE`, a table with the columns black, white and to_move (- is standard input)")
	c.whole.addTo(c.Command)
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	c.AddCommand(calibrateCommand())
	return c.Command
}

// An input is a game to estimate, or the row that says why there is none.
type input struct {
	game game.Game
	bad  *table.Row
}

// run picks the kind of input.
func (c *command) run() error {
	if err := cmp.Or(c.engine.Check(), c.whole.check(c.Command)); err != nil {
		return err
	}
	switch {
	case c.whole.asked:
		return c.estimateWholeGame()
	case c.Flags().Changed("positions"):
		return c.estimateTable()
	case c.position.Records.Given():
		return c.estimateRecords()
	}
	g, err := c.position.Game()
	if err != nil {
		return err
	}
	return c.estimateAll(func(yield func(input) bool) { yield(input{game: g}) })
}

func (c *command) estimateRecords() error {
	if err := c.position.CheckRecord(); err != nil {
		return err
	}
	return c.position.Records.Read(func(entries iter.Seq[cli.Entry]) error {
		return c.estimateAll(func(yield func(input) bool) {
			for e := range entries {
				in := input{game: e.Game}
				if e.Err != nil {
					in.bad = new(e.ErrorRow())
				}
				if !yield(in) {
					return
				}
			}
		}, "error")
	})
}

func (c *command) estimateTable() error {
	if c.position.Given() {
		return cli.Usagef("give either --positions or one position, not both")
	}
	if err := cmp.Or(c.position.Check(), c.position.Records.Check()); err != nil {
		return err
	}
	var bad cli.BadRows
	err := cli.ReadTable(c.Command, c.positions, cli.PositionColumns(), func(rows *table.Reader) error {
		if err := c.position.CheckPositions(rows); err != nil {
			return err
		}
		return c.estimateAll(func(yield func(input) bool) {
			for row := range rows.All() {
				var in input
				p, err := c.position.PositionOf(row)
				if err == nil {
					in.game, err = game.Resume(p)
				}
				if err != nil {
					in.bad = &table.Row{Board: p.Board, Values: table.Values{"error": bad.Add(row.Line, err)}}
				}
				if !yield(in) {
					return
				}
			}
		}, "error")
	})
	return errors.Join(err, bad.Err())
}

func columns() []string {
	return []string{
		"black", "white", "to_move", "basis", "black_wins", "low", "high", "games", "draws", "winner", "playouts",
		"endgame", "seed", "note", "distinct", "engine",
	}
}

func (c *command) estimateAll(inputs iter.Seq[input], moreColumns ...string) error {
	return c.engine.WithEngine(func(engine estimate.Config) error {
		analyst := lab.Analyst(c.Command, c.engine.EngineFlags, engine)
		out := cli.Output(c.Command, cli.WithSource(c.engine.MayImport(), append(columns(), moreColumns...)...)...)
		for in := range inputs {
			row, err := c.estimateOne(in, analyst, engine)
			if err == nil {
				err = cmp.Or(out.Write(row), out.Flush(), c.Context().Err())
			}
			if err != nil {
				return cmp.Or(out.Close(), err)
			}
		}
		return out.Close()
	})
}

func (c *command) estimateOne(in input, analyst *analysis.Analyst, engine estimate.Config) (table.Row, error) {
	if in.bad != nil {
		return *in.bad, nil
	}
	progress := cli.StartProgress("games", engine.Games, nil)
	defer progress.Stop()
	engine.OnGame = func(estimate.Estimate) { progress.Add(1) }
	p := in.game.Position()
	e, err := analyst.SelfPlay(c.Context(), p, engine)
	values := lab.Values(e, columns())
	values["black"] = table.Cells(p.Board, p.Stones[game.Black])
	values["white"] = table.Cells(p.Board, p.Stones[game.White])
	values["to_move"] = table.Text(p.ToMove.String())
	if !e.Recorded {
		values["seed"] = table.Int(engine.Seed)
	}
	values["note"] = table.Text(note(in.game, e, engine.Games))
	return table.Row{Board: p.Board, Values: values, Diagram: p.Diagram(nil)}, err
}

const (
	samplingNote = "the score of this engine at this strength: the 95% interval covers sampling only"
	panelNote    = "the score of a panel of players: the 95% interval is for a further player"
)

// scoreNote says what a score rests on.
func scoreNote(measured string, b basis.Basis, games, wanted int) string {
	switch {
	case b == basis.Imported:
		return "exact if the imported records are true, so no games were played"
	case b.IsExact():
		return "exact, so no games were played"
	case games == 0:
		return "no game ended in time: allow more, or lower --playouts"
	case games < wanted:
		return fmt.Sprintf("%s; cut short of %d games", measured, wanted)
	}
	return measured
}

func note(g game.Game, e analysis.Value, wanted int) string {
	text := scoreNote(samplingNote, e.Basis, e.Games, wanted)
	switch {
	case e.Proved == game.Draw && e.Basis != basis.Imported:
		text = "a proved draw, which scores a half, so no games were played"
	case e.Recorded:
		text = panelNote + "; these are recorded games, and --seed plays new ones by one engine"
	}
	switch {
	case g.InContract():
		text += fmt.Sprintf("; as if seat %s passes now", g.SeatToMove())
	case g.PieIsAhead() || g.PieIsOffered() || !g.TakesTurns():
		text += "; as if the colours take turns from here, with no swap"
	case g.Ending().Reason == game.ByResignation:
		text += "; as if nobody had resigned"
	}
	return text
}
