package split

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/wire"
)

const rootPrefix = "root"

// RootStep returns the task of solving a whole position within a positive time, with no splitting.
// The game must not be over. The same arguments give the same ID, so a step outlives a restart of its coordinator.
func RootStep(p game.Position, limit time.Duration) Task {
	message := wire.Task{Header: wire.Header{Board: p.Board}, Position: p, Time: limit}.Encode()
	sum := sha256.Sum256(message)
	return Task{TaskID(fmt.Sprintf("%s%x", rootPrefix, sum[:16])), message}
}

// IsRoot reports whether the task is a [RootStep].
func (id TaskID) IsRoot() bool { return strings.HasPrefix(string(id), rootPrefix) }

// A RootResult is the answer to a [RootStep].
type RootResult struct {
	Position game.Position
	// Time is that of the step. If it ran out, Winner is unknown.
	Time   time.Duration
	Winner game.Outcome
	// Move wins or holds the draw, or is [game.NoCell].
	Move  game.Cell
	Nodes uint64
	Basis basis.Basis
}

// Validate returns an error if the position could not have this result.
func (r RootResult) Validate() error {
	return wire.Root{Position: r.Position, Winner: r.Winner, Move: r.Move}.Validate()
}

// Root returns the result of a root step, and false for any other answer.
func (a *Answer) Root() (RootResult, bool) {
	m := &a.message
	if m.Root == nil {
		return RootResult{}, false
	}
	r := RootResult{m.Root.Position, m.Root.Time, m.Root.Winner, m.Root.Move, m.Nodes, m.Basis}
	if r.Winner == game.Unknown {
		r.Basis = basis.Unknown
	}
	return r, true
}
