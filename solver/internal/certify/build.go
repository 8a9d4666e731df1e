// Package certify owns the making of certificates. It walks a solved position
// with the solver as an oracle, and writes what package proof checks.
package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
)

// An Oracle knows, or finds, the results of one arena.
type Oracle struct {
	Arena *arena.Arena
	search.Known
	Switches core.Switches
	Search   func(arena.Position) (search.Verdict, bool)
	Stopped  func() bool
}

// A builder proves wins of one colour on one arena. The oracle's moves and zones
// are only hints: every zone is worked out again, as the checker will.
type builder struct {
	oracle Oracle
	arena  *arena.Arena
	winner game.Colour
	// playsOut is set if the search's zones may rest on a blocked goal, which a certificate
	// shows only by playing on to the full board. Such a proof holds for its own position
	// alone, so those zones, and the positions in which they were proved, are no guide.
	playsOut    bool
	know        know.Knowledge
	lemmas      lemmas
	connections connections
	fills       [][]fillStep // the first is none
	wins        []search.Lemma
	certified   []search.Statement
	assumed     map[search.Statement]bool
	turns       [arena.Room + 1]turn // by the number of the winner's stones
}

func newBuilder(h record.Header, o Oracle) *builder {
	b := &builder{oracle: o, arena: o.Arena, winner: h.Winner, fills: make([][]fillStep, 1)}
	// What the search has switched off may still make a proof smaller, but for Hex's theory, which changes the positions.
	off := o.Switches
	b.know.Reset(o.Arena, core.Switches{NoPairs: off.NoPairs, NoFillIn: off.NoFillIn, NoRegions: off.NoRegions, NoHalves: off.NoHalves})
	b.playsOut = h.AllowsDraw && !off.NoBlocks
	b.lemmas.init(o.Arena)
	b.connections.init(o.Arena, h.Winner, &b.know.Connections)
	if h.MayAssume {
		b.assumed, b.lemmas.fetch = map[search.Statement]bool{}, b.assume
	}
	return b
}

// Prove returns the section that proves what the heading says.
func Prove(h record.Header, o Oracle) ([]byte, error) {
	b := newBuilder(h, o)
	a, err := b.search(o.Arena.Position(h.Position))
	if err != nil {
		return nil, err
	}
	return b.write(h, a.step), nil
}

// search proves p with the oracle's help.
func (b *builder) search(p arena.Position) (answer, error) {
	v, ok := b.oracle.Search(p)
	switch {
	case !ok:
		return answer{}, core.ErrStopped
	case v.MoverWins != (p.ToMove == b.winner):
		return answer{}, core.ErrContradiction
	case v.MoverWins:
		return b.win(p, v)
	}
	return b.defeat(p, v.Zone)
}

// asHint returns a zone of the search less what the builder cannot use, and less the winner's stones in p.
func (b *builder) asHint(z know.Zone, p arena.Position) know.Zone {
	if b.playsOut {
		return know.Whole(b.arena, p, b.winner)
	}
	if !b.know.Uses.Pairs {
		z.Pairs, z.Harmless = know.Pairs{}, set{}
	}
	z.Pairs.Break(p.Stones[b.winner])
	z.Empty = z.Empty.Minus(p.Stones[b.winner])
	return z
}

// win proves that the winner, to move in p, wins as v says.
func (b *builder) win(p arena.Position, v search.Verdict) (a answer, err error) {
	f, err := b.fill(p)
	if err != nil {
		return a, err
	}
	v.Zone = b.asHint(v.Zone, f.position)
	if f.connected {
		a = b.connections.standing(f.position)
	} else if half, within := b.halfAround(f.position, v.Zone.Empty); within {
		a, err = b.win(half, v)
	} else {
		a, err = b.winFilled(b.originOfWin(f.position, &v))
		if err == nil && !a.zone.Admits(f.position.Opponent()) {
			a, err = b.winFilled(f.position, v)
		}
	}
	if f.steps != 0 {
		a.fill = b.joinFills(f.steps, a.fill)
		a.zone.AddCaptured(f.captured, b.know.Uses.Pairs)
	}
	return a, err
}

