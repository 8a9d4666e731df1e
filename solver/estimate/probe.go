package estimate

import (
	"context"

	"unlur/game"
)

// A probe is one search of a position, on one thread.
type probe struct {
	tree  tree
	spent int
	// chance is the mover's, as a mean over the search in which the later rounds count more.
	// The chance of the moment jumps each time that a line is refuted.
	chance mean
}

// A mean is a weighted mean that takes one figure at a time.
type mean struct{ value, weight float64 }

func (m *mean) add(figure, weight float64) {
	m.weight += weight
	m.value += (figure - m.value) * (weight / m.weight)
}

// search spends about the given playouts, and at least enough for a first opinion.
func (p *probe) search(ctx context.Context, playouts int) (spent int) {
	if p.spent == 0 {
		spent = playoutsAnEvaluation
		if _, guided := p.tree.(*networkTree); !guided {
			spent = max(1, p.tree.Round(playoutsAnEvaluation))
		}
		p.note(spent)
	}
	for spent < playouts && ctx.Err() == nil {
		n := p.tree.Round(playouts - spent)
		if n == 0 {
			break
		}
		spent += n
		p.note(n)
	}
	return spent
}

// note takes in a round of some playouts.
func (p *probe) note(playouts int) {
	p.spent += playouts
	if p.tree.Proved() == game.Unknown {
		_, chance, _ := p.tree.Leader()
		p.chance.add(chance, float64(playouts)*float64(p.spent))
	}
}

// visits returns the positions that the network has judged, or the playouts.
func (p *probe) visits() int {
	if guided, ok := p.tree.(*networkTree); ok {
		return guided.search.Evaluations()
	}
	return p.spent
}

// line returns the best moves from the position, as far as the search has gone.
func (p *probe) line() []game.Move {
	var cells []game.Cell
	if guided, ok := p.tree.(*networkTree); ok {
		cells = guided.search.Line()
	} else if p.tree.Proved() == game.Unknown {
		best, _, _ := p.tree.Leader()
		cells = append(cells, best)
	}
	moves := make([]game.Move, len(cells))
	for i, c := range cells {
		moves[i] = game.Place(c)
	}
	return moves
}

// bytes returns about how much memory the search takes.
func (p *probe) bytes() int64 {
	const bytesAPlayout = 200
	if guided, ok := p.tree.(*networkTree); ok {
		return guided.search.Bytes()
	}
	return int64(p.spent) * bytesAPlayout
}

// A class is the moves that lead to one position, up to symmetry.
type class struct {
	cells    []game.Cell
	position game.Position // after the first of them
}

func classesAfter(cells game.Set, after func(game.Cell) game.Position) []class {
	var classes []class
	places := map[game.Position]int{}
	for c := range cells.All() {
		canonical, _ := after(c).Canonical()
		if _, seen := places[canonical]; !seen {
			places[canonical] = len(classes)
			classes = append(classes, class{position: after(c)})
		}
		same := &classes[places[canonical]]
		same.cells = append(same.cells, c)
	}
	return classes
}
