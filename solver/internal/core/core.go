// Package core has the types through which the solver talks to the search. They speak
// of boards, and so are the same for every width of set that the search is built for.
package core

import (
	"errors"
	"sync/atomic"

	"unlur/game"
	"unlur/solver/internal/record"
	"unlur/tt/table"
)

// A Method is one of the searches.
type Method uint8

// The methods.
const (
	DFPN Method = iota
	AlphaBeta
	Plain
)

// Config sets up an [Engine].
type Config struct {
	Method   Method
	Disabled Techniques
	// Memory bounds the tables of all engines that share it.
	Memory *table.Budget
	// Nodes counts the nodes of all workers, a little behind.
	Nodes *atomic.Uint64
	// Guide, if not nil, returns a network for one thread in place of the built-in one. It may return nil to keep that.
	Guide func(*game.Board) Network
}

// An Engine is the search for one width of set, with the tables that its workers share.
type Engine interface {
	NewWorker() Worker
	// WorkerBytes returns the memory that each worker takes.
	WorkerBytes() int64
	// Guess returns the guide's opinion of an unfinished position, from -1 to 1 for the mover.
	Guess(p game.Position) float64
	// Clear forgets everything, and Close also frees the tables. No worker may be running.
	Clear()
	Close() error
}

// A Worker is one thread of an engine.
type Worker interface {
	// Search proves the job's position. It reports false if the job was stopped first.
	Search(job Job) (Verdict, bool)
	// Certify returns the section of a certificate for the job's position. For
	// any result that the tables have lost it calls search, which may use this worker.
	Certify(h record.Header, job Job, search func(game.Position) (Verdict, bool)) ([]byte, error)
	// Nodes counts the positions that the worker has evaluated.
	Nodes() uint64
	Splitter
}

// A Job is one unfinished position to prove, by one worker or by several at once. Only the first two fields are needed.
type Job struct {
	Position game.Position
	// DrawGoesTo is the colour that counts as the winner of a drawn game.
	DrawGoesTo game.Colour
	// Stopped reports whether the worker should give up, and Shared whether other workers have joined.
	Stopped, Shared func() bool
	// Store supplies the results of earlier runs.
	Store Store
	// Observers are told how the search is getting on.
	Observers []Observer
}

// A Network gives the guide its opinions. It serves one board and one thread.
type Network interface {
	// Advise sets the logit of each empty cell, in the order of the board's cells, and returns the mover's chance.
	// The seed picks the symmetry in which it sees the position.
	Advise(p game.Position, seed uint64, logits []float32) (chance float32)
}

// IsStopped reports whether the worker should give up.
func (j *Job) IsStopped() bool { return j.Stopped != nil && j.Stopped() }

// IsShared reports whether other workers have joined.
func (j *Job) IsShared() bool { return j.Shared != nil && j.Shared() }

// Searches returns the searches that the outcome of p may take, each named by the colour that a draw goes to.
// Where a draw is possible, it first counts against the mover and then, if the mover loses so, for it.
func Searches(p game.Position) []game.Colour {
	if p.Board.Goals().AllowsDraws() {
		return []game.Colour{p.ToMove.Other(), p.ToMove}
	}
	return []game.Colour{game.White}
}

// A Verdict is a proved result, with the fields of its zone as package zone defines them.
type Verdict struct {
	MoverWins              bool
	Move                   game.Cell // that wins
	Empty, Loser, Harmless game.Set
	Pairs                  [][2]game.Cell
}

// MaxPairs is the most pairs that a zone holds.
const MaxPairs = 19

// A Lemma is a proved result, and the position in which it was proved.
type Lemma struct {
	Origin game.Position
	Verdict
	// Nodes is what the proof cost.
	Nodes uint64
	// Certified is set for a loss that a checked section of a certificate offers, with exactly this zone.
	Certified bool
}

// Winner returns the colour that wins the lemma's position.
func (l *Lemma) Winner() game.Colour {
	if l.MoverWins {
		return l.Origin.ToMove
	}
	return l.Origin.ToMove.Other()
}

// A Store has the results of earlier runs, which the search takes on trust. It is slow, and is asked rarely.
type Store interface {
	Get(p game.Position, drawGoesTo game.Colour) (Verdict, bool)
	// Recall returns the next few of a board's lemmas, each once.
	Recall(b *game.Board, drawGoesTo game.Colour) (lemmas []Lemma, more bool)
}

var (
	// ErrStopped is the error when a job is stopped before its certificate is complete.
	ErrStopped = errors.New("stopped before the certificate was complete")
	// ErrContradiction is the error when the results of searches do not fit together.
	ErrContradiction = errors.New("the solver's results contradict each other")
)
