package cli

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/internal/table"
)

// After this much work, a wrong name in --columns prints the whole table, so that the work is not lost.
const longRun = 10 * time.Second

// A columnChoice is the value of --columns, which every command has.
type columnChoice struct {
	names   []string
	started time.Time
	stop    context.CancelCauseFunc // ends the command's work
	used    bool
	err     error
}

func (c *columnChoice) Type() string { return "NAMES" }

func (c *columnChoice) String() string { return strings.Join(c.names, ",") }

func (c *columnChoice) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		name = strings.Join(strings.Fields(strings.ToLower(name)), "_")
		if name == "" {
			return Usagef("give names with commas between them, such as contract,winner")
		}
		if !slices.Contains(c.names, name) {
			c.names = append(c.names, name)
		}
	}
	return nil
}

// choose returns the columns to print of a table. A name that the table lacks stops the
// command, which ends with that error. If it has worked for long, its table is printed whole.
func (c *columnChoice) choose(columns []string) ([]string, error) {
	c.used = true
	for _, name := range c.names {
		// Many tables have source only when a row is imported, which a script cannot foresee.
		if name == "source" || slices.Contains(columns, name) {
			continue
		}
		c.err = Usagef("--columns: the table has no column %.40q: choose from %s", name, strings.Join(columns, ", "))
		if time.Since(c.started) > longRun {
			return columns, nil
		}
		c.stop(c.err)
		return nil, c.err
	}
	return c.names, nil
}

// outcome returns the error with which a command ends, given its own.
func (c *columnChoice) outcome(err error) error {
	switch {
	case c.err != nil:
		return c.err
	case err == nil && c.names != nil && !c.used:
		return Usagef("--columns needs a table, and this command printed none: try --format csv")
	}
	return err
}

// Choosing returns an output on which a table has only the columns of --columns, if that is given.
// The command's standard output is such an output already.
func Choosing(cmd *cobra.Command, out io.Writer) io.Writer {
	flag := cmd.Flag("columns")
	if _, already := out.(table.Choosing); already || flag == nil || !flag.Changed {
		return out
	}
	return table.Choosing{Writer: out, Choose: flag.Value.(*columnChoice).choose}
}

// WantsProse reports whether a command whose text is no table should print that text.
func WantsProse(cmd *cobra.Command) bool {
	return Format(cmd) == table.FormatText && !cmd.Flags().Changed("columns")
}

// CheckColumns returns a usage error if --columns has a name that the table of [Output] would lack.
// A command that starts its table only after long work calls it before.
func CheckColumns(cmd *cobra.Command, columns ...string) error {
	return table.NewWriter(Choosing(cmd, io.Discard), table.FormatText, columns...).Err()
}
