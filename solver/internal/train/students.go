package train

import (
	"math/rand/v2"

	"unlur/solver/internal/eval/network"
)

// A Student is a guide in training.
type Student interface {
	// Learn takes one step on a batch of lessons.
	Learn(batch []*network.Example, rate float64, rng *rand.Rand) network.Loss
	// Model returns the guide as it now is.
	Model() *network.Model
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

func (s *networkStudent) Model() *network.Model { return s.model }

func (s *networkStudent) File(run network.Run) []byte {
	return s.learner.Model(append(s.before[:len(s.before):len(s.before)], run)).Encode()
}
