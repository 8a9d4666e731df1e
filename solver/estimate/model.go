package estimate

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"
	"time"

	"unlur/game"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/eval/network"
)

// A Model is a trained network, which judges positions of every size of one game.
// It never changes, and serves any number of searches at once.
type Model struct {
	net  *network.Model
	name func() string
}

func wrap(net *network.Model) *Model {
	return &Model{net, sync.OnceValue(func() string {
		file := net.Encode()
		return fmt.Sprintf("network-%08x", crc32.ChecksumIEEE(file[:len(file)-crc32.Size]))
	})}
}

// ReadModel reads what [Model.WriteTo] writes.
func ReadModel(r io.Reader) (*Model, error) {
	net, err := network.Read(r)
	if err != nil {
		return nil, err
	}
	return wrap(net), nil
}

// WriteTo writes the model's file, which also holds its shape and the commands that trained it.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	n, err := w.Write(m.net.Encode())
	return int64(n), err
}

// Name is "network-" and the checksum of the model's file.
func (m *Model) Name() string { return m.name() }

// Game returns the game that the model knows.
func (m *Model) Game() game.Kind { return m.net.Game }

// Rules returns a rule set with the goals that the model knows. It plays them with any opening.
func (m *Model) Rules() game.Rules { return m.net.Rules }

// Serves reports whether the model knows the game and the goals of a board.
func (m *Model) Serves(b *game.Board) bool { return m.net.Serves(b) }

// subject names what the model knows.
func (m *Model) subject() string {
	if m.Rules() == game.Standard {
		return m.Game().String()
	}
	return m.Rules().String()
}

// IsGuide reports whether the model orders the solver's moves. Such a model cannot play.
func (m *Model) IsGuide() bool { return m.net.Guide }

var errGuidePlays = errors.New("the network is a guide for the solver, and cannot play")

// CPUTime returns the processor time that all of the model's training took.
func (m *Model) CPUTime() time.Duration { return cpuTime(m.net.Runs) }

// OwnCPUTime is [Model.CPUTime] without the training of any other model that this one started from.
func (m *Model) OwnCPUTime() time.Duration {
	own := m.net.Runs
	for i, run := range m.net.Runs {
		if run.From != "" {
			own = m.net.Runs[i:]
		}
	}
	return cpuTime(own)
}

func cpuTime(runs []network.Run) time.Duration {
	var seconds float64
	for _, run := range runs {
		seconds += run.CPUSeconds
	}
	return time.Duration(seconds * float64(time.Second))
}

var builtIn = [...][]func() *Model{game.Unlur: wrapOnce(game.Unlur), game.Hex: wrapOnce(game.Hex)}

func wrapOnce(kind game.Kind) (models []func() *Model) {
	for _, read := range builtin.Players(kind) {
		models = append(models, sync.OnceValue(func() *Model { return wrap(read()) }))
	}
	return models
}

// BuiltIn returns the strongest model that comes with the program for a game.
func BuiltIn(kind game.Kind) *Model { return builtIn[kind][0]() }

// BuiltInGuide returns the model that orders the solver's moves in a game, as a start for [Train].
func BuiltInGuide(kind game.Kind) *Model { return wrap(builtin.Guide(kind)) }

// AllBuiltIn returns [BuiltIn], and then the game's other models. Each was trained from nothing, by itself.
func AllBuiltIn(kind game.Kind) (models []*Model) {
	for _, read := range builtIn[kind] {
		models = append(models, read())
	}
	return models
}

// PlayoutEngine is the name of the engine that judges by random playouts.
const PlayoutEngine = "playouts"

// modelFor returns the model that plays on b, or nil if random playouts do.
func (c Config) modelFor(b *game.Board) *Model {
	m := c.Model
	if m == nil && b.Goals().AreStandard() {
		m = BuiltIn(b.Kind())
	}
	if c.NoModel || m != nil && m.Rules() == game.Standard && !b.Goals().AreStandard() {
		return nil
	}
	return m
}

// Engine returns the name of the engine that plays on b: a model's, or [PlayoutEngine].
func (c Config) Engine(b *game.Board) string {
	if m := c.modelFor(b); m != nil {
		return m.Name()
	}
	return PlayoutEngine
}
