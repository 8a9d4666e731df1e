package graph

import (
	"slices"

	"gonum.org/v1/gonum/graph/topo"

	"unlur/game"
)

// A Chain is a connected group of stones, with the sides that it touches.
type Chain struct {
	Cells game.Set
	Sides game.Sides
}

// touches reports whether the chain touches all the given sides.
func (c Chain) touches(sides ...int) bool {
	return !slices.ContainsFunc(sides, func(s int) bool { return c.Sides>>s&1 == 0 })
}

// IsLine reports whether a chain on an Unlur board touches two opposite sides.
func (c Chain) IsLine() bool { return c.touches(0, 3) || c.touches(1, 4) || c.touches(2, 5) }

// IsY reports whether a chain on an Unlur board touches three alternating sides.
func (c Chain) IsY() bool { return c.touches(0, 2, 4) || c.touches(1, 3, 5) }

// Spans reports whether a chain on a Hex board joins the two sides of the given colour.
func (c Chain) Spans(colour game.Colour) bool {
	if colour == game.Black {
		return c.touches(0, 2)
	}
	return c.touches(1, 3)
}

// Chains returns the connected parts of stones, by their lowest cell.
func (g *Board) Chains(stones game.Set) []Chain {
	components := topo.ConnectedComponents(g.Induced(stones))
	chains := make([]Chain, len(components))
	for i, nodes := range components {
		for _, n := range nodes {
			chains[i].Cells = chains[i].Cells.With(game.Cell(n.ID()))
			chains[i].Sides |= g.sides[n.ID()]
		}
	}
	slices.SortFunc(chains, func(a, b Chain) int { return int(a.Cells.First() - b.Cells.First()) })
	return chains
}

// Outcome returns how the game has ended with the given stones, which are by
// colour and make a valid position. It is [game.Unknown] if the game goes on.
func (g *Board) Outcome(stones [2]game.Set) game.Outcome {
	for colour := game.Black; colour <= game.White; colour++ {
		for _, chain := range g.Chains(stones[colour]) {
			if outcome := g.judge(colour, chain); outcome != game.Unknown {
				return outcome
			}
		}
	}
	if stones[game.Black].Union(stones[game.White]) == g.board.Cells() {
		return game.Draw
	}
	return game.Unknown
}

func (g *Board) judge(colour game.Colour, chain Chain) game.Outcome {
	s := g.board.Settings()
	goal := s.Goal[colour]&game.Y != 0 && chain.IsY() || s.Goal[colour]&game.Line != 0 && chain.IsLine()
	foul := s.Fouls && (chain.IsY() || chain.IsLine())
	if g.board.Kind() == game.Hex {
		goal = chain.Spans(colour)
	}
	switch {
	case goal:
		return colour.Wins()
	case foul:
		return colour.Other().Wins()
	}
	return game.Unknown
}
