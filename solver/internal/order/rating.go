package order

import (
	"math"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
)

// A Guide gives its opinion of the moves of an unfinished position, whose chains are given by colour.
type Guide interface {
	Judge(p arena.Position, chains *[2]arena.Chains, moves set, o *Opinion)
}

// An Opinion is what a guide makes of a position.
type Opinion struct {
	// Score is near 1 if the mover wins with a short proof, and near -1 if it
	// loses with one. It is near 0 if the proof is long, or the winner in doubt.
	Score float32
	// Logits holds the log-odds that a move is the one to search first: the cheapest win, or the strongest defence.
	Logits [arena.MaxCells]float32
}

// Best returns the first move with the highest logit, of a set that is not empty.
func (o *Opinion) Best(moves set) cell {
	best := moves.First()
	for m := range moves.All() {
		if o.Logits[m] > o.Logits[best] {
			best = m
		}
	}
	return best
}

// A rating is the guide's opinion of one move, in two bytes.
type rating struct {
	score   Score
	penalty penalty
}

// A Score is an opinion's score in 127ths. It sets a move's first numbers.
type Score int8

// A penalty says how unlikely a move is to be the cheapest win, in eighths of a nat. The move's proof number is
// multiplied by e to that many nats, its handicap. That stays as the numbers grow, so the search leaves a likely move
// only when it has proved costly.
type penalty uint8

const (
	fullScore       = 127
	penaltiesPerNat = 8
	maxPenalty      = math.MaxUint8

	// slope is the logarithm of the first numbers of a move that scores 0.
	slope = 5.5
	// For each unit by which its logit lies below the best, a move loses this much score, and gets this many nats.
	scorePerLogit = 0.06
	natsPerLogit  = 0.55
	// nearLemma is the nats taken off the penalty of a move after which a stored win fits but for one cell.
	nearLemma = 0.4
)

// firstNumbers is indexed by score, and handicaps by penalty.
var firstNumbers, handicaps = func() (numbers [256]core.Numbers, handicaps [256]float64) {
	for i := range 256 {
		value := float64(Score(i)) / fullScore
		numbers[i].Proof, numbers[i].Disproof = float32(math.Exp(slope*(1-value))), float32(math.Exp(slope*(1+value)))
		handicaps[i] = float64(float32(math.Exp(min(20, float64(i)/penaltiesPerNat))))
	}
	return numbers, handicaps
}()

func penaltyOf(nats float32) penalty { return penalty(max(0, min(maxPenalty, penaltiesPerNat*nats))) }

// Rate turns the guide's opinion into a rating of each move. Without the policy, all are rated alike.
// [Node.Shortlist] must follow.
func (n *Node) Rate(o *Opinion, possible set, policy bool) {
	best := o.Logits[o.Best(possible)]
	for m := range possible.All() {
		var gap float32
		if policy {
			gap = best - o.Logits[m]
		}
		// The conversion forbids a fused multiply-add, whose rounding would vary by machine.
		score := Score(fullScore * max(-1, o.Score-float32(scorePerLogit*gap)))
		n.ratings[m] = rating{score, penaltyOf(natsPerLogit * gap)}
	}
	n.Guided = true
}

// RateAlike gives every move the expected score, without asking the guide.
func (n *Node) RateAlike(possible set) {
	n.shortlist.others = rating{score: n.Expected}
	n.RestoreRatings(possible)
}

// ExpectedAfter returns the opponent's score after a move.
func (n *Node) ExpectedAfter(m cell) Score { return -n.ratings[m].score }

// The guide and H-search are both slow, so these scores say when one of them is not worth its time.
const (
	// Above this the mover is likely to have a winning connection already.
	imminentWin Score = 55
	// From this on the mover is expected to win, so the opponent's connections would prune little.
	likelyWin Score = 32
	// Below this no move is likely to win by a stored lemma.
	hopeless Score = -25
	// Below this the mover is likely to lose soon, whatever it plays.
	imminentLoss Score = -40
)

// ExpectsImminentWin reports whether the mover's own connections are worth looking for.
func (n *Node) ExpectsImminentWin() bool { return n.Expected > imminentWin }

// ExpectsWin reports whether the opponent's connections can wait for the guide's opinion.
func (n *Node) ExpectsWin() bool { return n.Expected >= likelyWin }

// GuideExpectsWin is ExpectsWin by the ratings of the position's own moves.
func (n *Node) GuideExpectsWin(possible set) bool {
	return n.ratings[n.Strongest(possible)].score >= likelyWin
}

// NeedsGuide reports whether the order of the moves matters. It hardly does
// if there is only one, or if there are a few that are all expected to lose soon.
func (n *Node) NeedsGuide(live set) bool {
	const fewMoves = 4
	return live.Several() && (n.Expected >= imminentLoss || live.Len() > fewMoves)
}

// NeedsNewRatings reports whether the shortlist is used up, or whether a
// position that has cost the given nodes is harder than it looked without the guide.
func (n *Node) NeedsNewRatings(live set, nodes uint64) bool {
	const patience = 20
	switch {
	case !live.Several():
		return false
	case n.Guided:
		return !live.Meets(n.listed)
	}
	return n.NeedsGuide(live) || nodes > patience
}

// Promising returns the moves for which it is worth looking up lemmas, and false if the position has too little hope.
func (n *Node) Promising(live set) (set, bool) {
	return live.Intersect(n.listed), n.Guided && live.Several() && n.ratings[n.Strongest(live)].score >= hopeless
}

// NoLemma is the mismatches of a move for which no lemma was looked up.
const NoLemma = math.MaxInt32

// Rank adjusts a move's penalty by the cells in which the nearest stored win fails to fit the position after it.
// A win that nearly fits will share much of its proof. It must be called for each move, and then [Node.Shortlist].
func (n *Node) Rank(m cell, mismatches int) {
	nats := float32(n.ratings[m].penalty)/penaltiesPerNat + nearLemma
	n.ratings[m].penalty = penaltyOf(nats - nearLemma/float32(mismatches))
}
