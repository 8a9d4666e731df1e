package strategy

import (
	"slices"

	"unlur/game"
	"unlur/solver/proof"
	"unlur/solver/proof/internal/syntax"
)

// maxDepth bounds how deeply the regions of a plan lie within each other, and so the recursion.
// A certificate can nest them deeper only by giving the same cells again and again.
const maxDepth = game.CellLimit

// A plan is how the winner goes on from one position of a game. It plays out the arguments of
// docs/certificate-format.md, and a nil plan means that they no longer apply.
type plan struct {
	section  *section
	position game.Position
	move     game.Cell // the winner's, or [game.NoCell] on the loser's turn

	// lemma holds once the winner has moved, until the plan rests on connections.
	lemma int

	byConnections bool
	// ors are the ORs still to be played. Their carriers meet only in pairs, and after the
	// winner's move it has their stones, and the loser has no other cell of their carriers.
	ors []int
	// toBoard takes the cells of the lemma, or of the ORs, to those of the game.
	toBoard game.Symmetry

	// These are cells of the game. The winner answers in the pairs of the latest lemma.
	pairs proof.Pairs
	// The killed cells have stones of the loser that count for the winner. The spare ones are those that the lemmas
	// so far have done without. They count for the winner too, even if only a fill-in has given them.
	killed, spare game.Set
	// captured holds what Hex's fill-in has given the winner, in that order. A spare cell may lie in two of them.
	captured []capture
	depth    int // the number of regions that this plan lies in
}

// A capture is a captured pair, or else the cells of a region that its link needs, with the plan that completes that.
type capture struct {
	cells game.Set
	plan  *plan
}

// follow returns the plan for the next position of the game.
func (p *plan) follow(next game.Position) *plan {
	if next == p.position {
		return p // a pass, or a swap of sides
	}
	played := p.position.Empty().Minus(next.Empty()).First()
	if played == game.NoCell || p.position.Play(played) != next {
		return nil
	}
	if p.position.ToMove != p.section.Winner {
		return p.respond(next, played)
	}
	after := *p
	after.position, after.move = next, game.NoCell
	if played != p.move {
		return after.afterOtherMove()
	}
	return &after
}

// respond returns the plan for the position after a move of the loser.
func (p *plan) respond(next game.Position, played game.Cell) *plan {
	if p.depth > maxDepth {
		return nil
	}
	after := *p
	after.position, after.move = next, game.NoCell
	after.chooseCase(played)
	for i, c := range after.captured {
		if !c.cells.Has(played) {
			continue
		}
		if c.plan != nil {
			return after.respondInRegion(i, played)
		}
		if after.move = c.cells.Intersect(next.Empty()).First(); after.move != game.NoCell {
			return &after
		}
	}
	switch {
	case after.answerInPair(played):
		return &after
	case p.byConnections:
		after.defend(played)
		return &after
	}
	answers := after.section.lemmaRecord(after.lemma).Answers
	if after.kill(answers, played) {
		return &after
	}
	return after.choose(answers, after.section.Lemma(after.lemma, 0).Stones)
}

// respondInRegion leaves the answer to the plan of one of the captures.
func (p *plan) respondInRegion(i int, played game.Cell) *plan {
	inner := p.captured[i].plan.respond(p.position, played)
	if inner == nil {
		return nil
	}
	p.captured = slices.Clone(p.captured)
	p.captured[i].plan, p.move = inner, inner.move
	return p
}

// chooseCase goes on from a mended lemma to the one for the cell of its pair that the winner has, or else to the one
// for neither. It stays if the loser has just intruded into that pair.
func (p *plan) chooseCase(played game.Cell) {
	for !p.byConnections && p.section.lemmaRecord(p.lemma).Kind == syntax.MendedLemma {
		own := p.position.Stones[p.section.Winner].Union(p.killed).Union(p.spare)
		cases, mended := p.section.lemmaRecord(p.lemma).Answers, p.pairs[len(p.pairs)-1]
		switch {
		case own.Has(mended[0]):
			p.enterLemma(cases[1])
		case own.Has(mended[1]):
			p.enterLemma(cases[2])
		case slices.Contains(mended[:], played):
			return
		default:
			p.enterLemma(cases[0])
		}
	}
}

// afterOtherMove accepts another move of the winner than the plan's, if an image of the lemma admits it too.
func (p *plan) afterOtherMove() *plan {
	if p.byConnections {
		return nil
	}
	s := p.section
	own, loser := p.position.Stones[s.Winner], p.position.Stones[s.Winner.Other()]
	for i, by := range s.Board().Symmetries() {
		if l := s.Lemma(p.lemma, i); l.Stones == own && !l.Empty.Meets(loser) && l.Loser.SubsetOf(loser) {
			return &plan{
				section: s, position: p.position, move: game.NoCell, lemma: p.lemma, toBoard: by, pairs: l.Pairs,
			}
		}
	}
	return nil
}

