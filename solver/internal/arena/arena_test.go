package arena_test

import (
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/solvertest"
)

func TestImmediateMovesAreThoseThatEndTheGame(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, rng *rand.Rand) {
		var wins, fouls int
		for range 12 {
			p := gametest.Random(rng, b, b.Cells().Len()/3+4)
			for a := arena.New(b, game.White); !p.Ending().Over(); p = p.Play(gametest.Pick(rng, p.Empty())) {
				if back := a.BoardPosition(a.Position(p)); back != p {
					t.Fatalf("%s comes back from the arena as %s", p, back)
				}
				var chains arena.Chains
				a.FindChains(&chains, a.Position(p), p.ToMove)
				for m := range p.Empty().All() {
					outcome, x := p.Play(m).Ending().Outcome, a.Cell(m)
					if chains.Wins.Has(x) != (outcome == p.ToMove.Wins()) ||
						chains.Fouls.Has(x) != (outcome == p.ToMove.Other().Wins()) {
						t.Fatalf("%s: after %s the outcome is %s, but win is %t and foul %t",
							p, b.Name(m), outcome, chains.Wins.Has(x), chains.Fouls.Has(x))
					}
				}
				wins, fouls = wins+chains.Wins.Len(), fouls+chains.Fouls.Len()
			}
		}
		if wins == 0 || fouls == 0 && b.Kind() == game.Unlur && b.Rules() == game.Standard {
			t.Errorf("the games had %d wins and %d fouls", wins, fouls)
		}
	})
}

func TestSymmetriesAreThoseOfTheBoard(t *testing.T) {
	solvertest.EachBoard(t, func(t *testing.T, b *game.Board, rng *rand.Rand) {
		p := gametest.Random(rng, b, b.Cells().Len()/2)
		a, want := arena.New(b, game.White), b.Symmetries()[1:]
		if len(a.Symmetries) != len(want) {
			t.Fatalf("%d symmetries, want %d", len(a.Symmetries), len(want))
		}
		for i, s := range want {
			q, mirror := a.Position(p), &a.Symmetries[i]
			image := mirror.Position(q)
			if a.BoardPosition(image) != s.Position(p) || mirror.Inverse.Set(image.Mover()) != q.Mover() {
				t.Errorf("symmetry %d takes %s to %s", i, p, a.BoardPosition(image))
			}
			var images arena.Images
			a.AddImages(&images, q.Mover())
			if images[0] != q.Mover() || images[i+1] != image.Mover() {
				t.Errorf("the images of the mover's stones disagree with symmetry %d", i)
			}
		}
	})
}

// All boards share one table, so two arenas with one ID would answer each other's positions.
func TestEverySizeAndGoalHasItsOwnID(t *testing.T) {
	var boards []*game.Board
	for side := game.MinUnlurSide; side <= 5; side++ {
		for _, rules := range gametest.EveryGoal() {
			boards = append(boards, gametest.Unlur(t, side, rules))
		}
	}
	for columns := 2; columns <= 19; columns++ {
		for rows := 2; rows <= min(19, arena.Room/columns); rows++ {
			boards = append(boards, gametest.Hex(t, columns, rows))
		}
	}
	seen := map[uint32]*game.Board{}
	for _, b := range boards {
		for drawGoesTo := game.Black; drawGoesTo <= game.White; drawGoesTo++ {
			id := arena.New(b, drawGoesTo).ID
			if id == 0 || id >= 1<<arena.IDBits || seen[id] != nil {
				t.Errorf("%s has the ID %d, as does %v", b, id, seen[id])
			}
			seen[id] = b
		}
	}
}
