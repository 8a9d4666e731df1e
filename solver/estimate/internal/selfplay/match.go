package selfplay

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
)

// An Entrant is a model with its evaluations for each move.
type Entrant struct {
	Model       *network.Model
	Evaluations int
}

// Match plays pairs of games, each pair from one random start that the second
// entrant thinks fairly even, with the colours exchanged. It returns the first
// entrant's points, of which a draw is a half, and the games played before ctx ended.
func Match(
	ctx context.Context, entrants [2]Entrant, boards []*game.Board, pairs, threads int, seed uint64,
) (points float64, games int) {
	var halves, played atomic.Int64
	var group errgroup.Group
	group.SetLimit(threads)
	for i := 0; i < pairs && ctx.Err() == nil; i++ {
		group.Go(func() error {
			halves.Add(int64(2 * playPair(entrants, boards[i%len(boards)], rand.New(rand.NewPCG(seed, uint64(i))))))
			played.Add(2)
			return nil
		})
	}
	_ = group.Wait() // no game fails
	return float64(halves.Load()) / 2, int(played.Load())
}

func playPair(entrants [2]Entrant, b *game.Board, rng *rand.Rand) (points float32) {
	players := [2]player{{rng, entrants[0].Model}, {rng, entrants[1].Model}}
	start := players[1].start(b)
	for own := game.Black; own <= game.White; own++ {
		var searches [2]*mcts.Search
		var budgets [2]int
		searches[own], budgets[own] = players[0].newSearch(start), entrants[0].Evaluations
		searches[own.Other()], budgets[own.Other()] = players[1].newSearch(start), entrants[1].Evaluations
		points += eval.Score(playOut(start, searches, budgets), own)
	}
	return points
}

// playOut returns the winner when each colour plays the best move of its own search.
func playOut(p game.Position, searches [2]*mcts.Search, evaluations [2]int) game.Outcome {
	for {
		s := searches[p.ToMove]
		s.SetRoot(p)
		s.Run(evaluations[p.ToMove])
		if s.Winner() != game.Unknown {
			return s.Winner()
		}
		p = p.Play(s.Best().Cell)
	}
}
