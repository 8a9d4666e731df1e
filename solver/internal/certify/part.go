package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
	"unlur/solver/internal/zone"
)

// An offer is an image of a lemma, for later sections.
type offer struct {
	reason
	core.Offer
}

// Part returns a section that proves no position, and offers those of the lemmas that the header's winner wins.
//
// Only a loss can be offered. A win is offered as the loss after its move.
func Part(h record.Header, o Oracle, lemmas []core.Lemma) (core.Part, error) {
	b := newBuilder(h, o)
	var offers []offer
	for _, l := range lemmas {
		if l.Winner() != h.Winner {
			continue
		}
		next, found, err := b.offer(l)
		if err != nil {
			return core.Part{}, err
		}
		if last := len(offers) - 1; last >= 0 && offers[last].reason == next.reason &&
			offers[last].Move == game.NoCell {
			offers = offers[:last]
		}
		if found {
			offers = append(offers, next)
		}
	}
	if len(offers) == 0 {
		return core.Part{}, nil
	}
	return b.writePart(h, offers), nil
}

// offer proves a lemma of the search. It reports false for a win that ends the game, which any search sees at once.
func (b *builder) offer(l core.Lemma) (o offer, found bool, err error) {
	p, v := b.arena.Position(l.Origin), search.VerdictOn(b.arena, l.Verdict)
	var a answer
	move := arena.NoCell
	if v.MoverWins {
		a, move, err = b.lossAfterWin(p, v)
	} else {
		a, err = b.proveLoss(p, v.Zone)
	}
	if err != nil || a.kind != record.ByLemma {
		return offer{}, false, err
	}
	cite := reason{kind: record.ByLemma, refs: a.refs, symmetry: a.symmetry}
	loser := l.Origin.Stones[b.winner.Other()]
	return offer{cite, core.Offer{Loser: loser, Move: b.arena.BoardCell(move), Nodes: l.Nodes}}, true, nil
}

func (b *builder) lossAfterWin(p arena.Position, v search.Verdict) (answer, cell, error) {
	a, err := b.proveWin(p, v)
	if err == nil && (a.kind == record.ByConnection || a.kind == record.ByControl) && v.Move != arena.NoCell {
		a, err = b.proveLoss(p.Play(v.Move), v.Zone)
	}
	return a, v.Move, err
}

func (b *builder) writePart(h record.Header, offers []offer) core.Part {
	for _, o := range offers {
		l := b.lemmas.all[o.refs[0]]
		l.used, l.needed = true, l.needed.Union(b.stated(l.stones, &l.zone))
	}
	b.markUsed(reason{kind: record.ByWinningMove})
	h.NoPosition = true
	s := record.NewSection(h)
	var part core.Part
	for _, o := range offers {
		s.Offer(b.writeLemma(s, b.lemmas.all[o.refs[0]]), uint8(o.symmetry))
		part.Offers = append(part.Offers, o.Offer)
	}
	part.Section = s.EndPart()
	return part
}

// stated returns the cells of a zone's pairs, and in Unlur all its harmless cells that a certificate can name.
func (b *builder) stated(stones set, z *zone.Zone) set {
	switch {
	case !b.know.Uses.Has(core.Pairs):
		return set{}
	case b.arena.Hex:
		return z.Pairs.Cells
	}
	return z.Harmless.Intersect(b.arena.All).Minus(stones).Minus(z.Unpaired()).Minus(z.Loser)
}

// assume adds the certified lemmas that the oracle has for the winner's stones.
func (b *builder) assume(images *arena.Images) {
	b.certified = b.oracle.Certified(b.certified[:0], images, b.winner)
	for _, c := range b.certified {
		if !b.assumed[c] {
			b.assumed[c] = true
			b.lemmas.add(provedLoss{stones: c.Stones, zone: c.Zone, rule: byAssumption})
		}
	}
}

func (b *builder) writeAssumed(s *record.Section, l *provedLoss) record.Ref {
	a := b.arena
	out := record.Assumption{Stones: a.Unpack(l.stones), Empty: a.Unpack(l.zone.Empty), Loser: a.Unpack(l.zone.Loser)}
	if !a.Hex {
		out.Harmless = a.Unpack(b.stated(l.stones, &l.zone))
	}
	out.Pairs = b.pairsOn(&l.zone, a.All)
	return s.Assume(out)
}
