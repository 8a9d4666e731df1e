package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/know"
)

// A status is what is proved about a position, for its mover.
type status uint8

const (
	open status = iota
	won
	lost
)

// A node is what the table holds for a position.
type node struct {
	status     status
	move       arena.Cell // that wins
	threads    uint8      // that are below this node
	ranked     bool       // the moves have had their closer look
	askedStore bool
	hearsay    bool // another search has given the numbers, and this one has not evaluated the position
	judged     bool // the guide has been asked. It is not while only one move is live
	// proof estimates the work to prove that the mover wins, and disproof that it loses.
	proof, disproof float32
	// candidates also hold the zone, which is complete once the position is proved.
	candidates know.Candidates
	excluded   arena.Set // moves that need no search: fouls, or in Hex vulnerable moves
	visited    arena.Set // the moves whose positions have been looked at
	shortlist  shortlist
}

// live returns the moves that may still win.
func (n *node) live() arena.Set { return n.candidates.Moves().Minus(n.excluded) }

// possible returns the live moves, and those that come back if their pairs are broken.
func (n *node) possible() arena.Set { return n.candidates.Unrefuted.Minus(n.excluded) }

func (n *node) zone() *know.Zone { return n.candidates.Zone() }

func (n *node) win(move arena.Cell, z know.Zone) { n.status, n.move, *n.zone() = won, move, z }

func (n *node) lose(z know.Zone) { n.status, *n.zone() = lost, z }

func (n *node) settle(v *Verdict) {
	if v.MoverWins {
		n.win(v.Move, v.Zone)
	} else {
		n.lose(v.Zone)
	}
}

func (n *node) verdict() Verdict {
	if n.status != won {
		return Verdict{Move: arena.NoCell, Zone: *n.zone()}
	}
	return Verdict{MoverWins: true, Move: n.move, Zone: *n.zone()}
}

// A frame is a position on the path that a worker is searching.
type frame struct {
	depth          int
	asked          arena.Position
	arena.Position       // asked, after Hex's fill-in
	expected       score // for the mover, by the score of the move that led here
	node
	moves     [arena.MaxCells]estimate
	ratings   [arena.MaxCells]rating
	listed    arena.Set // the moves on the shortlist
	looksLost bool

	// Hex's fill-in finds these.
	captured   [2]know.Zone
	vulnerable arena.Set
	halves     know.Halves
	hasHalves  bool

	// The stones under the board's symmetries, by colour, and the symmetries that keep the position.
	images       [2]arena.Images
	views        [2]view
	keptBy       []*arena.Symmetry
	keptByBuffer [arena.MaxSymmetries]*arena.Symmetry

	fresh     bool                  // the table had no node for the position
	loaded    bool                  // the result came from the table of positions
	stored    bool                  // the result is stored already
	announced bool                  // the table counts this thread as below the position
	work      uint64                // nodes spent on the position by all threads, up to savedAt
	savedAt   uint64                // the worker's count of nodes at the last load or save
	worked    arena.Set             // the moves that have had notable work since the frame was entered
	losses    [arena.MaxCells]uint8 // how often the table has then lost that work
}

// reset clears what the frame's previous position has left.
func (f *frame) reset() {
	f.Position, f.hasHalves = f.asked, false
	f.loaded, f.stored, f.announced = false, false, false
	f.worked, f.losses = arena.Set{}, [arena.MaxCells]uint8{}
}

// winner returns the colour that wins a proved frame.
func (f *frame) winner() game.Colour {
	if f.status == won {
		return f.ToMove
	}
	return f.ToMove.Other()
}

// below returns the next frame, set to the position after the move m.
func (w *Worker) below(f *frame, m arena.Cell) *frame {
	child := &w.frames[f.depth+1]
	child.asked, child.depth = f.Play(m), f.depth+1
	child.expected = -f.ratings[m].score
	return child
}

// spent returns the nodes that the frame's position has cost so far.
func (w *Worker) spent(f *frame) uint64 { return f.work + w.Nodes - f.savedAt }
