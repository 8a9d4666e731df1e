package forecast

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"unlur/game"
)

// A Plan holds the best move of the contract phase, under the canonical position of each class. The move is in the cells of the position beside it.
type Plan map[game.Position]Step

// A Step is a contract and its best move.
type Step struct {
	Contract game.Position
	Move     game.Move
}

// A Need is a contract that a strategy rests on.
type Need struct {
	Contract game.Position
	Winner   game.Colour
}

// Needs returns the classes that must be proved for a seat to win by the plan, whatever the other seat does.
func (plan Plan) Needs(b *game.Board, winner game.Seat) ([]Need, error) {
	var needs []Need
	seen := map[game.Position]bool{}
	for todo := []game.Position{b.Start()}; len(todo) > 0; todo = todo[1:] {
		class, _ := todo[0].Canonical()
		if seen[class] {
			continue
		}
		seen[class] = true
		p, next := todo[0], game.Set{}
		if stones := p.Stones[game.Black]; game.FirstSeat+game.Seat(stones.Len()%2) != winner {
			needs, next = append(needs, Need{p, game.White}), b.ContractMoves(stones)
		} else if step, known := plan[class]; !known || step.Move == game.NoMove {
			return nil, fmt.Errorf("the plan has no move for the contract %s: it needs more stones", b.FormatCells(stones))
		} else if step.Move == game.Pass {
			needs = append(needs, Need{p, game.Black})
		} else {
			p, next = step.Contract, game.SetOf(step.Move.Cell())
		}
		for c := range next.All() {
			longer := p
			longer.Stones[game.Black] = p.Stones[game.Black].With(c)
			todo = append(todo, longer)
		}
	}
	return needs, nil
}

// A Cost is an estimate of the nodes that some proofs take together.
type Cost struct {
	// Nodes has no interval: one over the sampling alone misses the measured cost of side 4.
	Nodes float64
	// Lost counts the paths that ended in a loss, and were left out.
	Lost int
}

// Cost follows some paths, each from a random one of the needs.
func (pr *Prober) Cost(needs []Need, paths int) (cost Cost) {
	var samples []float64
	for range paths {
		need := needs[pr.rng.IntN(len(needs))]
		if nodes, won := pr.Probe(need.Contract, need.Winner); won {
			samples = append(samples, nodes*float64(len(needs)))
		}
	}
	cost.Nodes, cost.Lost = stat.Mean(samples, nil), paths-len(samples)
	return cost
}
