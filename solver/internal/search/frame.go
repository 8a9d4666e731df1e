package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
	"unlur/solver/internal/order"
	"unlur/solver/internal/zone"
)

// A status is what is proved about a position, for its mover.
type status uint8

const (
	open status = iota
	won
	lost
)

// A state is what the search has established about a position.
type state struct {
	// candidates also hold the zone, which is complete once the position is proved.
	candidates zone.Candidates
	excluded   arena.Set // moves that need no search: fouls, or in Hex vulnerable moves
	visited    arena.Set // the moves whose positions have been entered
	status     status
	move       arena.Cell // that wins
	threads    uint8      // that are searching below the position
	askedStore bool
	// remoteEstimate is set if another search has supplied the numbers, and this one has not evaluated the position.
	remoteEstimate bool
}

// live returns the moves that still need a search.
func (s *state) live() arena.Set { return s.candidates.Moves().Minus(s.excluded) }

// possible returns the live moves, and those that come back if their pairs are broken.
func (s *state) possible() arena.Set { return s.candidates.Unrefuted().Minus(s.excluded) }

func (s *state) zone() *zone.Zone { return s.candidates.Zone() }

func (s *state) win(move arena.Cell, z zone.Zone) { s.status, s.move, *s.zone() = won, move, z }

func (s *state) lose(z zone.Zone) { s.status, *s.zone() = lost, z }

func (s *state) verdict() Verdict {
	if s.status != won {
		return Verdict{Move: arena.NoCell, Zone: *s.zone()}
	}
	return Verdict{MoverWins: true, Move: s.move, Zone: *s.zone()}
}

// A Frame is a position on the path that a worker is searching.
type Frame struct {
	state
	Order order.Node

	depth    int
	lastMove arena.Cell
	// reached is the position as the last move left it, and the key of its node. Hex's fill-in turns it into position.
	reached, position arena.Position

	// Hex's fill-in finds these.
	captured   [2]zone.Zone
	vulnerable arena.Set
	halves     know.Halves
	hasHalves  bool

	// The images of each colour's stones under the board's symmetries, and the symmetries that keep the position.
	images          [2]arena.Images
	canonical       [2]canonical
	stabiliser      []*arena.Symmetry
	stabiliserStore [arena.MaxSymmetries]*arena.Symmetry

	// spare holds those of each colour's stones that a lemma may do without.
	spare [2]arena.Set

	isNew     bool   // the position has not been evaluated before, as far as the table knows
	fromTable bool   // the result came from the table of positions
	skipSave  bool   // the result needs no storing
	announced bool   // the table counts this thread as below the position
	work      uint64 // the nodes that all threads had spent on the position at the last load or save
	savedAt   uint64 // the worker's count of nodes at that time
	// workElsewhere is the nodes of other machines since then.
	workElsewhere uint64
}

// winner returns the colour that wins a proved frame.
func (f *Frame) winner() game.Colour {
	if f.status == won {
		return f.position.ToMove
	}
	return f.position.ToMove.Other()
}

// spent returns the nodes that the frame's position has cost so far.
func (w *Worker) spent(f *Frame) uint64 { return f.work + f.workElsewhere + w.Nodes - f.savedAt }
