package proof

import (
	"bytes"
	"compress/flate"
	"context"
	"fmt"
	"io"

	"unlur/game"
)

// An indexedSection is a checked section whose records can be read again in any
// order. The checker keeps what each record proves, and the records say how.
type indexedSection struct {
	*section
	records         []byte
	lemmaPlaces     []lemmaPlace
	connectionStart []int32
	conclusion      answer   // a lemma if the loser is to move
	sources         []source // of the lemmas that it assumes
}

// A source is where an assumed lemma was offered.
type source struct {
	section *indexedSection
	offer
}

// A lemmaPlace is where a lemma's record starts, and how many connections come before it.
type lemmaPlace struct{ start, connections int32 }

// An answer is an answer as the file gives it, with references counted from the start of the section.
type answer struct {
	kind            int
	lemma, symmetry int
	cell            game.Cell
	connections     []int
	to              game.Cell // the move that a kill answers
	fill            []filled  // the steps that come first
}

// A filled is a step of a fill-in as the file gives it. Only a region has a link.
type filled struct {
	cells game.Set
	link  *answer
}

// A way is a connection that an OR can complete with one stone. The parts of an AND have no key.
type way struct {
	key        game.Cell
	connection int
}

// indexSection checks a section and finds its records, within the given bytes.
func indexSection(ctx context.Context, b *game.Board, data io.Reader, format int, memory int64) (*indexedSection, error) {
	tooLarge := fmt.Errorf("playing from the certificate would take over the limit of %d MiB", strategyMemory>>20)
	var compressed bytes.Buffer
	checked, err := checkSection(ctx, b, io.TeeReader(data, &compressed), format, DefaultMemory)
	if err != nil {
		return nil, err
	}
	checked.bytes = nil // the decompressor
	s := &indexedSection{section: checked}
	s.records, err = io.ReadAll(io.LimitReader(flate.NewReader(&compressed), memory+1))
	if err != nil {
		return nil, err
	}
	if s.size() > memory {
		return nil, tooLarge
	}
	s.findRecords()
	return s, nil
}

// size returns about how much memory the section keeps.
func (s *indexedSection) size() int64 {
	const bytesOfAPlace, bytesOfASection = 8, 2048
	entries := int64(s.lemmas.len() + s.connections.len())
	lists := s.lemmaPairs.bytes() + s.connectionPairs.bytes() + 2*s.linkBytes()
	return bytesOfASection + int64(len(s.records)) + entries*int64(s.lemmas.sets*8*s.lemmas.words+bytesOfAPlace) + lists
}

func (s *indexedSection) findRecords() {
	s.lemmaPlaces = make([]lemmaPlace, 0, s.lemmas.len())
	s.connectionStart = make([]int32, 0, s.connections.len())
	r := s.readerAt(0, 0, 0)
	r.position()
	r.colour()
	r.next() // the marks
	for {
		start := int32(len(s.records) - r.rest.Len())
		switch kind := r.next(); kind {
		case endRecord:
			if s.noPosition {
				return
			}
			kind = byLemma
			if s.root.ToMove == s.winner {
				kind = r.next()
			}
			s.conclusion = r.answer(kind)
			return
		case offerRecord:
			r.answer(byLemma)
		case lemmaRecord, pairedRecord, filledRecord, assumedRecord:
			r.answers(kind)
			s.lemmaPlaces = append(s.lemmaPlaces, lemmaPlace{start, int32(r.connections)})
			r.lemmas++
		default:
			r.ways(kind)
			s.connectionStart = append(s.connectionStart, start)
			r.connections++
		}
	}
}

// answersOf returns the answers of a lemma. A filled lemma has one, which names the lemma that it leads to.
func (s *indexedSection) answersOf(lemma int) (answers []answer, filled bool) {
	place := s.lemmaPlaces[lemma]
	r := s.readerAt(place.start, lemma, int(place.connections))
	kind := r.next()
	return r.answers(kind), kind == filledRecord
}

// partsOf returns the ways of an OR, or the parts of an AND.
func (s *indexedSection) partsOf(connection int) (parts []way, isOr bool) {
	r := s.readerAt(s.connectionStart[connection], 0, connection)
	kind := r.next()
	return r.ways(kind), kind == orRecord
}

// A recordReader reads records that the checker has accepted, so it cannot fail.
type recordReader struct {
	input
	rest *bytes.Reader
	// The numbers of earlier records, from which references count back.
	lemmas, connections int
}

func (s *indexedSection) readerAt(start int32, lemmas, connections int) *recordReader {
	rest := bytes.NewReader(s.records[start:])
	return &recordReader{input{bytes: rest, board: s.board, cells: s.cells}, rest, lemmas, connections}
}

func (r *recordReader) next() int { return r.number("a number", maxReference) }

// answers reads a lemma.
func (r *recordReader) answers(record int) []answer {
	if record == filledRecord {
		fill := r.fill()
		a := r.answer(byLemma)
		a.fill = fill
		return []answer{a}
	}
	for range 3 {
		r.set()
	}
	if record == assumedRecord {
		r.set()
		r.pairs()
		return nil
	}
	if record == pairedRecord {
		r.pairs()
		if r.board.Kind() != game.Hex {
			r.set()
		}
	}
	answers := make([]answer, r.next())
	for i := range answers {
		kind, to := r.next(), game.NoCell
		if kind >= toOneMove {
			kind, to = kind-toOneMove, r.cell()
		}
		answers[i] = r.answer(kind)
		answers[i].to = to
	}
	return answers
}

func (r *recordReader) fill() []filled {
	steps := make([]filled, r.next())
	for i := range steps {
		if steps[i].cells = r.set(); steps[i].cells.IsEmpty() {
			steps[i].cells = r.set()
			r.cell()
			r.next() // the side
			steps[i].link = new(r.answer(r.next()))
		}
	}
	return steps
}

func (r *recordReader) answer(kind int) answer {
	a := answer{kind: kind}
	switch kind {
	case byLemma:
		a.lemma = r.lemmas - r.next()
		a.symmetry = r.next()
	case byFill:
		fill := r.fill()
		a = r.answer(r.next())
		a.fill = fill
	case byShape, byKill:
		a.cell = r.cell()
	case byConnection:
		a.connections = []int{r.connections - r.next()}
	case byControl:
		a.connections = []int{r.connections - r.next(), r.connections - r.next()}
	}
	return a
}

// ways reads an AND or an OR.
func (r *recordReader) ways(kind int) []way {
	if kind == andRecord {
		r.set()
	}
	ways := make([]way, r.next())
	for i := range ways {
		ways[i].key = game.NoCell
		if kind == orRecord {
			ways[i].key = r.cell()
		}
		ways[i].connection = r.connections - r.next()
	}
	return ways
}
