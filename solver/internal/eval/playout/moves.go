package playout

import "unlur/game"

// A Move is what the tree knows of one move at its root.
type Move struct {
	Cell    game.Cell
	Visits  int
	WinRate float64 // for the mover; a draw counts half
	Proved  game.Outcome
}

// Moves returns every empty cell, in ascending order. A move with few visits
// takes most of its win rate from playouts in which it came later.
func (t *Tree) Moves() []Move {
	p, root := t.position, t.root
	wins, fouls := p.Immediate(p.ToMove)
	threats, _ := p.Immediate(p.ToMove.Other())
	var moves []Move
	for c := range p.Empty().All() {
		m := Move{Cell: c, WinRate: 0.5}
		if e := root.edge(t.board.point(c)); e != nil {
			m.Visits, m.WinRate = int(e.first.playouts), e.winRate()
			if child := root.child(e); child != nil {
				m.Proved = child.proved
			}
		}
		switch {
		case wins.Has(c):
			m.Proved = p.ToMove.Wins()
		case fouls.Has(c) || !threats.Without(c).IsEmpty():
			m.Proved = p.ToMove.Other().Wins()
		}
		if m.Proved != game.Unknown {
			m.WinRate = float64(points(m.Proved, p.ToMove)) / 2
		}
		moves = append(moves, m)
	}
	return moves
}

func (e *edge) winRate() float64 {
	const everWeight = 10 // in visits
	ever := float64(e.ever.points) / float64(e.ever.playouts)
	return (float64(e.first.points) + everWeight*ever) / (2 * (float64(e.first.playouts) + everWeight))
}

// Leader returns the most visited move that is not lost, its win rate, and its
// lead in visits over the next. The root must not be proved.
func (t *Tree) Leader() (c game.Cell, winRate float64, lead int) {
	var best *edge
	second := int32(0)
	for i := range t.root.edges {
		switch e := &t.root.edges[i]; {
		case e.lost:
		case best == nil:
			best = e
		case e.first.playouts > best.first.playouts:
			best, second = e, best.first.playouts
		default:
			second = max(second, e.first.playouts)
		}
	}
	if t.root.open == 1 {
		return t.board.cell(best.at), best.winRate(), MaxPlayouts
	}
	return t.board.cell(best.at), best.winRate(), int(best.first.playouts - second)
}
