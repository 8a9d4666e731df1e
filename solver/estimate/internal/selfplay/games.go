package selfplay

import (
	"math"
	"math/rand/v2"

	"unlur/game"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
)

// A player plays games on one goroutine.
type player struct {
	rng   *rand.Rand
	model *network.Model
}

func (pl player) newSearch(p game.Position) *mcts.Search {
	return mcts.New(p, mcts.Config{Evaluator: pl.model, Seed: pl.rng.Uint64()})
}

const (
	// A chance is learnt from the next move's, with this weight, and otherwise from its own search: TD(λ).
	lambda = 0.88
	// A game is decided once a colour has had this chance for some moves in a row.
	decidedChance = 0.96
	decidedMoves  = 3
	// From then on only this share of the moves is searched and learnt from. The
	// rest are played quickly, to find the winner and its chain.
	searchedWhenDecided = 0.2
	quickEvaluations    = 2
	// This share of the moves is random, so that the network also knows what follows a mistake.
	blunderShare = 0.01
)

// A turn is a move of a training game.
type turn struct {
	position game.Position
	mcts.Sample
	searched, blunder bool
}

// trainingGame plays one game against itself, and returns what can be learnt from it.
func (pl player) trainingGame(b *game.Board, evaluations int) []network.Example {
	p := pl.start(b)
	s := pl.newSearch(p)
	var turns []turn
	for decidedFor := 0; ; {
		s.SetRoot(p)
		t, budget := turn{position: p}, quickEvaluations
		if decidedFor < decidedMoves || pl.rng.Float64() < searchedWhenDecided {
			t.searched, budget = true, evaluations
		}
		var goesOn bool
		t.Sample, goesOn = s.Sample(budget)
		if !goesOn {
			break
		}
		decidedFor++
		if max(t.Chance, 1-t.Chance) < decidedChance {
			decidedFor = 0
		}
		if decidedFor == 0 && pl.rng.Float64() < blunderShare {
			t.Cell, t.blunder = t.Policy[pl.rng.IntN(len(t.Policy))].Cell, true
		}
		turns, p = append(turns, t), p.Play(t.Cell)
	}
	outcome, chain := finish(s, p)
	return examples(turns, outcome, chain)
}

// finish plays the last moves of a game that the rules have decided.
// It returns the outcome, and the chain that ended it if any did.
func finish(s *mcts.Search, p game.Position) (game.Outcome, game.Set) {
	for !p.Empty().IsEmpty() {
		s.SetRoot(p)
		last, mover := s.Best().Cell, p.ToMove
		p = p.Play(last)
		if end := p.Ending(); end.Over() && end.Outcome != game.Draw {
			return end.Outcome, p.Board.Flood(game.SetOf(last), p.Stones[mover])
		}
	}
	return game.Draw, game.Set{}
}

// examples works back from the end of a game. What followed a blunder says nothing of the positions before it.
func examples(turns []turn, outcome game.Outcome, chain game.Set) []network.Example {
	var all []network.Example
	reply := game.NoCell
	var chance float32 // of the mover of the turn at hand
	if len(turns) > 0 {
		chance = eval.Score(outcome, turns[len(turns)-1].position.ToMove)
	}
	winner, _ := outcome.Winner()
	for i := len(turns) - 1; i >= 0; i-- {
		t := &turns[i]
		switch {
		case t.blunder:
			chance, reply, chain = t.Chance, game.NoCell, game.Set{}
		case t.searched:
			chance = lambda*chance + (1-lambda)*t.Chance
		}
		if t.searched {
			all = append(all, network.Example{
				Position: t.position, Chance: chance, Moves: dropUnlikely(t.Policy),
				Reply: reply, FinalChain: chain, Winner: winner,
			})
		}
		chance, reply = 1-chance, game.NoCell
		if t.searched && !t.blunder {
			reply = t.Cell
		}
	}
	return all
}

// dropUnlikely drops the moves that are hardly ever played, to save memory.
func dropUnlikely(policy []eval.Move) []eval.Move {
	const least = 3e-4
	var kept []eval.Move
	var total float32
	for _, m := range policy {
		if m.Prior >= least {
			kept, total = append(kept, m), total+m.Prior
		}
	}
	for i := range kept {
		kept[i].Prior /= total
	}
	return kept
}

// start returns the first position of a game. Of a few random ones, it favours those that the network thinks even.
func (pl player) start(b *game.Board) game.Position {
	const width, floor = 0.25, 0.01
	chosen, total := b.Start(), 0.0
	for _, p := range openings(pl.rng, b) {
		weight := floor + math.Exp(-math.Pow((pl.newSearch(p).Chance()-0.5)/width, 2))
		total += weight
		if pl.rng.Float64()*total < weight {
			chosen = p
		}
	}
	return chosen
}

// Game returns the positions of one game of m against itself, the last first, with what its searches made of them.
func Game(rng *rand.Rand, m *network.Model, b *game.Board, evaluations int) []network.Example {
	return player{rng, m}.trainingGame(b, evaluations)
}

// Start returns the first position of such a game.
func Start(rng *rand.Rand, m *network.Model, b *game.Board) game.Position {
	return player{rng, m}.start(b)
}