// answerInPair makes the other cell of an intruded pair the winner's move, unless it has that cell.
func (p *plan) answerInPair(intrusion game.Cell) bool {
	for _, pair := range p.pairs {
		if i := slices.Index(pair[:], intrusion); i >= 0 && p.position.Empty().Has(pair[1-i]) {
			p.move = pair[1-i]
			return true
		}
	}
	return false
}

// kill counts an intrusion for the winner if the lemma has a kill for it, and reports whether that takes a move.
func (p *plan) kill(answers []syntax.Answer, intrusion game.Cell) bool {
	for _, a := range answers {
		if a.Kind == syntax.ByKill && p.toBoard.Cell(a.Refutes) == intrusion {
			p.killed, p.move = p.killed.With(intrusion), p.toBoard.Cell(a.Cell)
			return p.position.Empty().Has(p.move)
		}
	}
	return false
}

// choose goes on by the first answer whose zone admits the position, with the winner
// to move. By the checker's rules there is one, unless the loser has just fouled.
func (p *plan) choose(answers []syntax.Answer, own game.Set) *plan {
	loser := p.position.Stones[p.section.Winner.Other()].Minus(p.killed)
	for _, a := range answers {
		if a.Kind == syntax.ByKill {
			continue
		}
		z, key := p.section.zoneOfAnswer(a, own)
		z = z.Image(p.toBoard)
		if z.Empty.Minus(p.pairs.Cells()).Meets(loser) || !z.Loser.SubsetOf(loser) {
			continue
		}
		p.move = p.toBoard.Cell(key)
		p.start(a, z)
		if p.move == game.NoCell {
			p.defend(game.NoCell)
		} else if !p.position.Empty().Has(p.move) {
			p.move = p.position.Empty().First() // in Hex, the winner may have that stone already
		}
		return p
	}
	return nil
}

// start turns the plan to an answer, whose zone is given in the cells of the game.
func (p *plan) start(a syntax.Answer, z proof.Zone) {
	if a.Kind == syntax.ByLemma {
		p.enterLemma(a)
		return
	}
	p.fillIn(a.FillIn)
	unused := p.pairs.Avoiding(z.Empty)
	p.pairs = p.pairs.Avoiding(unused.Cells())
	p.byConnections = true // a winning move in Hex may still need captured cells
	for _, connection := range connectionsOf(a) {
		p.ors = p.appendOrs(p.ors, connection)
	}
}

func connectionsOf(a syntax.Answer) []int {
	switch a.Kind {
	case syntax.ByConnection:
		return a.Connections[:1]
	case syntax.ByControl:
		return a.Connections[:]
	default:
		return nil
	}
}

// enterLemma turns the plan to the lemma that an answer cites, through any fill-in, and in the section that proves it.
func (p *plan) enterLemma(a syntax.Answer) {
	for {
		b := p.section.Board()
		p.fillIn(a.FillIn)
		p.lemma, p.toBoard = a.Lemma, compose(b, b.Symmetries()[a.Symmetry], p.toBoard)
		if source, assumed := p.section.sourceOf(p.lemma); assumed {
			p.section, a = source.section, syntax.Answer{Lemma: int(source.lemma), Symmetry: int(source.symmetry)}
			continue
		}
		r := p.section.lemmaRecord(p.lemma)
		if r.Kind == syntax.SpareLemma {
			p.spare = p.spare.Union(p.toBoard.Set(r.Stones))
		} else if r.Kind != syntax.FilledLemma {
			break
		}
		a = r.Answers[0]
	}
	p.pairs = p.section.Lemma(p.lemma, 0).Image(p.toBoard).Pairs
}

// compose returns the symmetry that does one and then the other.
func compose(b *game.Board, first, then game.Symmetry) game.Symmetry {
	cells := b.Cells().Cells()
	isBoth := func(both game.Symmetry) bool {
		return !slices.ContainsFunc(cells, func(c game.Cell) bool { return both.Cell(c) != then.Cell(first.Cell(c)) })
	}
	return b.Symmetries()[slices.IndexFunc(b.Symmetries(), isBoth)]
}

// fillIn takes on the defence of the captured pairs and the regions of a fill-in.
func (p *plan) fillIn(steps []syntax.Step) {
	for _, step := range steps {
		if step.Link != nil {
			p.addRegion(step.Link)
		} else if step.Cells.Len() == 2 {
			p.captured = append(slices.Clip(p.captured), capture{cells: p.toBoard.Set(step.Cells)})
		}
	}
}

