// Package network evaluates positions with a neural network, which serves every size of one game. It also reads,
// writes and trains such networks. Evaluation runs in bytes, and training in floats.
//
// The trunk holds some channels for each cell. Each residual block adds two
// convolutions to it. The first reads a cell, its six neighbours and the maximum
// over its chain, with a bias from the mean and maximum over the board. The second
// reads the cell and its neighbours. Heads then give each move's logit and the mover's chance.
package network

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network/vector"
)

// A Shape is the architecture of a model.
type Shape struct {
	Blocks int `json:"blocks"`
	// Trunk is the channels of the trunk, and Inner those between a block's two convolutions.
	Trunk int `json:"trunk"`
	Inner int `json:"inner"`
	// ChainPools lets the first convolution of each block read the maximum over a chain.
	ChainPools bool `json:"chain_pools"`
}

const (
	maxBlocks   = 32
	maxChannels = 192
)

// Check returns an error if no model has the shape.
func (s Shape) Check() error {
	if s.Blocks < 1 || s.Blocks > maxBlocks {
		return fmt.Errorf("%d blocks is out of range: use 1 to %d", s.Blocks, maxBlocks)
	}
	for _, n := range []int{s.Trunk, s.Inner} {
		if n < 1 || n > maxChannels || n%vector.TileColumns != 0 {
			return fmt.Errorf("%d channels is out of range: use a multiple of %d, up to %d",
				n, vector.TileColumns, maxChannels)
		}
	}
	return nil
}

// The outputs for each cell. All but the first only serve training.
const (
	outputMove       = iota // the logit of the mover's playing there
	outputReply             // the logit of the opponent's playing there next
	outputOwnChain          // the logit of its ending in the chain with which the mover wins
	outputOtherChain        // the same for the opponent
	headOutputs      = vector.TileColumns
	valueChannels    = 64
)

// A layer is a convolution. Its weights have a row for each tap and input, and a column for each output.
type layer struct {
	taps    int
	weights vector.Matrix
}

func (l layer) inputs() int { return l.weights.Height() / l.taps }

func (l layer) tap(i int) vector.Matrix { return l.weights.Rows(i*l.inputs(), l.inputs()) }

// A dense is a layer with a bias, for one row: a summary of the board.
type dense struct {
	layer
	bias []float32
}

type block struct {
	board         dense
	first, second layer
}

type head struct {
	cells         layer
	hidden, value dense
}

// weights are a model's numbers. The gradients of a loss have the same form.
type weights struct {
	all    []float32 // the memory of everything below
	layers []layer
	input  [2]layer // by the mover's role
	blocks []block
	heads  [2]head // by the mover's role
}

// weights returns the number of weights in a model of the shape.
func (s Shape) weights() (total int) {
	new(weights).layOut(s, func(n int) []float32 {
		total += n
		return nil
	})
	return total
}

func newWeights(s Shape) *weights {
	w := &weights{all: make([]float32, s.weights())}
	free := w.all
	w.layOut(s, func(n int) []float32 {
		taken := free[:n:n]
		free = free[n:]
		return taken
	})
	return w
}

// layOut takes the memory of each part, in the order of the file.
func (w *weights) layOut(s Shape, take func(n int) []float32) {
	newLayer := func(taps, inputs, outputs int) layer {
		l := layer{taps, vector.Matrix{Data: take(taps * inputs * outputs), Width: outputs}}
		w.layers = append(w.layers, l)
		return l
	}
	newDense := func(inputs, outputs int) dense { return dense{newLayer(tapsOfPoint, inputs, outputs), take(outputs)} }
	firstTaps := tapsOfNeighbour
	if s.ChainPools {
		firstTaps = tapsOfChain
	}
	for r := range w.input {
		w.input[r] = newLayer(tapsOfPoint, planes, s.Trunk)
	}
	for range s.Blocks {
		w.blocks = append(w.blocks, block{
			board:  newDense(2*s.Trunk, s.Inner),
			first:  newLayer(firstTaps, s.Trunk, s.Inner),
			second: newLayer(tapsOfNeighbour, s.Inner, s.Trunk),
		})
	}
	for r := range w.heads {
		w.heads[r] = head{
			cells:  newLayer(tapsOfPoint, s.Trunk, headOutputs),
			hidden: newDense(2*s.Trunk, valueChannels),
			value:  newDense(valueChannels, headOutputs),
		}
	}
}

