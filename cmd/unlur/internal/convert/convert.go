// Package convert is the convert command, which writes game records in another format.
package convert

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game/record"
	"unlur/internal/table"
)

type command struct {
	*cobra.Command
	position *cli.PositionFlags
	to, out  string
	format   record.Format
}

// Command returns the convert command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "convert",
		Short: "Write game records in another format",
		Long: `Write each record of a file, a link, or a game given by flags, in another format.

  moves         either game: a heading and the moves
  diagram       either game: the position only
  abstractplay  Unlur: AbstractPlay's JSON
  sgf           Hex: SGF as HexGui writes it
  littlegolem   Hex: Little Golem's SGF
  hexworld      Hex: a link to hexworld.org
  trmph         Hex: a link to trmph.com
  hexwiki       Hex: the position only, in HexWiki's markup

The game, the size and the rules are kept. A record that the format cannot hold
is an error, and the others go on. Comments and side variations are left out.
--out replaces the input, or a file with other contents, only with --force.`,
		Example: `  unlur convert game.hsgf --to sgf --out game.sgf
  unlur convert '#5c1,b1:sc3d2' --to diagram
  unlur convert --size 6 --moves "f6 pass e5" --to abstractplay`,
	}}
	c.position = cli.AddPositionFlags(c.Command)
	c.Flags().StringVar(&c.to, "to", "",
		"the `FORMAT` to write (default: by the ending of --out: .sgf, .hsgf, .json or .txt)")
	c.Flags().StringVarP(&c.out, "out", "o", "", "write to `FILE` and not to standard output")
	cli.AddForceFlag(c.Command)
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() (err error) {
	byEnding := map[string]record.Format{
		".sgf": record.SGF, ".hsgf": record.LittleGolem, ".json": record.AbstractPlay, ".txt": record.MoveList,
	}
	if format, ok := byEnding[strings.ToLower(filepath.Ext(c.out))]; ok && c.to == "" {
		c.to = format.String()
	}
	if c.to == "" {
		return cli.Usagef("give the format to write, such as --to sgf or --to moves")
	}
	c.format, err = record.ParseFormat(c.to)
	if err != nil {
		return cli.Usage(err)
	}
	switch {
	case !c.position.Given():
		return cli.Usagef("give a file, a link, - for standard input, or --moves")
	case !c.position.Records.Given():
		r, err := c.position.Record()
		if err != nil {
			return err
		}
		return c.convert(func(yield func(cli.Entry) bool) { yield(cli.Entry{Record: r}) })
	}
	if err := c.position.CheckRecord(); err != nil {
		return err
	}
	return c.position.Records.Read(c.convert)
}

// convert writes the good records.
func (c *command) convert(entries iter.Seq[cli.Entry]) error {
	if c.out == "" || c.out == "-" {
		t, err := c.write(c.OutOrStdout(), entries)
		return cmp.Or(err, t.err())
	}
	file, err := cli.ClaimOutput(c.Command, "--out", c.out, nil, c.Flags().Args()...)
	if err != nil {
		return err
	}
	defer file.Close()
	var text bytes.Buffer
	t, err := c.write(&text, entries)
	if err != nil {
		return err
	}
	// Even --force spares a file that may be the only copy of a record that was not converted.
	if old, err := os.Stat(c.out); t.good == 0 || t.bad > 0 && err == nil && old.Mode().IsRegular() {
		c.PrintErrf("unlur: %s was not written\n", c.out)
		return cmp.Or(t.err(), errors.New("no record was converted"))
	}
	return cmp.Or(file.Write(func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	}), t.err())
}

// A tally counts records.
type tally struct {
	good, bad int
	first     error // of the bad ones
}

func (t tally) err() error {
	if t.bad > 1 {
		return fmt.Errorf("%d of %d records were not converted", t.bad, t.good+t.bad)
	}
	return t.first
}

// write prints the records as they are, or as a table if --format asks for one.
func (c *command) write(w io.Writer, entries iter.Seq[cli.Entry]) (tally, error) {
	var t tally
	buffer := bufio.NewWriter(w)
	rows := table.NewWriter(cli.Choosing(c.Command, buffer), cli.Format(c.Command), "format", "record", "error")
	plain := cli.WantsProse(c.Command)
	for e := range entries {
		text, err := c.encode(e)
		if err != nil {
			t.fail(c.Command, err)
			e.Err = err
		} else {
			t.good++
		}
		switch {
		case plain:
			_, err = buffer.WriteString(text)
		case e.Err != nil:
			err = rows.Write(e.ErrorRow())
		default:
			err = rows.Write(table.Row{Board: e.Record.Board, Values: table.Values{
				"format": table.Text(c.format.String()), "record": table.Text(strings.TrimSuffix(text, "\n")),
			}})
		}
		if err != nil {
			return t, err
		}
	}
	return t, cmp.Or(rows.Close(), buffer.Flush(), c.Context().Err())
}

// fail counts a bad record. A single one is the command's error; several are each printed.
func (t *tally) fail(cmd *cobra.Command, err error) {
	t.bad++
	switch t.bad {
	case 1:
		t.first = err
	case 2:
		cmd.PrintErrf("unlur: %v\n", t.first)
		fallthrough
	default:
		cmd.PrintErrf("unlur: %v\n", err)
	}
}

func (c *command) encode(e cli.Entry) (string, error) {
	if e.Err != nil {
		return "", e.Err
	}
	text, err := e.Record.Encode(c.format)
	if err != nil && e.Record.Line > 0 {
		err = fmt.Errorf("line %d: %w", e.Record.Line, err)
	}
	return text, err
}
