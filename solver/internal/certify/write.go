package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/record"
)

// write returns the section that ends in a step. It leaves out the lemmas and the pairs that came to no use.
func (b *builder) write(h record.Header, conclusion step) []byte {
	b.markUses(conclusion)
	h.Format2 = true
	s := record.NewSection(h)
	conclusion.to = arena.NoCell
	return s.End(b.writeStep(s, conclusion), h.Position.ToMove == h.Winner)
}

// markUses marks the lemmas that the conclusion rests on, and tells each which pairs those
// above it need.
func (b *builder) markUses(conclusion step) {
	var mark func(s step, needed set)
	mark = func(s step, needed set) {
		for _, filled := range b.fills[s.fill] {
			if filled.HasLink() {
				mark(filled.link, needed)
			}
		}
		if s.kind == record.ByLemma {
			cited := b.lemmas.all[s.refs[0]]
			cited.used, cited.needed = true, cited.needed.Union(b.lemmas.undo(s.symmetry, needed))
		}
	}
	mark(conclusion, set{})
	for i := len(b.lemmas.all) - 1; i > 0; i-- { // a lemma cites only earlier ones
		if l := b.lemmas.all[i]; l.used {
			for _, s := range l.answers {
				mark(s, l.needed)
			}
		}
	}
}

// writeStep adds to the section what a step rests on and is not yet there.
func (b *builder) writeStep(s *record.Section, a step) record.Answer {
	out := record.Answer{Kind: a.kind, Refutes: b.arena.BoardCell(a.to), Symmetry: uint8(a.symmetry)}
	for _, filled := range b.fills[a.fill] {
		out.FillIn = append(out.FillIn, b.writeFillStep(s, filled))
	}
	switch a.kind {
	case record.ByLemma:
		out.Refs[0] = b.writeLemma(s, b.lemmas.all[a.refs[0]])
	case record.ByWinningMove, record.ByKill:
		out.Cell = b.arena.BoardCell(a.cell)
	case record.ByConnection:
		out.Refs[0] = b.connections.write(s, a.refs[0])
	case record.ByControl:
		out.Refs = [2]record.Ref{b.connections.write(s, a.refs[0]), b.connections.write(s, a.refs[1])}
	default:
	}
	return out
}

func (b *builder) writeFillStep(s *record.Section, f fillStep) record.FillStep {
	out := record.FillStep{Cells: b.arena.Unpack(f.Cells)}
	if f.HasLink() {
		out.Link = new(b.writeStep(s, f.link))
		out.Stone, out.SecondSide = b.arena.BoardCell(f.Stone), f.Side != uint8(b.winner)
	}
	return out
}

func (b *builder) writeLemma(s *record.Section, l *lemma) record.Ref {
	if l.written != 0 {
		return l.written
	}
	if l.assumed {
		l.written = b.writeAssumed(s, l)
		return l.written
	}
	a := b.arena
	out := record.Derivation{Stones: a.Unpack(l.stones), Empty: a.Unpack(l.extraEmpty), Loser: a.Unpack(l.extraLoser), Harmless: a.Unpack(l.needed)}
	for _, answer := range l.answers {
		out.Answers = append(out.Answers, b.writeStep(s, answer))
	}
	for _, p := range l.zone.Pairs.List() {
		if p.Cells().Meets(l.needed) {
			out.Pairs = append(out.Pairs, [2]game.Cell{a.BoardCell(p[0]), a.BoardCell(p[1])})
		}
	}
	if l.filled {
		l.written = s.FilledLemma(out.Answers[0].FillIn, out.Answers[0].Refs[0], out.Answers[0].Symmetry)
	} else {
		l.written = s.Lemma(out)
	}
	return l.written
}
