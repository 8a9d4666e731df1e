package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"unlur/experiments/compare"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/paper"
	"unlur/experiments/internal/sheets"
	"unlur/internal/table"
	"unlur/internal/wrap"
)

// overviewRows is the most rows of a list in the overview.
const overviewRows = 20

// A Format is "text", "json", "csv", "tsv" or "latex". The zero value is text.
type Format string

func (f Format) parse() (format table.Format, err error) {
	if err := format.Set(cmp.Or(string(f), table.FormatText.String())); err != nil {
		return format, fmt.Errorf("unknown format %.40q: %w", string(f), err)
	}
	return format, nil
}

// A Table names one of the tables in docs/contracts.md, such as "stones".
type Table string

// Comparison is the table with a row for each board. The others are of one board.
const Comparison Table = "compare"

// ParseTable reads a table's name, in either letter case.
func ParseTable(name string) (Table, error) {
	t := sheets.Name(strings.ToLower(strings.TrimSpace(name)))
	if t != sheets.Compare && !slices.Contains(sheets.OfBoard(), t) {
		return "", fmt.Errorf("unknown table %.40q: use one of %s, or %s", name, sheets.OfBoard(), sheets.Compare)
	}
	return Table(t), nil
}

// Options say what [PrintMeasures] prints. The zero value is an overview in text.
type Options struct {
	Format Format
	// Table is the one table to print, in full. Without it JSON has every table, CSV
	// and TSV have the one by stones, and the other formats an overview.
	Table Table
	// Stones, if not nil, limits the tables of one board to a range.
	Stones *contracts.Range
}

// PrintMeasures prints the tables of one board, or the comparison of several, as `unlur fairness` does.
func PrintMeasures(w io.Writer, opts Options, boards ...*fairness.Measures) error {
	format, err := opts.Format.parse()
	if err != nil {
		return err
	}
	if opts.Table != "" {
		opts.Table, err = ParseTable(string(opts.Table))
		if err != nil {
			return err
		}
	}
	p := printer{w: w, format: format}
	hasTables := len(boards) == 1 && boards[0].Board.HasContract()
	switch {
	case opts.Table == Comparison, opts.Table == "" && !hasTables:
		return p.print(sheets.Comparison(boards...))
	case !hasTables:
		return fmt.Errorf("the table %s is of one board, which must have a contract", opts.Table)
	case opts.Table != "", format == table.FormatCSV, format == table.FormatTSV, table.IsChoosing(w):
		return p.print(sheets.Of(boards[0], cmp.Or(sheets.Name(opts.Table), sheets.Stones), opts.stones()))
	}
	return p.overview(boards[0], opts)
}

// PrintComparison prints a row for each board, as `unlur fairness --size 2-8 --table compare` does.
func PrintComparison(w io.Writer, f Format, rows []compare.Row) error {
	format, err := f.parse()
	if err != nil {
		return err
	}
	forPeople := (format == table.FormatText || format == table.FormatLaTeX) && !table.IsChoosing(w)
	s := sheets.Designs(rows, forPeople)
	if format == table.FormatJSON {
		s.Name = sheets.Compare
	}
	return (&printer{w: w, format: format}).print(s)
}

func (o Options) stones() contracts.Range {
	if o.Stones == nil {
		return contracts.All()
	}
	return *o.Stones
}

// A printer prints tables one after the other.
type printer struct {
	w       io.Writer
	format  table.Format
	started bool
}

// overview prints a board's tables. Programs get them whole, and people the part that tells most.
func (p *printer) overview(m *fairness.Measures, opts Options) error {
	if p.format == table.FormatText {
		summary, err := paper.Summary(m)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(p.w, wrap.Text(summary, "")); err != nil {
			return err
		}
	}
	if err := p.print(sheets.Comparison(m)); err != nil {
		return err
	}
	grouped := opts.stones()
	if opts.Stones == nil && p.format != table.FormatJSON {
		grouped = groups.Contested(m)
	}
	for _, name := range sheets.OfBoard() {
		var s sheets.Stream
		switch {
		case name.IsGrouped():
			s = sheets.Of(m, name, grouped)
		case p.format == table.FormatJSON, name == sheets.Stones:
			s = sheets.Of(m, name, opts.stones())
		case name.IsList():
			s = sheets.Of(m, name, opts.stones()).Known(overviewRows)
		default:
			continue
		}
		if err := p.print(s); err != nil {
			return err
		}
	}
	return nil
}

func (p *printer) print(s sheets.Stream) error {
	// JSON has no headings, so each of its rows names its table.
	named := p.format == table.FormatJSON
	if named {
		s.Columns = append([]string{"table"}, s.Columns...)
	}
	start := table.NewWriter
	if p.format == table.FormatLaTeX && !table.IsChoosing(p.w) {
		s, start = s.ForPage(), table.NewBareWriter
	}
	out, empty := start(p.w, p.format, s.Columns...), true
	if err := out.Err(); err != nil {
		return err
	}
	if _, err := io.WriteString(p.w, p.heading(s)); err != nil {
		return err
	}
	p.started = true
	for row := range s.Rows {
		if named {
			row.Values["table"] = table.Verbatim(string(s.Name))
		}
		if err := out.Write(row); err != nil {
			return err
		}
		empty = false
	}
	var err error
	if empty && p.format == table.FormatText {
		_, err = io.WriteString(p.w, "None.\n")
	}
	return errors.Join(err, out.Close())
}

func (p *printer) heading(s sheets.Stream) string {
	gap := ""
	if p.started {
		gap = "\n"
	}
	switch p.format {
	case table.FormatText:
		return gap + s.Title + "\n" + wrap.Text(s.Note, "") + "\n"
	case table.FormatLaTeX:
		return fmt.Sprintf("%s%% %s. %s\n", gap, s.Title, s.Note)
	default:
		return ""
	}
}
