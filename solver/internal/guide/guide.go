// Package guide owns the searches' opinions: which moves look best, and how hard
// they look to prove. An opinion orders work and never decides a result.
//
// It comes from a network for all boards of the game, or under first-shape from random playouts.
package guide

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval/network"
)

// Logits holds the log-odds of each move being the one to search first: the cheapest win, or else the strongest defence.
type Logits = [arena.MaxCells]float32

// An Opinion is what a guide makes of a position.
type Opinion struct {
	// Score is near 1 if the mover wins with a short proof, near -1 if it loses with one, and near 0 if either is long or in doubt.
	Score  float32
	Logits Logits
}

// A Guide scores moves on one arena. It is large, and belongs to one thread.
type Guide struct {
	arena     *arena.Arena
	models    core.Guides
	evaluator *network.Runner
	playouts  playouts
}

// Reset points the guide at an arena, with the models for its board.
func (g *Guide) Reset(a *arena.Arena, m core.Guides) {
	if g.arena == a && g.models == m {
		return
	}
	if g.evaluator != nil {
		g.evaluator.GiveBack()
	}
	g.arena, g.models, g.playouts.arena, g.evaluator = a, m, a, nil
	if m.Network != nil {
		g.evaluator = m.Network.Borrow(a.Board)
	}
}

// The network costs as much on a full board as on an empty one. With one cell in this many left, playouts serve better.
const crowdedBoard = 7

// The models know no draws. Where one is possible, playouts serve better with this many cells left.
const drawnEnding = 14

// Judge gives an opinion of the given moves of p, whose chains are given by colour.
// The same question always gets the same answer.
func (g *Guide) Judge(p arena.Position, chains *[2]arena.Chains, moves arena.Set, o *Opinion) {
	empty := chains[p.ToMove].Empty.Len()
	switch {
	case g.arena.Draws && empty <= drawnEnding:
		g.playouts.judge(p, chains, moves, o)
	case g.evaluator != nil && empty*crowdedBoard > g.arena.All.Len():
		view := network.View(p.Mover().Hash(p.Opponent().Hash(0)) % network.Views)
		o.Score = 2*g.evaluator.Advise(g.arena.BoardPosition(p), view, o.Logits[:]) - 1
	default:
		g.playouts.judge(p, chains, moves, o)
	}
}

// Value returns the score of the unfinished position p.
func (g *Guide) Value(p arena.Position) float64 {
	var chains [2]arena.Chains
	var o Opinion
	g.arena.FindBothChains(&chains, p)
	mover, threats := &chains[p.ToMove], chains[p.ToMove.Other()].Wins
	if !mover.Wins.IsEmpty() {
		return 1
	}
	moves := mover.Empty.Minus(mover.Fouls)
	for threat := range threats.All() {
		moves = moves.Intersect(threat.Set())
	}
	if moves.IsEmpty() {
		return -1
	}
	g.Judge(p, &chains, moves, &o)
	return float64(o.Score)
}

// BestMove returns the first move with the highest logit, of a set that is not empty.
func BestMove(logits *Logits, moves arena.Set) arena.Cell {
	best := moves.First()
	for m := range moves.All() {
		if logits[m] > logits[best] {
			best = m
		}
	}
	return best
}
