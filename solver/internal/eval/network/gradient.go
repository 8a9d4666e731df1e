package network

import (
	"math"

	"unlur/game"
	"unlur/solver/internal/eval/network/vector"
)

// An Example is a position, with what the network should say of it.
type Example struct {
	Position game.Position
	// Chance is the mover's, and Moves the moves to play. Their priors add up to 1.
	Chance float32
	Moves  []Move
	// ChanceStress is added to the weight of the chance.
	ChanceStress float32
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
	// Total is the weighted sum of every cross-entropy, whose slope is followed.
	Total float64
}

// Add adds other's examples.
func (l *Loss) Add(other Loss) {
	l.Examples += other.Examples
	l.Moves += other.Moves
	l.Chance += other.Chance
	l.Total += other.Total
}

// A Gradient adds up the slopes of the loss over a batch of examples. It serves one goroutine.
type Gradient struct {
	shape Shape
	// at is a copy of the weights, and flipped holds each of their taps transposed.
	at, flipped, slopes *weights
	passes              map[*game.Board]*pass
	loss                Loss
}

func newGradient(s Shape) *Gradient {
	return &Gradient{shape: s, at: newWeights(s), flipped: newWeights(s), slopes: newWeights(s), passes: map[*game.Board]*pass{}}
}

// flippedTap returns the transpose of a tap, from a layer of the flipped weights.
func (l layer) flippedTap(i int) vector.Matrix {
	return vector.Matrix{Data: l.tap(i).Data, Width: l.inputs()}
}

// restart begins a batch at the weights in g.at.
func (g *Gradient) restart() {
	for i, l := range g.at.layers {
		for tap := range l.taps {
			g.flipped.layers[i].flippedTap(tap).SetTranspose(l.tap(tap))
		}
	}
	clear(g.slopes.all)
	g.loss = Loss{}
}

// Add adds an example, seen through a view. One whose winner shows within a move is left out.
func (g *Gradient) Add(e *Example, v View) {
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
	p.backward(g.flipped, g.slopes)
}

// compare sets the slopes of the outputs, and returns the loss.
func (p *pass) compare(e *Example) Loss {
	clear(p.slope.cells.Data)
	clear(p.slope.value.Data)
	loss := Loss{Examples: 1, Moves: p.compareMoves(e.Moves, outputMove, 1)}
	loss.Chance = math.Pow(float64(sigmoid(p.value.Data[0])-e.Chance), 2)
	loss.Total = loss.Moves + compareChance(p.value.Data[0], e.Chance, chanceWeight+e.ChanceStress, &p.slope.value.Data[0])
	if e.Reply != game.NoCell {
		p.moves = append(p.moves[:0], p.empties...) // a reply may be on any empty cell
		loss.Total += p.compareMoves([]Move{{e.Reply, 1}}, outputReply, replyWeight)
	}
	if !e.FinalChain.IsEmpty() {
		loss.Total += p.compareChain(e)
	}
	return loss
}

// compareMoves sets the slopes of a softmax over p.moves, and returns its weighted cross-entropy.
func (p *pass) compareMoves(want []Move, output int, weight float32) (loss float64) {
	if len(want) == 0 {
		return 0
	}
	slopeAt := func(c game.Cell) *float32 { return &p.slope.cells.Row(int(p.point[c]))[output] }
	p.priors = appendPriors(p.priors[:0], p.input, p.outputs, output, AsTrained)
	for _, m := range p.priors {
		*slopeAt(m.Cell) = weight * m.Prior
	}
	for _, m := range want {
		slope := slopeAt(m.Cell)
		loss -= float64(weight*m.Prior) * math.Log(float64(*slope/weight))
		*slope -= weight * m.Prior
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
		outputs, slopes := p.outputs.Row(x), p.slope.cells.Row(x)
		loss += compareChance(outputs[won], inChain, weight, &slopes[won])
		loss += compareChance(outputs[lost], 0, weight, &slopes[lost])
	}
	return loss
}

// compareChance sets the slope of a logit, and returns its weighted cross-entropy.
func compareChance(logit, want, weight float32, slope *float32) float64 {
	x := float64(max(-30, min(30, logit)))
	odds := math.Exp(x)
	*slope = weight * (float32(odds/(1+odds)) - want)
	return float64(weight) * (math.Log(1+odds) - float64(want)*x)
}
