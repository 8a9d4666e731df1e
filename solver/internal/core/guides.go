package core

import (
	"unlur/game"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/dense"
	"unlur/solver/internal/eval/network"
)

// Guides are the models that order a search. A board's own comes before the network. Without either, playouts serve.
type Guides struct {
	Board   *dense.Model
	Network *network.Model
}

// GuidesFor returns the built-in guides of a board. None knows first-shape, where the colours have other goals.
func GuidesFor(b *game.Board, off Switches) Guides {
	if off.NoModel || b.Rules() == game.FirstShape {
		return Guides{}
	}
	if m := builtin.BoardModel(b); m != nil && !off.NoBoardModel {
		return Guides{Board: m}
	}
	return Guides{Network: builtin.Guide(b.Kind())}
}
