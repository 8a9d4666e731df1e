// Package replay is the replay command, which referees games.
package replay

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/listing"
	"unlur/game"
	"unlur/internal/table"
)

type command struct {
	*cobra.Command
	position *cli.PositionFlags
	list     *listing.Flags
	games    string
}

// Command returns the replay command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "replay",
		Short: "Referee games",
		Long: `Referee a list of moves, a link, or each game of a file, and say who won and why.
Seat 1 is the player who moved first. On the board X is Black and O is White.`,
		Example: `  unlur replay --size 3 --moves "c3 pass a1 e1 b1 e2 c2 a3 d2 b4 d3 d1 e3"
  unlur replay --game hex --size 3 --moves "b2 swap-sides a1"
  unlur replay 'https://hexworld.org/board/#5c1,b1:sc3d2' --ply 3
  unlur replay --games games.tsv --format json`,
	}}
	c.position, c.list = cli.AddPositionFlags(c.Command), listing.AddFlags(c.Command)
	c.Flags().StringVar(&c.games, "games", "",
		"referee each row of `FILE`, a table with the columns size and moves (- is standard input)")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

// run picks the kind of input.
func (c *command) run() error {
	games := c.Flags().Changed("games")
	switch {
	case games == c.position.Given() || c.position.Records.Given() && c.Flags().Changed("moves"):
		return cli.Usagef("give either --moves or --games, or a game file or link, or the stones of a position")
	case games:
		return c.replayFile()
	case c.position.Records.Given():
		return c.replayRecords()
	}
	return c.replayOne()
}

// replayOne referees the game of the flags.
func (c *command) replayOne() error {
	e, err := c.position.Entry()
	if err != nil {
		return err
	}
	g, illegal := e.Game, e.Err
	result := c.row(g)
	if illegal != nil {
		result.Values = table.Values{"error": table.Text(illegal.Error())}
	}
	out := c.output()
	return cmp.Or(out.Write(result), out.Close(), illegal)
}

func (c *command) replayFile() error {
	if err := cmp.Or(c.position.Check(), c.position.Records.Check()); err != nil {
		return err
	}
	var bad cli.BadRows
	columns := table.Columns{Required: []string{"moves"}, Optional: []string{"game", "size", "rules"}}
	err := cli.ReadTable(c.Command, c.games, columns, func(records *table.Reader) error {
		if err := c.position.CheckTable(records); err != nil {
			return err
		}
		progress := cli.StartProgress("games", cli.CountRows(c.Command, c.games, columns), nil)
		defer progress.Stop()
		out := c.output()
		for record := range records.All() {
			result, err := c.replayRecord(record)
			if err != nil {
				result.Values = table.Values{"error": bad.Add(record.Line, err)}
			}
			if out.Write(result) != nil || c.Context().Err() != nil {
				break
			}
			progress.Add(1)
		}
		return cmp.Or(out.Close(), c.Context().Err())
	})
	return errors.Join(err, bad.Err())
}

// replayRecord referees one row of a file. With an error, the result still has the board as far as it got.
func (c *command) replayRecord(record table.Record) (table.Row, error) {
	if record.Err != nil {
		return table.Row{}, record.Err
	}
	b, err := c.position.BoardOf(record)
	if err != nil {
		return table.Row{}, err
	}
	e := cli.ReadMoves(b, record.Get("moves"))
	for _, note := range e.Record.Notes {
		c.PrintErrf("unlur: %s: line %d: %s\n", c.games, record.Line, note)
	}
	return c.row(e.Game), e.Err
}

// output returns the table for what row returns, with an error column.
func (c *command) output(more ...string) *listing.List {
	columns := slices.Concat([]string{"winner", "winner_seat", "reason", "plies", "black_seat", "to_move"}, more,
		[]string{"error"})
	return c.list.StartTally(listing.Tally{Noun: "games", Column: "winner"}, columns...)
}

func (c *command) row(g game.Game) table.Row {
	winner, reason, toMove := table.Text("none"), table.Null(), table.Text(g.Position().ToMove.String())
	if e := g.Ending(); e.Over() {
		winner, reason = table.Text(e.Outcome.String()), table.Text(e.Reason.String())
	}
	if g.Ending().Over() || g.InContract() {
		toMove = table.Value{}
	}
	diagram := ""
	if cli.Format(c.Command) == table.FormatText { // No other format shows it, and a bulk file has many.
		diagram = g.Position().Diagram(nil)
	}
	return table.Row{Board: g.Position().Board, Diagram: diagram, Values: table.Values{
		"winner":      winner,
		"winner_seat": table.Seat(g.WinnerSeat()),
		"reason":      reason,
		"to_move":     toMove,
		"plies":       table.Int(g.Plies()),
		"black_seat":  table.Seat(g.SeatOf(game.Black)),
	}}
}
