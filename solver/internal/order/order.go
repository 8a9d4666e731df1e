// Package order chooses what the search works on next. It has the guide's ratings of the moves,
// the proof and disproof numbers, and df-pn's limits.
//
// It decides no result, and an audit can skip it. It never sees a result, a zone or the
// tables: it is given a set of moves and picks one, and the search checks that pick.
package order

import (
	"math"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// Saved is the part of a [Node] that the transposition table keeps.
type Saved struct {
	// Numbers are those of the position, for its mover.
	core.Numbers
	// Guided is set once the guide has rated the moves, and Ranked once lemmas have adjusted those ratings.
	Guided, Ranked bool
	shortlist      shortlist
}

// A Node is the state of one position on the search's path.
//
// Its methods take some of the position's moves. The live moves are those that still need a search.
// The possible ones also include the moves in pairs, which come back if their pair is broken.
type Node struct {
	Saved
	// Expected is the mover's score, as the rating of the move that led here predicts it.
	Expected Score
	// LooksLost is set by [Node.Update] if a loss looks much easier to prove than a win.
	LooksLost bool

	moves   [arena.MaxCells]Move
	ratings [arena.MaxCells]rating
	listed  set                   // the moves on the shortlist
	worked  set                   // the moves that have had notable work since the node was entered
	dropped [arena.MaxCells]uint8 // how often the table has then dropped that work
}

// A Move has the numbers of a move: the work to prove that it wins, and that it loses.
type Move struct {
	core.Numbers
	// Threads counts the threads that are searching below it.
	Threads uint8
}

const (
	// A position looks lost once a win seems this many times harder to prove than a loss.
	// Below that, refuting its moves one by one too often puts off the move that wins.
	sureLoss = 14
	// brokenPairs is the share of the moves in pairs that are expected to need a refutation after all.
	brokenPairs = 0.3
	// crowding makes a move look this much harder to win by, for each thread that is below it.
	crowding = 0.3
	// MaxNumber bounds all numbers.
	MaxNumber = 1e30
)

// Enter forgets what belongs to the node's last visit.
func (n *Node) Enter() { n.worked, n.dropped = set{}, [arena.MaxCells]uint8{} }

// Estimate gives the moves their first numbers, from their scores.
func (n *Node) Estimate(possible set) {
	for m := range possible.All() {
		n.moves[m] = Move{Numbers: firstNumbers[uint8(n.ratings[m].score)]}
	}
}

// Move returns the numbers of a move, which the caller may update.
func (n *Node) Move(m cell) *Move { return &n.moves[m] }

// Negate turns the numbers of the position after a move into those of the move.
func Negate(after core.Numbers) core.Numbers {
	return core.Numbers{Proof: after.Disproof, Disproof: after.Proof}
}

// Update sets the position's numbers from those of its moves. A proof
// needs the cheapest win among them, and a disproof a refutation of each.
func (n *Node) Update(moves, inPairs set) {
	least := n.leastPenalty(moves)
	proof, disproof := math.Inf(1), 0.0
	for m := range moves.All() {
		disproof += float64(n.moves[m].Disproof)
		if cost := float64(n.moves[m].Proof) * handicaps[n.ratings[m].penalty-least]; cost < proof {
			proof = cost
		}
	}
	for m := range inPairs.All() {
		disproof += float64(brokenPairs * float64(n.moves[m].Disproof))
	}
	n.Proof, n.Disproof = float32(min(proof, MaxNumber)), float32(min(disproof, MaxNumber))
	n.LooksLost = proof > sureLoss*disproof
}

// Resume takes over the numbers that another search has come to, whatever they are.
func (s *Saved) Resume(numbers core.Numbers) {
	usable := func(number float32) float32 {
		if math.IsNaN(float64(number)) {
			return 1
		}
		return max(1, min(number, MaxNumber))
	}
	s.Numbers = core.Numbers{Proof: usable(numbers.Proof), Disproof: usable(numbers.Disproof)}
}

// A Choice is the move to search next.
type Choice struct {
	Move cell
	// handicap multiplies the move's proof number, and rival is the next best such product.
	handicap, rival float64
}

// Unrivalled chooses a move that no other competes with.
func Unrivalled(m cell) Choice { return Choice{m, 1, math.Inf(1)} }

// Choose picks one of the moves that were last given to [Node.Update].
//
// Where the mover may win, that is the move with the cheapest win. Where it clearly looks lost, every move needs
// a refutation. With focus they are then finished one by one, the strongest first, so that each can use the lemmas
// of those before.
func (n *Node) Choose(moves set, focus bool) Choice {
	if n.LooksLost && focus {
		return Unrivalled(n.Strongest(moves))
	}
	next, _ := n.Cheapest(moves, func(m cell, cost float64) float64 {
		return cost * (1 + crowding*float64(n.moves[m].Threads))
	})
	return next
}

// Cheapest picks the move whose win looks cheapest, once adjust has changed each cost. It reports
// false if all are infinite.
func (n *Node) Cheapest(moves set, adjust func(m cell, cost float64) float64) (next Choice, found bool) {
	least, cheapest := n.leastPenalty(moves), math.Inf(1)
	next.rival = cheapest
	for m := range moves.All() {
		handicap := handicaps[n.ratings[m].penalty-least]
		if cost := adjust(m, float64(n.moves[m].Proof)*handicap); cost < cheapest {
			next, cheapest, found = Choice{m, handicap, cheapest}, cost, true
		} else if cost < next.rival {
			next.rival = cost
		}
	}
	return next, found
}

// Strongest returns the move with the best score, among those with the fewest threads below them.
func (n *Node) Strongest(moves set) cell {
	best := moves.First()
	for m := range moves.All() {
		threads, fewest := n.moves[m].Threads, n.moves[best].Threads
		if threads < fewest || threads == fewest && n.ratings[m].score > n.ratings[best].score {
			best = m
		}
	}
	return best
}

// leastPenalty returns the penalty of the likeliest move, which gets no handicap.
func (n *Node) leastPenalty(moves set) penalty {
	least := penalty(maxPenalty)
	for m := range moves.All() {
		least = min(least, n.ratings[m].penalty)
	}
	return least
}

// A position with halves has two children, with the same colour to move. They take the places of the moves 0 and 1.

// ChooseHalf sets the position's numbers from those of its halves, and picks the half with the cheaper win.
func (n *Node) ChooseHalf() Choice {
	next, rival := cell(0), cell(1)
	if n.moves[rival].Proof < n.moves[next].Proof {
		next, rival = rival, next
	}
	n.Proof, n.Disproof = n.moves[next].Proof, min(n.moves[next].Disproof+n.moves[rival].Disproof, MaxNumber)
	return Choice{Move: next, handicap: 1, rival: float64(n.moves[rival].Proof)}
}

// Refuted has the numbers of a half that the mover is proved to lose.
var Refuted = core.Numbers{Proof: float32(math.Inf(1))}
