package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// An answer is what the plain search stores for a position.
type answer struct {
	status status
	move   arena.Cell
}

// Plain proves the job's position by minimax with a table. It searches every
// move that does not end the game, and takes nothing from the other searches, so
// it can check them. It reports false if the job was stopped first.
func (w *Worker) Plain(job *Job) (Verdict, bool) {
	root := w.start(job)
	w.history = [2][arena.MaxCells]uint64{}
	*root = Frame{reached: root.reached, position: root.reached, savedAt: w.Nodes}
	switch result, p := w.plain(root.reached), root.reached; result.status {
	case won:
		root.win(result.move, zone.Whole(w.arena, p, p.ToMove))
	case lost:
		root.lose(zone.Whole(w.arena, p, p.ToMove.Other()))
	case open:
	}
	return w.finish(root)
}

// plain returns the result of the unfinished position p, which is open if the job was stopped.
func (w *Worker) plain(p arena.Position) answer {
	w.Nodes++
	if w.Nodes%1024 == 0 {
		w.report()
	}
	began, chains := w.Nodes, &w.know.Chains[0]
	w.arena.FindChains(chains, p, p.ToMove)
	switch {
	case !chains.Wins.IsEmpty():
		return answer{won, chains.Wins.First()}
	case chains.Empty.IsEmpty() && w.arena.DrawGoesTo == p.ToMove:
		return answer{won, arena.NoCell}
	case w.job.IsStopped():
		return answer{status: open}
	}
	if e, found := w.memory.answers.Find(w.nodeKey(p)); found {
		defer e.Release()
		return *e.Value
	}
	moves := chains.Empty.Minus(chains.Fouls)
	w.arena.FindChains(chains, p, p.ToMove.Other())
	result := w.tryEach(p, moves, chains.Wins)
	if result.status != open {
		e, _ := w.memory.answers.Claim(w.nodeKey(p))
		*e.Value, *e.Work = result, w.Nodes-began+1
		e.Release()
	}
	return result
}

// tryEach searches the moves until one wins. The opponent's threats only set their order.
func (w *Worker) tryEach(p arena.Position, moves, threats arena.Set) answer {
	for !moves.IsEmpty() {
		m := w.likeliest(p, moves, threats)
		moves = moves.Without(m)
		switch w.plain(p.Play(m)).status {
		case open:
			return answer{status: open}
		case lost:
			w.history[p.ToMove][m] += uint64(w.arena.Empty(p).Len())
			return answer{won, m}
		case won:
		}
	}
	return answer{lost, arena.NoCell}
}

// likeliest returns the move to try next: one that blocks a threat, or else the one that has won most often.
func (w *Worker) likeliest(p arena.Position, moves, threats arena.Set) arena.Cell {
	if moves.Meets(threats) {
		return moves.Intersect(threats).First()
	}
	best, history := moves.First(), &w.history[p.ToMove]
	for m := range moves.All() {
		if history[m] > history[best] {
			best = m
		}
	}
	return best
}
