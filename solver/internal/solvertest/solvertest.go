// Package solvertest gives the solver's tests their positions, and slow judges to compare with.
package solvertest

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
)

// Rand returns a source that is the same on every run.
func Rand() *rand.Rand { return rand.New(rand.NewPCG(2, 3)) }

// Boards returns every combination of goals and both games, on boards that fit one word.
func Boards(t testing.TB) (boards []*game.Board) {
	t.Helper()
	for _, rules := range gametest.EveryGoal() {
		boards = append(boards, gametest.Unlur(t, 4, rules))
	}
	return append(boards,
		gametest.Unlur(t, 3, game.Standard),
		gametest.Unlur(t, 3, game.FirstShape),
		gametest.Unlur(t, 5, game.Standard),
		gametest.Hex(t, 4, 5),
		gametest.Hex(t, 6, 6),
		gametest.Hex(t, 8, 8),
	)
}

// WideBoards returns both games on boards of every wider set, some of them to its last cells.
func WideBoards(t testing.TB) []*game.Board {
	t.Helper()
	return []*game.Board{
		gametest.Unlur(t, 6, game.Standard),
		gametest.Unlur(t, 7, game.NoFoul),
		gametest.Hex(t, 16, 8),
		gametest.Unlur(t, 8, game.Standard),
		gametest.Hex(t, 16, 12),
		gametest.Hex(t, 19, 19),
	}
}

// EachBoard runs a subtest on each of [Boards], with a fresh [Rand].
func EachBoard(t *testing.T, test func(*testing.T, *game.Board, *rand.Rand)) {
	t.Helper()
	for _, b := range Boards(t) {
		t.Run(b.String(), func(t *testing.T) { test(t, b, Rand()) })
	}
}

// Minimax finds outcomes by the rules alone. It shares nothing with the searches but package game.
type Minimax map[game.Position]game.Outcome

// Outcome returns how p ends with best play. It is slow beyond eight empty cells.
func (known Minimax) Outcome(p game.Position) game.Outcome {
	if outcome, ok := known[p]; ok {
		return outcome
	}
	best := p.Ending().Outcome
	if best == game.Unknown {
		best = p.ToMove.Other().Wins()
		for m := range p.Empty().All() {
			if outcome := known.Outcome(p.Play(m)); outcome != p.ToMove.Other().Wins() {
				best = outcome
				if best != game.Draw {
					break
				}
			}
		}
	}
	known[p] = best
	return best
}

// Select returns a position like those of [gametest.Random] that is wanted. It fails the test if they are too rare.
func Select(t rapid.TB, rng *rand.Rand, b *game.Board, empties int, wanted func(game.Position) bool) game.Position {
	t.Helper()
	for range 20_000 {
		if p := gametest.Random(rng, b, empties); wanted(p) {
			return p
		}
	}
	t.Fatalf("no wanted position with %d empty cells on %s", empties, b)
	return game.Position{}
}

// HasFoul reports whether the mover has a move that loses at once.
func HasFoul(p game.Position) bool {
	_, fouls := p.Immediate(p.ToMove)
	return !fouls.IsEmpty()
}

// Walled returns an unfinished position of Hex in which one colour has a wall across the board, and the other a
// stone in it. Half of the walls have one more gap, so that regions and halves are as often just missed as found.
func Walled(rng *rand.Rand, b *game.Board, empties int) game.Position {
	for {
		builder := game.Colour(rng.IntN(2))
		wall := b.Side(int(builder.Other()))
		for passed, steps := wall, 2+rng.IntN(2); steps > 0; steps-- {
			wall, passed = b.Grow(passed).Minus(passed), b.Grow(passed)
		}
		p, door := game.Position{Board: b, ToMove: game.Colour(rng.IntN(2))}, gametest.Pick(rng, wall)
		p.Stones[builder], p.Stones[builder.Other()] = wall.Without(door), game.SetOf(door)
		if rng.IntN(2) == 0 {
			p.Stones[builder] = p.Stones[builder].Without(gametest.Pick(rng, wall))
		}
		for p.Empty().Len() > empties {
			c := game.Colour(rng.IntN(2))
			p.Stones[c] = p.Stones[c].With(gametest.Pick(rng, p.Empty()))
		}
		blackWins, _ := p.Immediate(game.Black)
		whiteWins, _ := p.Immediate(game.White)
		if !p.Ending().Over() && blackWins.Union(whiteWins).IsEmpty() {
			return p
		}
	}
}

// Bridged returns an unfinished position with about the given empty cells, in which one colour has a few bridges.
func Bridged(rng *rand.Rand, b *game.Board, empties int) game.Position {
	const bridges = 3
	for {
		p, c := gametest.Random(rng, b, empties-2*bridges+1), game.Colour(rng.IntN(2))
		for range bridges {
			x := gametest.Pick(rng, b.Cells())
			around := game.SetOf(b.Neighbours(x)...)
			y := gametest.Pick(rng, around)
			ends := around.Intersect(game.SetOf(b.Neighbours(y)...))
			p.Stones[c] = p.Stones[c].Union(ends).Without(x).Without(y)
			p.Stones[c.Other()] = p.Stones[c.Other()].Minus(ends).Without(x).Without(y)
		}
		if p.Validate() != nil || p.Ending().Over() {
			continue
		}
		black, _ := p.Immediate(game.Black)
		if white, _ := p.Immediate(game.White); black.Union(white).IsEmpty() {
			return p
		}
	}
}
