// Package playout evaluates positions by random playouts. It needs no training, so it serves every rule set.
package playout

import (
	"slices"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval"
)

// PerEvaluation is the number of playouts that make one evaluation. They take about as long as a network does.
const PerEvaluation = 20

// The policy adds some imaginary playouts to each move's all-moves-as-first results.
const (
	evenPrior   = 8 // half of them won, for every move
	bridgePrior = 8 // all won, for the repair of a bridge
	borderPrior = 8 // all lost, for a border cell with no stone beside it
)

// Evaluator is the [eval.Evaluator] that runs playouts. The value of a position is the mover's mean score in them.
// The prior of a move is in proportion to the mover's mean score in the playouts that included it.
type Evaluator struct{}

// Evaluate implements [eval.Evaluator].
func (Evaluator) Evaluate(requests []eval.Request, results []eval.Evaluation) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for i := range requests {
		w.evaluate(&requests[i], &results[i])
	}
}

// A workspace is the memory that one goroutine needs for an evaluation.
type workspace struct {
	blank, start, current board
	moves                 []point
	// counts holds, by colour and point, the playouts in which the colour played there.
	counts [2][pointLimit]count
}

// A count is some playouts, with 2 points for each win and 1 for each draw.
type count struct{ playouts, points int32 }

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) evaluate(r *eval.Request, out *eval.Evaluation) {
	w.setUp(r.Position, r.LastMove)
	var winner game.Outcome
	w.moves, winner = w.start.sensibleMoves(w.moves[:0])
	out.Reset(r.Position.ToMove, winner)
	if winner != game.Unknown {
		return
	}
	out.Chance = w.runPlayouts(random(r.Seed))
	out.Moves = w.appendPolicy(out.Moves)
	for colour := range out.AMAF {
		out.AMAF[colour] = w.appendTallies(out.AMAF[colour], game.Colour(colour))
	}
}

func (w *workspace) setUp(p game.Position, last game.Cell) {
	if w.blank.board != p.Board {
		w.blank = *newBoard(p.Board)
	}
	w.start.copyFrom(&w.blank)
	w.start.setUp(p, last)
}

// runPlayouts fills in the counts, and returns the mover's mean score.
func (w *workspace) runPlayouts(rng random) float32 {
	start, b, mover := &w.start, &w.current, w.start.mover
	clear(w.counts[game.Black][:start.size])
	clear(w.counts[game.White][:start.size])
	var total int32
	for range PerEvaluation {
		b.copyFrom(start)
		points := int32(2 * eval.Score(b.playout(&rng), mover))
		total += points
		colour := mover
		for _, p := range slices.Backward(b.playedSince(start)) {
			c := &w.counts[colour&1][p&pointMask]
			c.playouts++
			c.points += points
			colour, points = colour.Other(), 2-points
		}
	}
	return float32(total) / (2 * PerEvaluation)
}

func (w *workspace) appendPolicy(moves []eval.Move) []eval.Move {
	b := &w.start
	var repairs game.Set
	for r := b.bridgeRepairs(); r != 0; r &= r - 1 {
		repairs = repairs.With(b.cell(b.toward(b.last, r)))
	}
	var sum float32
	for _, p := range w.moves {
		c := w.counts[b.mover][p]
		c = count{c.playouts + evenPrior, c.points + evenPrior}
		if repairs.Has(b.cell(p)) {
			c = count{c.playouts + bridgePrior, c.points + 2*bridgePrior}
		}
		if b.outside[p] != 0 && b.spot(p).around == [2]ring{} {
			c.playouts += borderPrior
		}
		rate := float32(c.points) / float32(c.playouts)
		moves, sum = append(moves, eval.Move{Cell: b.cell(p), Prior: rate}), sum+rate
	}
	for i := range moves {
		moves[i].Prior /= sum
	}
	return moves
}

// appendTallies appends a colour's counts, from cell 0 to the board's last cell.
func (w *workspace) appendTallies(tallies []eval.Tally, colour game.Colour) []eval.Tally {
	const weight = float32(1) / PerEvaluation
	b := &w.start
	for _, c := range w.counts[colour][b.point(0) : b.points[len(b.points)-1]+1] {
		t := eval.Tally{Weight: float32(c.playouts) * weight, Score: float32(c.points) * weight / 2}
		tallies = append(tallies, t)
	}
	return tallies
}
