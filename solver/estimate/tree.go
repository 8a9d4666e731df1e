package estimate

import (
	"unlur/game"
	"unlur/solver/estimate/internal/mcts"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/playout"
)

// playoutsPerEvaluation is what each position that is evaluated takes from a budget of playouts.
// Without a network, it is the playouts that are run.
const playoutsPerEvaluation = playout.PerEvaluation

func evaluationsFor(playouts int) int {
	return (playouts + playoutsPerEvaluation - 1) / playoutsPerEvaluation
}

// A tree is the search of one unfinished position, with its budget counted in playouts.
type tree struct {
	search   *mcts.Search
	model    *Model // nil if playouts evaluate
	position game.Position
	playouts int // spent on the position
}

func (c Config) newTree(p game.Position, seed uint64, threads int) *tree {
	t := &tree{model: c.modelFor(p.Board), position: p}
	var evaluator eval.Evaluator = playout.Evaluator{}
	if t.model != nil {
		evaluator = t.model.net
	}
	t.search = mcts.New(p, mcts.Config{Evaluator: eval.Parallel(evaluator, threads), Seed: seed})
	return t
}

// A Memory keeps the search tree from one call of [Search] or [Choose] to the next, so that a move builds on the
// search for the one before. The result then depends on the earlier calls.
// The zero value is empty. It serves one call at a time.
type Memory struct{ tree *tree }

// rememberedTree is newTree, with the configuration's memory if it has one.
func (c Config) rememberedTree(p game.Position) *tree {
	kept := c.Memory
	if kept == nil {
		kept = new(Memory)
	}
	if kept.tree != nil && kept.tree.model == c.modelFor(p.Board) && kept.tree.position.Board == p.Board {
		kept.tree.setRoot(p)
	} else {
		kept.tree = c.newTree(p, c.Seed, c.threads())
	}
	return kept.tree
}

// proved returns the outcome if the search has proved it, and otherwise [game.Unknown].
func (t *tree) proved() game.Outcome { return t.search.Winner() }

func (t *tree) setRoot(p game.Position) {
	t.position, t.playouts = p, 0
	t.search.SetRoot(p)
}

// round spends at most limit playouts, and returns how many. That is 0 if the root is proved or the memory is full.
// A round takes a small share of the time so far, so that a search can keep to its clock.
func (t *tree) round(limit int) int {
	const fewest, most, share = 4, 256, 24
	evaluations := min(evaluationsFor(limit), max(fewest, min(most, t.playouts/playoutsPerEvaluation/share)))
	spent := min(limit, t.search.Run(evaluations)*playoutsPerEvaluation)
	t.playouts += spent
	return spent
}

// moves returns every empty cell. It shares the playouts so far among the moves, by how often each was chosen.
// A move that was not searched gets the win rate of the worst one that was.
func (t *tree) moves() []MoveValue {
	searched := t.search.Moves()
	worst, chosen := t.search.Chance(), 0
	for _, m := range searched {
		chosen += m.Chosen
		if m.Visits > 0 {
			worst = min(worst, m.Chance)
		}
	}
	left := t.playouts
	moves := make([]MoveValue, len(searched))
	for i, m := range searched {
		visits := m.Chosen * t.playouts / max(chosen, 1)
		moves[i] = MoveValue{Cell: m.Cell, Visits: visits, WinRate: m.Chance, Proved: m.Winner}
		left -= visits
		if m.Visits == 0 && m.Winner == game.Unknown {
			moves[i].WinRate = worst
		}
	}
	moves[0].Visits += left
	return moves
}

// leader returns the move to play, its win rate, and its lead in playouts over the next.
func (t *tree) leader() (c game.Cell, winRate float64, lead int) {
	best := t.search.Best()
	if best.Visits == 0 {
		return best.Cell, t.search.Chance(), 0
	}
	return best.Cell, best.Chance, t.search.Lead() * playoutsPerEvaluation
}

// visits returns the positions that the network has evaluated, or else the playouts.
func (t *tree) visits() int {
	if t.model == nil {
		return t.search.Evaluations() * playoutsPerEvaluation
	}
	return t.search.Evaluations()
}

// line returns the best moves from the position, as far as the search has gone.
func (t *tree) line() (moves []game.Move) {
	for _, c := range t.search.Line() {
		moves = append(moves, game.Place(c))
	}
	return moves
}
