package table

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
)

var errOpenQuote = errors.New("a quoted field does not end in a quote")

// split returns the trimmed fields of one row.
func split(line string, separator rune) ([]string, error) {
	fields := splitUnquoted(line, separator)
	if !slices.ContainsFunc(fields, func(f string) bool { return strings.HasPrefix(f, `"`) }) {
		return fields, nil
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	fields, err := reader.Read()
	if err != nil {
		return nil, errOpenQuote
	}
	return trimmed(fields), nil
}

// splitUnquoted takes quotes for text.
func splitUnquoted(line string, separator rune) []string {
	return trimmed(strings.Split(line, string(separator)))
}

func trimmed(fields []string) []string {
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// ditto is the mark for "as above". CSV takes it for the start of a quoted field.
const ditto = `"`

// splitRow splits a line, with those after it if a quoted field runs on. A quote
// that never closes spoils its own line only.
func (r *Reader) splitRow(line string) ([]string, error) {
	separator := r.header.separator
	fields, err := split(line, separator)
	if !strings.Contains(line, `"`) {
		return fields, err
	}
	// Most TSV has no quoting, and no field that holds a tab.
	unquoted, isTSV := splitUnquoted(line, separator), separator == '\t'
	hasDitto := slices.Contains(unquoted, ditto)
	if err == nil {
		if isTSV && hasDitto && len(fields) < len(unquoted) {
			return unquoted, nil
		}
		return fields, nil
	}
	whole, more := r.closeQuote(line)
	swallowsRow := r.header.fits(line) && slices.ContainsFunc(more, r.header.fits)
	if whole != nil && (!swallowsRow || !isTSV && !hasDitto) {
		if swallowsRow {
			r.notef("lines %d to %d are read as one row, since a quote opens on the first and closes on the last",
				r.lines.number, r.lines.number+len(more))
		}
		r.lines.skip(len(more))
		return whole, nil
	}
	if isTSV {
		return unquoted, nil
	}
	if rest, ok := strings.CutSuffix(strings.TrimSpace(line), string(separator)+ditto); ok {
		fields, err = split(rest, separator)
		return append(fields, ditto), err
	}
	return nil, err
}

// closeQuote looks for the line on which an open quote closes. It returns the
// fields and the further lines of that row, or nil, and takes no line.
func (r *Reader) closeQuote(line string) (fields, more []string) {
	for len(more)+1 < MaxRowLines && len(line) < MaxLineBytes {
		next, ok := r.lines.peek(len(more))
		if !ok {
			break
		}
		line, more = line+"\n"+next, append(more, next)
		if fields, err := split(line, r.header.separator); err == nil {
			return fields, more
		}
	}
	return nil, nil
}
