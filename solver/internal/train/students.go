package train

import (
	"math"
	"math/rand/v2"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/dense"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/guide"
)

// A Student is a guide in training.
type Student interface {
	// Learn takes one step on a batch of lessons.
	Learn(batch []*network.Example, rate float64, rng *rand.Rand) network.Loss
	// Guides returns the guide as a search takes it.
	Guides() core.Guides
	// File returns the guide's file, after the given run.
	File(run network.Run) []byte
	// Appetite returns the size of a batch, how often a lesson is learnt from, and the most lessons to keep.
	Appetite() (batch, replays, window int)
}

// NetworkStudent goes on from a network.
func NetworkStudent(m *network.Model) Student {
	learner := network.NewLearner(m)
	return &networkStudent{learner: learner, gradient: learner.NewGradient(), model: m, before: m.Runs}
}

type networkStudent struct {
	learner  *network.Learner
	gradient *network.Gradient
	model    *network.Model
	before   []network.Run
	steps    int
}

func (s *networkStudent) Appetite() (batch, replays, window int) { return 128, 2, 100_000 }

func (s *networkStudent) Learn(batch []*network.Example, rate float64, rng *rand.Rand) network.Loss {
	const stepsAModel = 8
	s.learner.Begin(s.gradient)
	for _, e := range batch {
		s.gradient.Add(e, network.View(rng.IntN(network.Views)))
	}
	loss := s.learner.Step(s.gradient, rate)
	s.steps++
	if s.steps%stepsAModel == 0 {
		s.model = s.learner.Model(nil)
	}
	return loss
}

func (s *networkStudent) Guides() core.Guides { return core.Guides{Network: s.model} }

func (s *networkStudent) File(run network.Run) []byte {
	return s.learner.Model(append(s.before[:len(s.before):len(s.before)], run)).Encode()
}

// BoardStudent goes on from the model of one board or, if that is nil, starts one.
func BoardStudent(b *game.Board, m *dense.Model, rng *rand.Rand) Student {
	s := &boardStudent{arena: arena.New(b, game.White), learner: dense.NewLearner(b.Cells().Len(), m, rng)}
	s.features.Init(s.arena)
	return s
}

type boardStudent struct {
	arena    *arena.Arena
	learner  *dense.Learner
	features guide.Features
	chains   [2]arena.Chains
}

func (s *boardStudent) Appetite() (batch, replays, window int) { return 512, 4, 600_000 }

func (s *boardStudent) Guides() core.Guides { return core.Guides{Board: s.learner.Model} }

func (s *boardStudent) File(network.Run) []byte { return s.learner.Model.Encode() }

func (s *boardStudent) Learn(batch []*network.Example, rate float64, rng *rand.Rand) (loss network.Loss) {
	symmetries := s.arena.Board.Symmetries()
	for _, e := range batch {
		loss.Add(s.add(e, symmetries[rng.IntN(len(symmetries))]))
	}
	s.learner.Step(rate)
	return loss
}

// add adds the image of a lesson to the batch. The losses are cross-entropies, as the network's are.
func (s *boardStudent) add(e *network.Example, by game.Symmetry) network.Loss {
	p := s.arena.Position(by.Position(e.Position))
	s.arena.FindBothChains(&s.chains, p)
	var outputs, slopes dense.Outputs
	s.learner.Forward(s.features.Of(&s.chains, p.ToMove), p.ToMove, &outputs)

	miss := dense.Chance(&outputs) - e.Chance
	slopes[dense.ChanceLane] = (1 + e.ChanceStress) * miss
	loss := network.Loss{Examples: 1, Chance: float64(miss * miss)}
	if len(e.Moves) > 0 {
		moves := s.arena.Empty(p)
		best, sum := outputs[guide.BestMove(&outputs, moves)], float32(0)
		for m := range moves.All() {
			slopes[m] = float32(math.Exp(float64(max(-30, outputs[m]-best))))
			sum += slopes[m]
		}
		for m := range moves.All() {
			slopes[m] /= sum
		}
		for _, m := range e.Moves {
			slope := &slopes[s.arena.Cell(by.Cell(m.Cell))]
			loss.Moves -= float64(m.Prior) * math.Log(float64(*slope))
			*slope -= m.Prior
		}
	}
	s.learner.Backward(p.ToMove, &slopes)
	return loss
}
