package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/record"
	"unlur/solver/internal/zone"
)

// write returns the section that ends in a reason. It leaves out the lemmas and the pairs that came to no use.
func (b *builder) write(h record.Header, conclusion reason) []byte {
	b.markUsed(conclusion)
	s := record.NewSection(h)
	conclusion.refutes = arena.NoCell
	return s.End(b.writeReason(s, conclusion), h.Position.ToMove == h.Winner)
}

// markUsed marks the lemmas that the conclusion rests on, and tells each which pairs those above it need.
func (b *builder) markUsed(conclusion reason) {
	var mark func(s reason, needed set)
	mark = func(s reason, needed set) {
		for _, filled := range b.fills[s.fill] {
			if filled.IsRegion() {
				mark(filled.link, needed)
			}
		}
		if s.kind == record.ByLemma {
			cited := b.lemmas.all[s.refs[0]]
			cited.used, cited.needed = true, cited.needed.Union(b.lemmas.preimage(s.symmetry, needed))
		}
	}
	mark(conclusion, set{})
	for i := len(b.lemmas.all) - 1; i > 0; i-- { // a lemma cites only earlier ones
		if l := b.lemmas.all[i]; l.used {
			for i, s := range l.answers {
				mark(s, b.neededOf(l, i))
			}
		}
	}
}

// neededOf returns the cells that a lemma needs as pairs or as harmless in the one that its answer i cites.
func (b *builder) neededOf(l *provedLoss, i int) set {
	switch l.rule {
	case bySpare:
		cited := b.lemmas.cite(l.answers[0].refs[0], l.answers[0].symmetry).zone
		return l.needed.Union(l.spare).Union(cited.Empty.Minus(l.zone.Empty))
	case byMending:
		if i == 1 {
			return l.needed.Without(l.pair[0]).With(l.pair[1])
		}
		return l.needed.Minus(l.pair.Cells())
	default:
		return l.needed
	}
}

// writeReason adds to the section what a reason rests on and is not yet there.
func (b *builder) writeReason(s *record.Section, a reason) record.Answer {
	out := record.Answer{Kind: a.kind, Refutes: b.arena.BoardCell(a.refutes), Symmetry: uint8(a.symmetry)}
	for _, filled := range b.fills[a.fill] {
		out.FillIn = append(out.FillIn, b.writeFillStep(s, filled))
	}
	switch a.kind {
	case record.ByLemma:
		out.Refs[0] = b.writeLemma(s, b.lemmas.all[a.refs[0]])
	case record.ByWinningMove, record.ByKill:
		out.Cell = b.arena.BoardCell(a.cell)
	case record.ByConnection, record.ByControl:
		for i, step := range a.refs {
			if step != 0 {
				out.Refs[i] = b.writeConnection(s, connect.StepID(step))
			}
		}
	default:
	}
	return out
}

func (b *builder) writeFillStep(s *record.Section, f fillStep) record.FillStep {
	out := record.FillStep{Cells: b.arena.Unpack(f.Cells)}
	if f.IsRegion() {
		out.Link = new(b.writeReason(s, f.link))
		out.Stone, out.SecondSide = b.arena.BoardCell(f.Stone), f.Side != uint8(b.winner)
	}
	return out
}

func (b *builder) writeLemma(s *record.Section, l *provedLoss) record.Ref {
	if l.written != 0 {
		return l.written
	}
	a := b.arena
	out := record.Derivation{Stones: a.Unpack(l.stones), Empty: a.Unpack(l.extraEmpty), Loser: a.Unpack(l.extraLoser)}
	out.Harmless, out.Pairs = a.Unpack(l.needed), b.pairsOn(&l.zone, l.needed)
	for _, answer := range l.answers {
		out.Answers = append(out.Answers, b.writeReason(s, answer))
	}
	switch l.rule {
	case byCover:
		l.written = s.Lemma(out)
	case byFillIn:
		l.written = s.FilledLemma(out.Answers[0].FillIn, out.Answers[0].Refs[0], out.Answers[0].Symmetry)
	case bySpare:
		l.written = s.SpareLemma(a.Unpack(l.spare), out.Answers[0])
	case byMending:
		others := l.needed.Minus(l.pair.Cells())
		l.written = s.MendedLemma(b.pairsOn(&l.zone, others), a.Unpack(others), [3]record.Answer(out.Answers))
	case byAssumption:
		l.written = b.writeAssumed(s, l)
	}
	return l.written
}

// pairsOn returns those of a zone's pairs that have one of the cells.
func (b *builder) pairsOn(z *zone.Zone, cells set) (pairs [][2]game.Cell) {
	for _, p := range z.Pairs.List() {
		if p.Cells().Meets(cells) {
			pairs = append(pairs, [2]game.Cell{b.arena.BoardCell(p[0]), b.arena.BoardCell(p[1])})
		}
	}
	return pairs
}
