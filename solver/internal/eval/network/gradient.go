package network

import (
	"math"

	"unlur/game"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network/vector"
)

// An Example is a position, with what the network should say of it.
type Example struct {
	Position game.Position
	// Chance is the mover's, and Moves the moves to play. Their priors add up to 1.
	Chance float32
	Moves  []eval.Move
	// ExtraChanceWeight is added to the weight of the chance. With NoChance, only the moves are learnt.
	ExtraChanceWeight float32
	NoChance          bool
	// Reply is the opponent's next move, or [game.NoCell].
	Reply game.Cell
	// FinalChain ended the game with a win for Winner. It may be empty, if that is not known.
	FinalChain game.Set
	Winner     game.Colour
}

// The weights of the losses, beside 1 for the moves. The reply and the final chain
// are never asked for. They teach the trunk more about a game than its one result can.
const (
	chanceWeight = 1.5
	replyWeight  = 0.15
	chainWeight  = 4 // spread over the cells
)

// A Loss sums up how wrong the network was about some examples.
type Loss struct {
	Examples int
	// Moves is the cross-entropy of the priors, and Chance the squared error of the chance.
	Moves, Chance float64
	// Total is the weighted sum of every cross-entropy, whose gradient is followed.
	Total float64
}

// Add adds other's examples.
func (l *Loss) Add(other Loss) {
	l.Examples += other.Examples
	l.Moves += other.Moves
	l.Chance += other.Chance
	l.Total += other.Total
}

// A Gradient adds up the gradients of the loss over a batch of examples. It serves one goroutine.
type Gradient struct {
	shape Shape
	// at is a copy of the weights, and transposed holds each of their taps transposed.
	at, transposed, grads *weights
	passes                map[*game.Board]*pass
	loss                  Loss
}

func newGradient(s Shape) *Gradient {
	return &Gradient{
		shape: s, at: newWeights(s), transposed: newWeights(s), grads: newWeights(s),
		passes: map[*game.Board]*pass{},
	}
}

// transposedTap returns the transpose of a tap, from a layer of the transposed weights.
func (l layer) transposedTap(i int) vector.Matrix {
	return vector.Matrix{Data: l.tap(i).Data, Width: l.inputs()}
}

// restart begins a batch at the weights in g.at.
func (g *Gradient) restart() {
	for i, l := range g.at.layers {
		for tap := range l.taps {
			g.transposed.layers[i].transposedTap(tap).SetTranspose(l.tap(tap))
		}
	}
	clear(g.grads.all)
	g.loss = Loss{}
}

// add adds an example, seen through a view. One that the rules decide within a move is left out.
func (g *Gradient) add(e *Example, v View) {
	b := e.Position.Board
	if g.passes[b] == nil {
		g.passes[b] = newPass(geometryOf(b), g.shape)
	}
	p := g.passes[b]
	if p.describe(e.Position, v) != game.Unknown {
		return
	}
	p.forward(g.at)
	g.loss.Add(p.compare(e))
	p.backward(g.transposed, g.grads)
}

// compare sets the gradients of the outputs, and returns the loss.
func (p *pass) compare(e *Example) Loss {
	clear(p.grad.cells.Data)
	clear(p.grad.value.Data)
	loss := Loss{Examples: 1, Moves: p.compareMoves(e.Moves, outputMove, 1)}
	if loss.Total = loss.Moves; !e.NoChance {
		loss.Chance = math.Pow(float64(sigmoid(p.value.Data[0])-e.Chance), 2)
		loss.Total += compareChance(p.value.Data[0], e.Chance, chanceWeight+e.ExtraChanceWeight, &p.grad.value.Data[0])
	}
	if e.Reply != game.NoCell {
		p.moves = append(p.moves[:0], p.empties...) // a reply may be on any empty cell
		loss.Total += p.compareMoves([]eval.Move{{Cell: e.Reply, Prior: 1}}, outputReply, replyWeight)
	}
	if !e.FinalChain.IsEmpty() {
		loss.Total += p.compareChain(e)
	}
	return loss
}

// compareMoves sets the gradients of a softmax over p.moves, and returns its weighted cross-entropy.
func (p *pass) compareMoves(want []eval.Move, output int, weight float32) (loss float64) {
	if len(want) == 0 {
		return 0
	}
	gradAt := func(c game.Cell) *float32 { return &p.grad.cells.Row(int(p.point[c]))[output] }
	p.priors = appendPriors(p.priors[:0], p.input, p.outputs, output, eval.AsTrained)
	for _, m := range p.priors {
		*gradAt(m.Cell) = weight * m.Prior
	}
	for _, m := range want {
		grad := gradAt(m.Cell)
		loss -= float64(weight*m.Prior) * math.Log(float64(*grad/weight))
		*grad -= weight * m.Prior
	}
	return loss
}

func (p *pass) compareChain(e *Example) (loss float64) {
	won, lost := outputOwnChain, outputOtherChain
	if e.Winner != e.Position.ToMove {
		won, lost = lost, won
	}
	weight := chainWeight / float32(len(p.cells))
	for x, cell := range p.cells {
		var inChain float32
		if e.FinalChain.Has(cell) {
			inChain = 1
		}
		outputs, grads := p.outputs.Row(x), p.grad.cells.Row(x)
		loss += compareChance(outputs[won], inChain, weight, &grads[won])
		loss += compareChance(outputs[lost], 0, weight, &grads[lost])
	}
	return loss
}

// compareChance sets the gradient of a logit, and returns its weighted cross-entropy.
func compareChance(logit, want, weight float32, grad *float32) float64 {
	x := float64(max(-30, min(30, logit)))
	odds := math.Exp(x)
	*grad = weight * (float32(odds/(1+odds)) - want)
	return float64(weight) * (math.Log(1+odds) - float64(want)*x)
}
