package search

import (
	"math"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/zone"
	"unlur/tt/table"
)

// A storedLemma is a lemma in the canonical orientation of the winner's stones.
type storedLemma struct {
	zone zone.Zone
	// The position in which it was proved had these stones of the loser, and this symmetry made it canonical.
	// The builder of a certificate goes back there, and mends the same pairs.
	origin   arena.Set
	mended   arena.Set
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
	new := storedLemma{zone: w.zoneTo(c, &v.Zone), mended: c.to(v.Mended), symmetry: c.number, certified: certified}
	if v.MoverWins {
		if v.Move == arena.NoCell {
			return // a full board, where the draw goes to the mover
		}
		winner, new.move = p.ToMove, c.cellTo(v.Move)
		// Hex's fill-in may leave the move in a pair, which a spare stone could settle.
		new.zone.Require(new.move.Set())
	}
	new.origin = c.to(p.Stones[winner.Other()])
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
