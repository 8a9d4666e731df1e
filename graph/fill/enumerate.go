package fill

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/topo"

	"unlur/game"
)

// MaxEnumerated is the most cells of a board that [Board.Enumerate] takes: Unlur's side 3, or Hex 5x4.
const MaxEnumerated = 20

// Enumerate counts the full boards one by one, with Gonum's connected components
// for one of each symmetry class. It shares nothing with the sweep but the board and the shapes.
func (b *Board) Enumerate(ctx context.Context) (Counts, error) {
	cells := b.board.Cells().Cells()
	if len(cells) > MaxEnumerated {
		return Counts{}, fmt.Errorf("size %s has %d cells: boards are taken one by one up to %d",
			b.board.Size(), len(cells), MaxEnumerated)
	}
	// Each set of cells is Black's on one board and White's on another, so it is judged once for both.
	type made struct{ known, line, goal, shape bool }
	judged := make([][2]made, 1<<len(cells))
	goals, shapes := b.goals(), b.shapes()
	lines := [2]shape{b.line(game.Black), b.line(game.White)}
	symmetries := b.symmetries(cells)
	for i := range judged {
		if judged[i][game.Black].known {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Counts{}, err
		}
		var stones game.Set
		for bit, c := range cells {
			if i>>bit&1 != 0 {
				stones = stones.With(c)
			}
		}
		sides := b.chainSides(stones)
		for c := range judged[i] {
			judged[i][c] = made{
				known: true,
				line:  slices.ContainsFunc(sides, lines[c]),
				goal:  slices.ContainsFunc(sides, goals[c]),
				shape: slices.ContainsFunc(sides, shapes[c]),
			}
		}
		for _, s := range symmetries {
			judged[s.image(i)] = judged[i]
		}
	}
	count := func(holds func(black, white made) bool) *big.Int {
		var n int64
		for i := range judged {
			complement := len(judged) - 1 - i
			if holds(judged[i][game.Black], judged[complement][game.White]) {
				n++
			}
		}
		return big.NewInt(n)
	}
	return Counts{
		Colourings: big.NewInt(int64(len(judged))),
		BlackY:     count(func(black, _ made) bool { return black.goal && b.board.Kind() == game.Unlur }),
		BlackLine:  count(func(black, _ made) bool { return black.line }),
		WhiteLine:  count(func(_, white made) bool { return white.line }),
		Draws:      count(func(black, white made) bool { return !black.goal && !white.goal }),
		Both:       count(func(black, white made) bool { return black.goal && white.goal }),
		Shapeless:  count(func(black, white made) bool { return !black.shape && !white.shape }),
	}, nil
}

// A permutation gives the image of each cell, both by their places in a list of the cells.
type permutation []int

// image returns the image of a set that has a bit for each place.
func (p permutation) image(set int) (image int) {
	for from, to := range p {
		image |= set >> from & 1 << to
	}
	return image
}

// symmetries returns those of the board's symmetries that keep its grid.
// Each takes a colour's line to its line and a Y to a Y, so a set and its image make the same shapes.
func (b *Board) symmetries(cells []game.Cell) (kept []permutation) {
	for _, s := range b.board.Symmetries()[1:] {
		changesNeighbours := func(c game.Cell) bool { return s.Set(b.neighbours(c)) != b.neighbours(s.Cell(c)) }
		if slices.ContainsFunc(cells, changesNeighbours) {
			continue
		}
		images := make(permutation, len(cells))
		for i, c := range cells {
			images[i] = slices.Index(cells, s.Cell(c))
		}
		kept = append(kept, images)
	}
	return kept
}

// chainSides returns the sides that each chain of stones touches.
func (b *Board) chainSides(stones game.Set) []game.Sides {
	g := b.graph.Induced(stones)
	if b.grid != Hexagonal {
		g = thinned{g, b}
	}
	chains := topo.ConnectedComponents(g)
	sides := make([]game.Sides, len(chains))
	for i, chain := range chains {
		for _, n := range chain {
			sides[i] |= b.graph.SidesOf(game.Cell(n.ID()))
		}
	}
	return sides
}

// thinned hides the neighbours that a board's grid lacks from a traversal.
type thinned struct {
	gonum.Undirected
	board *Board
}

func (t thinned) From(id int64) gonum.Nodes {
	apart := func(n gonum.Node) bool { return !t.board.touch(game.Cell(id), game.Cell(n.ID())) }
	hexagonal := gonum.NodesOf(t.Undirected.From(id))
	return iterator.NewOrderedNodes(slices.DeleteFunc(hexagonal, apart))
}
