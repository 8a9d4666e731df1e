package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"unlur/internal/textfile"
)

// A window is the part of the input that is being read. It holds more than
// [MaxBytes] unless the input has ended, so parsers can work on a slice.
type window struct {
	in    io.Reader
	err   error
	buf   []byte
	start int
	line  int
}

func newWindow(in io.Reader) *window {
	return &window{in: textfile.NewReader(in), line: 1}
}

func (w *window) fill() []byte {
	if w.err == nil && len(w.buf)-w.start <= MaxBytes {
		kept := copy(w.buf, w.buf[w.start:])
		w.buf, w.start = w.buf[:kept], 0
		for w.err == nil && len(w.buf) < MaxBytes+MaxBytes/2 {
			w.buf = slices.Grow(w.buf, 4096)
			var n int
			n, w.err = w.in.Read(w.buf[len(w.buf):cap(w.buf)])
			w.buf = w.buf[:len(w.buf)+n]
		}
	}
	return w.buf[w.start:]
}

func (w *window) advance(n int) {
	w.line += countLines(w.buf[w.start:], n)
	w.start += n
}

// seek moves to the next record, and reports whether there is one. It returns what it skipped.
func (w *window) seek(find func([]byte) int) (skipped gap, found bool) {
	for {
		text := w.fill()
		end := find(text)
		found = end >= 0
		ended := w.err != nil
		switch {
		case found:
		case ended:
			end = len(text)
		default: // The last line may be cut short, so it is looked at again.
			end = max(bytes.LastIndexAny(text, "\r\n")+1, len(text)-sniffBytes)
		}
		skipped.read(text[:end], w.line, found)
		w.advance(end)
		if found || ended {
			return skipped, found
		}
	}
}

// next reads the record that seek has found.
func (w *window) next(s syntax, defaults Defaults) (*Record, error) {
	text := prefix(w.fill(), MaxBytes+1)
	r, length, err := s.parse(text, defaults)
	line := w.line
	var placed *placedError
	switch {
	case length > MaxBytes:
		err = errTooLong
	case errors.As(err, &placed):
		line += countLines(text, placed.offset)
	case err == nil && len(r.Steps) > MaxSteps:
		err = errTooMany
	}
	w.advance(max(length, 1))
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	r.Line = line
	return r, nil
}

// A placedError is an error at a byte of its record.
type placedError struct {
	offset int
	error
}

func (e *placedError) Unwrap() error { return e.error }
