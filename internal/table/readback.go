package table

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
)

// A Fields gives the text of a column, or "" if it is absent. A list is comma-separated.
type Fields func(column string) string

// Unzip returns the text of a file that may be compressed by gzip.
func Unzip(in io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReader(in)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return buffered, nil
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(unzipped), nil
}

// ReadEach calls use for each row of a table, and stops at the first error, to which it adds the line.
func ReadEach(in io.Reader, columns Columns, use func(Fields) error) error {
	r, err := NewReader(in, columns)
	if err != nil {
		return err
	}
	for record := range r.All() {
		if record.Err == nil {
			record.Err = use(record.Get)
		}
		if record.Err != nil {
			return fmt.Errorf("line %d: %w", record.Line, record.Err)
		}
	}
	return r.Err()
}
