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
	return r.each(func(record Record) error { return use(record.Get) })
}

func (r *Reader) each(use func(Record) error) error {
	for record := range r.All() {
		if record.Err == nil {
			record.Err = use(record)
		}
		if record.Err != nil {
			return fmt.Errorf("line %d: %w", record.Line, record.Err)
		}
	}
	return r.Err()
}

// ReadWhole is [ReadEach] for a table that is about to be replaced. It also fails on
// what would be lost unseen: a title, a comment, or a column that was not asked for.
func ReadWhole(in io.Reader, columns Columns, use func(Record) error) error {
	r, err := NewReader(in, columns)
	if err != nil {
		return err
	}
	if unread := r.Unread(); len(unread) > 0 {
		return fmt.Errorf("it has the column %.40q", unread[0])
	}
	if err := r.each(use); err != nil {
		return err
	}
	if remarks := r.Remarks(); len(remarks) > 0 {
		return fmt.Errorf("it has the remark %.40q", remarks[0])
	}
	return nil
}
