package solver

import (
	"errors"
	"io"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval/network"
)

// A Guide is a network that orders the solver's moves in one game. It changes the work, and never a winner.
type Guide struct{ net *network.Model }

// ReadGuide reads the file of a network that was trained as a guide.
func ReadGuide(r io.Reader) (*Guide, error) {
	net, err := network.Read(r)
	if err != nil {
		return nil, err
	}
	if !net.Guide {
		return nil, errors.New("the network is a player, and not a guide")
	}
	return &Guide{net}, nil
}

// networkFor is [core.Config.Guide]. A guide for the standard goals helps without fouls too.
func (g *Guide) networkFor(b *game.Board) core.Network {
	if g == nil || g.net.Game != b.Kind() {
		return nil
	}
	if !g.net.Serves(b) && (g.net.Rules != game.Standard || b.Rules().Shared() != game.NoFoul) {
		return nil
	}
	return g.net.Borrow(b)
}
