package core

import (
	"unlur/game"
	"unlur/solver/internal/record"
)

// This file has what a search needs of an engine when it is split into tasks.

// A Budget ends a task: after Most nodes, or after Least once one of its numbers has reached its limit.
// The task reports the positions that have cost Notable nodes, and its own.
type Budget struct {
	Least, Most, Notable uint64
	Limits               Numbers
}

// A Part is a section of a certificate that offers lemmas to later ones.
type Part struct {
	Section []byte
	Offers  []Offer
}

// An Offer is what the search knows of an offered lemma, beside what the checker works out.
type Offer struct {
	// Loser has the loser's stones in the position in which the lemma was proved.
	Loser game.Set
	// Move is the winner's stone that led there, if the win by that move is worth knowing too.
	Move  game.Cell
	Nodes uint64
}

// A Splitter is the part of a [Worker] that serves a split search.
type Splitter interface {
	// Step searches the job's position within a budget. If it proves it, that is the last of the lemmas.
	Step(job Job, b Budget) (found Findings, proved bool)
	// Learn takes in the findings of another search, which must all be of one board.
	Learn(drawGoesTo game.Colour, found Findings)
	// CertifyPart returns a part that offers those of the lemmas that the header's winner wins.
	// It cites the certified lemmas that this worker has learnt.
	CertifyPart(h record.Header, job Job, lemmas []Lemma) (Part, error)
	// NewTree starts the top of a split search, at most depth moves deep. The worker may have
	// several, and use one at a time.
	NewTree(job Job, depth int) Tree
}

// A Tree is the top of a search whose leaves are tasks. It runs df-pn on the worker's tables,
// and takes each position that has cost less than a Grain for a leaf.
type Tree interface {
	// Assign returns a leaf that has no task, and notes that it has one now. It reports false if there is none.
	Assign(g Grain) (Leaf, bool)
	// Finish ends the task of a leaf, once the worker has learnt its findings.
	Finish(leaf LeafID, outcome TaskOutcome, g Grain)
	// Drain returns what the tree itself has proved, and the tasks that it no longer needs, since the last call.
	Drain() (proved []Lemma, needless []LeafID)
	// Result returns the root's lemma, if it is proved.
	Result() (Lemma, bool)
	// Left estimates the nodes that the proof still needs.
	Left(g Grain) float64
}

// A Grain is the nodes at which a position is split, and those at which its result is reported.
type Grain struct{ Split, Notable uint64 }

// A LeafID names one task of a tree.
type LeafID uint64

// A Leaf is a position for a task.
type Leaf struct {
	ID       LeafID
	Position game.Position
	Limits   Numbers
	// Deepest is set if the tree may not split the position.
	Deepest bool
}

// A TaskOutcome is how a task has ended.
type TaskOutcome struct {
	Nodes uint64
	// Proved is set if the task says that it has proved the leaf. Lemma, if not nil, is the last that it has reported.
	Proved bool
	Lemma  *Lemma
	// GivenUp keeps the leaf from getting another task.
	GivenUp bool
}

// HeaderOf returns the header of a section that proves a win of the job's search, and may cite others.
func HeaderOf(job Job, winner game.Colour) record.Header {
	allowsDraw := job.Position.Board.Goals().AllowsDraws() && winner == job.DrawGoesTo
	return record.Header{Position: job.Position, Winner: winner, AllowsDraw: allowsDraw, MayAssume: true}
}

// CertifyAll returns the parts that offer some lemmas. The last lemma is the last offer, unless it
// is one that ends the game.
func CertifyAll(w Splitter, job Job, lemmas []Lemma) (parts []Part, err error) {
	if len(lemmas) == 0 {
		return nil, nil
	}
	last := lemmas[len(lemmas)-1].Winner()
	for _, winner := range [...]game.Colour{last.Other(), last} {
		part, err := w.CertifyPart(HeaderOf(job, winner), job, lemmas)
		if err != nil {
			return nil, err
		}
		if len(part.Offers) > 0 {
			parts = append(parts, part)
		}
	}
	return parts, nil
}
