package tt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"unlur/game"
	"unlur/game/basis"
)

// This file is the entries of docs/formats.md. Cells are stored by their index in
// reading order (a1 first, then row by row), rule sets by their number,
// and other names by the codes below.

var (
	kindCodes   = [...]game.Kind{game.Unlur, game.Hex}
	colourCodes = [...]game.Colour{game.Black, game.White}
	winnerCodes = [...]game.Outcome{game.BlackWins, game.WhiteWins, game.Draw}
)

// The bytes of a key's header.
const (
	kindByte = iota
	rulesByte
	columnsByte
	rowsByte
	moverByte
	keyHeader // its size
)

const (
	valueMagic = "\xf5UL"
	noMove     = 0xffff
	// importedBit is added to the winner's code.
	importedBit = 0x80
)

// A key is a whole position: the header, then a bitmap of each colour's stones.
type key string

// An entry is a record as it lies in the position that its key spells out.
type entry struct {
	key   key
	board *game.Board
	Record
	refinement refinement
	checked    bool // by a certificate; not stored
}

// keyOf returns the least key among the images of p, and the symmetry that gives it.
func keyOf(p game.Position) (key, game.Symmetry) {
	b := p.Board
	n := numberingOf(b)
	columns, rows := b.Dimensions()
	header := [keyHeader]byte{
		kindByte:    code(kindCodes[:], b.Kind()),
		rulesByte:   byte(storedRules(b.Rules())),
		columnsByte: byte(columns),
		rowsByte:    byte(rows),
		moverByte:   code(colourCodes[:], p.ToMove),
	}
	stones := [2]game.Set{p.Stones[game.Black].Intersect(b.Cells()), p.Stones[game.White].Intersect(b.Cells())}
	var buffers [2][keyHeader + 2*game.CellLimit/8]byte
	best, next := buffers[0][:0], buffers[1][:0]
	var by game.Symmetry
	for _, s := range b.Symmetries() {
		next = append(next[:0], header[:]...)
		next = n.appendBitmap(next, s.Set(stones[game.Black]))
		next = n.appendBitmap(next, s.Set(stones[game.White]))
		if len(best) == 0 || bytes.Compare(next, best) < 0 {
			best, next, by = next, best, s
		}
	}
	return key(best), by
}

// storedRules returns the rule set under which the positions of r are kept. Those that differ only in the opening
// share one, and each of those has a number that fits a byte. But open-border has records under its own name.
func storedRules(r game.Rules) game.Rules {
	if r == game.OpenBorder {
		return r
	}
	return r.Shared()
}

// twin returns the other key under which the position may be kept, if there is one.
func (k key) twin() (key, bool) {
	data := []byte(k)
	data[rulesByte] ^= byte(game.Standard ^ game.OpenBorder)
	return key(data), kindCodes[k[kindByte]] == game.Unlur && game.Rules(k[rulesByte]) <= game.OpenBorder
}

// lookUp returns the lemma of p by its key or the twin of that, a proved one first.
func lookUp(p game.Position, find func(key) (entry, bool)) (Lemma, bool) {
	k, toKey := keyOf(p)
	e, found := find(k)
	if twin, exists := k.twin(); exists && !e.proved() {
		if other, ok := find(twin); ok && (!found || other.proved()) {
			e, found = other, true
		}
	}
	if !found {
		return Lemma{}, false
	}
	return e.lemma(toKey.Inverse()), true
}

func code[T comparable](codes []T, v T) byte { return byte(slices.Index(codes, v)) }

// boardOf returns the board that the header at the start of data names, or nil.
func boardOf(data []byte) *game.Board {
	if len(data) < keyHeader {
		return nil
	}
	kind, rules, mover := int(data[kindByte]), game.Rules(data[rulesByte]), int(data[moverByte])
	if kind >= len(kindCodes) || mover >= len(colourCodes) {
		return nil
	}
	columns, rows := int(data[columnsByte]), int(data[rowsByte])
	var b *game.Board
	if kindCodes[kind] == game.Hex {
		b, _ = game.NewHex(columns, rows)
	} else {
		b, _ = game.NewUnlur(columns, rules)
	}
	return b
}

