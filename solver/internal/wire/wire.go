// Package wire owns the messages of a split search, and their encoding. Each starts with
// the format, its kind, and its board. A decoded message is well formed, but need not be true.
package wire

import (
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/core"
)

type kind uint8

const (
	taskKind kind = iota
	answerKind
	newsKind
	entryKind
)

// A Run names the lemmas that one coordinator has certified. A worker must not cite those of another run.
type Run uint64

// A Header says which search a message belongs to.
type Header struct {
	Board      *game.Board
	Run        Run
	DrawGoesTo game.Colour
	// Certified is set if lemmas count only with their checked parts.
	Certified bool
}

func (h Header) writer(k kind) *writer {
	w := newWriter(k, h.Board)
	w.number(uint64(h.Run))
	w.colour(h.DrawGoesTo)
	w.flag(h.Certified)
	return w
}

func (r *reader) header() Header { return Header{r.board, Run(r.number()), r.colour(), r.flag()} }

// A Task asks a worker for a step of the search of a position.
type Task struct {
	Header
	Serial   uint64
	Position game.Position
	Budget   core.Budget
}

// Encode returns the task as a message.
func (t Task) Encode() []byte {
	w := t.writer(taskKind)
	w.number(t.Serial)
	w.position(t.Position)
	w.number(t.Budget.Least)
	w.number(t.Budget.Most)
	w.number(t.Budget.Notable)
	w.numbersOf(t.Budget.Limits)
	return w.data
}

// DecodeTask undoes [Task.Encode].
func DecodeTask(data []byte) (Task, error) {
	r, err := newReader(data, taskKind)
	if err != nil {
		return Task{}, err
	}
	t := Task{r.header(), r.number(), r.position(), core.Budget{Least: r.number(), Most: r.number(), Notable: r.number(), Limits: r.numbers()}}
	r.require(r.err != nil || t.Position.Validate() == nil && !t.Position.Ending().Over(), "the game is over in the task's position")
	return t, r.end()
}

// An Answer is what a task has found. In a certified search it has parts in place of lemmas.
type Answer struct {
	Header
	Serial  uint64
	Nodes   uint64
	Elapsed time.Duration
	// Proved is set if the last lemma, or the last offer, proves the task's position.
	Proved bool
	// Basis is that of the lemmas. Any but Proved is sent as Imported.
	Basis basis.Basis
	core.Findings
	Parts []core.Part
}

// Encode returns the answer as a message.
func (a Answer) Encode() []byte {
	w := a.writer(answerKind)
	w.number(a.Serial)
	w.number(a.Nodes)
	w.number(uint64(a.Elapsed))
	w.flag(a.Proved)
	w.flag(a.Basis != basis.Proved)
	w.findings(a.Findings)
	w.count(len(a.Parts))
	for _, part := range a.Parts {
		w.bytes(part.Section)
		w.count(len(part.Offers))
		for _, o := range part.Offers {
			w.offer(o)
		}
	}
	return w.data
}

// DecodeAnswer undoes [Answer.Encode].
func DecodeAnswer(data []byte) (Answer, error) {
	r, err := newReader(data, answerKind)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Header: r.header(), Serial: r.number(), Nodes: r.number(), Elapsed: time.Duration(r.number())}
	a.Proved, a.Basis, a.Findings = r.flag(), basis.Proved.ImportedIf(r.flag()), r.findings()
	a.Parts = list(r, func() core.Part { return core.Part{Section: r.bytes(), Offers: list(r, r.offer)} })
	return a, r.end()
}

// News are findings that the coordinator has accepted, for all workers.
type News struct {
	Header
	core.Findings
}

// Encode returns the news as a message.
func (n News) Encode() []byte {
	w := n.writer(newsKind)
	w.findings(n.Findings)
	return w.data
}

// DecodeNews undoes [News.Encode], and returns what follows, since one message may hold several.
func DecodeNews(data []byte) (n News, rest []byte, err error) {
	r, err := newReader(data, newsKind)
	if err != nil {
		return News{}, nil, err
	}
	n = News{r.header(), r.findings()}
	return n, r.data, r.err
}

func (w *writer) numbersOf(n core.Numbers) {
	w.float(n.Proof)
	w.float(n.Disproof)
}

func (r *reader) numbers() core.Numbers { return core.Numbers{Proof: r.float(), Disproof: r.float()} }

func (w *writer) offer(o core.Offer) {
	w.set(o.Loser)
	w.cell(o.Move)
	w.number(o.Nodes)
}

func (r *reader) offer() core.Offer {
	return core.Offer{Loser: r.set(), Move: r.cell(), Nodes: r.number()}
}

func (w *writer) findings(f core.Findings) {
	w.count(len(f.Lemmas))
	for i := range f.Lemmas {
		w.lemma(&f.Lemmas[i])
	}
	w.count(len(f.Attempts))
	for i := range f.Attempts {
		a := &f.Attempts[i]
		w.position(a.Position)
		w.numbersOf(a.Numbers)
		w.number(a.Nodes)
		w.set(a.Visited)
	}
}

func (r *reader) findings() core.Findings {
	return core.Findings{Lemmas: list(r, r.lemma), Attempts: list(r, r.attempt)}
}

func (r *reader) attempt() core.Attempt {
	a := core.Attempt{Position: r.position(), Numbers: r.numbers(), Nodes: r.number(), Visited: r.set()}
	r.require(a.Visited.SubsetOf(a.Position.Empty()), "a move is on a stone")
	return a
}

func (w *writer) lemma(l *core.Lemma) {
	w.position(l.Origin)
	w.flag(l.MoverWins)
	w.cell(l.Move)
	w.set(l.Empty)
	w.set(l.Loser)
	w.set(l.Harmless)
	w.pairs(l.Pairs)
	w.number(l.Nodes)
	w.flag(l.Certified)
}

func (r *reader) lemma() core.Lemma {
	l := core.Lemma{Origin: r.position(), Verdict: core.Verdict{MoverWins: r.flag(), Move: r.cell(), Empty: r.set(), Loser: r.set(), Harmless: r.set()}}
	l.Pairs, l.Nodes, l.Certified = r.pairs(l.Empty), r.number(), r.flag()
	r.require(l.Empty.SubsetOf(l.Origin.Empty()) && l.Loser.SubsetOf(l.Origin.Stones[l.Winner().Other()]), "a zone does not fit its position")
	r.require(l.Move == game.NoCell || l.MoverWins && l.Origin.Empty().Has(l.Move), "a lemma has a move that cannot be played")
	return l
}
