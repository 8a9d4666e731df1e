// Package record owns the encoding of a certificate's sections, which package proof checks.
package record

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"

	"unlur/game"
)

// A Ref is a lemma's or a connection's number in its section, from 1.
type Ref int32

// A Kind is a way for the winner to win when it is to move.
type Kind uint8

// The kinds of answer, numbered as in the file.
const (
	ByLemma Kind = iota
	ByShape
	ByConnection
	ByControl
	ByFullBoard
	byFill
	// ByKill answers one move, in Hex, with a stone on Cell that leaves it dead.
	ByKill

	toOneMove = 8
)

// The kinds of record.
const (
	endRecord = iota
	lemmaRecord
	andRecord
	orRecord
	pairedRecord
	filledRecord
	assumedRecord
	offerRecord
)

// An Answer is a win for the winner, to move.
type Answer struct {
	Kind Kind
	// To is the one move of the loser that it answers, or [game.NoCell] if it answers every move outside its zone.
	To game.Cell
	// Refs holds a lemma, a connection, or two connections for control.
	Refs     [2]Ref
	Symmetry uint8     // of the lemma
	Cell     game.Cell // that makes the shape
	// Fill holds the steps of Hex's fill-in that come before the answer.
	Fill []Step
}

// A Step of Hex's fill-in gives the winner a dead cell, a captured pair or a region.
type Step struct {
	Cells game.Set
	// A region has a Link, a lemma or a connection, which joins the chain of Stone to the winner's first or second side.
	Link       *Answer
	Stone      game.Cell
	SecondSide bool
}

// A Lemma is the loss of the other colour, to move, against the winner's stones.
// Its zone is that of the answers, and the given empty cells and stones of the loser.
type Lemma struct {
	Stones, Empty, Loser game.Set
	Answers              []Answer
	// Pairs and Harmless need format 2. In Unlur the cells of the pairs are among the harmless ones.
	Pairs    [][2]game.Cell
	Harmless game.Set
}

// A Heading says what a section proves: that Winner wins Position, or if DrawsSuit, does not lose it.
type Heading struct {
	Position  game.Position
	Winner    game.Colour
	DrawsSuit bool
	// Format2 allows the records that format 1 lacks.
	Format2 bool
	// Cites allows it to assume the lemmas that other sections offer. With NoPosition it only offers lemmas. Both need format 3.
	Cites, NoPosition bool
}

// A Way is a connection that lacks its key stone.
type Way struct {
	Key game.Cell
	Ref Ref
}

// A Section encodes records in the order given.
type Section struct {
	compressed          bytes.Buffer
	deflate             *flate.Writer
	out                 *bufio.Writer
	numbers             [game.CellLimit]int
	stones, harmless    game.Set // of the latest lemma that had them
	hex                 bool
	lemmas, connections Ref
}

// NewSection starts a section.
func NewSection(h Heading) *Section {
	p, winner := h.Position, h.Winner
	s := &Section{stones: p.Stones[winner], hex: p.Board.Kind() == game.Hex}
	s.deflate, _ = flate.NewWriter(&s.compressed, flate.DefaultCompression) // fails only for an unknown level
	s.out = bufio.NewWriter(s.deflate)
	for i, c := range p.Board.Cells().Cells() {
		s.numbers[c] = i
	}
	s.set(p.Stones[game.Black])
	s.set(p.Stones[game.White])
	s.number(int(p.ToMove))
	s.number(int(winner))
	marks := 0
	if h.DrawsSuit {
		marks |= 1
	}
	if h.Format2 {
		marks |= 2
	}
	if h.NoPosition {
		marks |= 4
	}
	s.number(marks)
	return s
}

func (s *Section) number(n int) {
	_, _ = s.out.Write(binary.AppendUvarint(s.out.AvailableBuffer(), uint64(n))) // memory does not fail
}

func (s *Section) set(cells game.Set) {
	s.number(cells.Len())
	for c := range cells.All() {
		s.number(s.numbers[c])
	}
}

func (s *Section) connection(r Ref) { s.number(int(s.connections + 1 - r)) }

// And adds the connection that the stones and the parts make together.
func (s *Section) And(stones game.Set, parts ...Ref) Ref {
	s.number(andRecord)
	s.set(stones)
	s.number(len(parts))
	for _, part := range parts {
		s.connection(part)
	}
	s.connections++
	return s.connections
}

// Or adds the connection that holds by one of the ways.
func (s *Section) Or(ways ...Way) Ref {
	s.number(orRecord)
	s.number(len(ways))
	for _, way := range ways {
		s.number(s.numbers[way.Key])
		s.connection(way.Ref)
	}
	s.connections++
	return s.connections
}

