// Package guidetrain makes the examples from which the solver's guide learns.
//
// A guide is a network like the player's, whose outputs mean something else: see score.go. It learns on the positions
// that proofs are made of. A walk goes down from an opening or from a game, as a proof would. While a position is too
// hard to solve, the guide learns from the player. The first position that a search solves then teaches what its moves
// really cost (proofs.go).
package guidetrain

import (
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"unlur/game"
	"unlur/solver/estimate/internal/selfplay"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/wide"
	"unlur/tt/table"
)

const (
	// A walk gets a budget of nodes for its searches, between these two.
	leastBudget, mostBudget = 30, 1500
	// A search is tried once the guide expects it to take this share of the budget.
	triedShare = 0.4
	// Half of the walks start in a game of the player, which judges this many positions for each move.
	gameEvaluations = 4
	// A game is close while the player gives each colour at least this chance.
	closeChance = 0.08
	// The player teaches in this share of the positions, and in all that the guide gives to the wrong colour.
	playerShare = 0.3
	// The guide is sure of the winner once it expects a proof of fewer nodes than this.
	sureCost = 100_000

	searchMemory = 8 << 20
)

// A Source is a [selfplay.Source] of a guide's examples.
type Source struct {
	player  *network.Model
	engines [wide.Widths]core.Engine
	workers [wide.Widths]core.Worker
	network lent

	// These belong to the present walk.
	rng      *rand.Rand
	guide    *network.Model
	examples []network.Example
}

// lent is the network of a source's searches, which changes from one to the next. Without a runner it has no opinion.
type lent struct{ runner *network.Runner }

func (l *lent) Advise(p game.Position, seed uint64, logits []float32) float32 {
	if l.runner == nil {
		return 0.5
	}
	return l.runner.Advise(p, seed, logits)
}

// NewSource returns a source that takes its games from a player. The caller must close it.
func NewSource(player *network.Model) (*Source, error) {
	s := &Source{player: player}
	for w := range wide.Widths {
		engine, err := w.New(core.Config{
			Memory: table.NewBudget(searchMemory), Nodes: new(atomic.Uint64),
			Guide: func(*game.Board) core.Network { return &s.network },
		})
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.engines[w] = engine
	}
	return s, nil
}

// Close frees the tables.
func (s *Source) Close() (err error) {
	for _, e := range s.engines {
		if e != nil {
			err = errors.Join(err, e.Close())
		}
	}
	return err
}

// Examples takes one walk with the guide.
func (s *Source) Examples(rng *rand.Rand, guide *network.Model, b *game.Board) []network.Example {
	s.rng, s.guide, s.examples = rng, guide, nil
	budget := leastBudget * math.Pow(mostBudget/leastBudget, rng.Float64())
	for p := s.start(b); ; {
		v := s.look(p)
		if v.proved || costOf(v.score) < triedShare*budget && s.prove(v.position, uint64(budget)) {
			return s.examples
		}
		if p = v.position.Play(s.step(v)); p.Ending().Over() {
			return s.examples
		}
	}
}

// start returns a random opening, or a position of a game from the last one that was close on.
func (s *Source) start(b *game.Board) game.Position {
	if s.rng.IntN(2) == 0 {
		return selfplay.Opening(s.rng, b)
	}
	turns := selfplay.Game(s.rng, s.player, b, gameEvaluations) // the last first
	for _, t := range turns {
		if isClose(t.Chance) && s.rng.IntN(3) == 0 {
			return t.Position
		}
	}
	return selfplay.Opening(s.rng, b)
}

func isClose(chance float32) bool { return min(chance, 1-chance) > closeChance }

// step may make examples of a position that no search has solved, and returns the walk's next move.
func (s *Source) step(v view) game.Cell {
	played := s.ask(s.player, v.position)
	agrees := s.agrees(v, played)
	if !agrees && !isClose(played.Chance) || costOf(v.score) > mostBudget && s.rng.Float64() < playerShare {
		s.addPlayed(v.position, played)
	}
	switch {
	case !agrees:
		return s.draw(played.Moves, 1)
	case v.score > 0:
		return s.draw(v.moves, 2)
	}
	// Most positions of a proof follow weak defences, and most of its work follows strong ones.
	return s.draw(v.moves, 0.5)
}

// agrees reports whether the player and the guide expect the same winner, and one of them is sure.
func (s *Source) agrees(v view, played eval.Evaluation) bool {
	sure := !isClose(played.Chance) || costOf(v.score) < sureCost
	return sure && (played.Chance > 0.5) == (v.score > 0)
}

func (s *Source) ask(m *network.Model, p game.Position) eval.Evaluation {
	return eval.One(m, eval.Request{Position: p, Seed: s.rng.Uint64(), Temperature: eval.AsTrained})
}

// draw picks a move, with odds that are a power of its prior.
func (s *Source) draw(moves []eval.Move, power float64) game.Cell {
	chosen, total := moves[0].Cell, 0.0
	for _, m := range moves {
		odds := math.Pow(float64(m.Prior), power)
		if total += odds; s.rng.Float64()*total < odds {
			chosen = m.Cell
		}
	}
	return chosen
}

func (s *Source) add(p game.Position, score float64, moves []eval.Move) {
	s.examples = append(s.examples, network.Example{
		Position: p, Chance: float32(1+score) / 2, ExtraChanceWeight: extraScoreWeight, Moves: moves,
		Reply: game.NoCell,
	})
}

func (s *Source) addPlayed(p game.Position, played eval.Evaluation) {
	s.add(p, scoreOfChance(played.Chance), played.Moves)
}

func (s *Source) addMoves(p game.Position, moves []eval.Move) {
	s.examples = append(s.examples, network.Example{Position: p, NoChance: true, Moves: moves, Reply: game.NoCell})
}

// search searches p from an empty table, for about the given nodes at most. It returns the nodes that it took.
// With one node it needs no guide.
func (s *Source) search(p game.Position, most uint64, o ...core.Observer) (v core.Verdict, nodes uint64, proved bool) {
	width := wide.Of(p.Board)
	if s.workers[width] == nil {
		s.workers[width] = s.engines[width].NewWorker()
	}
	if s.network.runner = nil; most > 1 {
		s.network.runner = s.guide.Borrow(p.Board)
		defer s.network.runner.GiveBack()
	}
	worker, began := s.workers[width], s.workers[width].Nodes()
	job := core.Job{Position: p, DrawGoesTo: game.White, Observers: o}
	job.Stopped = func() bool { return worker.Nodes()-began >= most }
	v, proved = worker.Search(job)
	s.engines[width].Clear()
	return v, worker.Nodes() - began, proved
}
