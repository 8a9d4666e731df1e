package core

import (
	"unlur/game"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/eval/network"
)

// Guides are the models that order a search. Without one, playouts serve.
type Guides struct{ Network *network.Model }

// GuidesFor returns the built-in guides of a board. None knows first-shape, where the colours have other goals.
func GuidesFor(b *game.Board, off Switches) Guides {
	if off.NoModel || b.Rules() == game.FirstShape {
		return Guides{}
	}
	return Guides{Network: builtin.Guide(b.Kind())}
}
