package network

import (
	"fmt"
	"math/rand/v2"
)

// String returns the shape as blocks, trunk channels and inner channels, such as 6x32x32.
func (s Shape) String() string { return fmt.Sprintf("%dx%dx%d", s.Blocks, s.Trunk, s.Inner) }

// Grown returns a model of a larger shape that gives m's opinions, and has more room to learn.
// Its new channels and blocks start at random, and the old channels do not read them yet.
func (m *Model) Grown(s Shape, rng *rand.Rand) (*Model, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	from := m.Shape
	if s.Blocks < from.Blocks || s.Trunk < from.Trunk || s.Inner < from.Inner || s.ChainPools != from.ChainPools {
		return nil, fmt.Errorf("a network of the shape %s cannot grow to %s", from, s)
	}
	w, old := newWeights(s), m.floats
	w.randomise(rng)
	for r := range w.input {
		w.input[r].copyFrom(old.input[r])
		w.heads[r].cells.copyFrom(old.heads[r].cells)
		w.heads[r].hidden.copySummaryFrom(old.heads[r].hidden)
		w.heads[r].value.copyFrom(old.heads[r].value.layer)
		copy(w.heads[r].value.bias, old.heads[r].value.bias)
	}
	for i, b := range w.blocks {
		if i >= len(old.blocks) {
			clear(b.second.weights.Data)
			continue
		}
		b.board.copySummaryFrom(old.blocks[i].board)
		b.first.copyFrom(old.blocks[i].first)
		b.second.copyFrom(old.blocks[i].second)
	}
	return newModel(Header{Game: m.Game, Rules: m.Rules, Shape: s, Runs: m.Runs}, w), nil
}

// copyFrom makes the first outputs of l those of a smaller layer.
func (l layer) copyFrom(old layer) {
	for tap := range l.taps {
		for input := range l.inputs() {
			row := l.tap(tap).Row(input)[:old.weights.Width]
			clear(row)
			if input < old.inputs() {
				copy(row, old.tap(tap).Row(input))
			}
		}
	}
}

// copySummaryFrom is copyFrom for a layer that reads a summary, whose means and maxima lie as two taps do.
func (d dense) copySummaryFrom(old dense) {
	layer{2, d.weights}.copyFrom(layer{2, old.weights})
	copy(d.bias, old.bias)
}
