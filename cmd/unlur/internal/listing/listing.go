// Package listing prints the rows of a long command for people to read:
// the answer, a line for each row, and totals. Other formats get the rows alone,
// and a count of the unknown ones on standard error.
package listing

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/internal/table"
)

const (
	// fewRows is the most rows that are drawn without --boards.
	fewRows = 5
	// Rows wait for the answer, which goes above them, for this long and up to this size.
	patience   = 5 * time.Second
	maxWaiting = 16 << 20
	// After that a row waits only briefly, so that it lines up with the next ones.
	briefly = time.Second
)

// unknown is the answer of a row that ran out of time.
const unknown = "unknown"

// A Summary says what the rows come to. A [List] asks it once, in Close.
type Summary interface {
	// Answer returns whole lines, or nothing.
	Answer() string
	// Totals returns whole lines to go below the rows, or nothing.
	Totals() string
}

// Flags is --boards.
type Flags struct {
	cmd    *cobra.Command
	boards bool
}

// AddFlags gives a command --boards.
func AddFlags(cmd *cobra.Command) *Flags {
	f := &Flags{cmd: cmd}
	cmd.Flags().BoolVar(&f.boards, "boards", false,
		"in the text format, draw every row's board (default: only for a few rows)")
	return f
}

// A List is a table of results. In the text format a short run prints its answer
// above the rows. A long one prints the rows as they come, and the answer below them.
type List struct {
	// OneBoard leaves game, size and rules out of the lines of text, for a summary that names them.
	OneBoard bool
	// Interim leaves out the count of unknown rows, for a table that is still being worked on.
	Interim bool

	out      io.Writer
	notes    io.Writer
	text     bool
	chosen   bool // by --columns
	boards   bool
	summary  Summary
	count    func(table.Row) // nil if the caller feeds the summary
	patience time.Duration

	mu        sync.Mutex
	table     *table.Writer // prints to waiting in the text format, and else to out
	waiting   bytes.Buffer
	rows      int
	unknown   int
	kept      []table.Row // the first rows, until it is known whether they stay few
	streaming bool        // some rows are out, so the answer comes last
	timer     *time.Timer // set while rows wait
	err       error
}

// Start returns a list with the columns game, size and rules and then the given ones. The caller must close it.
func (f *Flags) Start(out io.Writer, summary Summary, columns ...string) *List {
	format := cli.Format(f.cmd)
	l := &List{out: out, text: format == table.FormatText, boards: f.boards, summary: summary, patience: patience}
	l.notes, l.chosen = f.cmd.ErrOrStderr(), f.cmd.Flags().Changed("columns")
	if l.text {
		out = &l.waiting
	}
	l.table = table.NewWriter(cli.Choosing(f.cmd, out), format, columns...)
	return l
}

// MayDraw reports whether the next row's diagram may be shown, and so is worth making.
func (l *List) MayDraw() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text && (l.boards || l.rows < fewRows)
}

// Write adds a row. After an error every call returns that error, so it is enough to check Close.
func (l *List) Write(row table.Row) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rows++
	if !l.text {
		if row.Values["winner"].String() == unknown || row.Values["result"].String() == unknown {
			l.unknown++
		}
		return l.table.Write(row)
	}
	if l.count != nil {
		l.count(row)
	}
	l.kept = append(l.kept, row)
	if l.rows > fewRows {
		l.layOut(l.boards)
	}
	switch {
	case l.waiting.Len() > maxWaiting:
		l.stream()
	case l.timer == nil:
		l.timer = time.AfterFunc(l.patience, l.timeUp)
	}
	return l.err
}

// layOut passes the rows that are kept to the table, with or without their boards.
func (l *List) layOut(boards bool) {
	for _, row := range l.kept {
		if !boards {
			row.Diagram = ""
		}
		if !boards && l.OneBoard && !l.chosen {
			row.Values = maps.Clone(row.Values)
			maps.Copy(row.Values, table.Values{"game": {}, "size": {}, "rules": {}})
		}
		l.err = cmp.Or(l.err, l.table.Write(row))
	}
	l.kept = nil
}

func (l *List) timeUp() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer != nil { // Close may have come first.
		l.timer = nil
		l.stream()
	}
}

// stream prints the rows so far, and gives up putting the answer above them.
func (l *List) stream() {
	l.streaming, l.patience = true, min(l.patience, briefly)
	l.layOut(l.boards)
	l.err = cmp.Or(l.err, l.table.Flush())
	l.print(l.waiting.String())
	l.waiting.Reset()
}

func (l *List) print(text string) {
	if l.err == nil && text != "" {
		_, l.err = io.WriteString(l.out, text)
	}
}

// Close prints what is left, with the summary. Call it once.
func (l *List) Close() error {
	if !l.text {
		err := l.table.Close()
		if err == nil && l.unknown > 0 && !l.Interim { // In text the answer says so.
			fmt.Fprintf(l.notes, "unlur: %s of %s unknown\n", comma(l.unknown), english.Plural(l.rows, "row is",
				"rows are"))
		}
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer != nil {
		l.timer.Stop()
		l.timer = nil
	}
	l.layOut(l.boards || !l.streaming) // Only a list of a few rows has kept any.
	l.err = cmp.Or(l.err, l.table.Close())

	answer, totals := l.summary.Answer(), l.summary.Totals()
	if answer != "" && !l.streaming {
		l.print(answer + "\n")
	}
	l.print(l.waiting.String())
	if totals != "" && l.rows > fewRows {
		l.print("\n" + totals)
	}
	if answer != "" && l.streaming {
		l.print("\n" + answer)
	}
	return l.err
}
