// Package builtin has the trained networks that come with the program. Each is read when it is first asked for.
package builtin

import (
	"bytes"
	"embed"
	"fmt"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network"
)

//go:embed models
var files embed.FS

var (
	players = [...][]func() *network.Model{
		game.Unlur: {lazily("unlur.net"), lazily("unlur-b.net"), lazily("unlur-c.net")},
		game.Hex:   {lazily("hex.net")},
	}
	guides = [...]func() *network.Model{game.Unlur: lazily("unlur.guide"), game.Hex: lazily("hex.guide")}
)

// Players returns a function for each network that plays a game, the strongest first.
func Players(kind game.Kind) []func() *network.Model { return players[kind] }

// Guide returns the network that guides the proofs of a game.
func Guide(kind game.Kind) *network.Model { return guides[kind]() }

func lazily(name string) func() *network.Model {
	return sync.OnceValue(func() *network.Model {
		data, _ := files.ReadFile("models/" + name) // A missing file reads as an empty one, which is broken too.
		m, err := network.Read(bytes.NewReader(data))
		if err != nil {
			panic(fmt.Sprintf("the built-in network %s is broken: %v", name, err))
		}
		return m
	})
}
