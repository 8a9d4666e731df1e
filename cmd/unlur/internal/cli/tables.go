package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"unlur/internal/table"
)

// Format returns the value of --format, which every command has.
func Format(cmd *cobra.Command) table.Format {
	if flag := cmd.Flag("format"); flag != nil {
		if format, ok := flag.Value.(*table.Format); ok {
			return *format
		}
	}
	return table.FormatText
}

// Output returns a table on standard output in the chosen format, with the
// columns game, size and rules and then the given ones. The caller must close it.
func Output(cmd *cobra.Command, columns ...string) *table.Writer {
	return table.NewWriter(cmd.OutOrStdout(), Format(cmd), columns...)
}

// KeepColumns deletes the values that are not among the columns.
func KeepColumns(values table.Values, columns []string) {
	maps.DeleteFunc(values, func(name string, _ table.Value) bool { return !slices.Contains(columns, name) })
}

// ReadTable opens a table as [Open] does, reads its header and calls use. Errors
// of reading name the file, as do the reader's notes, which go to standard error.
func ReadTable(cmd *cobra.Command, path string, columns table.Columns, use func(*table.Reader) error) error {
	return readTable(cmd, path, columns, func(note string) { printNote(cmd, path, note) }, use)
}

// Noting returns the input of a file, whose table then tells standard error what it leaves out.
func Noting(cmd *cobra.Command, path string, in io.Reader) io.Reader {
	return table.Noting{Reader: in, Note: func(note string) { printNote(cmd, path, note) }}
}

func readTable(
	cmd *cobra.Command, path string, columns table.Columns, note func(string), use func(*table.Reader) error,
) error {
	in, err := Open(cmd, path)
	if err != nil {
		return err
	}
	defer in.Close()
	r, err := table.NewReader(table.Noting{Reader: in, Note: note}, columns)
	if err == nil {
		if err := use(r); err != nil {
			return err
		}
		err = r.Err()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", InputName(path), err)
	}
	return nil
}

// CountRows returns the total for the progress bar of a table that is about to
// be read. It is 0 if no bar shows, or if the table can be read only once.
func CountRows(cmd *cobra.Command, path string, columns table.Columns) int {
	if info, err := os.Stat(path); err != nil || path == "-" || !info.Mode().IsRegular() || !showsProgress() {
		return 0
	}
	rows := 0
	// The real reading reports any error.
	_ = readTable(cmd, path, columns, nil, func(r *table.Reader) error {
		for range r.All() {
			rows++
		}
		return nil
	})
	return rows
}

// BadRows remembers the rows of a file that failed, while the others go on. The zero value has none.
type BadRows struct {
	count int
	first error
}

// Add notes a bad row, and returns the value for its error column.
func (b *BadRows) Add(line int, err error) table.Value {
	err = fmt.Errorf("line %d: %w", line, err)
	b.count++
	if b.count == 1 {
		b.first = err
	}
	return table.Text(err.Error())
}

// Err returns nil, or the error with which the command ends.
func (b *BadRows) Err() error {
	switch b.count {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("1 bad row, at %w", b.first)
	}
	return fmt.Errorf("%d bad rows, the first at %w", b.count, b.first)
}
