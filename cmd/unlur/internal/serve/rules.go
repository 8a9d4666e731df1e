package serve

import (
	"unlur/game"
	"unlur/internal/rulestext"
)

// rulesInBrief returns the rules of a line's board, each as a word and its explanation.
func rulesInBrief(l line) [][2]string {
	b := l.board()
	if b.Kind() == game.Hex {
		brief := [][2]string{
			{"Goals", "Take turns to place a stone. " +
				"Black joins top and bottom with one chain of stones, and White left and right."},
			{"Seats", "Seat 1 moves first, and seat 2 second."},
		}
		if l.Swap {
			brief = append(brief,
				[2]string{"Swap", "In place of its first move, seat 2 may take over the first stone."})
		}
		return brief
	}
	return rulestext.Brief(b)
}

// otherMoves returns the moves besides stones that a line's game has at some time.
func otherMoves(l line) []game.Move {
	columns, rows := l.board().Dimensions()
	switch {
	case l.Start.InContract():
		return []game.Move{game.Pass}
	case l.Start.PieIsAhead() || l.Swap && columns != rows:
		return []game.Move{game.SwapSides}
	case l.Swap:
		return []game.Move{game.SwapSides, game.SwapPieces}
	}
	return nil
}
