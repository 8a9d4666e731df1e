// Package builtin owns the trained models that come with the program. Each is read when it is first asked for.
package builtin

import (
	"bytes"
	"embed"
	"fmt"
	"sync"

	"unlur/game"
	"unlur/solver/internal/dense"
	"unlur/solver/internal/eval/network"
)

//go:embed models
var files embed.FS

// Player returns the network that plays a game.
func Player(kind game.Kind) *network.Model { return networks.get(kind.String()+".net", readNetwork) }

// Guide returns the network that guides the proofs of a game.
func Guide(kind game.Kind) *network.Model { return networks.get(kind.String()+".guide", readNetwork) }

// BoardModel returns the model that guides the proofs on one board, or nil if it has none.
func BoardModel(b *game.Board) *dense.Model {
	read := func(data []byte) (*dense.Model, error) { return dense.Decode(data, b) }
	return boardModels.get(fmt.Sprintf("%s-%s.board", b.Kind(), b.Size()), read)
}

func readNetwork(data []byte) (*network.Model, error) { return network.Read(bytes.NewReader(data)) }

var (
	networks    shelf[network.Model]
	boardModels shelf[dense.Model]
)

type shelf[Model any] struct {
	mu     sync.Mutex
	models map[string]*Model
}

func (s *shelf[Model]) get(name string, read func([]byte) (*Model, error)) *Model {
	s.mu.Lock()
	defer s.mu.Unlock()
	m, known := s.models[name]
	if known {
		return m
	}
	if data, err := files.ReadFile("models/" + name); err == nil {
		m, err = read(data)
		if err != nil {
			panic(fmt.Sprintf("the built-in model %s is broken: %v", name, err))
		}
	}
	if s.models == nil {
		s.models = map[string]*Model{}
	}
	s.models[name] = m
	return m
}