// position returns the position of a key that [keyOf] or [decode] gave.
func (k key) position() game.Position {
	data := []byte(k)
	p := game.Position{Board: boardOf(data), ToMove: colourCodes[data[moverByte]]}
	n := numberingOf(p.Board)
	p.Stones[game.Black] = n.readBitmap(data[keyHeader:])
	p.Stones[game.White] = n.readBitmap(data[keyHeader+n.bitmapSize():])
	return p
}

func (e entry) proved() bool { return e.Basis == basis.Proved }

func newEntry(p game.Position, l Lemma) (entry, error) {
	r := l.Record
	switch {
	case p.Board == nil:
		return entry{}, errors.New("a record's position has no board")
	case !isResult(r.Winner, p.Board):
		return entry{}, fmt.Errorf("the record of %s has the winner %s, which is no result under its rules",
			p, r.Winner)
	case !r.Basis.IsExact():
		return entry{}, fmt.Errorf("the record of %s has the basis %q, and must be proved or imported", p, r.Basis)
	case r.Move != game.NoCell && !p.Empty().Has(r.Move):
		return entry{}, fmt.Errorf("the record of %s has a move that is not on an empty cell", p)
	}
	r.Zone = r.Zone.Intersect(p.Board.Cells())
	k, toKey := keyOf(p)
	return entry{key: k, board: p.Board, Record: r.image(toKey), refinement: l.refinement(p.Board, toKey)}, nil
}

// encode returns the entry's value. It starts with a mark and repeats the key, so
// that it can be found and checked in a file whose index is lost.
func (e entry) encode() []byte {
	n := numberingOf(e.board)
	move, ok := slices.BinarySearch(n.cells, e.Move)
	if !ok {
		move = noMove
	}
	out := append([]byte(valueMagic), e.key...)
	winner := code(winnerCodes[:], e.Winner)
	if !e.proved() {
		winner |= importedBit
	}
	out = append(out, winner)
	out = binary.LittleEndian.AppendUint16(out, uint16(move))
	out = n.appendBitmap(out, e.Zone)
	out = binary.AppendUvarint(out, e.Nodes)
	return e.refinement.appendTo(binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out)))
}

// decode reads the value at the start of data, and reports whether it is intact.
func decode(data []byte) (entry, bool) {
	body, ok := bytes.CutPrefix(data, []byte(valueMagic))
	b := boardOf(body)
	if !ok || b == nil {
		return entry{}, false
	}
	n := numberingOf(b)
	keyEnd := keyHeader + 2*n.bitmapSize()
	moveStart := keyEnd + 1
	zoneStart := moveStart + 2
	nodesStart := zoneStart + n.bitmapSize()
	if len(body) < nodesStart {
		return entry{}, false
	}
	nodes, nodesSize := binary.Uvarint(body[nodesStart:])
	if nodesSize <= 0 || !hasChecksumAt(data, len(valueMagic)+nodesStart+nodesSize) {
		return entry{}, false
	}
	winner := int(body[keyEnd] &^ importedBit)
	move := int(binary.LittleEndian.Uint16(body[moveStart:]))
	if winner >= len(winnerCodes) || move != noMove && move >= len(n.cells) {
		return entry{}, false
	}
	r := Record{
		Winner: winnerCodes[winner],
		Move:   game.NoCell,
		Zone:   n.readBitmap(body[zoneStart:]),
		Nodes:  nodes,
		Basis:  basis.Proved.ImportedIf(body[keyEnd]&importedBit != 0),
	}
	if move != noMove {
		r.Move = n.cells[move]
	}
	refined := readRefinement(data, len(valueMagic)+nodesStart+nodesSize+crc32.Size, n)
	return entry{key: key(body[:keyEnd]), board: b, Record: r, refinement: refined}, true
}

// hasChecksumAt reports whether data has, at the given offset, the checksum of all before it.
func hasChecksumAt(data []byte, offset int) bool {
	return len(data) >= offset+crc32.Size &&
		binary.LittleEndian.Uint32(data[offset:]) == crc32.ChecksumIEEE(data[:offset])
}

// decodeUnder reads the value that is stored under a key.
func decodeUnder(k, value []byte) (entry, error) {
	e, ok := decode(value)
	if !ok || e.key != key(k) {
		return entry{}, fmt.Errorf("%w: the entry with key %x fails its checksum", ErrDamaged, k)
	}
	return e, nil
}
