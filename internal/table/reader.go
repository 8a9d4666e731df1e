package table

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// The limits of an input table. The number of rows has none.
const (
	// MaxLineBytes is the longest line.
	MaxLineBytes = 1 << 20
	// MaxTitleLines is the most lines above the header, comments and empty lines aside.
	MaxTitleLines = 50
	// MaxRowLines is the most lines that a row with quoted line breaks may span.
	MaxRowLines = 50
)

// A Record is one row of an input table.
type Record struct {
	// Line is where the row starts, from 1.
	Line int
	// Err says why the row could not be split into its columns. Later rows are still good.
	Err    error
	fields map[string]string
}

// Get returns a field without the spaces around it, or "" if the table lacks the column.
func (r Record) Get(column string) string { return r.fields[column] }

// Has reports whether the row has one of the columns that were asked for, blank or not.
func (r Record) Has(column string) bool {
	_, ok := r.fields[column]
	return ok
}

// A Reader streams the rows of a table with a header. It accepts tabs, commas,
// semicolons or bars between fields, CSV quoting, any letter case in the header,
// a byte order mark, any line ending and title lines. It skips empty rows, comments
// and unknown columns. A further header counts for the rows under it. It also reads
// JSON, with one object a line, and any of these compressed by gzip.
type Reader struct {
	lines   *lines
	columns Columns
	header  header
	isJSON  bool
	remarks []string
	notes   []string
	noted   int
	note    func(string) // nil unless the input is [Noting]
}

// NewReader reads up to the header. It is an error if there is none.
func NewReader(in io.Reader, columns Columns) (*Reader, error) {
	text, err := Unzip(in)
	if err != nil {
		return nil, err
	}
	r := &Reader{lines: newLines(text), columns: columns}
	if noting, ok := in.(Noting); ok {
		r.note = noting.Note
	}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	return r, nil
}

// Has reports whether the table has one of the columns that were asked for.
func (r *Reader) Has(column string) bool { return r.header.has(column) }

// Err returns the error that ended the rows early, if one did.
func (r *Reader) Err() error { return r.lines.err() }

// All yields the rows in order. Check [Reader.Err] afterwards.
func (r *Reader) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		defer r.giveNotes()
		for {
			line, ok := r.lines.take()
			if !ok {
				return
			}
			record, isRow := r.readRow(line)
			if isRow && !yield(record) {
				return
			}
		}
	}
}

func (r *Reader) readRow(line string) (record Record, isRow bool) {
	record.Line = r.lines.number
	if isBlank(line) {
		return record, false
	}
	if r.isJSON {
		if isComment(line) {
			r.keepRemark(numberedLine{record.Line, line})
		}
		record.fields, record.Err = r.columns.parseObject(line)
		return record, !isComment(line)
	}
	if h, ok := r.furtherHeader(line); ok {
		r.header, record.Err = h, h.check()
		return record, record.Err != nil
	}
	if isComment(line) && r.skipsComment(line) {
		return record, false
	}
	fields, err := r.splitRow(line)
	if err == nil && r.isFiller(fields) {
		return record, false
	}
	if err == nil {
		record.fields, err = r.byColumn(fields)
	}
	record.Err = err
	return record, true
}

// furtherHeader reads the header of a second table that is joined to the first.
func (r *Reader) furtherHeader(line string) (header, bool) {
	lower := strings.ToLower(line)
	mentions := func(column string) bool {
		word, _, _ := strings.Cut(column, "_")
		return strings.Contains(lower, word)
	}
	// This spares nearly every row the splitting.
	if !mentions(r.columns.Required[0]) && !slices.ContainsFunc(r.columns.Or, mentions) {
		return header{}, false
	}
	h, lacks := r.columns.parseHeader(line)
	if len(lacks) > 0 {
		return header{}, false
	}
	if slices.Equal(h.columns, r.header.columns) {
		return h, true
	}
	// A comment may list the columns, and a row may hold their names among its numbers and cells.
	return h, !hasDigit(line) && !r.columns.isAmbiguous(h) && (!isComment(line) || h.titles[0] == "#")
}

// isFiller reports whether the fields are empty, or the rule under a Markdown header.
func (r *Reader) isFiller(fields []string) bool {
	all := strings.Join(fields, "")
	return all == "" ||
		r.header.separator == '|' && strings.Contains(fields[len(fields)/2], "--") && strings.Trim(all, "-:") == ""
}

func (r *Reader) byColumn(fields []string) (map[string]string, error) {
	width := len(r.header.columns)
	if len(fields) > width && strings.Join(fields[width:], "") != "" {
		return nil, fmt.Errorf("the row has %d fields and the header %d: put quotes around a field that holds %q",
			len(fields), width, r.header.separator)
	}
	named := make(map[string]string, width)
	for i, column := range r.header.columns {
		if column == "" || column == "error" && i >= len(fields) { // An editor may trim the tab before a blank error.
			continue
		}
		if i >= len(fields) {
			return nil, fmt.Errorf("the row ends before the column %s", column)
		}
		named[column] = fields[i]
	}
	if err := r.checkBlank(named); err != nil {
		return nil, err
	}
	return named, r.checkIgnored(fields)
}
