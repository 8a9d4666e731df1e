package network

import (
	"math"

	"unlur/solver/internal/eval/network/vector"
)

// A pass is one evaluation in floats, kept so that its slopes can be found. It
// follows the [Runner] step by step.
type pass struct {
	*input
	shape          Shape
	floatPlanes    vector.Matrix
	trunk          vector.Matrix
	ofTrunk        []vector.Matrix // the rectified trunk before each block, and after the last
	ofInner        []vector.Matrix
	summaries      []summary // of each ofTrunk
	bias           vector.Matrix
	hidden, value  vector.Matrix
	outputs        vector.Matrix // for each cell
	priors         []Move
	slope          passSlopes
	scratch, maxes []float32
}

// passSlopes are the slopes of the loss by the values of a pass.
type passSlopes struct {
	trunk, ofTrunk, inner, ofInner vector.Matrix
	summary, bias                  vector.Matrix
	cells, value, ofHidden, hidden vector.Matrix
}

func newPass(g *geometry, s Shape) *pass {
	layer := func(width int) vector.Matrix { return vector.NewMatrix(g.rows(), width) }
	p := &pass{
		input: newInput(g), shape: s, floatPlanes: layer(planes), trunk: layer(s.Trunk), outputs: layer(headOutputs),
		bias: newOneRow(s.Inner), hidden: newOneRow(valueChannels), value: newOneRow(headOutputs),
		scratch: make([]float32, s.Trunk), maxes: make([]float32, s.Inner),
		slope: passSlopes{
			trunk: layer(s.Trunk), ofTrunk: layer(s.Trunk), inner: layer(s.Inner), ofInner: layer(s.Inner),
			summary: newOneRow(2 * s.Trunk), bias: newOneRow(s.Inner), cells: layer(headOutputs),
			value: newOneRow(headOutputs), ofHidden: newOneRow(valueChannels), hidden: newOneRow(valueChannels),
		},
	}
	for range s.Blocks + 1 {
		p.ofTrunk, p.ofInner = append(p.ofTrunk, layer(s.Trunk)), append(p.ofInner, layer(s.Inner))
		p.summaries = append(p.summaries, newSummary(s.Trunk))
	}
	return p
}

// onBoard returns the rows of a layer that are cells.
func (p *pass) onBoard(m vector.Matrix) vector.Matrix { return m.Rows(0, len(p.cells)) }

func (p *pass) forward(w *weights) {
	for i, x := range p.planes.Data {
		p.floatPlanes.Data[i] = float32(x) * p.planes.Unit
	}
	clear(p.trunk.Data)
	p.convolve(p.trunk, p.floatPlanes, w.input[p.mover()])
	for i, b := range w.blocks {
		b.board.forward(p.bias, p.rectifyTrunk(i))
		if p.shape.ChainPools {
			p.poolChains(p.ofTrunk[i])
		}
		inner := p.ofInner[i].Rows(0, p.height)
		inner.Fill(p.bias.Row(0))
		p.convolve(inner, p.ofTrunk[i], b.first)
		vector.Rectify(inner, inner)
		p.convolve(p.trunk, p.ofInner[i], b.second)
	}
	h, last := &w.heads[p.mover()], len(w.blocks)
	h.hidden.forward(p.hidden, p.rectifyTrunk(last))
	vector.Rectify(p.hidden, p.hidden)
	h.value.forward(p.value, p.hidden)
	clear(p.outputs.Data)
	p.convolve(p.outputs, p.ofTrunk[last], h.cells)
}

// rectifyTrunk keeps the positive part of the trunk before block i, and returns its summary.
func (p *pass) rectifyTrunk(i int) vector.Matrix {
	vector.Rectify(p.ofTrunk[i], p.onBoard(p.trunk))
	return p.summaries[i].of(p.onBoard(p.trunk))
}

func (p *pass) convolve(out, in vector.Matrix, l layer) {
	for tap := range l.taps {
		vector.AddProduct(out, vector.Count(p.height), in.Select(p.taps.Of(tap)), l.tap(tap))
	}
}

func (p *pass) poolChains(m vector.Matrix) {
	for i := range p.chains {
		c := &p.chains[i]
		if len(c.stones) == 1 {
			continue
		}
		pool := m.Row(p.poolOf(c))
		clear(pool)
		for _, x := range c.stones {
			for j, value := range m.Row(int(x)) {
				pool[j] = max(pool[j], value)
			}
		}
	}
}

