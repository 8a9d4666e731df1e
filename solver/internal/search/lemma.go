package search

import (
	"math"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/order"
	"unlur/solver/internal/zone"
	"unlur/tt/table"
)

// A lemma is a proved win, stored under the winner's stones and the colour to move. By the first claim of its
// zone, it holds in every position that has those stones and that the zone admits. So a proof that was found in one
// line of play answers many others. The three functions below are the three ways to use one.

// proveByLemma proves f if a lemma of either colour admits it.
func (w *Worker) proveByLemma(f *Frame) {
	if z, move, found := w.smallestLemma(f, f.position.ToMove); found {
		f.win(move, z)
	} else if z, _, found := w.smallestLemma(f, f.position.ToMove.Other()); found {
		f.lose(z)
	}
}

// refuteByLemmas narrows f's candidates by every win that the opponent has with its present stones, when it is to move.
func (w *Worker) refuteByLemmas(f *Frame) {
	opponent := f.position.ToMove.Other()
	c := f.canonical[opponent]
	mover := c.to(f.position.Mover())
	w.eachLemma(c, opponent, opponent, func(l *storedLemma) {
		z := &l.zone
		if !z.Empty.Meets(mover) && z.Refutes(mover).Meets(c.to(f.candidates.Moves())) {
			restored := w.zoneFrom(c, z)
			w.refute(f, &restored)
		}
	})
}

// lookAhead looks up the lemmas after the best moves of f, before the first move is searched.
// One that admits its position proves f won. One that nearly does makes its move more promising.
func (w *Worker) lookAhead(f *Frame) {
	f.Order.Ranked = true
	promising, worthwhile := f.Order.Promising(f.live())
	if !w.uses(core.Lemmas) || !worthwhile {
		return
	}
	for m := range f.possible().All() {
		mismatches := order.NoLemma
		if promising.Intersect(f.live()).Has(m) {
			var z zone.Zone
			if z, mismatches = w.nearestLossAfter(f, m); mismatches == 0 {
				w.applyResult(f, m, lost, z)
				return
			}
		}
		f.Order.Rank(m, mismatches)
	}
	f.Order.Shortlist(f.live(), f.possible())
}

// smallestLemma returns the smallest zone, and its move, among the lemmas that prove f a win for winner.
func (w *Worker) smallestLemma(f *Frame, winner game.Colour) (z zone.Zone, move arena.Cell, found bool) {
	c := f.canonical[winner]
	loser := c.to(f.position.Stones[winner.Other()])
	w.eachLemma(c, winner, f.position.ToMove, func(l *storedLemma) {
		if l.zone.Admits(loser) && (!found || l.zone.Size() < z.Size()) {
			z, move, found = l.zone, l.move, true
		}
	})
	if !found {
		return z, move, false
	}
	return w.zoneFrom(c, &z), c.cellFrom(move), true
}

// nearestLossAfter returns the stored loss of the opponent that comes closest to
// admitting the position after the move m, and the number of cells by which it misses.
func (w *Worker) nearestLossAfter(f *Frame, m arena.Cell) (z zone.Zone, mismatches int) {
	mover := f.position.ToMove
	images := f.images[mover]
	w.arena.AddImages(&images, m.Set())
	c := w.canonicalOf(&images)
	loser := c.to(f.position.Opponent())
	mismatches = arena.MaxCells
	w.eachLemma(c, mover, mover.Other(), func(l *storedLemma) {
		if n := l.zone.Mismatches(loser).Len(); n < mismatches {
			z, mismatches = l.zone, n
		}
	})
	return w.zoneFrom(c, &z), mismatches
}

// A storedLemma is a lemma in the canonical orientation of the winner's stones.
type storedLemma struct {
	zone zone.Zone
	// The position in which it was proved had these stones of the loser, and this symmetry made it canonical.
	// The builder of a certificate goes back there.
	loser    arena.Set
	symmetry uint8
	move     arena.Cell
	// certified is set if a certificate can cite the lemma, in the orientation in which it was proved.
	certified bool
}

// The lemmas of one key fill pages. New ones go on page 0. When that is full, it replaces the oldest of the others.
const (
	lemmasPerPage = 3
	olderPages    = 40
)

type lemmaPage struct {
	count  uint8
	filled uint16 // on page 0: the number of pages that have been filled
	list   [lemmasPerPage]storedLemma
}

// add puts a lemma on a page that has room, and drops those that it subsumes.
func (p *lemmaPage) add(new *storedLemma) {
	kept := uint8(0)
	for i := range p.count {
		if old := &p.list[i]; !new.zone.Subsumes(&old.zone) || old.certified && !new.certified {
			p.list[kept] = p.list[i]
			kept++
		}
	}
	p.list[kept], p.count = *new, kept+1
}

func (w *Worker) lemmaKey(c canonical, winner, toMove game.Colour, page uint16) table.Key[arena.Set] {
	tag := w.tag(toMove, uint32(page)<<1|uint32(winner))
	return table.Key[arena.Set]{Hash: uint32(c.stones.Hash(uint64(tag))), Tag: tag, Cells: c.stones}
}

// storeLemma stores the result of p under c, the canonical form of the winner's stones.
func (w *Worker) storeLemma(c canonical, p arena.Position, v Verdict, cost uint64, certified bool) {
	winner := p.ToMove.Other()
	new := storedLemma{zone: w.zoneTo(c, &v.Zone), symmetry: c.number, certified: certified}
	if v.MoverWins {
		if v.Move == arena.NoCell {
			return // a full board, where the draw goes to the mover
		}
		winner, new.move = p.ToMove, c.cellTo(v.Move)
	}
	new.loser = c.to(p.Stones[winner.Other()])
	e, _ := w.memory.lemmas.Claim(w.lemmaKey(c, winner, p.ToMove, 0))
	first, work := *e.Value, max(*e.Work, cost)
	full := first.count == lemmasPerPage
	if full {
		*e.Value = lemmaPage{filled: min(first.filled, math.MaxUint16-1) + 1}
	}
	e.Value.add(&new)
	*e.Work = work
	e.Release()
	if full {
		e, _ = w.memory.lemmas.Claim(w.lemmaKey(c, winner, p.ToMove, 1+first.filled%olderPages))
		*e.Value, *e.Work = first, work
		e.Release()
	}
}

// eachLemma visits the lemmas that are stored under c. It holds a lock meanwhile, so visit must not use their table.
func (w *Worker) eachLemma(c canonical, winner, toMove game.Colour, visit func(*storedLemma)) {
	var lastPage uint16
	for page := uint16(0); page <= lastPage; page++ {
		e, found := w.memory.lemmas.Find(w.lemmaKey(c, winner, toMove, page))
		if !found {
			continue
		}
		if page == 0 {
			lastPage = min(e.Value.filled, olderPages)
		}
		for i := range e.Value.count {
			visit(&e.Value.list[i])
		}
		e.Release()
	}
}
