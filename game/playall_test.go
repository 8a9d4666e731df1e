package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestPlayAllAgreesWithPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 5000 {
		b := gametest.Unlur(t, 2+rng.IntN(4), game.Rules(rng.IntN(4)))
		moves := []game.Move{game.Pass}[:rng.IntN(2)]
		if i%3 == 0 {
			b, moves = gametest.Hex(t, 1+rng.IntN(7), 1+rng.IntN(7)), nil
		}
		// The moves run past the end of the game, and now and then one is illegal or no stone.
		cells := b.Cells().Cells()
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		for _, c := range cells[:len(cells)-rng.IntN(1+len(cells)/3)] {
			moves = append(moves, game.Place(c))
			if rng.IntN(2*len(cells)) == 0 {
				moves = append(moves, []game.Move{game.Place(cells[0]), game.Pass, game.SwapPieces,
					game.Resign, 511}[rng.IntN(5)])
			}
		}
		want, legal := game.NewGame(b), 0
		var wantErr error
		for _, m := range moves {
			wantErr = want.Play(m)
			if wantErr != nil {
				break
			}
			legal++
		}
		got := game.NewGame(b)
		if n, err := got.PlayAll(moves); got != want || n != legal || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s, %v: got %d moves and %v, want %d and %v", b, moves, n, err, legal, wantErr)
		}
	}
}
