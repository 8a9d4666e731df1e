package forecast

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"unlur/game"
)

// A Plan holds the best move of the contract phase, under the canonical position of each class.
// The move is in the cells of the position beside it.
type Plan map[game.Position]Step

// A Step is a contract and its best move.
type Step struct {
	Contract game.Position
	Move     game.Move
}

// A Requirement is a contract that a strategy rests on, with the colour that must win it.
type Requirement struct {
	Contract game.Position
	Winner   game.Colour
}

// Required returns the classes that must be proved for a seat to win by the plan, whatever the other seat does.
func (plan Plan) Required(b *game.Board, winner game.Seat) ([]Requirement, error) {
	var required []Requirement
	seen := map[game.Position]bool{}
	for todo := []game.Position{b.Start()}; len(todo) > 0; todo = todo[1:] {
		class, _ := todo[0].Canonical()
		if seen[class] {
			continue
		}
		seen[class] = true
		p, next := todo[0], game.Set{}
		if stones := p.Stones[game.Black]; game.FirstSeat+game.Seat(stones.Len()%2) != winner {
			required, next = append(required, Requirement{p, game.White}), b.ContractMoves(stones)
		} else if step, known := plan[class]; !known || step.Move == game.NoMove {
			return nil, fmt.Errorf("the plan has no move for the contract %s: it needs more stones",
				b.FormatCells(stones))
		} else if step.Move == game.Pass {
			required = append(required, Requirement{p, game.Black})
		} else {
			p, next = step.Contract, game.SetOf(step.Move.Cell())
		}
		for c := range next.All() {
			longer := p
			longer.Stones[game.Black] = p.Stones[game.Black].With(c)
			todo = append(todo, longer)
		}
	}
	return required, nil
}

// A Cost is an estimate of the nodes that some proofs take together.
type Cost struct {
	// Nodes has no interval: one over the sampling alone misses the measured cost of side 4.
	Nodes float64
	// Lost counts the paths that ended in a loss, and were left out.
	Lost int
}

// Cost follows some paths, each from a random one of the required contracts.
func (pr *Prober) Cost(required []Requirement, paths int) (cost Cost) {
	var samples []float64
	for range paths {
		r := required[pr.rng.IntN(len(required))]
		if nodes, won := pr.probe(r.Contract, r.Winner); won {
			samples = append(samples, nodes*float64(len(required)))
		}
	}
	cost.Nodes, cost.Lost = stat.Mean(samples, nil), paths-len(samples)
	return cost
}
