package batch

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/tt"
)

// format is the version of the messages and streams that docs/cluster.md describes.
const format = 1

// importedFormat is the version of an answer that may rest on an imported record.
// A coordinator of format 1 would take it for a proof, and so must refuse it.
const importedFormat = 2

// stepFormat is the version of a task that is a step of a split proof. An older worker refuses it.
const stepFormat = 3

// A stepTask carries a task of package split.
type stepTask struct {
	Format int    `json:"format"`
	Step   []byte `json:"step"`
	// News is how far the worker should have read the news before it starts.
	News cursor `json:"news"`
}

func (t stepTask) encode() []byte {
	data, _ := json.Marshal(t) // bytes and numbers always encode
	return data
}

func decodeStep(data []byte) (t stepTask, isStep bool) {
	err := json.Unmarshal(data, &t)
	return t, err == nil && t.Format == stepFormat
}

// A task asks for an attempt at a position.
type task struct {
	position game.Position
	budget   time.Duration
}

// id names the task in subjects.
func (t task) id() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", t.position, t.budget))
	return fmt.Sprintf("%x", sum[:16])
}

// An answer is the end of an attempt. Its winner is unknown if the budget ran out.
type answer struct {
	task
	winner game.Outcome
	move   game.Cell
	nodes  uint64
	worker string
	basis  basis.Basis
}

// finding returns what the answer says, with its move as it lies in the caller's image of the position.
func (a answer) finding(move game.Cell) tt.Record {
	return tt.Record{Winner: a.winner, Move: move, Nodes: a.nodes, Basis: a.basis}
}

// A message is a task or an answer as JSON.
type message struct {
	Format int           `json:"format"`
	Game   string        `json:"game"`
	Size   string        `json:"size"`
	Rules  string        `json:"rules"`
	Black  string        `json:"black"`
	White  string        `json:"white"`
	ToMove string        `json:"to_move"`
	Budget time.Duration `json:"budget_ns"`

	Winner   string `json:"winner,omitempty"`
	BestMove string `json:"best_move,omitempty"`
	Nodes    uint64 `json:"nodes,omitempty"`
	Worker   string `json:"worker,omitempty"`
	Source   string `json:"source,omitempty"`
}

func (t task) message() message {
	p, b := t.position, t.position.Board
	return message{
		Format: format, Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(),
		Black: b.FormatCells(p.Stones[game.Black]), White: b.FormatCells(p.Stones[game.White]), ToMove: p.ToMove.String(), Budget: t.budget,
	}
}

func (a answer) message() message {
	m := a.task.message()
	m.Winner, m.BestMove, m.Nodes, m.Worker = a.winner.String(), a.position.Board.Name(a.move), a.nodes, a.worker
	if a.winner != game.Unknown && a.basis != basis.Proved {
		m.Format, m.Source = importedFormat, basis.Imported.Source()
	}
	return m
}

func (m message) encode() []byte {
	data, _ := json.Marshal(m) // strings and numbers always encode
	return data
}

func checkFormat(found int) error {
	if found > stepFormat {
		return fmt.Errorf("the queue was %w: it has format %d, and this version reads up to format %d", tt.ErrNewer, found, stepFormat)
	}
	if found < 1 {
		return errors.New("it names no format of unlur")
	}
	return nil
}

func decodeTask(data []byte) (task, message, error) {
	var m message
	err := json.Unmarshal(data, &m) // It fills in the format even if another field has changed its type.
	if err := checkFormat(m.Format); err != nil {
		return task{}, m, err
	}
	if err != nil {
		return task{}, m, err
	}
	b, err := parseBoard(m.Game, m.Size, m.Rules)
	if err != nil {
		return task{}, m, err
	}
	toMove, err := game.ParseColour(m.ToMove)
	if err != nil {
		return task{}, m, err
	}
	p, err := b.ParsePosition(m.Black, m.White, toMove)
	return task{p, m.Budget}, m, err
}

func decodeAnswer(data []byte) (answer, error) {
	t, m, err := decodeTask(data)
	if err != nil {
		return answer{}, err
	}
	a := answer{task: t, nodes: m.Nodes, worker: fmt.Sprintf("worker %.80q", m.Worker)}
	a.winner, err = game.ParseOutcome(m.Winner)
	if err != nil {
		return answer{}, err
	}
	move, err := t.position.Board.ParseCells(m.BestMove)
	impossibleDraw := a.winner == game.Draw && t.position.Board.Rules() != game.NoFoul
	if err != nil || !move.SubsetOf(t.position.Empty()) || impossibleDraw {
		return answer{}, fmt.Errorf("%s by %.40q is not a result of %s", a.winner, m.BestMove, t.position)
	}
	a.move, a.basis = move.First(), basis.ProvedIf(a.winner != game.Unknown).ImportedIf(m.Source != "")
	return a, nil
}
