package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"unlur/game"
	"unlur/tt"
)

// format is the first byte of every message. Format 1, which is still read, has no root steps and no certificates.
const format = 2

// A writer appends values. Numbers are unsigned varints, and cells are counted in reading order, from 1.
type writer struct {
	data    []byte
	numbers [game.CellLimit]uint16
	bitmap  int // bytes
}

func newWriter(k kind, b *game.Board) *writer {
	columns, rows := b.Dimensions()
	w := &writer{data: binary.AppendUvarint([]byte{format, byte(k), byte(b.Kind())}, uint64(b.Rules()))}
	w.data = append(w.data, byte(columns), byte(rows))
	cells := b.Cells().Cells()
	for i, c := range cells {
		w.numbers[c] = uint16(i)
	}
	w.bitmap = (len(cells) + 7) / 8
	return w
}

func (w *writer) number(n uint64) { w.data = binary.AppendUvarint(w.data, n) }

func (w *writer) count(n int) { w.number(uint64(n)) }

func (w *writer) float(x float32) { w.number(uint64(math.Float32bits(x))) }

func (w *writer) colour(c game.Colour) { w.number(uint64(c)) }

func (w *writer) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *writer) bytes(data []byte) {
	w.count(len(data))
	w.data = append(w.data, data...)
}

func (w *writer) cell(c game.Cell) {
	if c == game.NoCell {
		w.number(0)
	} else {
		w.number(uint64(w.numbers[c]) + 1)
	}
}

func (w *writer) set(s game.Set) {
	start := len(w.data)
	w.data = append(w.data, make([]byte, w.bitmap)...)
	for c := range s.All() {
		w.data[start+int(w.numbers[c]/8)] |= 1 << (w.numbers[c] % 8)
	}
}

func (w *writer) position(p game.Position) {
	w.set(p.Stones[game.Black])
	w.set(p.Stones[game.White])
	w.colour(p.ToMove)
}

func (w *writer) pairs(pairs [][2]game.Cell) {
	w.count(len(pairs))
	for _, p := range pairs {
		w.cell(p[0])
		w.cell(p[1])
	}
}

var errCutOff = errors.New("the message is cut off")

// A reader undoes a writer. It keeps the first failure, and from then on yields zeros.
type reader struct {
	data   []byte
	format byte
	board  *game.Board
	cells  []game.Cell
	err    error
}

func newReader(data []byte, want kind) (*reader, error) {
	const rulesAt = 3
	rules, length := binary.Uvarint(data[min(rulesAt, len(data)):])
	header := rulesAt + length + 2
	switch {
	case len(data) > 0 && data[0] > format:
		return nil, fmt.Errorf("the message was %w: it has format %d, and this version reads up to format %d",
			tt.ErrNewer, data[0], format)
	case length <= 0 || rules > math.MaxUint16 || len(data) < header || data[0] == 0 || kind(data[1]) != want:
		return nil, errors.New("it is not the expected kind of message")
	}
	columns, rows := data[header-2], data[header-1]
	size := fmt.Sprint(columns)
	if columns != rows {
		size = fmt.Sprintf("%dx%d", columns, rows)
	}
	b, err := game.NewBoard(game.Kind(data[2]), size, game.Rules(rules))
	if err != nil {
		return nil, err
	}
	return &reader{data: data[header:], format: data[0], board: b, cells: b.Cells().Cells()}, nil
}

// fail keeps err, if it is the first failure.
func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		r.err, r.data = err, nil
	}
}

func (r *reader) require(holds bool, otherwise string) {
	if !holds {
		r.fail(errors.New(otherwise))
	}
}

func (r *reader) end() error {
	r.require(len(r.data) == 0, "data follows the message")
	return r.err
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail(errCutOff)
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) upTo(most int) int {
	n := r.number()
	if n > uint64(most) {
		r.fail(fmt.Errorf("the number %d is over its limit of %d", n, most))
		return 0
	}
	return int(n)
}

// list reads a count, and then that many items.
func list[T any](r *reader, item func() T) (items []T) {
	for n := r.upTo(len(r.data)); len(items) < n && r.err == nil; {
		items = append(items, item())
	}
	return items
}

func (r *reader) float() float32 { return math.Float32frombits(uint32(r.number())) }

func (r *reader) colour() game.Colour { return game.Colour(r.upTo(int(game.White))) }

func (r *reader) flag() bool { return r.upTo(1) == 1 }

func (r *reader) take(n int) (data []byte) {
	if n > len(r.data) {
		r.fail(errCutOff)
		return nil
	}
	data, r.data = r.data[:n:n], r.data[n:]
	return data
}

func (r *reader) bytes() []byte { return r.take(r.upTo(len(r.data))) }

func (r *reader) cell() game.Cell {
	if n := r.upTo(len(r.cells)); n > 0 {
		return r.cells[n-1]
	}
	return game.NoCell
}

func (r *reader) set() game.Set {
	var room [game.CellLimit]game.Cell
	cells := room[:0]
	for at, octet := range r.take((len(r.cells) + 7) / 8) {
		for ; octet != 0; octet &= octet - 1 {
			i := 8*at + bits.TrailingZeros8(octet)
			if i >= len(r.cells) {
				r.fail(errors.New("a cell is off the board"))
				return game.Set{}
			}
			cells = append(cells, r.cells[i])
		}
	}
	return game.SetOf(cells...)
}

func (r *reader) position() game.Position {
	p := game.Position{Board: r.board, Stones: [2]game.Set{r.set(), r.set()}, ToMove: r.colour()}
	r.require(!p.Stones[game.Black].Meets(p.Stones[game.White]), "a cell has two stones")
	return p
}

// pairs reads pairs of the given cells.
func (r *reader) pairs(cells game.Set) [][2]game.Cell {
	return list(r, func() (p [2]game.Cell) {
		for i := range p {
			p[i] = r.cell()
			if r.require(cells.Has(p[i]), "a pair leaves the zone, or shares a cell"); r.err == nil {
				cells = cells.Without(p[i])
			}
		}
		return p
	})
}
