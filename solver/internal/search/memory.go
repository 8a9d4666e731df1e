package search

import (
	"errors"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/order"
	"unlur/tt/table"
)

// A node is what the transposition table holds for a position.
type node struct {
	state
	order order.Saved
}

// Memory is the tables that all threads share: nodes and lemmas, or the plain search's answers.
// A key holds the whole position, or all of the winner's stones, so no two positions collide.
type Memory struct {
	nodes   *table.Table[[2]arena.Set, node]
	lemmas  *table.Table[arena.Set, lemmaPage]
	answers *table.Table[[2]arena.Set, answer]
}

// NewMemory reserves the whole budget, for the plain search or for the other two.
func NewMemory(budget *table.Budget, plain bool) (*Memory, error) {
	nodes, lemmas, answers := budget.Bytes()/2, budget.Bytes()/2, int64(0)
	if plain {
		nodes, lemmas, answers = 0, 0, budget.Bytes()
	}
	var m Memory
	var err error
	m.nodes, err = table.New[[2]arena.Set, node](nodes, budget)
	if err != nil {
		return nil, err
	}
	m.lemmas, err = table.New[arena.Set, lemmaPage](lemmas, budget)
	if err != nil {
		return nil, errors.Join(err, m.nodes.Close())
	}
	m.answers, err = table.New[[2]arena.Set, answer](answers, budget)
	if err != nil {
		return nil, errors.Join(err, m.nodes.Close(), m.lemmas.Close())
	}
	return &m, nil
}

// Clear forgets everything. No search may be running.
func (m *Memory) Clear() {
	m.nodes.Clear()
	m.lemmas.Clear()
	m.answers.Clear()
}

// Close gives the memory back.
func (m *Memory) Close() error {
	return errors.Join(m.nodes.Close(), m.lemmas.Close(), m.answers.Close())
}

// tag returns the tag of a key on the worker's arena, with a colour to move and up to 11 further bits.
func (w *Worker) tag(toMove game.Colour, more uint32) uint32 {
	return (more<<1|uint32(toMove))<<arena.IDBits | w.arena.ID
}

func (w *Worker) nodeKey(p arena.Position) table.Key[[2]arena.Set] {
	tag := w.tag(p.ToMove, 0)
	hash := p.Stones[game.White].Hash(p.Stones[game.Black].Hash(uint64(tag)))
	return table.Key[[2]arena.Set]{Hash: uint32(hash), Tag: tag, Cells: p.Stones}
}

// load copies a frame's node from the table, or starts a new one. A new one counts as a node of the search.
func (w *Worker) load(f *Frame) {
	f.savedAt, f.workElsewhere = w.Nodes, 0
	e, found := w.memory.nodes.Find(w.nodeKey(f.reached))
	if found {
		f.state, f.Order.Saved, f.work = e.Value.state, e.Value.order, *e.Work
		e.Release()
	} else {
		f.state, f.Order.Saved, f.work = state{}, order.Saved{}, 0
	}
	if f.isNew = !found || f.remoteEstimate; f.isNew {
		f.remoteEstimate = false
		w.Nodes++
	}
}

// save writes a frame's node to the table, and tells other threads whether this one is
// searching below it. If another has proved the position meanwhile, the frame takes that result.
func (w *Worker) save(f *Frame, below bool) {
	e, _ := w.memory.nodes.Claim(w.nodeKey(f.reached))
	*e.Work += w.spent(f) - f.work
	f.work, f.savedAt, f.workElsewhere = *e.Work, w.Nodes, 0
	if e.Value.status != open {
		f.state, f.Order.Saved, f.fromTable, f.skipSave = e.Value.state, e.Value.order, true, true
	} else {
		f.visited = f.visited.Union(e.Value.visited)
		f.threads = recount(e.Value.threads, f.announced, below)
		e.Value.state, e.Value.order = f.state, f.Order.Saved
	}
	f.announced = below
	e.Release()
}

// recount returns the threads below a node, once one of them has come or gone.
// The count is 0 if the table has dropped the node meanwhile.
func recount(threads uint8, wasBelow, isBelow bool) uint8 {
	switch {
	case isBelow && !wasBelow:
		return threads + 1
	case wasBelow && !isBelow && threads > 0:
		return threads - 1
	}
	return threads
}
