// Package duel is the command that referees games between two GTP engines.
package duel

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/peer"
	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// maxStarts is the most positions of a file.
const maxStarts = 100_000

type command struct {
	*cobra.Command
	boards    *cli.BoardFlags
	positions string
	names     []string
	games     int
	timeout   time.Duration
	sameRules bool
}

// Command returns the duel command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "duel --positions FILE FIRST SECOND",
		Short: "Play two GTP engines against each other",
		Long: `Play each position of a table twice, once with each colour, and give the first
engine's score, in which a draw counts half. An engine is a command in quotes,
whose words are split as a shell splits them. One that resigns loses, and an
illegal move ends the match with an error.

The table has the column contract, or else black and perhaps white and to_move.
Its rows are taken in turn, and again from the top if there are too few.`,
		Example: `  unlur duel --size 6 --positions starts.tsv 'unlur gtp --move-time 50ms' ` +
			`'unlur gtp --move-time 50ms --model playouts'`,
		Args: cobra.ExactArgs(2),
	}}
	c.boards = cli.AddBoardFlags(c.Command)
	c.Flags().StringVar(&c.positions, "positions", "", "the `FILE` of positions to start from")
	c.Flags().IntVar(&c.games, "games", 100, "play `N` games, an even number")
	c.Flags().StringSliceVar(&c.names, "names", nil,
		"the two engines' `NAMES` in the output (default: those that they give)")
	cli.AddTimeoutFlag(c.Command, &c.timeout, "end the match with an error if a move takes this `DURATION`")
	c.Flags().BoolVar(&c.sameRules, "same-rules", false, "trust that an engine which cannot be told --rules plays them")
	c.RunE = func(_ *cobra.Command, args []string) error { return c.run(args) }
	return c.Command
}

func (c *command) run(args []string) error {
	m := match{timeout: c.timeout, sameRules: c.sameRules}
	for i, role := range []string{"first engine", "second engine"} {
		words, err := splitCommand(args[i])
		if err != nil {
			return cli.Usagef("the %s: %w", role, err)
		}
		m.engines[i].Program = peer.Program{Role: role, Path: words[0], Args: words[1:]}
	}
	switch {
	case c.positions == "":
		return cli.Usagef("give --positions, the table of positions to start from")
	case c.games < 2 || c.games%2 != 0 || c.games > estimate.MaxGames:
		return cli.Usagef("--games %d is out of range: use an even number from 2 to %d", c.games, estimate.MaxGames)
	case len(c.names) != 0 && len(c.names) != len(m.engines):
		return cli.Usagef("--names needs two names, with a comma between them")
	}
	if err := cli.CheckColumns(c.Command, columns...); err != nil {
		return err
	}
	starts, err := c.readStarts()
	if err != nil {
		return err
	}
	progress := cli.StartProgress("games", c.games, nil)
	err = m.start(c.Context(), starts[0].Board)
	for i := 0; i < c.games && err == nil; i++ {
		err = m.play(c.Context(), starts[i/2%len(starts)], game.Colour(i%2))
		progress.Add(1)
	}
	progress.Stop()
	m.stop()
	if errors.Is(err, cli.ErrInterrupted) {
		err = cli.Stopped("%d of the %d games were played", len(m.results), c.games)
	}
	if len(m.results) == 0 {
		return err
	}
	return cmp.Or(err, c.write(starts[0].Board, &m))
}

// splitCommand returns the words of a command line. It expands nothing.
func splitCommand(line string) ([]string, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q has an unclosed quote, or a bracket outside quotes", line)
	case parser.Position >= 0: // where it stopped
		return nil, fmt.Errorf("%q needs a shell for its pipe, redirection or second command: use sh -c \"...\"", line)
	case len(words) == 0:
		return nil, errors.New("its command is empty")
	}
	return words, nil
}

func (c *command) readStarts() (starts []game.Position, err error) {
	err = cli.ReadTable(c.Command, c.positions, cli.PositionColumns(), func(rows *table.Reader) error {
		if err := c.boards.CheckTable(rows); err != nil {
			return err
		}
		for row := range rows.All() {
			p, err := c.boards.PositionOf(row)
			if err == nil {
				err = checkStart(p, starts)
			}
			if err != nil {
				return fmt.Errorf("%s: line %d: %w", c.positions, row.Line, err)
			}
			starts = append(starts, p)
		}
		return nil
	})
	if err == nil && len(starts) == 0 {
		err = fmt.Errorf("%s has no positions", c.positions)
	}
	return starts, err
}

func checkStart(p game.Position, earlier []game.Position) error {
	switch {
	case len(earlier) == maxStarts:
		return fmt.Errorf("the table is over the limit of %d positions", maxStarts)
	case len(earlier) > 0 && p.Board != earlier[0].Board:
		return fmt.Errorf("the table mixes %s and %s", earlier[0].Board, p.Board)
	case p.Ending().Over():
		return errors.New("the game is over")
	}
	return nil
}

var columns = []string{
	"first", "second", "games", "distinct", "wins", "wins_as_black", "draws",
	"share", "low", "high", "first_ms", "second_ms", "starts",
}

func (c *command) write(b *game.Board, m *match) error {
	for i, name := range c.names {
		m.engines[i].name = name
	}
	r, distinct := m.results, m.results.distinct()
	low, high := r.interval()
	if distinct <= len(r)/2 && len(r) > 2 {
		c.PrintErrf("unlur: only %d of the %d games differ, and a repeat is no evidence: give more starts\n",
			distinct, len(r))
	}
	winsAsBlack := r.count(game.Black, game.BlackWins)
	return cli.Output(c.Command, columns...).WriteAll(table.Row{Board: b, Values: table.Values{
		"first":         table.Text(m.engines[0].name),
		"second":        table.Text(m.engines[1].name),
		"games":         table.Int(len(r)),
		"starts":        table.Int(r.starts()),
		"distinct":      table.Int(distinct),
		"wins":          table.Int(winsAsBlack + r.count(game.White, game.WhiteWins)),
		"wins_as_black": table.Int(winsAsBlack),
		"draws":         table.Int(r.count(game.Black, game.Draw) + r.count(game.White, game.Draw)),
		"share":         table.Float(r.share(), 3),
		"low":           table.Float(low, 3),
		"high":          table.Float(high, 3),
		"first_ms":      m.engines[0].milliseconds,
		"second_ms":     m.engines[1].milliseconds,
	}})
}
