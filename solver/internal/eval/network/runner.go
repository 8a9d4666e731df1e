package network

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network/vector"
)

// Evaluate implements [eval.Evaluator], for boards that the model serves.
func (m *Model) Evaluate(requests []eval.Request, results []eval.Evaluation) {
	for i := range requests {
		request := &requests[i]
		r := m.Borrow(request.Position.Board)
		r.evaluate(request.Position, viewOf(request.Seed), request.Temperature, &results[i])
		r.GiveBack()
	}
}

// viewOf scales a random seed down to a view.
func viewOf(seed uint64) View {
	view, _ := bits.Mul64(seed, Views)
	return View(view)
}

// A Runner runs a model on one board, in bytes. It serves one goroutine, and allocates nothing.
type Runner struct {
	model               *Model
	input               *input
	trunk, inner, cells vector.Matrix
	ofTrunk, ofInner    vector.Bytes
	summary             summary
	bias, hidden, value vector.Matrix
}

func newRunner(m *Model, b *game.Board) *Runner {
	g, s := geometryOf(b), m.Shape
	newBytes := func(width int) vector.Bytes { return vector.Bytes{Data: make([]uint8, g.rows()*width), Width: width} }
	return &Runner{
		model: m, input: newInput(g),
		trunk: vector.NewMatrix(g.height, s.Trunk), inner: vector.NewMatrix(g.height, s.Inner),
		cells:   vector.NewMatrix(g.height, headOutputs),
		ofTrunk: newBytes(s.Trunk), ofInner: newBytes(s.Inner),
		summary: newSummary(max(s.Trunk, s.Inner)),
		bias:    newOneRow(s.Inner), hidden: newOneRow(valueChannels), value: newOneRow(headOutputs),
	}
}

// Borrow takes a runner from a pool, for a board that the model serves.
func (m *Model) Borrow(b *game.Board) *Runner {
	if r, ok := m.poolFor(b).Get().(*Runner); ok {
		return r
	}
	return newRunner(m, b)
}

// GiveBack returns a runner to its pool.
func (r *Runner) GiveBack() { r.model.poolFor(r.input.board).Put(r) }

func (m *Model) poolFor(b *game.Board) *sync.Pool {
	pool, ok := m.runners.Load(b)
	if !ok {
		pool, _ = m.runners.LoadOrStore(b, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}

// evaluate judges the unfinished position p, seen through a view.
func (r *Runner) evaluate(p game.Position, v View, t eval.Temperature, out *eval.Evaluation) {
	in := r.input
	out.Reset(p.ToMove, in.describe(p, v))
	if out.Winner != game.Unknown {
		return
	}
	r.runTrunk()
	r.runHeads()
	out.Chance = sigmoid(r.value.Data[0])
	out.Moves = appendPriors(out.Moves, in, r.cells, outputMove, t)
	// Huge weights can overflow, and a search would never select a move that has a NaN. Such a network has no opinion.
	if math.IsNaN(float64(out.Chance + out.Moves[0].Prior)) {
		out.Chance = 0.5
		for i := range out.Moves {
			out.Moves[i].Prior = 1 / float32(len(out.Moves))
		}
	}
}

func (r *Runner) runTrunk() {
	in, m := r.input, r.model
	clear(r.trunk.Data)
	vector.Convolve(r.trunk, &in.planes, in.taps, &m.bytes.input[in.mover()])
	for i := range m.floats.blocks {
		m.floats.blocks[i].board.forward(r.bias, r.rectify(&r.ofTrunk, r.trunk))
		if m.Shape.ChainPools {
			r.poolChains()
		}
		r.inner.Fill(r.bias.Row(0))
		vector.Convolve(r.inner, &r.ofTrunk, in.taps, &m.bytes.first[i])
		r.rectify(&r.ofInner, r.inner)
		vector.Convolve(r.trunk, &r.ofInner, in.taps, &m.bytes.second[i])
	}
}

func (r *Runner) runHeads() {
	mover := r.input.mover()
	h := &r.model.floats.heads[mover]
	h.hidden.forward(r.hidden, r.rectify(&r.ofTrunk, r.trunk))
	vector.Rectify(r.hidden, r.hidden)
	h.value.forward(r.value, r.hidden)
	clear(r.cells.Data)
	vector.Convolve(r.cells, &r.ofTrunk, r.input.taps, &r.model.bytes.cells[mover])
}

// rectify rounds the positive part of a layer into bytes, and returns its summary.
func (r *Runner) rectify(out *vector.Bytes, layer vector.Matrix) vector.Matrix {
	points := layer.Rows(0, len(r.input.cells))
	summary := r.summary.of(points)
	vector.Quantise(out, points, largest(summary.Data[layer.Width:]))
	return summary
}

// largest returns the maximum of numbers that are not negative. Their bits compare as they do, and much faster.
func largest(numbers []float32) float32 {
	var most uint32
	for _, x := range numbers {
		most = max(most, math.Float32bits(x)&math.MaxInt32)
	}
	return math.Float32frombits(most)
}

// poolChains gives each chain of several stones a row with their maximum.
func (r *Runner) poolChains() {
	for i := range r.input.chains {
		c := &r.input.chains[i]
		if len(c.stones) == 1 {
			continue
		}
		pool := r.ofTrunk.Row(r.input.poolOf(c))
		copy(pool, r.ofTrunk.Row(int(c.stones[0])))
		for _, x := range c.stones[1:] {
			raiseTo(pool, r.ofTrunk.Row(int(x)))
		}
	}
}

// raiseTo raises each byte of pool to that of row, eight at a time.
func raiseTo(pool, row []uint8) {
	for i := 0; i+8 <= len(pool); i += 8 {
		a, b := binary.LittleEndian.Uint64(pool[i:]), binary.LittleEndian.Uint64(row[i:])
		binary.LittleEndian.PutUint64(pool[i:], b^(a^b)&atLeast(a, b))
	}
}

// A summary is the memory for the mean and the maximum of each channel over the board.
type summary []float32

func newSummary(channels int) summary { return make(summary, 2*channels) }

// of returns one row: the means of the positive parts of a layer's columns, and then their maxima.
func (s summary) of(points vector.Matrix) vector.Matrix {
	means, maxima := s[:points.Width], s[points.Width:2*points.Width]
	vector.Pool(means, maxima, points, 0)
	share := 1 / float32(points.Height())
	for i := range means {
		means[i] *= share
	}
	return vector.Matrix{Data: s[:2*points.Width], Width: 2 * points.Width}
}

func newOneRow(width int) vector.Matrix { return vector.NewMatrix(1, width) }

// forward sets the row out from the row in.
func (d dense) forward(out, in vector.Matrix) {
	copy(out.Data, d.bias)
	vector.AddRowProduct(out.Data, in.Data, d.weights)
}

func sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(-float64(logit)))) }

// appendPriors appends the sensible moves, with the softmax of one of the cells' outputs.
func appendPriors(moves []eval.Move, in *input, cells vector.Matrix, output int, t eval.Temperature) []eval.Move {
	const leastLogit = -20 // below the best, so that no prior is zero
	best := float32(-math.MaxFloat32)
	for _, x := range in.moves {
		if logit := cells.Row(int(x))[output]; logit > best {
			best = logit
		}
	}
	var sum float32
	for _, x := range in.moves {
		odds := float32(math.Exp(float64(max(leastLogit, cells.Row(int(x))[output]-best) / float32(t))))
		moves, sum = append(moves, eval.Move{Cell: in.cells[x], Prior: odds}), sum+odds
	}
	for i := range moves {
		moves[i].Prior /= sum
	}
	return moves
}
