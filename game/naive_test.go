package game_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

// A naive board states the rules again from the cells' names, with maps and no
// bit operations. It shares no geometry with the package.
type naive struct {
	board      *game.Board
	neighbours map[game.Cell][]game.Cell
	sides      map[game.Cell][]int
}

func newNaive(b *game.Board) naive {
	n := naive{b, map[game.Cell][]game.Cell{}, map[game.Cell][]int{}}
	type place struct{ letter, number int }
	cells := map[place]game.Cell{}
	for c := range b.Cells().All() {
		name, number := b.Name(c), 0
		for _, digit := range name[1:] {
			number = 10*number + int(digit-'0')
		}
		cells[place{int(name[0] - 'a'), number}] = c
	}
	columns, rows := b.Dimensions()
	for at, c := range cells {
		l, k := at.letter, at.number
		onward := []place{{l + 1, k}, {l, k + 1}, {l - 1, k + 1}}
		on := []bool{k == 1, l == columns-1, k == rows, l == 0}
		if b.Kind() == game.Unlur {
			middle, slant := rows-1, 1
			if l >= middle {
				slant = -1 // the row above is shorter
			}
			last := k == rows+min(l, 2*middle-l)
			onward = []place{{l, k + 1}, {l + 1, k}, {l + 1, k + slant}}
			on = []bool{l == 0, last && l <= middle, last && l >= middle, l == 2*middle, k == 1 &&
				l >= middle, k == 1 && l <= middle}
		}
		for _, next := range onward {
			if d, ok := cells[next]; ok {
				n.neighbours[c], n.neighbours[d] = append(n.neighbours[c], d), append(n.neighbours[d], c)
			}
		}
		for side, lies := range on {
			if lies {
				n.sides[c] = append(n.sides[c], side)
			}
		}
	}
	return n
}

// chain returns the stones that are joined to c, with c.
func (n naive) chain(stones game.Set, c game.Cell) []game.Cell {
	chain, seen := []game.Cell{c}, map[game.Cell]bool{c: true}
	for i := 0; i < len(chain); i++ {
		for _, next := range n.neighbours[chain[i]] {
			if stones.Has(next) && !seen[next] {
				chain, seen[next] = append(chain, next), true
			}
		}
	}
	return chain
}

// after returns who has won once the mover has put a stone on c, full boards aside.
func (n naive) after(p game.Position, mover game.Colour, c game.Cell) game.Outcome {
	var on [6]bool
	for _, stone := range n.chain(p.Stones[mover], c) {
		for _, side := range n.sides[stone] {
			on[side] = true
		}
	}
	own, other := on[0] && on[2] && on[4] || on[1] && on[3] && on[5], on[0] && on[3] || on[1] && on[4] || on[2] && on[5]
	if n.board.Kind() == game.Hex {
		own, other = on[0] && on[2], on[1] && on[3]
	}
	if mover == game.White {
		own, other = other, own
	}
	switch rules := n.board.Rules(); {
	case own || other && rules == game.FirstShape:
		return mover.Wins()
	case other && rules != game.NoFoul && n.board.Kind() == game.Unlur:
		return mover.Other().Wins()
	}
	return game.Unknown
}

// allBoards returns every Unlur board, every square Hex board, and oblong ones of every width.
func allBoards(t *testing.T) []*game.Board {
	var boards []*game.Board
	for side := game.MinUnlurSide; side <= game.MaxUnlurSide; side++ {
		for rules := game.Standard; rules <= game.FirstShape; rules++ {
			boards = append(boards, gametest.Unlur(t, side, rules))
		}
	}
	for n := 1; n <= game.MaxHexSide; n++ {
		for _, size := range [][2]int{{n, n}, {n, 1}, {1, n}, {n, 2}, {2, n}, {n, game.MaxHexSide + 1 - n}} {
			if b := gametest.Hex(t, size[0], size[1]); !slices.Contains(boards, b) {
				boards = append(boards, b)
			}
		}
	}
	return boards
}

func randomSet(rng *rand.Rand, within game.Set, share float64) game.Set {
	var s game.Set
	for c := range within.All() {
		if rng.Float64() < share {
			s = s.With(c)
		}
	}
	return s
}
