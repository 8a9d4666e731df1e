package certify

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/record"
	"unlur/solver/internal/zone"
)

// appendThreats appends the winner's threats against the given moves. With a hint, they must subsume it.
func (b *builder) appendThreats(list []answer, chains *arena.Chains, moves set, hint *zone.Zone) []answer {
	b.know.Connections.Subsuming = hint
	threats := b.know.Connections.Threats(chains, moves)
	for i := range threats {
		list = append(list, b.byThreat(&threats[i]))
	}
	return list
}

// winByConnection returns a threat of the winner, who is to move, that subsumes the hint.
func (b *builder) winByConnection(chains *arena.Chains, hint *zone.Zone) (answer, bool) {
	b.know.Connections.Subsuming = hint
	t := b.know.Connections.Win(chains)
	if t == nil {
		return answer{}, false
	}
	return b.byThreat(t), true
}

func (b *builder) byThreat(t *connect.Threat) answer {
	first, second := b.derivations.OfThreat(t)
	a := answer{byConnection(first), b.know.Connections.ZoneOf(t)}
	if second != 0 {
		a.kind, a.refs[1] = record.ByControl, id(second)
	}
	return a
}

// byLine returns the answer for a position of Hex in which the fill-in has joined the winner's sides.
func (b *builder) byLine(p arena.Position) answer {
	return answer{byConnection(b.derivations.OfLine(p.Stones[b.winner])), zone.None()}
}

func byConnection(s connect.StepID) reason {
	return reason{kind: record.ByConnection, refs: [2]id{id(s)}}
}

// writeConnection copies a step of a derivation into the section, after its parts, unless it is there.
func (b *builder) writeConnection(s *record.Section, i connect.StepID) record.Ref {
	if ref, written := b.writtenSteps[i]; written {
		return ref
	}
	step := b.derivations.Step(i)
	var semis []record.Semi
	var refs []record.Ref
	for _, p := range step.Parts {
		ref := b.writeConnection(s, p.Step)
		semis, refs = append(semis, record.Semi{Key: b.arena.BoardCell(p.Key), Ref: ref}), append(refs, ref)
	}
	if step.Or {
		b.writtenSteps[i] = s.Or(semis...)
	} else {
		b.writtenSteps[i] = s.And(b.arena.Unpack(step.Stones), refs...)
	}
	return b.writtenSteps[i]
}
