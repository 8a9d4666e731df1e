package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"unlur/game"
)

// A Format is a way to print rows. A *Format serves as a command-line flag.
type Format uint8

// The formats.
const (
	FormatText Format = iota
	FormatJSON
	FormatCSV
	FormatTSV
	FormatLaTeX
)

var formatNames = []string{"text", "json", "csv", "tsv", "latex"}

func (f Format) String() string { return formatNames[f] }

// Set reads a format's name, in either letter case.
func (f *Format) Set(name string) error {
	i := slices.Index(formatNames, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return fmt.Errorf("use %s", strings.Join(formatNames, ", "))
	}
	*f = Format(i)
	return nil
}

// Type names the flag's value in help texts.
func (Format) Type() string { return "NAME" }

// Values holds a row's fields by column name. A column that is left out is blank.
type Values map[string]Value

// AddPosition sets the fields black, white and to_move.
func (v Values) AddPosition(p game.Position) {
	v["black"], v["white"] = Cells(p.Board, p.Stones[game.Black]), Cells(p.Board, p.Stones[game.White])
	v["to_move"] = Verbatim(p.ToMove.String())
}

// A Row is one result.
type Row struct {
	// Board fills the columns game, size and rules, except those that Values has.
	// It may be nil, which makes them [Null].
	Board  *game.Board
	Values Values
	// Diagram is drawn beside the fields in the text format, and nowhere else.
	Diagram string
}

// A Writer prints rows as they come. It serves one goroutine at a time.
type Writer struct {
	out     io.Writer
	columns []string // that a row may have
	shown   []string
	layout  layout
	err     error
}

// Choosing is an output that picks the columns of each table on it, and their order.
type Choosing struct {
	io.Writer
	// Choose returns the columns to print, of which any that the table lacks is blank.
	// With an error the [Writer] prints nothing.
	Choose func(columns []string) ([]string, error)
}

// IsChoosing reports whether an output picks the columns.
func IsChoosing(out io.Writer) bool {
	_, ok := out.(Choosing)
	return ok
}

// A layout turns rows into the bytes of one format.
type layout interface {
	row(out *bytes.Buffer, values []Value, diagram string)
	flush(out *bytes.Buffer, last bool)
}

// NewWriter returns a writer with the columns game, size and rules, and then the given ones.
func NewWriter(out io.Writer, format Format, columns ...string) *Writer {
	return NewBareWriter(out, format, append([]string{"game", "size", "rules"}, columns...)...)
}

// NewBareWriter returns a writer with only the given columns, for rows that are about no board.
func NewBareWriter(out io.Writer, format Format, columns ...string) *Writer {
	w := &Writer{out: out}
	for _, name := range columns {
		if !slices.Contains(w.columns, name) {
			w.columns = append(w.columns, name)
		}
	}
	w.shown = w.columns
	if choosing, ok := out.(Choosing); ok {
		w.shown, w.err = choosing.Choose(w.columns)
	}
	switch format {
	case FormatJSON:
		w.layout = jsonLayout{w.shown}
	case FormatCSV:
		w.layout = &separatedLayout{columns: w.shown, separator: ','}
	case FormatTSV:
		w.layout = &separatedLayout{columns: w.shown, separator: '\t'}
	case FormatLaTeX:
		w.layout = &latexLayout{columns: w.shown}
	default:
		w.layout = &textLayout{columns: w.shown, widths: make([]int, len(w.shown))}
	}
	return w
}

// Write prints a row at once, in one call to the output. The exception is text
// without a diagram, which waits for [Writer.Flush], [Writer.Close] or a
// thousand rows, so that the columns line up. After an error every call returns
// that error, so it is enough to check Close.
func (w *Writer) Write(r Row) error {
	for name := range r.Values {
		if !slices.Contains(w.columns, name) && w.err == nil {
			w.err = fmt.Errorf("the table has no column %q", name)
		}
	}
	values := make([]Value, len(w.shown))
	for i, name := range w.shown {
		v, ok := r.Values[name]
		if !ok {
			v = boardValue(r.Board, name)
		}
		values[i] = v
	}
	return w.emit(func(out *bytes.Buffer) { w.layout.row(out, values, r.Diagram) })
}

// WriteAll prints the rows, and closes the table.
func (w *Writer) WriteAll(rows ...Row) error {
	for _, r := range rows {
		_ = w.Write(r) // Close returns the error.
	}
	return w.Close()
}

// Err returns the error that every further call would.
func (w *Writer) Err() error { return w.err }

// Flush prints the rows that are waiting.
func (w *Writer) Flush() error {
	return w.emit(func(out *bytes.Buffer) { w.layout.flush(out, false) })
}

// Close ends the table. Call it once. It leaves the output open.
func (w *Writer) Close() error {
	return w.emit(func(out *bytes.Buffer) { w.layout.flush(out, true) })
}

func (w *Writer) emit(fill func(*bytes.Buffer)) error {
	if w.err == nil {
		var out bytes.Buffer
		fill(&out)
		if out.Len() > 0 {
			_, w.err = w.out.Write(out.Bytes())
		}
	}
	return w.err
}

func boardValue(b *game.Board, column string) Value {
	switch {
	case column != "game" && column != "size" && column != "rules":
		return Value{}
	case b == nil:
		return Null()
	case column == "game":
		return Verbatim(b.Kind().String())
	case column == "size":
		return Verbatim(b.Size())
	}
	return Verbatim(b.Rules().String())
}