// randomise starts training. What a block or a head adds starts small, so that a deep trunk needs no normalising.
func (w *weights) randomise(rng *rand.Rand) {
	draw := func(l layer, gain float64) {
		size := gain * math.Sqrt(2/float64(l.weights.Height()))
		for i := range l.weights.Data {
			l.weights.Data[i] = float32(size * rng.NormFloat64())
		}
	}
	draw(w.input[0], 1.5)
	copy(w.input[1].weights.Data, w.input[0].weights.Data)
	for _, b := range w.blocks {
		draw(b.board.layer, 0.2)
		draw(b.first, 1)
		draw(b.second, 0.15)
	}
	for _, h := range w.heads {
		draw(h.cells, 0.1)
		draw(h.hidden.layer, 0.5)
		draw(h.value.layer, 0.1)
	}
}

// A Model is a trained network. It never changes, and serves any number of threads.
type Model struct {
	Header
	floats *weights
	bytes  roundedWeights
	// runners holds the working memory that is not in use, as a *sync.Pool for each *game.Board.
	runners sync.Map
}

// A Header says what a model is, and how it was made.
type Header struct {
	Game game.Kind `json:"-"`
	// Rules stands for all rule sets with its goals: see [game.Rules.Shared].
	Rules game.Rules `json:"-"`
	Shape Shape      `json:"shape"`
	// Guide is set if the model orders the solver's moves. Its outputs then mean something else than a player's.
	Guide bool `json:"guide,omitempty"`
	// Runs lists the training that made it, the first run first.
	Runs []Run `json:"runs"`
}

// A Run is one stretch of training.
type Run struct {
	Command    string  `json:"command"`
	CPUSeconds float64 `json:"cpu_seconds"`
	Games      int64   `json:"games"`
	Positions  int64   `json:"positions"`
	// From names the network that this run took as the start of a new one.
	// It is blank if the run went on from its own file.
	From string `json:"from,omitempty"`
}

// roundedWeights are the convolutions in bytes.
type roundedWeights struct {
	input, cells  [2]vector.Kernel
	first, second []vector.Kernel
}

// New returns an untrained model.
func New(kind game.Kind, s Shape, rng *rand.Rand) (*Model, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	w := newWeights(s)
	w.randomise(rng)
	return newModel(Header{Game: kind, Shape: s}, w), nil
}

// newModel keeps w, which must not change afterwards.
func newModel(h Header, w *weights) *Model {
	m := &Model{Header: h, floats: w}
	round := func(l layer) vector.Kernel { return vector.NewKernel(l.weights, l.taps) }
	for r := range w.input {
		m.bytes.input[r], m.bytes.cells[r] = round(w.input[r]), round(w.heads[r].cells)
	}
	for _, b := range w.blocks {
		m.bytes.first, m.bytes.second = append(m.bytes.first, round(b.first)), append(m.bytes.second, round(b.second))
	}
	return m
}

// Weights returns the number of weights.
func (m *Model) Weights() int { return len(m.floats.all) }

// Serves reports whether the model knows the board's game and goals.
func (m *Model) Serves(b *game.Board) bool {
	return b.Kind() == m.Game && b.Rules().Shared() == m.Rules
}

// For returns a model with m's weights that has yet to learn some other goals.
func (m *Model) For(rules game.Rules) *Model {
	return newModel(Header{Game: m.Game, Rules: rules.Shared(), Shape: m.Shape, Guide: m.Guide}, m.floats)
}