// Lemma adds a lemma.
func (s *Section) Lemma(l Lemma) Ref {
	paired := len(l.Pairs) > 0 || !l.Harmless.IsEmpty() && !s.hex
	if paired {
		s.number(pairedRecord)
	} else {
		s.number(lemmaRecord)
	}
	s.change(&s.stones, l.Stones)
	s.set(l.Empty)
	s.set(l.Loser)
	if paired {
		s.pairs(l)
	}
	s.number(len(l.Answers))
	for _, a := range l.Answers {
		s.kind(a)
		s.answer(a)
	}
	s.lemmas++
	return s.lemmas
}

// change writes the cells in which a set differs from the one before.
func (s *Section) change(before *game.Set, now game.Set) {
	s.set(now.Union(*before).Minus(now.Intersect(*before)))
	*before = now
}

func (s *Section) pairs(l Lemma) {
	cells := s.pairList(l.Pairs)
	if !s.hex {
		s.change(&s.harmless, l.Harmless.Union(cells))
	}
}

// pairList writes pairs, and returns their cells.
func (s *Section) pairList(pairs [][2]game.Cell) (cells game.Set) {
	s.number(len(pairs))
	for _, p := range pairs {
		s.number(s.numbers[p[0]])
		s.number(s.numbers[p[1]])
		cells = cells.With(p[0]).With(p[1])
	}
	return cells
}

// Assume adds a lemma that an earlier section offers. Its Empty and Loser are the whole of its zone.
func (s *Section) Assume(l Lemma) Ref {
	s.number(assumedRecord)
	s.change(&s.stones, l.Stones)
	s.set(l.Empty)
	s.set(l.Loser)
	s.set(l.Harmless)
	s.pairList(l.Pairs)
	s.lemmas++
	return s.lemmas
}

// Offer lets later sections assume an image of a lemma.
func (s *Section) Offer(lemma Ref, symmetry uint8) {
	s.number(offerRecord)
	s.answer(Answer{Kind: ByLemma, Refs: [2]Ref{lemma}, Symmetry: symmetry})
}

// Filled adds the lemma that Hex's fill-in turns into an image of an earlier one.
func (s *Section) Filled(fill []Step, lemma Ref, symmetry uint8) Ref {
	s.number(filledRecord)
	s.fill(fill)
	s.answer(Answer{Kind: ByLemma, Refs: [2]Ref{lemma}, Symmetry: symmetry})
	s.lemmas++
	return s.lemmas
}

func (s *Section) fill(steps []Step) {
	s.number(len(steps))
	for _, step := range steps {
		if step.Link == nil {
			s.set(step.Cells)
		} else {
			s.region(step)
		}
	}
}

func (s *Section) region(step Step) {
	s.set(game.Set{})
	s.set(step.Cells)
	s.number(s.numbers[step.Stone])
	side := 0
	if step.SecondSide {
		side = 1
	}
	s.number(side)
	s.number(int(step.Link.Kind))
	s.answer(*step.Link)
}

// kind writes what comes before the content of an answer.
func (s *Section) kind(a Answer) {
	kind := a.Kind
	if len(a.Fill) > 0 {
		kind = byFill
	}
	if a.To == game.NoCell {
		s.number(int(kind))
	} else {
		s.number(int(kind + toOneMove))
		s.number(s.numbers[a.To])
	}
	if len(a.Fill) > 0 {
		s.fill(a.Fill)
		s.number(int(a.Kind))
	}
}

func (s *Section) answer(a Answer) {
	switch a.Kind {
	case ByLemma:
		s.number(int(s.lemmas + 1 - a.Refs[0]))
		s.number(int(a.Symmetry))
	case ByShape, ByKill:
		s.number(s.numbers[a.Cell])
	case ByConnection:
		s.connection(a.Refs[0])
	case ByControl:
		s.connection(a.Refs[0])
		s.connection(a.Refs[1])
	default:
	}
}

// End concludes with an answer if the winner is to move, and otherwise with the
// lemma that a names. It returns the compressed section.
func (s *Section) End(a Answer, winnerMoves bool) []byte {
	s.number(endRecord)
	if winnerMoves {
		a.To = game.NoCell
		s.kind(a)
	}
	s.answer(a)
	return s.close()
}

// EndPart ends a section that proves no position.
func (s *Section) EndPart() []byte {
	s.number(endRecord)
	return s.close()
}

func (s *Section) close() []byte {
	_, _ = s.out.Flush(), s.deflate.Close()
	return s.compressed.Bytes()
}
