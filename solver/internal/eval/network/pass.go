package network

import (
	"math"

	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network/vector"
)

// A pass is one evaluation in floats, kept so that its gradients can be found. It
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
	priors         []eval.Move
	grad           passGradients
	scratch, maxes []float32
}

// passGradients are the gradients of the loss by the values of a pass.
type passGradients struct {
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
		grad: passGradients{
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

// backward adds the gradients of the weights, from those of the outputs.
func (p *pass) backward(transposed, grads *weights) {
	mover, last, s := p.mover(), p.shape.Blocks, &p.grad
	back, sum := &transposed.heads[mover], &grads.heads[mover]
	denseBack(s.ofHidden, s.value, p.hidden, back.value, sum.value)
	clear(s.hidden.Data)
	vector.AddWherePositive(s.hidden, s.ofHidden, p.hidden)
	clear(s.trunk.Data)
	p.summaryBack(last, s.hidden, back.hidden, sum.hidden)
	p.convolveBack(s.ofTrunk, s.cells, p.ofTrunk[last], back.cells, sum.cells)
	vector.AddWherePositive(s.trunk, p.onBoard(s.ofTrunk), p.ofTrunk[last])
	for i := last - 1; i >= 0; i-- {
		p.blockBack(i, &transposed.blocks[i], &grads.blocks[i])
	}
	p.addWeightGradients(s.trunk, p.floatPlanes, grads.input[mover])
}

// blockBack carries the gradient of the trunk from after block i to before it.
func (p *pass) blockBack(i int, transposed, grads *block) {
	s := &p.grad
	clear(s.ofInner.Data)
	p.convolveBack(s.ofInner, s.trunk, p.ofInner[i], transposed.second, grads.second)
	clear(s.inner.Data)
	vector.AddWherePositive(s.inner, p.onBoard(s.ofInner), p.ofInner[i])
	vector.Pool(s.bias.Row(0), p.maxes, p.onBoard(s.inner), -math.MaxFloat32)
	p.summaryBack(i, s.bias, transposed.board, grads.board)
	p.convolveBack(s.ofTrunk, s.inner, p.ofTrunk[i], transposed.first, grads.first)
	if p.shape.ChainPools {
		p.chainsBack(p.ofTrunk[i])
	}
	vector.AddWherePositive(s.trunk, p.onBoard(s.ofTrunk), p.ofTrunk[i])
}

// convolveBack adds the gradients of a convolution's input and of its weights.
func (p *pass) convolveBack(inGrad, outGrad, in vector.Matrix, transposed, grads layer) {
	for tap := range transposed.taps {
		vector.AddProduct(inGrad, p.taps.Of(tap), outGrad.Select(vector.Count(p.height)), transposed.transposedTap(tap))
	}
	p.addWeightGradients(outGrad, in, grads)
}

func (p *pass) addWeightGradients(outGrad, in vector.Matrix, grads layer) {
	for tap := range grads.taps {
		read := in.Select(p.taps.Of(tap)[:len(p.cells)])
		vector.AddProduct(grads.tap(tap), vector.Count(in.Width), read.Transposed(), outGrad)
	}
}

// denseBack sets the gradient of a dense layer's input, and adds those of its weights.
func denseBack(inGrad, outGrad, in vector.Matrix, transposed, grads dense) {
	clear(inGrad.Data)
	vector.AddRowProduct(inGrad.Data, outGrad.Data, transposed.transposedTap(0))
	vector.AddProduct(grads.weights, vector.Count(in.Width), in.Select(vector.Count(1)).Transposed(), outGrad)
	for j, grad := range outGrad.Row(0) {
		grads.bias[j] += grad
	}
}

// summaryBack starts the gradient of the rectified trunk before block i, from a dense layer that read its summary.
func (p *pass) summaryBack(i int, outGrad vector.Matrix, transposed, grads dense) {
	width, s := p.shape.Trunk, &p.grad
	denseBack(s.summary, outGrad, vector.Matrix{Data: p.summaries[i], Width: 2 * width}, transposed, grads)
	for j, grad := range s.summary.Data[:width] {
		p.scratch[j] = grad / float32(len(p.cells))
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

// chainsBack hands the gradient of each chain's pool to the stones that gave its maxima.
func (p *pass) chainsBack(values vector.Matrix) {
	grads := p.grad.ofTrunk
	for i := range p.chains {
		c := &p.chains[i]
		if len(c.stones) == 1 {
			continue
		}
		pool, poolGrads := values.Row(p.poolOf(c)), grads.Row(p.poolOf(c))
		for _, x := range c.stones {
			stoneGrads := grads.Row(int(x))
			for j, value := range values.Row(int(x)) {
				if value == pool[j] {
					stoneGrads[j] += poolGrads[j]
					poolGrads[j] = 0 // one stone of a tie takes it all
				}
			}
		}
	}
}
