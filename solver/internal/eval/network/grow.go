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
	if old := m.Shape; s.Blocks < old.Blocks || s.Trunk < old.Trunk || s.Inner < old.Inner || s.ChainPools != old.ChainPools {
		return nil, fmt.Errorf("a network of the shape %s cannot grow to %s", old, s)
	}
	w, old := newWeights(s), m.floats
	w.randomise(rng)
	for r := range w.input {
		w.input[r].takeOver(old.input[r])
		w.heads[r].cells.takeOver(old.heads[r].cells)
		w.heads[r].hidden.takeOverSummary(old.heads[r].hidden)
		w.heads[r].value.takeOver(old.heads[r].value.layer)
		copy(w.heads[r].value.bias, old.heads[r].value.bias)
	}
	for i, b := range w.blocks {
		if i >= len(old.blocks) {
			clear(b.second.weights.Data)
			continue
		}
		b.board.takeOverSummary(old.blocks[i].board)
		b.first.takeOver(old.blocks[i].first)
		b.second.takeOver(old.blocks[i].second)
	}
	return newModel(Header{Game: m.Game, Shape: s, Runs: m.Runs}, w), nil
}

// takeOver makes the first outputs of l those of a smaller layer.
func (l layer) takeOver(old layer) {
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

// takeOverSummary is takeOver for a layer that reads a summary, whose means and maxima lie as two taps do.
func (d dense) takeOverSummary(old dense) {
	layer{2, d.weights}.takeOver(layer{2, old.weights})
	copy(d.bias, old.bias)
}
