// Package guide gives the search its opinion of which moves look best, and how hard they look to prove.
// It decides no result, and an audit can skip it.
//
// The opinion is that of the game's built-in network. Where that is of little use, it comes from
// random playouts, which run 64 at a time on the chains that the search has found already.
package guide

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/order"
)

// A Guide implements [order.Guide]. It is large, and belongs to one thread.
type Guide struct {
	// NoModel leaves out the network, and Own is [core.Config.Guide].
	NoModel bool
	Own     func(*game.Board) core.Network

	arena    *arena.Arena
	builtIn  *network.Runner
	network  core.Network
	playouts playouts
}

// Reset points the guide at an arena.
func (g *Guide) Reset(a *arena.Arena) {
	if g.arena == a {
		return
	}
	if g.builtIn != nil {
		g.builtIn.GiveBack()
	}
	g.arena, g.playouts.arena, g.builtIn, g.network = a, a, nil, nil
	// No network has learnt a game in which the colours race for the same goals.
	if g.NoModel || !a.Goals.Exclusive() {
		return
	}
	if g.Own != nil {
		g.network = g.Own(a.Board)
	}
	if g.network == nil {
		g.builtIn = builtin.Guide(a.Board.Kind()).Borrow(a.Board)
		g.network = g.builtIn
	}
}

const (
	// The network costs as much on a full board as on an empty one. With one cell in this many
	// left, playouts do better.
	crowdedBoard = 7
	// The network knows no draws. Where one is possible, playouts do better with this many cells left.
	drawnEnding = 14
)

// Judge implements [order.Guide]. The same question always gets the same answer.
func (g *Guide) Judge(p arena.Position, chains *[2]arena.Chains, moves arena.Set, o *order.Opinion) {
	a, empty := g.arena, chains[p.ToMove].Empty.Len()
	if g.network == nil || empty*crowdedBoard <= a.All.Len() || a.Goals.AllowsDraws() && empty <= drawnEnding {
		g.playouts.judge(p, chains, moves, o)
		return
	}
	o.Score = 2*g.network.Advise(a.BoardPosition(p), p.Mover().Hash(p.Opponent().Hash(0)), o.Logits[:]) - 1
}

// Value returns the score of the unfinished position p.
func (g *Guide) Value(p arena.Position) float64 {
	var chains [2]arena.Chains
	var o order.Opinion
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