// originOfWin returns the position in which the search proved a win that serves v, if it still knows, and else p.
func (b *builder) originOfWin(p arena.Position, v *search.Verdict) (arena.Position, search.Verdict) {
	if b.playsOut {
		return p, *v
	}
	b.wins = b.oracle.Wins(b.wins[:0], p)
	for i := range b.wins {
		if l := &b.wins[i]; l.Move == v.Move && l.Zone.Serves(&v.Zone) {
			l.Zone = b.asHint(l.Zone, p)
			return l.Origin, l.Verdict
		}
	}
	return p, *v
}

func (b *builder) winFilled(p arena.Position, v search.Verdict) (answer, error) {
	own := &b.know.Chains[0]
	b.arena.FindChains(own, p, b.winner)
	wins, legal := own.Wins, own.Empty.Minus(own.Fouls)
	switch {
	case wins.Meets(v.Zone.Empty):
		return byShape(wins.Intersect(v.Zone.Empty).First()), nil
	case !wins.IsEmpty():
		return byShape(wins.First()), nil
	case own.Empty.IsEmpty():
		return answer{step{kind: record.ByFullBoard}, know.Whole(b.arena, p, b.winner)}, nil
	case v.Move == arena.NoCell || !legal.Has(v.Move):
		return answer{}, core.ErrContradiction
	}
	if _, searched := b.oracle.Stored(p.Play(v.Move)); !searched && b.know.Uses.Connections {
		if a, found := b.connections.win(own, &v.Zone); found {
			return a, nil
		}
	}
	a, err := b.defeat(p.Play(v.Move), v.Zone)
	a.zone.Require(v.Move.Set())
	return a, err
}

func byShape(m cell) answer { return answer{step{kind: record.ByWinningMove, cell: m}, know.AtOnce(m)} }

// defeat proves that the mover loses p, within the hint if it can.
func (b *builder) defeat(p arena.Position, hint know.Zone) (answer, error) {
	hint = b.asHint(hint, p)
	if known, ok := b.lemmas.recall(p, &hint); ok {
		return known, nil
	}
	f, err := b.fill(p)
	if err != nil {
		return answer{}, err
	}
	a, err := b.defeatFilled(f, b.asHint(hint, f.position))
	if err != nil || f.steps == 0 {
		return a, err
	}
	a.fill = f.steps
	a.zone.AddCaptured(f.captured, b.know.Uses.Pairs)
	return b.lemmas.add(lemma{stones: p.Opponent(), zone: a.zone, answers: []step{a.step}, filled: true}), nil
}

// defeatFilled goes back to the position in which the search proved the loss, where its tables have the rest of the proof.
func (b *builder) defeatFilled(f filling, hint know.Zone) (answer, error) {
	p := f.position
	if known, ok := b.lemmas.recall(p, &hint); ok {
		return known, nil
	}
	if f.connected {
		a := b.connections.standing(p)
		a.to = arena.NoCell
		return b.lemmas.add(lemma{stones: p.Opponent(), zone: a.zone, answers: []step{a.step}}), nil
	}
	if l, found := b.oracle.Loss(p, &hint); found && l.Origin != p && !b.playsOut {
		if _, err := b.answerAll(l.Origin, b.asHint(l.Zone, l.Origin)); err != nil {
			return answer{}, err
		}
		if known, ok := b.lemmas.recall(p, &hint); ok {
			return known, nil
		}
	}
	return b.answerAll(p, hint)
}

// answerAll makes a lemma for p.
func (b *builder) answerAll(p arena.Position, hint know.Zone) (answer, error) {
	if b.oracle.Stopped() {
		return answer{}, core.ErrStopped
	}
	if h, found := b.halvesOf(p); found {
		return b.defeatByHalves(p, &h, hint)
	}
	t := &b.turns[p.Opponent().Len()]
	if err := t.play(b, p, hint); err != nil {
		return answer{}, err
	}
	return b.lemmas.add(t.lemma()), nil
}
