package estimate

import (
	"fmt"
	"math/rand/v2"

	"unlur/game"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/estimate/internal/selfplay"
)

// A Turn is a position of a game, with Black's chance in the opinion of a search.
type Turn struct {
	Position    game.Position
	BlackChance float64
}

// SampleGame plays the model against itself, from a random start that it rates as fairly even, with the given number of
// evaluations for each move. The first drawnMoves moves are drawn among the good ones, so that games differ.
// It returns the positions up to the one whose winner the search has proved.
func (m *Model) SampleGame(rng *rand.Rand, b *game.Board, evaluations, drawnMoves int) (turns []Turn, err error) {
	if !m.net.Serves(b) {
		return nil, fmt.Errorf("a network for %s cannot play %s", m.Game(), b)
	}
	p := selfplay.Start(rng, m.net, b)
	for s := mcts.New(p, mcts.Config{Evaluator: m.net, Seed: rng.Uint64()}); ; s.SetRoot(p) {
		s.Run(evaluations)
		t, move := Turn{p, s.Chance()}, s.Best().Cell
		if p.ToMove == game.White {
			t.BlackChance = 1 - t.BlackChance
		}
		turns = append(turns, t)
		if s.Winner() != game.Unknown {
			return turns, nil
		}
		if len(turns) <= drawnMoves {
			drawn, _ := s.Sample(evaluations)
			move = drawn.Cell
		}
		p = p.Play(move)
	}
}
