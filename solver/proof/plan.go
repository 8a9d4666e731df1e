package proof

import (
	"slices"

	"unlur/game"
)

// A plan is the winner's way on from one position of a game. It plays out the
// arguments of docs/proofs.md, and a nil plan means that they no longer apply.
type plan struct {
	section  *indexedSection
	position game.Position
	move     game.Cell // the winner's, or [game.NoCell] on the loser's turn

	// lemma holds once the winner has moved, until the plan rests on connections.
	lemma int

	byConnections bool
	// open are the ORs still to be played. Their carriers meet only in pairs, and after the
	// winner's move it has their stones, and the loser has no other cell of their carriers.
	open []int
	// toBoard takes the cells of the lemma, or of the open ORs, to those of the game.
	toBoard game.Symmetry

	// These are cells of the game. The winner answers in the pairs of the latest lemma, and in
	// all that Hex's fill-in has captured. The killed cells have stones of the loser that count for the winner.
	pairs, captured []pair
	killed          game.Set
	// The cells of the regions count for the winner too, and a plan of its own answers the moves in each.
	regions []regionPlan
}

// A regionPlan makes the link of a region, within some cells of the game.
type regionPlan struct {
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
	if p.position.ToMove != p.section.winner {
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
	after := *p
	after.position, after.move = next, game.NoCell
	if i := slices.IndexFunc(p.regions, func(r regionPlan) bool { return r.cells.Has(played) }); i >= 0 {
		inner := p.regions[i].plan.respond(next, played)
		if inner == nil {
			return nil
		}
		after.regions = slices.Clone(p.regions)
		after.regions[i].plan, after.move = inner, inner.move
		return &after
	}
	switch {
	case after.answerInPair(played):
		return &after
	case p.byConnections:
		after.defend(played)
		return &after
	}
	answers, _ := p.section.answersOf(p.lemma)
	if after.kill(answers, played) {
		return &after
	}
	return after.choose(answers, p.section.lemmaAt(p.lemma).stones)
}

// afterOtherMove accepts another move than the plan's, if an image of the lemma admits it too.
func (p *plan) afterOtherMove() *plan {
	if p.byConnections {
		return nil
	}
	s, stones := p.section, p.position.Stones
	for _, by := range s.board.Symmetries() {
		l := s.lemmaAt(p.lemma).image(by)
		if loser := stones[s.winner.Other()]; l.stones == stones[s.winner] && !l.empty.Meets(loser) && l.loser.SubsetOf(loser) {
			return &plan{section: s, position: p.position, move: game.NoCell, lemma: p.lemma, toBoard: by, pairs: l.pairs}
		}
	}
	return nil
}

// answerInPair makes the other cell of an intruded pair the winner's move, unless it has that cell.
func (p *plan) answerInPair(intrusion game.Cell) bool {
	for _, pair := range slices.Concat(p.pairs, p.captured) {
		other := pair.cells().Without(intrusion).Intersect(p.position.Empty())
		if pair.cells().Has(intrusion) && !other.IsEmpty() {
			p.move = other.First()
			return true
		}
	}
	return false
}

// kill counts an intrusion for the winner if the lemma has a kill for it, and reports whether that takes a move.
func (p *plan) kill(answers []answer, intrusion game.Cell) bool {
	for _, a := range answers {
		if a.kind == byKill && p.toBoard.Cell(a.to) == intrusion {
			p.killed, p.move = p.killed.With(intrusion), p.toBoard.Cell(a.cell)
			return p.position.Empty().Has(p.move)
		}
	}
	return false
}

// choose goes on by the first answer whose zone admits the position, with the winner
// to move. By the checker's rules there is one, unless the loser has just fouled.
func (p *plan) choose(answers []answer, own game.Set) *plan {
	s := p.section
	loser := p.position.Stones[s.winner.Other()].Minus(p.killed)
	for _, a := range answers {
		if a.kind == byKill {
			continue
		}
		z, key := s.needs(a, own)
		z = lemma{zone: z}.image(p.toBoard).zone
		if z.empty.Minus(cellsOf(p.pairs)).Meets(loser) || !z.loser.SubsetOf(loser) {
			continue
		}
		p.move = p.toBoard.Cell(key)
		p.start(a, z)
		if p.move == game.NoCell {
			p.defend(game.NoCell)
		} else if !p.position.Empty().Has(p.move) {
			p.move = p.position.Empty().First() // in Hex, a move that the winner has already
		}
		return p
	}
	return nil
}

// start turns the plan to an answer, whose zone is given in the cells of the game.
func (p *plan) start(a answer, z zone) {
	if a.kind == byLemma {
		p.enter(a)
		return
	}
	p.capture(a.fill)
	p.pairs = slices.DeleteFunc(slices.Clone(p.pairs), func(pair pair) bool { return !pair.meets(z.empty) })
	p.byConnections = true // or by a shape, which in Hex may still need the captured cells
	for _, connection := range a.connections {
		p.open = p.appendOrs(p.open, connection)
	}
}

// enter turns the plan to the lemma that an answer cites, through any fill-in, and in the section that proves it.
func (p *plan) enter(a answer) {
	for {
		s := p.section
		p.capture(a.fill)
		p.lemma, p.toBoard = a.lemma, s.composed(s.board.Symmetries()[a.symmetry], p.toBoard)
		if i, assumed := s.assumption(p.lemma); assumed {
			from := s.sources[i]
			p.section, a = from.section, answer{lemma: int(from.lemma), symmetry: int(from.symmetry)}
			continue
		}
		answers, filled := s.answersOf(p.lemma)
		if !filled {
			break
		}
		a = answers[0]
	}
	p.pairs = p.section.lemmaAt(p.lemma).image(p.toBoard).pairs
}

func (p *plan) capture(fill []filled) {
	for _, step := range fill {
		if step.link != nil {
			p.regions = append(slices.Clip(p.regions), p.planRegion(step))
		} else if cells := p.toBoard.Set(step.cells).Cells(); len(cells) == 2 {
			p.captured = append(slices.Clip(p.captured), pairOf(cells[0], cells[1]))
		}
	}
}

func (p *plan) planRegion(step filled) regionPlan {
	z := lemma{zone: p.section.zoneOfLink(step)}.image(p.toBoard).zone
	inner := &plan{section: p.section, position: p.position, move: game.NoCell, toBoard: p.toBoard, pairs: z.pairs, killed: p.killed}
	inner.start(*step.link, z)
	return regionPlan{z.empty, inner}
}

// zoneOfLink returns what the link of a region needs.
func (s *indexedSection) zoneOfLink(step filled) zone {
	if link := step.link; link.kind == byLemma {
		return s.lemmaAt(link.lemma).image(s.board.Symmetries()[link.symmetry]).zone
	}
	c := s.connectionAt(step.link.connections[0])
	return zone{empty: c.carrier, pairs: c.pairs}
}

// composed returns the symmetry that does one and then the other.
func (s *indexedSection) composed(first, then game.Symmetry) game.Symmetry {
	symmetries := s.board.Symmetries()
	isBoth := func(both game.Symmetry) bool {
		return !slices.ContainsFunc(s.cells, func(c game.Cell) bool { return both.Cell(c) != then.Cell(first.Cell(c)) })
	}
	return symmetries[slices.IndexFunc(symmetries, isBoth)]
}

// needs returns the cells that an answer needs and its move. A connection that lacks no stone has no move of its own.
func (s *indexedSection) needs(a answer, own game.Set) (z zone, move game.Cell) {
	for _, step := range a.fill {
		own = own.Union(step.cells)
		if step.link != nil {
			z.empty = z.empty.Union(s.zoneOfLink(step).empty)
		} else if step.cells.Len() == 2 {
			z.empty = z.empty.Union(step.cells)
		}
	}
	var stones game.Set
	switch a.kind {
	case byLemma:
		l := s.lemmaAt(a.lemma).image(s.board.Symmetries()[a.symmetry])
		stones, z.empty, z.loser = l.stones, z.empty.Union(l.empty), l.loser
	case byShape:
		stones = game.SetOf(a.cell)
	}
	for _, i := range a.connections {
		c := s.connectionAt(i)
		stones, z.empty = stones.Union(c.stones), z.empty.Union(c.carrier.Minus(own))
	}
	z.empty = z.empty.Union(stones.Minus(own))
	return z, stones.Minus(own).First()
}

// appendOrs adds a connection if it is an OR, and otherwise the ORs that it joins.
// Where a pair holds the two keys of an OR, it adds those of both ways.
func (p *plan) appendOrs(open []int, connection int) []int {
	if p.section.connectionAt(connection).carrier.IsEmpty() {
		return open
	}
	parts, isOr := p.section.partsOf(connection)
	if isOr && (len(parts) != 2 || !slices.Contains(p.pairs, pairOf(p.toBoard.Cell(parts[0].key), p.toBoard.Cell(parts[1].key)))) {
		return append(slices.Clip(open), connection)
	}
	for _, part := range parts {
		open = p.appendOrs(open, part.connection)
	}
	return open
}

// defend chooses the winner's move: the key of a way that the intrusion has left, in the
// OR that it hit, or else in any, or else a cell of a pair. Once none is left a connection
// has ended the game, and after a control every move wins.
func (p *plan) defend(intrusion game.Cell) {
	s, hit := p.section, p.toBoard.Inverse().Cell(intrusion)
	if cellsOf(p.pairs).Union(p.killed).Has(intrusion) {
		hit = game.NoCell
	}
	isHit := func(connection int) bool { return s.connectionAt(connection).carrier.Has(hit) }
	for len(p.open) > 0 {
		i := max(slices.IndexFunc(p.open, isHit), 0)
		ways, _ := s.partsOf(p.open[i])
		left := ways[slices.IndexFunc(ways, func(w way) bool { return w.key != hit && !isHit(w.connection) })]
		p.open = p.appendOrs(slices.Concat(p.open[:i], p.open[i+1:]), left.connection)
		p.move = p.toBoard.Cell(left.key)
		if p.position.Empty().Has(p.move) {
			return
		}
	}
	p.move = cellsOf(p.pairs).Intersect(p.position.Empty()).First()
	if p.move == game.NoCell {
		p.move = p.position.Empty().First()
	}
}
