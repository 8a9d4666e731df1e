package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// applyResult updates f with the proved result of the position after the move m, where the opponent is to move.
//
// If the opponent loses, m wins, and the zone gains its cell. By claim 4 of [zone.Zone] the harmless cells stay.
// If the opponent wins, its zone refutes m, and perhaps other moves too.
func (w *Worker) applyResult(f *Frame, m arena.Cell, reply status, z zone.Zone) {
	if f.status != open {
		return
	}
	if reply == lost {
		z.Empty = z.Empty.With(m)
		f.win(m, z)
		return
	}
	w.refute(f, &z)
	w.loseIfNoMoves(f)
}

// loseIfNoMoves proves f lost if it has no live move.
func (w *Worker) loseIfNoMoves(f *Frame) {
	if f.status == open && w.know.IsLost(f.position, &f.candidates, f.excluded) {
		f.lose(*f.zone())
	}
}

// leave stores what the search of f has found. A result is first stored as a lemma about the
// position after Hex's fill-in, and then restated for the position that the parent asked about.
func (w *Worker) leave(f *Frame) {
	if f.depth == w.unwindTo {
		w.unwindTo = noUnwinding
	}
	proved := f.status != open
	if proved && !w.uses(core.Zones) {
		*f.zone() = zone.Whole(w.arena, f.reached, f.winner())
	}
	if proved && !f.skipSave && w.uses(core.Lemmas) {
		var mended arena.Set
		if f.status == lost && w.uses(core.Mending) && w.spent(f) > 1 {
			mended = w.mend(f)
		}
		v := f.verdict()
		v.Mended = mended
		w.storeLemma(f.canonical[f.winner()], f.position, v, w.spent(f), false)
	}
	w.notify(f, f.visited)
	if proved && !f.fromTable && w.uses(core.FillIn) {
		f.zone().AddCaptured(f.captured[f.winner()], w.uses(core.Pairs))
	}
	if !f.skipSave {
		w.save(f, false)
	}
}
