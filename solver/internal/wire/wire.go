// Package wire encodes and decodes the messages between a coordinator and its workers. Each starts with
// the format, its kind, and its board. A decoded message is well formed, but need not be true.
package wire

import (
	"cmp"
	"fmt"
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
	// Time, if not zero, makes the task a root step: the worker solves the position within that time, as it would on
	// its own. Such a task belongs to no run, and has no Budget.
	Time time.Duration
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
	w.number(uint64(t.Time))
	return w.data
}

// DecodeTask undoes [Task.Encode].
func DecodeTask(data []byte) (Task, error) {
	r, err := newReader(data, taskKind)
	if err != nil {
		return Task{}, err
	}
	t := Task{Header: r.header(), Serial: r.number(), Position: r.openPosition()}
	t.Budget = core.Budget{Least: r.number(), Most: r.number(), Notable: r.number(), Limits: r.numbers()}
	if r.format > 1 {
		t.Time = time.Duration(r.number())
	}
	return t, r.end()
}

// A Root is the outcome of a whole position.
type Root struct {
	Position game.Position
	// Time is that of the root step, if there was one.
	Time time.Duration
	// Winner is unknown if the time ran out.
	Winner game.Outcome
	// Move wins or holds the draw, or is [game.NoCell].
	Move game.Cell
}

// Validate returns an error if the position could not have this outcome.
func (r Root) Validate() error {
	impossibleDraw := r.Winner == game.Draw && !r.Position.Board.Goals().AllowsDraws()
	if impossibleDraw || r.Move != game.NoCell && !r.Position.Empty().Has(r.Move) {
		return fmt.Errorf("%s by %s is not a result of %s", r.Winner, r.Position.Board.Name(r.Move), r.Position)
	}
	return nil
}

// An Answer is what a task has found. In a certified search it has parts in place of lemmas.
type Answer struct {
	Header
	Serial  uint64
	Nodes   uint64
	Elapsed time.Duration
	// Proved is set if the last lemma, or the last offer, proves the task's position.
	Proved bool
	// Basis is that of the lemmas, or of Root. Any but Proved is sent as Imported.
	Basis basis.Basis
	core.Findings
	Parts []core.Part
	// Root is set in the answer to a root step, which has no findings.
	Root *Root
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
	w.root(a.Root)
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
	a.Root = r.root()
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

// root writes a root, which may be nil.
func (w *writer) root(root *Root) {
	if w.flag(root != nil); root != nil {
		w.position(root.Position)
		w.number(uint64(root.Time))
		w.number(uint64(root.Winner))
		w.cell(root.Move)
	}
}

func (r *reader) root() *Root {
	if r.format == 1 || !r.flag() {
		return nil
	}
	root := &Root{Position: r.position(), Time: time.Duration(r.number())}
	root.Winner, root.Move = game.Outcome(r.upTo(int(game.Draw))), r.cell()
	r.fail(cmp.Or(root.Position.Validate(), root.Validate()))
	return root
}

// openPosition reads a position in which the game is not over.
func (r *reader) openPosition() game.Position {
	p := r.position()
	r.require(p.Validate() == nil && !p.Ending().Over(), "the game is over in the task's position")
	return p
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
	l := core.Lemma{Origin: r.position()}
	l.Verdict = core.Verdict{MoverWins: r.flag(), Move: r.cell(), Empty: r.set(), Loser: r.set(), Harmless: r.set()}
	l.Pairs, l.Nodes, l.Certified = r.pairs(l.Empty), r.number(), r.flag()
	empty, losers := l.Origin.Empty(), l.Origin.Stones[l.Winner().Other()]
	r.require(l.Empty.SubsetOf(empty) && l.Loser.SubsetOf(losers), "a zone does not fit its position")
	r.require(l.Move == game.NoCell || l.MoverWins && empty.Has(l.Move), "a lemma has a move that cannot be played")
	return l
}
