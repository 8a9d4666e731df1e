// Package syntax parses the values and the records of a certificate, by the grammar in docs/certificate-format.md.
//
// It is part of the trusted code. The checker relies on it for three things: every cell and symmetry exists on the
// board, every reference leads to an earlier record, and the pairs of a list share no cell.
package syntax

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"unlur/game"
)

// ErrCutOff means that the data ends too early.
var ErrCutOff = errors.New("the data is cut off")

// A Reader reads numbers, cells and sets. It keeps its first error, and from then on reads every number as 0.
type Reader struct {
	bytes io.ByteReader
	board *game.Board
	cells []game.Cell // by their numbers in the file
	err   error
}

// NewReader returns a Reader that has no board yet.
func NewReader(bytes io.ByteReader) *Reader { return &Reader{bytes: bytes} }

// SetBoard must be called before any cell is read.
func (r *Reader) SetBoard(b *game.Board) { r.board, r.cells = b, b.Cells().Cells() }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

func (r *Reader) fail(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrCutOff
	}
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) failf(format string, args ...any) { r.fail(fmt.Errorf(format, args...)) }

// Number reads a number from 0 to limit. An error calls it what.
func (r *Reader) Number(what string, limit int) int {
	if r.err != nil {
		return 0
	}
	n, err := binary.ReadUvarint(r.bytes)
	if err != nil {
		r.fail(err)
		return 0
	}
	if n > uint64(limit) {
		r.failf("%s is %d, and cannot be over %d", what, n, limit)
		return 0
	}
	return int(n)
}

func (r *Reader) cell() game.Cell { return r.cells[r.Number("a cell", len(r.cells)-1)] }

func (r *Reader) set() game.Set {
	cells, last := make([]game.Cell, 0, 32), game.NoCell
	for range r.Number("the size of a set", len(r.cells)) {
		c := r.cell()
		if c <= last {
			r.failf("the cells of a set are not in ascending order")
			break
		}
		cells, last = append(cells, c), c
	}
	return game.SetOf(cells...)
}

func (r *Reader) pairs() (pairs [][2]game.Cell) {
	var taken game.Set
	for range r.Number("the number of pairs", len(r.cells)/2) {
		a, b := r.cell(), r.cell()
		if a == b || taken.Has(a) || taken.Has(b) {
			r.failf("a cell is in a pair twice")
			break
		}
		pairs, taken = append(pairs, [2]game.Cell{a, b}), taken.With(a).With(b)
	}
	return pairs
}

func (r *Reader) colour() game.Colour { return game.Colour(r.Number("a colour", int(game.White))) }

// Position reads a position, which must be valid.
func (r *Reader) Position() game.Position {
	p := game.Position{Board: r.board, Stones: [2]game.Set{r.set(), r.set()}, ToMove: r.colour()}
	r.fail(p.Validate())
	return p
}