// backward adds the slopes of the weights, from those of the outputs.
func (p *pass) backward(flipped, slopes *weights) {
	mover, last, s := p.mover(), p.shape.Blocks, &p.slope
	back, sum := &flipped.heads[mover], &slopes.heads[mover]
	denseBack(s.ofHidden, s.value, p.hidden, back.value, sum.value)
	clear(s.hidden.Data)
	vector.AddWherePositive(s.hidden, s.ofHidden, p.hidden)
	clear(s.trunk.Data)
	p.summaryBack(last, s.hidden, back.hidden, sum.hidden)
	p.convolveBack(s.ofTrunk, s.cells, p.ofTrunk[last], back.cells, sum.cells)
	vector.AddWherePositive(s.trunk, p.onBoard(s.ofTrunk), p.ofTrunk[last])
	for i := last - 1; i >= 0; i-- {
		p.blockBack(i, &flipped.blocks[i], &slopes.blocks[i])
	}
	p.addWeightSlopes(s.trunk, p.floatPlanes, slopes.input[mover])
}

// blockBack carries the slope of the trunk from after block i to before it.
func (p *pass) blockBack(i int, flipped, slopes *block) {
	s := &p.slope
	clear(s.ofInner.Data)
	p.convolveBack(s.ofInner, s.trunk, p.ofInner[i], flipped.second, slopes.second)
	clear(s.inner.Data)
	vector.AddWherePositive(s.inner, p.onBoard(s.ofInner), p.ofInner[i])
	vector.Pool(s.bias.Row(0), p.maxes, p.onBoard(s.inner), -math.MaxFloat32)
	p.summaryBack(i, s.bias, flipped.board, slopes.board)
	p.convolveBack(s.ofTrunk, s.inner, p.ofTrunk[i], flipped.first, slopes.first)
	if p.shape.ChainPools {
		p.chainsBack(p.ofTrunk[i])
	}
	vector.AddWherePositive(s.trunk, p.onBoard(s.ofTrunk), p.ofTrunk[i])
}

// convolveBack adds the slopes of a convolution's input and of its weights.
func (p *pass) convolveBack(inSlope, outSlope, in vector.Matrix, flipped, slopes layer) {
	for tap := range flipped.taps {
		vector.AddProduct(inSlope, p.taps.Of(tap), outSlope.Select(vector.Count(p.height)), flipped.flippedTap(tap))
	}
	p.addWeightSlopes(outSlope, in, slopes)
}

func (p *pass) addWeightSlopes(outSlope, in vector.Matrix, slopes layer) {
	for tap := range slopes.taps {
		read := in.Select(p.taps.Of(tap)[:len(p.cells)])
		vector.AddProduct(slopes.tap(tap), vector.Count(in.Width), read.Transposed(), outSlope)
	}
}

// denseBack sets the slope of a dense layer's input, and adds those of its weights.
func denseBack(inSlope, outSlope, in vector.Matrix, flipped, slopes dense) {
	clear(inSlope.Data)
	vector.AddProduct(inSlope, toFirstRow, outSlope.Select(firstRowOnly), flipped.flippedTap(0))
	vector.AddProduct(slopes.weights, vector.Count(in.Width), in.Select(vector.Count(1)).Transposed(), outSlope)
	for j, slope := range outSlope.Row(0) {
		slopes.bias[j] += slope
	}
}

// summaryBack starts the slope of the rectified trunk before block i, from a dense layer that read its summary.
func (p *pass) summaryBack(i int, outSlope vector.Matrix, flipped, slopes dense) {
	width, s := p.shape.Trunk, &p.slope
	denseBack(s.summary, outSlope, vector.Matrix{Data: p.summaries[i], Width: 2 * width}, flipped, slopes)
	for j, slope := range s.summary.Data[:width] {
		p.scratch[j] = slope / float32(len(p.cells))
	}
	clear(s.ofTrunk.Data)
	p.onBoard(s.ofTrunk).Fill(p.scratch)
	values := p.onBoard(p.ofTrunk[i]).Data
	for j, most := range p.summaries[i][width:] {
		for at := j; at < len(values); at += width {
			if values[at] == most {
				s.ofTrunk.Data[at] += s.summary.Data[width+j]
				break
			}
		}
	}
}

// chainsBack hands the slope of each chain's pool to the stones that gave its maxima.
func (p *pass) chainsBack(values vector.Matrix) {
	slopes := p.slope.ofTrunk
	for i := range p.chains {
		c := &p.chains[i]
		if len(c.stones) == 1 {
			continue
		}
		pool, poolSlopes := values.Row(p.poolOf(c)), slopes.Row(p.poolOf(c))
		for _, x := range c.stones {
			stoneSlopes := slopes.Row(int(x))
			for j, value := range values.Row(int(x)) {
				if value == pool[j] {
					stoneSlopes[j] += poolSlopes[j]
					poolSlopes[j] = 0 // one stone of a tie takes it all
				}
			}
		}
	}
}
