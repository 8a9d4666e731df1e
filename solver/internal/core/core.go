// Package core names what the solver asks of an engine, whatever the width of its sets.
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

// Switches turn techniques off. The zero value uses them all.
type Switches struct {
	NoZones, NoLemmas, NoConnections, NoControl, NoSymmetry, NoModel, NoPolicy, NoFocus, NoFillIn, NoPairs bool
	NoOwnThreats, NoSelection, NoRegions, NoHalves, NoBlocks                                               bool
}

// Config sets up an engine.
type Config struct {
	Method   Method
	Switches Switches
	// Memory bounds the tables of all engines that share it.
	Memory *table.Budget
	// Nodes counts the nodes of all workers, a little behind.
	Nodes *atomic.Uint64
}

// An Engine holds the tables that its workers share.
type Engine interface {
	NewWorker() Worker
	// WorkerBytes returns the memory that each worker takes.
	WorkerBytes() int64
	// Guess returns the guide's opinion of an unfinished position, from -1 to 1 for the mover.
	Guess(p game.Position) float64
	// Clear forgets everything, and Close also gives the tables back. No worker may be running.
	Clear()
	Close() error
}

// A Worker is one thread of an engine.
type Worker interface {
	// Search proves the job's position. It reports false if the job was stopped first.
	Search(job Job) (Verdict, bool)
	// Certify returns the section of a certificate for the job's position.
	// It leaves what the tables lack to search, which may use this worker.
	Certify(h record.Header, job Job, search func(game.Position) (Verdict, bool)) ([]byte, error)
	// Nodes counts the positions that the worker has evaluated.
	Nodes() uint64
	Splitter
}

// A Job is one unfinished position to prove, by one worker or by several at once.
type Job struct {
	Position game.Position
	// DrawGoesTo is the colour that counts as the winner of a drawn game.
	DrawGoesTo game.Colour
	// Stopped reports whether the worker should give up.
	Stopped func() bool
	// Shared reports whether other workers have joined.
	Shared func() bool
	// Store, if not nil, keeps the results that took much work.
	Store Store
	// Bookmark, if not nil, keeps the open positions that took much work.
	Bookmark Bookmark
	// Guides, if not nil, take the place of the built-in guides. Report, if not nil, is told of the
	// positions that the guide has judged, each time that the search leaves one. Both serve training.
	Guides *Guides
	Report func(Report)
}

// A Report is what a search has found out about a position, and the nodes that this took.
type Report struct {
	Position game.Position
	Winner   game.Outcome
	Nodes    uint64
	// Moves holds the move that wins, or in a lost position the moves that were searched.
	Moves []MoveCost
}

// A MoveCost is a move, and the nodes that its search took.
type MoveCost struct {
	Cell  game.Cell
	Nodes uint64
}

// A Verdict is a proved result. Move wins if the mover does. The win needs the cells
// of Empty to be empty, and the loser to have the stones of Loser. Pairs and Harmless are as in the search's zones.
type Verdict struct {
	MoverWins              bool
	Move                   game.Cell
	Empty, Loser, Harmless game.Set
	Pairs                  [][2]game.Cell
}

// A Store keeps results beyond the tables' life. It is slow, and is asked rarely.
type Store interface {
	Get(p game.Position, drawGoesTo game.Colour) (Verdict, bool)
	Put(p game.Position, drawGoesTo game.Colour, v Verdict, nodes uint64)
	// LeastNodes returns the cost from which a verdict is worth a Put.
	LeastNodes() uint64
	// Recall returns the next few of a board's lemmas, each once.
	Recall(b *game.Board, drawGoesTo game.Colour) (lemmas []Lemma, more bool)
}

// A Bookmark keeps how far a search has come, for a later run.
type Bookmark interface {
	// LeastNodes returns the cost from which a position is worth a Note, or a Drop once it is proved.
	LeastNodes() uint64
	Note(a Attempt)
	Drop(p game.Position)
}

var (
	// ErrStopped is the error when a job is stopped before its certificate is complete.
	ErrStopped = errors.New("stopped before the certificate was complete")
	// ErrContradiction is the error when the results of searches do not fit together.
	ErrContradiction = errors.New("the solver's results contradict each other")
)