func (p *plan) addRegion(link *syntax.Link) {
	z := p.section.zoneOfLink(link).Image(p.toBoard)
	if z.Empty.IsEmpty() {
		return // The link is complete.
	}
	inner := &plan{
		section: p.section, position: p.position, move: game.NoCell, toBoard: p.toBoard,
		pairs: z.Pairs, killed: p.killed, spare: p.spare, depth: p.depth + 1,
	}
	if inner.depth <= maxDepth {
		inner.start(link.Answer, z)
	}
	p.captured = append(slices.Clip(p.captured), capture{z.Empty, inner})
}

// zoneOfLink returns the cells that the link of a region needs.
func (s *section) zoneOfLink(link *syntax.Link) proof.Zone {
	if link.Kind == syntax.ByLemma {
		return s.Lemma(link.Lemma, link.Symmetry).Zone
	}
	c := s.Connection(link.Connections[0])
	return proof.Zone{Empty: c.Carrier, Pairs: c.Pairs}
}

// zoneOfAnswer returns the cells that an answer needs, and its move. A connection that lacks no stone has no move.
func (s *section) zoneOfAnswer(a syntax.Answer, own game.Set) (z proof.Zone, move game.Cell) {
	for _, step := range a.FillIn {
		own = own.Union(step.Cells)
		if step.Link != nil {
			z.Empty = z.Empty.Union(s.zoneOfLink(step.Link).Empty)
		} else if step.Cells.Len() == 2 {
			z.Empty = z.Empty.Union(step.Cells)
		}
	}
	var stones game.Set
	switch a.Kind {
	case syntax.ByLemma:
		l := s.Lemma(a.Lemma, a.Symmetry)
		stones, z.Empty, z.Loser = l.Stones, z.Empty.Union(l.Empty), l.Loser
	case syntax.ByWinningMove:
		stones = game.SetOf(a.Cell)
	default:
		for _, i := range connectionsOf(a) {
			c := s.Connection(i)
			stones, z.Empty = stones.Union(c.Stones), z.Empty.Union(c.Carrier.Minus(own))
		}
	}
	z.Empty = z.Empty.Union(stones.Minus(own))
	return z, stones.Minus(own).First()
}

// appendOrs adds a connection if it is an OR, and otherwise the ORs that it joins. Where a pair holds the two keys of
// an OR, it adds the ORs of both semi-connections. It does not recurse, since ANDs may be nested to any depth.
func (p *plan) appendOrs(ors []int, connection int) []int {
	ors = slices.Clip(ors)
	for stack := []int{connection}; len(stack) > 0; {
		connection, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if p.section.Connection(connection).Carrier.IsEmpty() {
			continue
		}
		r := p.section.connectionRecord(connection)
		keysArePair := r.Kind == syntax.Or && len(r.Parts) == 2 &&
			p.pairs.Has(p.toBoard.Cell(r.Parts[0].Key), p.toBoard.Cell(r.Parts[1].Key))
		if r.Kind == syntax.Or && !keysArePair {
			ors = append(ors, connection)
			continue
		}
		for _, part := range slices.Backward(r.Parts) {
			stack = append(stack, part.Connection)
		}
	}
	return ors
}

// defend chooses the winner's move: the key of a semi-connection that the intrusion has left, in the OR that it hit or
// else in any, or else a cell of a pair. Once no OR is left a connection has ended the game, and after a control every
// move wins.
func (p *plan) defend(intrusion game.Cell) {
	s, hit := p.section, p.toBoard.Inverse().Cell(intrusion)
	if p.pairs.Cells().Union(p.killed).Has(intrusion) {
		hit = game.NoCell
	}
	isHit := func(connection int) bool { return s.Connection(connection).Carrier.Has(hit) }
	isIntact := func(semi syntax.Part) bool { return semi.Key != hit && !isHit(semi.Connection) }
	for len(p.ors) > 0 {
		i := max(slices.IndexFunc(p.ors, isHit), 0)
		semis := s.connectionRecord(p.ors[i]).Parts
		intact := semis[slices.IndexFunc(semis, isIntact)] // by the OR rule there is one
		p.ors = p.appendOrs(slices.Concat(p.ors[:i], p.ors[i+1:]), intact.Connection)
		p.move = p.toBoard.Cell(intact.Key)
		if p.position.Empty().Has(p.move) {
			return
		}
	}
	p.move = p.pairs.Cells().Intersect(p.position.Empty()).First()
	if p.move == game.NoCell {
		p.move = p.position.Empty().First()
	}
}
