package tt

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/dgraph-io/badger/v4"

	"unlur/game"
)

// A Lemma is a record with the pairs and the harmless cells of its zone, which docs/solver.md explains.
// The record is true without them, but applies to fewer positions.
type Lemma struct {
	Record
	// Of each of the Pairs the winner needs only one cell, and it may have further stones on the Harmless cells.
	Pairs    [][2]game.Cell
	Harmless game.Set
}

// A refinement is a lemma's pairs and harmless cells as they are stored: a bitmap, a count, and the cells of the pairs.
type refinement string

func (l Lemma) refinement(b *game.Board, by game.Symmetry) refinement {
	if len(l.Pairs) == 0 && l.Harmless.IsEmpty() {
		return ""
	}
	n := numberingOf(b)
	out := append(n.appendBitmap(nil, by.Set(l.Harmless.Intersect(b.Cells()))), byte(len(l.Pairs)))
	for _, pair := range l.Pairs {
		for _, c := range pair {
			out = binary.LittleEndian.AppendUint16(out, n.number[by.Cell(c)])
		}
	}
	return refinement(out)
}

// readRefinement returns the refinement that follows a value's first checksum at the given offset, if there is an
// intact one.
func readRefinement(value []byte, offset int, n *numbering) refinement {
	count := offset + n.bitmapSize()
	if len(value) <= count {
		return ""
	}
	end := count + 1 + 4*int(value[count])
	if !hasChecksumAt(value, end) {
		return ""
	}
	for at := count + 1; at < end; at += 2 {
		if int(binary.LittleEndian.Uint16(value[at:])) >= len(n.cells) {
			return ""
		}
	}
	return refinement(value[offset:end])
}

// appendTo adds the refinement to a value, with a checksum of both.
func (r refinement) appendTo(value []byte) []byte {
	if r == "" {
		return value
	}
	value = append(value, r...)
	return binary.LittleEndian.AppendUint32(value, crc32.ChecksumIEEE(value))
}

// lemma returns an image of the entry.
func (e entry) lemma(by game.Symmetry) Lemma {
	l := Lemma{Record: e.image(by)}
	if e.refinement == "" {
		return l
	}
	n, data := numberingOf(e.board), []byte(e.refinement)
	l.Harmless = by.Set(n.readBitmap(data))
	cell := func(number []byte) game.Cell { return by.Cell(n.cells[binary.LittleEndian.Uint16(number)]) }
	for pair := range slices.Chunk(data[n.bitmapSize()+1:], 4) {
		l.Pairs = append(l.Pairs, [2]game.Cell{cell(pair), cell(pair[2:])})
	}
	return l
}

// GetLemma is [Store.Get] for a lemma.
func (s *Store) GetLemma(p game.Position) (Lemma, bool) {
	if s.IsEmpty() {
		return Lemma{}, false
	}
	return lookUp(p, s.find)
}

// PutLemma is [Store.Put] for a lemma.
func (s *Store) PutLemma(p game.Position, l Lemma) {
	if l.Winner == game.Unknown {
		return
	}
	e, err := newEntry(p, l)
	if err != nil {
		s.fail(err)
		return
	}
	s.put(e)
}

// EachLemma calls use with the lemmas of a board that are on disk, until it returns false. It starts after
// the given position, in an order of its own, or with the first if that is the zero value.
func (s *Store) EachLemma(b *game.Board, after game.Position, use func(game.Position, Lemma) bool) {
	first, _ := keyOf(b.Start())
	prefix := []byte(first[:moverByte])
	from := prefix
	if after.Board != nil {
		last, _ := keyOf(after)
		from = append([]byte(last), 0)
	}
	s.fail(s.db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.IteratorOptions{Prefix: prefix})
		defer it.Close()
		for it.Seek(from); it.Valid(); it.Next() {
			e, err := entryOf(it.Item())
			if err != nil {
				return err
			}
			p := e.key.position()
			if p.Board = b; !use(p, e.lemma(b.Symmetries()[0])) {
				return nil
			}
		}
		return nil
	}))
}

// LeastNodes returns the cost from which an inner position of a search is worth a record. Past a million
// records it rises with the square of their number, so that the store grows with the cube root of the work.
func (s *Store) LeastNodes() uint64 {
	const first, roomy = 32, 1 << 20
	crowding := max(1, float64(s.records.Load())/roomy)
	return uint64(first * crowding * crowding)
}
