package opening

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/internal/table"
)

var stepColumns = []string{"seat", "black", "seat_to_move", "move", "winner", "best_move", "nodes"}

var errNoStrategy = errors.New("it is not a strategy of this opening, or has been edited")

func (c *command) strategyFormat() table.Format {
	if format := cli.FormatOf(c.Command, c.strategy, table.FormatTSV); format != table.FormatText {
		return format
	}
	return table.FormatTSV
}

// saveStrategies writes --strategy, with a row for each step.
func (c *command) saveStrategies(r opening.Result) error {
	switch {
	case c.strategy == "":
		return nil
	case len(r.Strategies) == 0:
		c.PrintErrf("unlur: the outcome is unknown, so %s was not written\n", c.strategy)
		return nil
	case r.Basis.IsImported() && c.provedStrategy:
		return fmt.Errorf("%s is left as it is, since it is proved and this strategy may rest on imported records: "+
			"choose another name, or add --force", c.strategy)
	}
	var text bytes.Buffer
	out := table.NewWriter(&text, c.strategyFormat(), cli.WithSource(r.Basis.IsImported(), stepColumns...)...)
	for _, s := range r.Strategies {
		for _, step := range s.Steps() {
			row := stepRow(s.Seat, step)
			cli.MarkImported(row.Values, r.Basis) // A step's move is only as good as the steps below it.
			_ = out.Write(row)                    // Close returns the error.
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	if c.strategyFormat() == table.FormatLaTeX {
		text.WriteString(c.seal(r.Strategies[0].Start, text.Bytes()))
	}
	return c.strategyFile.Write(func(w io.Writer) error {
		return cli.Compressed(c.strategy, w, func(w io.Writer) error {
			_, err := text.WriteTo(w)
			return err
		})
	})
}

// sealStart begins the last line of a strategy in LaTeX, whose rows cannot be read back.
const sealStart = "% unlur "

// seal returns that line. Its checksum covers the opening and the rows.
func (c *command) seal(start game.Position, rows []byte) string {
	sum := crc32.ChecksumIEEE(fmt.Appendln(nil, start, c.opts.Swaps(start.Board), string(rows)))
	return fmt.Sprintf("%s%08x\n", sealStart, sum)
}

// sameStrategy lets a strategy replace another for the same opening. They may differ, since a search has luck.
func (c *command) sameStrategy(start game.Position) cli.Replaceable {
	return func(old io.Reader) error {
		unzipped, err := table.Unzip(old)
		if err != nil {
			return errNoStrategy
		}
		text, err := io.ReadAll(io.LimitReader(unzipped, mostStrategyBytes))
		if err != nil {
			return err
		}
		c.provedStrategy = !bytes.Contains(text, []byte(cli.Imported))
		rows, seal, isLaTeX := bytes.Cut(text, []byte(sealStart))
		if isLaTeX && sealStart+string(seal) == c.seal(start, rows) {
			return nil
		}
		if err := c.checkSteps(bytes.NewReader(text), start); err != nil {
			return fmt.Errorf("%w (%w)", errNoStrategy, err)
		}
		return nil
	}
}

// mostStrategyBytes is far more than the largest strategy that the search can hold.
const mostStrategyBytes = 256 << 20

// checkSteps returns an error unless a table holds only steps of a strategy, and begins at the start.
func (c *command) checkSteps(in io.Reader, start game.Position) error {
	root, _ := start.Canonical()
	columns := table.Columns{
		Required: slices.Concat([]string{"game", "size", "rules"}, stepColumns),
		Optional: []string{"source"},
	}
	steps := 0
	return table.ReadWhole(in, columns, func(row table.Record) error {
		field := row.Get
		p, err := cli.ParsePosition(field("game"), field("size"), field("rules"),
			field("black"), "", root.ToMove.String())
		if err != nil {
			return err
		}
		// In Hex, the first step rests on no winner of its own only with the swap.
		isOtherGame := p.Board.Kind() == game.Hex && isBlank(field("winner")) != c.opts.Swaps(p.Board)
		if steps++; p.Board != root.Board || steps == 1 && (p != root || isOtherGame) {
			return errors.New("it starts elsewhere")
		}
		// A seat that passes needs Black to win, and one that may be passed to needs White to.
		against := game.BlackWins
		if field("seat") == field("seat_to_move") {
			against = game.WhiteWins
		}
		if p.Board.HasContract() && field("winner") == against.String() {
			return errors.New("the winner goes against the strategy")
		}
		return nil
	})
}

func isBlank(field string) bool { return field == "" || field == "-" }

func stepRow(seat game.Seat, step *opening.Step) table.Row {
	b := step.Position.Board
	values := table.Values{
		"seat":         table.Seat(seat),
		"black":        table.Cells(b, step.Position.Stones[game.Black]),
		"seat_to_move": table.Seat(step.Seat),
		"move":         table.Move(b, step.Move),
		"winner":       table.Null(),
		"best_move":    table.Null(),
		"nodes":        table.Null(),
	}
	if r := step.Proved; r != nil {
		values["winner"], values["best_move"] = table.Text(r.Winner.String()), table.Cell(b, r.BestMove)
		values["nodes"] = table.Int(r.Nodes)
	}
	return table.Row{Board: b, Values: values}
}
