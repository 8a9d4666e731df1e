package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"unlur/internal/textfile"
)

// lines reads numbered lines of UTF-8, or of UTF-16 with a byte order mark, that
// end in LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner
	ahead   []string // looked at and not yet taken
	number  int      // of the last line taken
}

func newLines(in io.Reader) *lines {
	scanner := bufio.NewScanner(textfile.NewReader(in))
	scanner.Buffer(nil, MaxLineBytes+1)
	afterCR := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		if i := bytes.IndexAny(data[start:], "\r\n"); i >= 0 {
			afterCR = data[start+i] == '\r'
			return start + i + 1, data[start : start+i], nil
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	})
	return &lines{scanner: scanner}
}

// peek returns the line after the next i, without taking any.
func (l *lines) peek(i int) (string, bool) {
	for len(l.ahead) <= i {
		if !l.scanner.Scan() || l.scanner.Err() != nil { // a line that an error cut short is no line
			return "", false
		}
		// Joined files have a byte order mark at the start of each.
		l.ahead = append(l.ahead, strings.TrimPrefix(l.scanner.Text(), "\ufeff"))
	}
	return l.ahead[i], true
}

func (l *lines) take() (string, bool) {
	line, ok := l.peek(0)
	if ok {
		l.skip(1)
	}
	return line, ok
}

// giveBack undoes the taking of a line.
func (l *lines) giveBack(line string) {
	l.ahead, l.number = slices.Insert(l.ahead, 0, line), l.number-1
}

// skip takes n lines that have been looked at.
func (l *lines) skip(n int) { l.ahead, l.number = l.ahead[n:], l.number+n }

// err returns what ended the lines, or nil for the end of the input.
func (l *lines) err() error {
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d bytes", l.number+1, MaxLineBytes)
	}
	return l.scanner.Err()
}
