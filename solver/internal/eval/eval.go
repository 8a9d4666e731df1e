// Package eval defines the [Evaluator], which gives a tree search a policy and a value for each position.
// The two implementations are a neural network, in eval/network, and random playouts, in eval/playout.
package eval

import (
	"sync"
	"sync/atomic"

	"unlur/game"
)

// An Evaluator judges positions. Any number of goroutines may call it at once.
type Evaluator interface {
	// Evaluate sets results[i] to the evaluation of requests[i], and reuses the memory of the result's slices.
	// A result depends on its own request alone, and not on the rest of the batch or on earlier calls.
	Evaluate(requests []Request, results []Evaluation)
}

// A Request is a position to judge. Neither colour may have won or fouled in it.
type Request struct {
	Position game.Position
	// LastMove led to the position. It is [game.NoCell] if that is not known.
	LastMove game.Cell
	// Seed makes the evaluator's random choices: the symmetry that a network sees, or the moves of the playouts.
	Seed uint64
	// Temperature applies to a network's policy. Playouts ignore it.
	Temperature Temperature
}

// A Temperature divides the logits of the moves, so that a higher one makes their priors more alike.
type Temperature float32

// AsTrained leaves the priors as training made them.
const AsTrained Temperature = 1

// An Evaluation is a policy and a value.
type Evaluation struct {
	// Winner is set if the rules decide the position within a move: the mover wins at once, or every move fouls or
	// lets the opponent win at once, or the board is full and drawn. That much is proved, and there are then no Moves.
	Winner game.Outcome
	// Chance is the mover's expected score, in which a draw counts half.
	Chance float32
	// Moves lists every move that neither fouls nor lets the opponent win at once. The priors add up to 1.
	Moves []Move
	// AMAF holds the all-moves-as-first results of playouts, by colour and then by cell. A network leaves it empty.
	AMAF [2][]Tally
}

// A Move is a cell with the probability that it is the one to play.
type Move struct {
	Cell  game.Cell
	Prior float32
}

// A Tally sums up the playouts in which a colour played on a cell, at any time. Weight counts those playouts, and
// Score what the colour scored in them. The playouts of one evaluation together have a weight of 1.
type Tally struct{ Weight, Score float32 }

// Reset empties the evaluation and keeps its memory. If the winner is known, that completes it.
func (e *Evaluation) Reset(mover game.Colour, winner game.Outcome) {
	*e = Evaluation{winner, Score(winner, mover), e.Moves[:0], [2][]Tally{e.AMAF[0][:0], e.AMAF[1][:0]}}
}

// Score returns what an outcome is worth to colour c: 1 for a win, 0 for a loss, and otherwise a half.
func Score(o game.Outcome, c game.Colour) float32 {
	switch o {
	case c.Wins():
		return 1
	case c.Other().Wins():
		return 0
	}
	return 0.5
}

// One evaluates a single position.
func One(e Evaluator, r Request) Evaluation {
	results := make([]Evaluation, 1)
	e.Evaluate([]Request{r}, results)
	return results[0]
}

// Parallel returns an evaluator that shares each batch among at most the given number of goroutines.
func Parallel(e Evaluator, threads int) Evaluator { return parallel{e, threads} }

type parallel struct {
	evaluator Evaluator
	threads   int
}

func (p parallel) Evaluate(requests []Request, results []Evaluation) {
	threads := min(p.threads, len(requests))
	if threads <= 1 {
		p.evaluator.Evaluate(requests, results)
		return
	}
	var taken atomic.Int64
	work := func() {
		for end := taken.Add(1); end <= int64(len(requests)); end = taken.Add(1) {
			p.evaluator.Evaluate(requests[end-1:end], results[end-1:end])
		}
	}
	var others sync.WaitGroup
	for range threads - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
