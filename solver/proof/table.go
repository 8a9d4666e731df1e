package proof

import (
	"math/bits"

	"unlur/game"
	"unlur/solver/proof/internal/syntax"
)

const rowsPerPage = 1 << 10

// A table stores the lemmas or the connections of a section. Each row has a few sets of cells, in as few words as
// the board allows, and a list of pairs.
type table struct {
	len         int
	setsPerRow  int
	wordsPerSet int
	pages       [][]uint64

	hasPairs bool
	pairs    Pairs
	pairEnds []int // where in pairs each row's list ends
}

func newSection(h syntax.Header) *Section {
	cells := h.Position.Board.Cells().Cells()
	t := table{setsPerRow: 3, wordsPerSet: int(cells[len(cells)-1])/64 + 1, hasPairs: !h.Format1}
	s := &Section{header: h, lemmas: t, connections: t}
	if !h.Format1 {
		s.lemmas.setsPerRow++ // the harmless cells
	}
	return s
}

// keepLemma stores the result of a rule, unless that is an error.
func (s *Section) keepLemma(l Lemma, err error) error {
	if err == nil {
		s.lemmas.add(l.Pairs, l.Stones, l.Empty, l.Loser, l.Harmless)
	}
	return err
}

// Lemma returns the image of lemma i under one of the board's symmetries. Both are counted from 0.
func (s *Section) Lemma(i, symmetry int) Lemma {
	t := &s.lemmas
	l := Lemma{
		Winner: s.header.Winner, AllowsDraw: s.header.AllowsDraw, Stones: t.set(i, 0),
		Zone: Zone{Empty: t.set(i, 1), Loser: t.set(i, 2), Pairs: t.pairsOf(i)},
	}
	if !s.header.Format1 {
		l.Harmless = t.set(i, 3)
	}
	if symmetry != 0 { // which is the identity
		by := s.header.Position.Board.Symmetries()[symmetry]
		l.Stones, l.Zone = by.Set(l.Stones), l.Image(by)
	}
	return l
}

// keepConnection stores the result of a rule, unless that is an error.
func (s *Section) keepConnection(c Connection, err error) error {
	if err == nil {
		s.connections.add(c.Pairs, c.Stones, c.Carrier, c.Group)
		s.sides = append(s.sides, c.Sides)
	}
	return err
}

// Connection returns connection i, counted from 0.
func (s *Section) Connection(i int) Connection {
	t := &s.connections
	return Connection{t.set(i, 0), t.set(i, 1), t.set(i, 2), s.sides[i], t.pairsOf(i)}
}

// Size returns about how many bytes the section keeps.
func (s *Section) Size() int64 { return s.lemmas.size() + s.connections.size() + s.digestsSize() }

// digestsSize returns the bytes for the assumptions and the offers, with the digests that the offers will have.
func (s *Section) digestsSize() int64 { return (digestSize + 8) * int64(len(s.assumed)+len(s.offers)) }

// isFull reports whether the lemmas or the connections have used up their half of the memory.
func (s *Section) isFull(memory int64) bool {
	return s.lemmas.isFull(memory/2-s.digestsSize()) || s.connections.isFull(memory/2)
}

func (t *table) rowSize() int64 { return int64(8 * t.setsPerRow * t.wordsPerSet) }

func (t *table) size() int64 {
	return int64(t.len)*t.rowSize() + int64(8*cap(t.pairEnds)+4*cap(t.pairs))
}

// isFull reports whether one more row would go over the given bytes, or be too far back to cite.
func (t *table) isFull(bytes int64) bool {
	return t.size()+t.rowSize() > bytes || t.len == syntax.MaxReference
}

func (t *table) row(i int) []uint64 {
	return t.pages[i/rowsPerPage][i%rowsPerPage*t.setsPerRow*t.wordsPerSet:]
}

// add appends a row. The sets and the pairs for which the table has no room must be empty.
func (t *table) add(pairs Pairs, sets ...game.Set) {
	words := t.setsPerRow * t.wordsPerSet
	if t.len%rowsPerPage == 0 {
		// Most sections are small, so the first page starts empty and grows.
		t.pages = append(t.pages, make([]uint64, 0, min(t.len, rowsPerPage)*words))
	}
	page := &t.pages[len(t.pages)-1]
	*page = append(*page, make([]uint64, words)...)
	row := t.row(t.len)
	for i := range t.setsPerRow {
		for c := range sets[i].All() {
			row[i*t.wordsPerSet+int(c/64)] |= 1 << (c % 64)
		}
	}
	if t.hasPairs {
		t.pairs = append(t.pairs, pairs...)
		t.pairEnds = append(t.pairEnds, len(t.pairs))
	}
	t.len++
}

// set returns one of the sets of row i.
func (t *table) set(i, column int) game.Set {
	cells := make([]game.Cell, 0, 64)
	for at, word := range t.row(i)[column*t.wordsPerSet:][:t.wordsPerSet] {
		for ; word != 0; word &= word - 1 {
			cells = append(cells, game.Cell(at*64+bits.TrailingZeros64(word)))
		}
	}
	return game.SetOf(cells...)
}

// pairsOf returns the pairs of row i, which the caller must not change.
func (t *table) pairsOf(i int) Pairs {
	if !t.hasPairs {
		return nil
	}
	start, end := 0, t.pairEnds[i]
	if i > 0 {
		start = t.pairEnds[i-1]
	}
	return t.pairs[start:end:end]
}
