package syntax

import (
	"io"
	"math"

	"unlur/game"
)

// CurrentFormat is the newest format. Every older one is read too.
const CurrentFormat = 4

// lastRecords holds the last kind of record of each format.
var lastRecords = [CurrentFormat + 1]RecordKind{1: Or, 2: FilledLemma, 3: Offer, 4: MendedLemma}

// MaxReference is how many records back a reference can lead.
const MaxReference = math.MaxInt32

// maxParts bounds the answers of a lemma and the parts of a connection.
const maxParts = 1024

// toOneMove is added to the kind of an answer that names the move that it refutes.
const toOneMove = 8

// The flags of a section's header.
const (
	flagAllowsDraw = 1 << iota
	flagAllRecords
	flagNoPosition
)

// A Decoder reads the records of one section, after decompression.
type Decoder struct {
	Header
	// Lemmas and Connections count the records so far. References count back from them.
	Lemmas, Connections int

	in         Reader
	lastRecord RecordKind // that the format has
	lastAnswer AnswerKind
	record     Record
}

// NewDecoder reads the header of a section in a file of the given format.
func NewDecoder(bytes io.ByteReader, b *game.Board, format int) (*Decoder, error) {
	d := &Decoder{in: Reader{bytes: bytes}, lastRecord: lastRecords[format], lastAnswer: ByKill}
	d.in.SetBoard(b)
	d.Position, d.Winner = d.in.Position(), d.in.colour()
	flags := d.in.Number("the sum of the section's flags", 1<<min(format, 3)-1) // the first formats added one each
	d.AllowsDraw, d.NoPosition = flags&flagAllowsDraw != 0, flags&flagNoPosition != 0
	if d.Format1 = flags&flagAllRecords == 0; d.Format1 {
		d.lastRecord, d.lastAnswer = Or, ByFullBoard
	}
	return d, d.in.err
}

// At returns another decoder of the same section, for bytes that start after that many lemmas and connections.
func (d *Decoder) At(bytes io.ByteReader, lemmas, connections int) *Decoder {
	at := *d
	at.in.bytes, at.Lemmas, at.Connections, at.record = bytes, lemmas, connections, Record{}
	return &at
}

// Next reads a record. The next call overwrites it.
func (d *Decoder) Next() (*Record, error) {
	r, in := &d.record, &d.in
	kind := RecordKind(in.Number("the kind of record", int(d.lastRecord)))
	*r = Record{Kind: kind, Answers: r.Answers[:0], Parts: r.Parts[:0]}
	switch kind {
	case End:
		d.conclusion(r)
	case PlainLemma, PairedLemma:
		d.lemma(r)
	case And:
		r.Stones = in.set()
		for range in.Number("the number of parts", maxParts) {
			r.Parts = append(r.Parts, Part{game.NoCell, d.reference(d.Connections)})
		}
	case Or:
		for range in.Number("the number of semi-connections", maxParts) {
			r.Parts = append(r.Parts, Part{in.cell(), d.reference(d.Connections)})
		}
	case FilledLemma:
		r.Answers = append(r.Answers, withFillIn(d.fillIn(), d.answer(ByLemma)))
	case AssumedLemma:
		r.StonesChange, r.Empty, r.Loser, r.Harmless, r.Pairs = in.set(), in.set(), in.set(), in.set(), in.pairs()
	case SpareLemma:
		r.Stones, r.Answers = in.set(), append(r.Answers, d.answer(ByLemma))
	case MendedLemma:
		d.pairsAndHarmless(r)
		r.Answers = append(r.Answers, d.answer(ByLemma), d.answer(ByLemma), d.answer(ByLemma))
	case Offer:
		r.Answers = append(r.Answers, d.answer(ByLemma))
	}
	if kind.IsLemma() {
		d.Lemmas++
	} else if kind.IsConnection() {
		d.Connections++
	}
	return r, in.err
}

// reference reads a distance back from the end of a list of that length, and returns the index. So every
// reference leads to an earlier record, and no proof can rest on itself.
func (d *Decoder) reference(length int) int {
	back := d.in.Number("a reference", MaxReference)
	if d.in.err == nil && (back == 0 || back > length) {
		d.in.failf("a reference leads to no earlier record: it is a cycle, or a record is missing")
	}
	return length - back
}

func (d *Decoder) conclusion(r *Record) {
	switch {
	case d.NoPosition:
	case d.Position.ToMove == d.Winner:
		r.Answers = append(r.Answers, d.answer(d.answerKind(byFillIn)))
	default:
		r.Answers = append(r.Answers, d.answer(ByLemma))
	}
}

func (d *Decoder) lemma(r *Record) {
	in := &d.in
	r.StonesChange, r.Empty, r.Loser = in.set(), in.set(), in.set()
	if r.Kind == PairedLemma {
		d.pairsAndHarmless(r)
	}
	for count := in.Number("the number of answers", maxParts); count > 0 && in.err == nil; count-- {
		kind, refutes := AnswerKind(in.Number("the kind of answer", toOneMove+int(d.lastAnswer))), game.NoCell
		if kind >= toOneMove {
			kind, refutes = kind-toOneMove, in.cell()
		} else if kind > min(d.lastAnswer, byFillIn) {
			in.failf("there is no answer of kind %d", kind)
		}
		a := d.answer(kind)
		a.Refutes = refutes
		r.Answers = append(r.Answers, a)
	}
}

func (d *Decoder) pairsAndHarmless(r *Record) {
	r.Pairs = d.in.pairs()
	if d.in.board.Kind() != game.Hex {
		r.HarmlessChange = d.in.set()
	}
}

func (d *Decoder) answerKind(last AnswerKind) AnswerKind {
	return AnswerKind(d.in.Number("the kind of answer", int(min(last, d.lastAnswer))))
}

// answer reads what follows the kind of an answer.
func (d *Decoder) answer(kind AnswerKind) Answer {
	a := Answer{Kind: kind, Refutes: game.NoCell}
	switch kind {
	case ByLemma:
		a.Lemma, a.Symmetry = d.reference(d.Lemmas), d.in.Number("a symmetry", len(d.in.board.Symmetries())-1)
	case ByWinningMove, ByKill:
		a.Cell = d.in.cell()
	case ByConnection:
		a.Connections[0] = d.reference(d.Connections)
	case ByControl:
		a.Connections = [2]int{d.reference(d.Connections), d.reference(d.Connections)}
	case byFillIn:
		return withFillIn(d.fillIn(), d.answer(d.answerKind(ByConnection)))
	case ByFullBoard:
	}
	return a
}

func withFillIn(steps []Step, a Answer) Answer {
	a.HasFillIn, a.FillIn = true, steps
	return a
}

func (d *Decoder) fillIn() []Step {
	steps := make([]Step, d.in.Number("the number of steps", len(d.in.cells)))
	for i := range steps {
		if steps[i].Cells = d.in.set(); steps[i].Cells.IsEmpty() {
			steps[i] = Step{d.in.set(), d.link()}
		}
	}
	return steps
}

func (d *Decoder) link() *Link {
	stone, side := d.in.cell(), int(d.Winner)+2*d.in.Number("the side of a region", 1)
	kind := d.answerKind(ByConnection)
	if kind == ByWinningMove {
		d.in.failf("the link of a region is neither a lemma nor a connection")
	}
	return &Link{d.answer(kind), stone, side}
}
