// Package record encodes the sections of a certificate, as docs/certificate-format.md describes them.
// It shares no code with package proof, which checks them.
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

// An AnswerKind is a way for the winner to win when it is to move.
type AnswerKind uint8

// The kinds of answer, numbered as in the file.
const (
	ByLemma AnswerKind = iota
	ByWinningMove
	ByConnection
	ByControl
	ByFullBoard
	byFillIn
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
	spareRecord
	mendedRecord
)

// The flags of a section's header.
const (
	flagAllowsDraw = 1 << iota
	flagAllRecords
	flagNoPosition
)

// An Answer is a win for the winner, to move.
type Answer struct {
	Kind AnswerKind
	// Refutes is the one move of the loser that it answers. With [game.NoCell] it is a general answer, to every move
	// outside its zone.
	Refutes game.Cell
	// Refs holds a lemma, a connection, or two connections for control.
	Refs     [2]Ref
	Symmetry uint8     // of the lemma
	Cell     game.Cell // the winning move, or the reply that kills
	// FillIn holds the steps of Hex's fill-in that come before the answer.
	FillIn []FillStep
}

// A FillStep of Hex's fill-in gives the winner a dead cell, a captured pair or a region.
type FillStep struct {
	Cells game.Set
	// A region has a Link: a lemma or a connection that joins the chain of Stone to the winner's first or second side.
	Link       *Answer
	Stone      game.Cell
	SecondSide bool
}

// A Derivation proves a lemma: that the other colour, to move, loses against the winner's stones.
// The lemma's zone is that of the answers, with the cells of Empty and Loser added.
type Derivation struct {
	Stones, Empty, Loser game.Set
	Answers              []Answer
	// In Unlur the cells of the pairs are harmless too, and need not be listed.
	Pairs    [][2]game.Cell
	Harmless game.Set
}

// An Assumption is a lemma that an earlier section offers. Empty and Loser are its whole zone.
type Assumption struct {
	Stones, Empty, Loser, Harmless game.Set
	Pairs                          [][2]game.Cell
}

// A Header says what a section proves: that Winner wins Position, or if AllowsDraw, does not lose it.
type Header struct {
	Position   game.Position
	Winner     game.Colour
	AllowsDraw bool
	// MayAssume tells the builder that it may assume the lemmas that other sections offer. It is not written.
	MayAssume bool
	// NoPosition is set if the section only offers lemmas.
	NoPosition bool
}

// A Semi is a semi-connection: the connection Ref, once the player has a stone on Key.
type Semi struct {
	Key game.Cell
	Ref Ref
}

// A Section encodes records in the order given.
type Section struct {
	compressed          bytes.Buffer
	deflate             *flate.Writer
	out                 *bufio.Writer
	numbers             [game.CellLimit]int // of the cells in the file
	stones, harmless    game.Set            // of the latest lemma that had them
	hex                 bool
	lemmas, connections Ref
}

// NewSection starts a section.
func NewSection(h Header) *Section {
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
	flags := flagAllRecords
	if h.AllowsDraw {
		flags |= flagAllowsDraw
	}
	if h.NoPosition {
		flags |= flagNoPosition
	}
	s.number(flags)
	return s
}

func (s *Section) number(n int) {
	_, _ = s.out.Write(binary.AppendUvarint(s.out.AvailableBuffer(), uint64(n))) // writing to memory cannot fail
}

func (s *Section) set(cells game.Set) {
	s.number(cells.Len())
	for c := range cells.All() {
		s.number(s.numbers[c])
	}
}

// connection writes a reference, as a distance back from the end.
func (s *Section) connection(r Ref) { s.number(int(s.connections + 1 - r)) }

// And adds a connection by the AND rule, which joins the stones and the parts.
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

// Or adds a connection by the OR rule.
func (s *Section) Or(semis ...Semi) Ref {
	s.number(orRecord)
	s.number(len(semis))
	for _, semi := range semis {
		s.number(s.numbers[semi.Key])
		s.connection(semi.Ref)
	}
	s.connections++
	return s.connections
}

// Lemma adds a lemma.
func (s *Section) Lemma(l Derivation) Ref {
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

func (s *Section) pairs(l Derivation) {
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

// Assume adds a lemma that an earlier section offers.
func (s *Section) Assume(l Assumption) Ref {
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

// FilledLemma adds the lemma that Hex's fill-in turns into an image of an earlier one.
func (s *Section) FilledLemma(fill []FillStep, lemma Ref, symmetry uint8) Ref {
	s.number(filledRecord)
	s.fillIn(fill)
	s.answer(Answer{Kind: ByLemma, Refs: [2]Ref{lemma}, Symmetry: symmetry})
	s.lemmas++
	return s.lemmas
}

// SpareLemma adds the lemma that an answer cites once more, with spare stones of the winner.
func (s *Section) SpareLemma(spare game.Set, cited Answer) Ref {
	s.number(spareRecord)
	s.set(spare)
	s.answer(cited)
	s.lemmas++
	return s.lemmas
}

// MendedLemma adds the first of three cited lemmas once more, with a pair of the cells on which the others have one
// more stone. It keeps the given pairs and harmless cells.
func (s *Section) MendedLemma(pairs [][2]game.Cell, harmless game.Set, cited [3]Answer) Ref {
	s.number(mendedRecord)
	s.pairs(Derivation{Pairs: pairs, Harmless: harmless})
	for _, a := range cited {
		s.answer(a)
	}
	s.lemmas++
	return s.lemmas
}

func (s *Section) fillIn(steps []FillStep) {
	s.number(len(steps))
	for _, step := range steps {
		if step.Link == nil {
			s.set(step.Cells)
		} else {
			s.region(step)
		}
	}
}

func (s *Section) region(step FillStep) {
	s.set(game.Set{}) // marks the step as a region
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
	if len(a.FillIn) > 0 {
		kind = byFillIn
	}
	if a.Refutes == game.NoCell {
		s.number(int(kind))
	} else {
		s.number(int(kind + toOneMove))
		s.number(s.numbers[a.Refutes])
	}
	if len(a.FillIn) > 0 {
		s.fillIn(a.FillIn)
		s.number(int(a.Kind))
	}
}

// answer writes the content of an answer.
func (s *Section) answer(a Answer) {
	switch a.Kind {
	case ByLemma:
		s.number(int(s.lemmas + 1 - a.Refs[0]))
		s.number(int(a.Symmetry))
	case ByWinningMove, ByKill:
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
		a.Refutes = game.NoCell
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
