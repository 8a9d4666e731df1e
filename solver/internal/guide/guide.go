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
	// exchanged, if not nil, is the board on which the network sees each position with its colours exchanged.
	exchanged *game.Board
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
	g.exchanged = nil
	if g.NoModel {
		return
	}
	if g.Own != nil {
		g.network = g.Own(a.Board)
	}
	// The built-in guide knows a Y against a line, with Black's the Y. It misleads where the goals are alike.
	b, s := a.Board, a.Board.Settings()
	if g.network != nil || !a.Goals.AreComplementary() {
		return
	}
	if s.Goal[game.White] == game.Y {
		s.Goal = [2]game.Shapes{s.Goal[game.White], s.Goal[game.Black]}
		rules, _ := s.Rules() // The settings stay valid, and fit the board.
		b, _ = game.NewBoard(game.Unlur, b.Size(), rules)
		g.exchanged = b
	}
	g.builtIn = builtin.Guide(b.Kind()).Borrow(b)
	g.network = g.builtIn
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
	seen := a.BoardPosition(p)
	if g.exchanged != nil {
		seen.Board, seen.ToMove = g.exchanged, p.ToMove.Other()
		seen.Stones = [2]game.Set{seen.Stones[game.White], seen.Stones[game.Black]}
	}
	o.Score = 2*g.network.Advise(seen, p.Mover().Hash(p.Opponent().Hash(0)), o.Logits[:]) - 1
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
