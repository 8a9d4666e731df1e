package estimate

import (
	"unlur/game"
	"unlur/solver/internal/eval/playout"
	"unlur/solver/internal/mcts"
)

// A tree is the search of one unfinished position, by either engine. Its methods are those of [playout.Tree].
type tree interface {
	Position() game.Position
	Proved() game.Outcome
	Round(limit int) int
	Moves() []playout.Move
	Leader() (c game.Cell, winRate float64, lead int)
	Play(c game.Cell)
}

// A Memory keeps a network's search from one call of [Search] or [Choose] to the
// next, so that a move builds on the thought about the one before. The result then
// depends on the earlier calls. The zero value is empty. It serves one call at a time.
type Memory struct {
	model *Model
	tree  *networkTree
}

// rememberedTree is newTree, with the configuration's memory if it has one.
func (c Config) rememberedTree(p game.Position) tree {
	m, kept := c.modelFor(p.Board), c.Memory
	if m == nil || kept == nil {
		return c.newTree(p, c.Seed, c.threads())
	}
	if kept.model == m && kept.tree.position.Board == p.Board {
		kept.tree.turnTo(p)
	} else {
		kept.model, kept.tree = m, newNetworkTree(m, p, c.Seed, c.threads())
	}
	return kept.tree
}

func (c Config) newTree(p game.Position, seed uint64, threads int) tree {
	m := c.modelFor(p.Board)
	if m == nil {
		return playout.New(p, seed, threads)
	}
	return newNetworkTree(m, p, seed, threads)
}

func newNetworkTree(m *Model, p game.Position, seed uint64, threads int) *networkTree {
	return &networkTree{search: mcts.New(p, mcts.Config{Model: m.net, Seed: seed, Threads: threads}), position: p}
}

// playoutsAnEvaluation is what one position that a network judges takes from a budget of playouts.
const playoutsAnEvaluation = 20

func evaluationsFor(playouts int) int {
	return (playouts + playoutsAnEvaluation - 1) / playoutsAnEvaluation
}

// A networkTree is a tree that a network guides.
type networkTree struct {
	search   *mcts.Search
	position game.Position
	playouts int // spent on the position
}

func (t *networkTree) Position() game.Position { return t.position }

func (t *networkTree) Proved() game.Outcome { return t.search.Winner() }

func (t *networkTree) Play(c game.Cell) { t.turnTo(t.position.Play(c)) }

func (t *networkTree) turnTo(p game.Position) {
	t.position, t.playouts = p, 0
	t.search.SetRoot(t.position)
}

// Round takes a small share of the time so far, so that a search can keep to its clock.
func (t *networkTree) Round(limit int) int {
	const fewest, most, share = 4, 256, 24
	evaluations := min(evaluationsFor(limit), max(fewest, min(most, t.playouts/playoutsAnEvaluation/share)))
	spent := min(limit, t.search.Run(evaluations)*playoutsAnEvaluation)
	t.playouts += spent
	return spent
}

// Moves shares the playouts so far among the moves, by how often each was chosen.
// A move that was not searched gets the win rate of the worst one that was.
func (t *networkTree) Moves() []playout.Move {
	searched := t.search.Moves()
	worst, chosen := t.search.Chance(), 0
	for _, m := range searched {
		chosen += m.Chosen
		if m.Visits > 0 {
			worst = min(worst, m.Chance)
		}
	}
	left := t.playouts
	moves := make([]playout.Move, len(searched))
	for i, m := range searched {
		moves[i] = playout.Move{Cell: m.Cell, Visits: m.Chosen * t.playouts / max(chosen, 1), WinRate: m.Chance, Proved: m.Winner}
		left -= moves[i].Visits
		if m.Visits == 0 && m.Winner == game.Unknown {
			moves[i].WinRate = worst
		}
	}
	moves[0].Visits += left
	return moves
}

func (t *networkTree) Leader() (c game.Cell, winRate float64, lead int) {
	best := t.search.Best()
	if best.Visits == 0 {
		return best.Cell, t.search.Chance(), 0
	}
	return best.Cell, best.Chance, t.search.Lead() * playoutsAnEvaluation
}
