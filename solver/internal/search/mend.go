package search

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
)

// mend makes pairs again of the winner's bridges that the proof of the lost position f has broken, and returns their
// cells. It takes the lemmas that have refuted the two intrusions, and searches nothing. See [zone.Zone.Mend].
func (w *Worker) mend(f *Frame) (mended arena.Set) {
	z := f.zone()
	cells := z.Unpaired()
	for x := range cells.All() {
		cells = cells.Without(x)
		for y := range w.arena.BridgePartners(x, cells, f.position.Opponent()).All() {
			if p := zone.PairOf(x, y); p.Cells().Within(z.Unpaired()) && w.mendPair(f, p) {
				mended = mended.Union(p.Cells())
			}
		}
	}
	return mended.Intersect(z.Pairs.Cells)
}

// mendPair mends one pair if that makes the zone smaller.
func (w *Worker) mendPair(f *Frame, p zone.Pair) bool {
	var with [2]zone.Zone
	for i := range with {
		var found bool
		if with[i], found = w.lossAfterExchange(f, p[1-i], p[i]); !found {
			return false
		}
	}
	z := *f.zone()
	if !z.Mend(p, &with) || z.Size() >= f.zone().Size() {
		return false
	}
	*f.zone() = z
	return true
}

// lossAfterExchange returns the zone of a lemma for f after an intrusion and its answer, which does not need the
// intruding stone. It takes the one that adds least to f's zone.
func (w *Worker) lossAfterExchange(f *Frame, intrusion, answer arena.Cell) (best zone.Zone, found bool) {
	loser, least := f.position.ToMove, 0
	stones, others := f.images[loser.Other()], f.images[loser]
	w.arena.AddImages(&stones, answer.Set())
	w.arena.AddImages(&others, intrusion.Set())
	w.eachMatch(query{loser.Other(), loser, &stones, &others, f.spare[loser.Other()]}, func(m match) {
		if m.mismatches() > 0 {
			return
		}
		z, both := w.zoneOf(m), *f.zone()
		both.Add(&z)
		if !z.Loser.Has(intrusion) && (!found || both.Size() < least) {
			best, found, least = z, true, both.Size()
		}
	})
	return best, found
}
