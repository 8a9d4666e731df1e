package cli

import (
	"unlur/game"
	"unlur/solver"
)

// Marks are the characters that [game.Position.Diagram] shows on some cells.
type Marks map[game.Cell]rune

// Add marks the cells, over any earlier mark, and returns m.
func (m Marks) Add(cells game.Set, mark rune) Marks {
	for c := range cells.All() {
		m[c] = mark
	}
	return m
}

// MoveMarks has * on the best move and the winning moves, and ? on those that there was no time to decide.
func MoveMarks(r solver.Result) Marks {
	return Marks{r.BestMove: '*'}.Add(r.UnknownMoves, '?').Add(r.WinningMoves, '*')
}
