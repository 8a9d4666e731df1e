package network

import (
	"math"
	"math/rand/v2"
	"sync"

	"unlur/solver/internal/eval/network/vector"
)

// A Learner fits a model to examples. Several goroutines may use it, each with a
// [Gradient] of its own, whose gradients may then be a few steps old.
//
// The convolutions of the blocks follow Muon (Jordan et al., 2024): their momentum,
// made orthogonal. The other weights follow Adam. The model that it hands out is a
// running average of the weights, which is steadier than the latest.
type Learner struct {
	header Header

	mu                       sync.Mutex
	latest, average          *weights
	momentum, squares, steps *weights
	count                    int
	orthogonaliser           orthogonaliser
}

const (
	momentumDecay = 0.9
	squaresDecay  = 0.99
	averagedSteps = 150
	warmUpSteps   = 60
	weightDecay   = 0.05
	// stepSize is the root mean square of an orthogonal step. It is about that of Adam's, so that one rate serves both.
	stepSize = 0.2
)

// NewLearner goes on from a model.
func NewLearner(m *Model) *Learner {
	s := m.Shape
	l := &Learner{
		header: m.Header, latest: newWeights(s), average: newWeights(s),
		momentum: newWeights(s), squares: newWeights(s), steps: newWeights(s),
	}
	copy(l.latest.all, m.floats.all)
	copy(l.average.all, m.floats.all)
	return l
}

// NewGradient returns the memory for one goroutine's batches.
func (l *Learner) NewGradient() *Gradient { return newGradient(l.header.Shape) }

// Learn takes one step on a batch of examples, each seen through a random view, and returns their loss before it.
func (l *Learner) Learn(g *Gradient, batch []*Example, rate float64, rng *rand.Rand) Loss {
	l.begin(g)
	for _, e := range batch {
		g.add(e, View(rng.IntN(Views)))
	}
	return l.step(g, rate)
}

// begin starts a batch at the latest weights.
func (l *Learner) begin(g *Gradient) {
	l.mu.Lock()
	copy(g.at.all, l.latest.all)
	l.mu.Unlock()
	g.restart()
}

// step moves the weights against the gradient of a batch, and returns the batch's loss.
func (l *Learner) step(g *Gradient, rate float64) Loss {
	if g.loss.Examples == 0 {
		return g.loss
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count++
	l.setAdamSteps(g.grads.all, 1/float32(g.loss.Examples))
	for i, b := range l.steps.blocks {
		l.orthogonaliser.setStep(b.first.weights, l.momentum.blocks[i].first.weights)
		l.orthogonaliser.setStep(b.second.weights, l.momentum.blocks[i].second.weights)
	}
	rate *= min(1, float64(l.count)/warmUpSteps)
	share := float32(max(1.0/averagedSteps, 4/float64(l.count+4)))
	for i, step := range l.steps.all {
		l.latest.all[i] -= float32(rate) * (step + weightDecay*l.latest.all[i])
		l.average.all[i] += share * (l.latest.all[i] - l.average.all[i])
	}
	return g.loss
}

func (l *Learner) setAdamSteps(grads []float32, scale float32) {
	const floor = 1e-16 // keeps the averages clear of subnormal numbers, which are slow
	count := float64(l.count)
	unbias := float32(math.Sqrt(1-math.Pow(squaresDecay, count)) / (1 - math.Pow(momentumDecay, count)))
	momentum, squares := l.momentum.all, l.squares.all
	for i, grad := range grads {
		grad *= scale
		momentum[i] += (1 - momentumDecay) * (grad + floor - momentum[i])
		squares[i] += (1 - squaresDecay) * (grad*grad + floor - squares[i])
		l.steps.all[i] = unbias * momentum[i] / float32(math.Sqrt(float64(squares[i])))
	}
}

// Model returns the average weights so far, with the runs that made them.
func (l *Learner) Model(runs []Run) *Model {
	w := newWeights(l.header.Shape)
	l.mu.Lock()
	copy(w.all, l.average.all)
	l.mu.Unlock()
	return newModel(Header{Game: l.header.Game, Rules: l.header.Rules, Shape: l.header.Shape, Runs: runs}, w)
}

// An orthogonaliser is the memory for the Newton-Schulz iteration.
type orthogonaliser struct{ gram, polynomial, next []float32 }

func zeros(memory *[]float32, rows, width int) vector.Matrix {
	*memory = append((*memory)[:0], make([]float32, rows*width)...)
	return vector.Matrix{Data: *memory, Width: width}
}

// setStep sets x to the tall matrix m with all its singular values near one size.
// Each round takes x to x(a + bG + cG²), where G is xᵀx, with Muon's coefficients.
func (o *orthogonaliser) setStep(x, m vector.Matrix) {
	const rounds, a, b, c = 5, 3.4445, -4.7750, 2.0315
	var squares float64
	for _, v := range m.Data {
		squares += float64(v) * float64(v)
	}
	setScaled(x.Data, m.Data, float32(1/math.Sqrt(squares+1e-30)))
	n := x.Width
	for range rounds {
		gram, polynomial, next := zeros(&o.gram, n, n), zeros(&o.polynomial, n, n), zeros(&o.next, x.Height(), n)
		vector.AddProduct(gram, vector.Count(n), x.All().Transposed(), x)
		vector.AddProduct(polynomial, vector.Count(n), gram.All(), gram)
		for i, g := range gram.Data {
			polynomial.Data[i] = b*g + c*polynomial.Data[i]
		}
		for i := range n {
			polynomial.Row(i)[i] += a
		}
		vector.AddProduct(next, vector.Count(x.Height()), x.All(), polynomial)
		copy(x.Data, next.Data)
	}
	setScaled(x.Data, x.Data, float32(stepSize*math.Sqrt(float64(x.Height()))))
}

func setScaled(out, in []float32, factor float32) {
	for i, v := range in {
		out[i] = v * factor
	}
}
