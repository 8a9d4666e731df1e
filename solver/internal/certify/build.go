// Package certify builds certificates. It walks a solved position with the search's tables as
// hints, works out every zone again, and writes the records that package proof checks.
//
// Nothing here has to be trusted: a fault can only make a certificate that the checker rejects.
// build.go proves a win or a loss, cover.go chooses the answers of a loss, and write.go writes what was used.
package certify

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
	"unlur/solver/internal/zone"
)

// An Oracle knows, or finds, the results of one arena.
type Oracle struct {
	search.Tables
	Arena    *arena.Arena
	Disabled core.Techniques // in the search
	Search   func(arena.Position) (search.Verdict, bool)
	Stopped  func() bool
}

// A builder proves wins of one colour on one arena.
//
// A hint is the zone that the search found. The builder keeps within it as long as it can, since a
// wider zone, or a broken pair, leaves the position above with moves that the search never had to look at.
type builder struct {
	oracle Oracle
	arena  *arena.Arena
	winner game.Colour
	// playsToEnd is set if the search's zones may rest on a blocked goal, which a certificate shows only by playing
	// on to the full board. Such a proof holds for its own position alone, so those zones are of no use as hints.
	playsToEnd bool

	know         know.Knowledge
	lemmas       lemmas
	derivations  *connect.Derivations
	writtenSteps map[connect.StepID]record.Ref
	fills        [][]fillStep // the first is none
	assumed      map[search.Statement]bool

	// underWay counts the proofs of each position, up to symmetry, that are waiting for the present one.
	underWay map[arena.Position]int

	// Working memory. The first depth covers are in use.
	solved    []search.Solved
	certified []search.Statement
	covers    []*cover
	depth     int
}

func newBuilder(h record.Header, o Oracle) *builder {
	b := &builder{oracle: o, arena: o.Arena, winner: h.Winner, fills: make([][]fillStep, 1)}
	// A rule that the search lacked may still make the proof smaller. But these change the positions, or their hints.
	b.know.Reset(o.Arena, o.Disabled&(core.Pairs|core.FillIn|core.Regions|core.Halves))
	b.playsToEnd = h.AllowsDraw && !o.Disabled.Has(core.Blocks)
	b.lemmas.init(o.Arena)
	b.derivations = connect.NewDerivations(&b.know.Connections, h.Winner)
	b.writtenSteps, b.underWay = map[connect.StepID]record.Ref{}, map[arena.Position]int{}
	if h.MayAssume {
		b.assumed, b.lemmas.fetch = map[search.Statement]bool{}, b.assume
	}
	return b
}

// Prove returns the section that proves what the header says.
func Prove(h record.Header, o Oracle) ([]byte, error) {
	b := newBuilder(h, o)
	a, err := b.search(o.Arena.Position(h.Position))
	if err != nil {
		return nil, err
	}
	return b.write(h, a.reason), nil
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
		return b.proveWin(p, v)
	}
	return b.proveLoss(p, v.Zone)
}

// asHint returns a zone of the search less what the builder cannot use, and less the winner's stones in p.
// It asks them to be neither empty nor harmless.
func (b *builder) asHint(z zone.Zone, p arena.Position) zone.Zone {
	if b.playsToEnd {
		return zone.Whole(b.arena, p, b.winner)
	}
	if !b.know.Uses.Has(core.Pairs) {
		z.Pairs, z.Harmless = zone.Pairs{}, set{}
	}
	z.Exclude(p.Stones[b.winner])
	z.Harmless = z.Harmless.Intersect(b.arena.All).Minus(p.Stones[b.winner])
	return z
}

// proveWin proves that the winner, to move in p, wins as v says.
func (b *builder) proveWin(p arena.Position, v search.Verdict) (a answer, err error) {
	f, err := b.fill(p)
	if err != nil {
		return a, err
	}
	v.Zone = b.asHint(v.Zone, f.position)
	if f.connected {
		a = b.byLine(f.position)
	} else if half, within := b.halfAround(f.position, v.Zone.Empty); within {
		a, err = b.proveWin(half, v)
	} else {
		a, err = b.proveWinAtOrigin(b.originOfWin(f.position, &v))
		if err == nil && !a.zone.Admits(f.position.Opponent()) {
			a, err = b.proveFilledWin(f.position, v)
		}
	}
	if f.steps != 0 {
		a.fill = b.joinFills(f.steps, a.fill)
		a.zone.AddCaptured(f.captured, b.know.Uses.Has(core.Pairs))
	}
	return a, err
}

// originOfWin returns the position in which the search proved a win that subsumes v, if it still knows, and else p.
func (b *builder) originOfWin(p arena.Position, v *search.Verdict) search.Solved {
	best := search.Solved{Verdict: *v, Origin: p}
	if b.playsToEnd {
		return best
	}
	b.solved = b.usable(b.oracle.Wins(b.solved[:0], p))
	for _, l := range b.solved {
		if z := l.Restated(); l.Move == v.Move && z.Subsumes(&v.Zone) {
			l.Zone = b.asHint(l.Zone, l.Origin)
			return l
		}
	}
	return best
}

// proveWinAtOrigin is proveFilledWin for a win that the search may have proved without some spare stones.
func (b *builder) proveWinAtOrigin(l search.Solved) (answer, error) {
	if l.Spare.IsEmpty() {
		return b.proveFilledWin(l.Origin, l.Verdict)
	}
	return b.proveWinWithSpare(l)
}

// proveFilledWin is proveWin for a position after the fill-in.
func (b *builder) proveFilledWin(p arena.Position, v search.Verdict) (answer, error) {
	own := &b.know.Chains[0]
	b.arena.FindChains(own, p, b.winner)
	wins, legal := own.Wins, own.Empty.Minus(own.Fouls)
	switch {
	case wins.Meets(v.Zone.Empty):
		return byWinningMove(wins.Intersect(v.Zone.Empty).First()), nil
	case !wins.IsEmpty():
		return byWinningMove(wins.First()), nil
	case own.Empty.IsEmpty():
		return answer{reason{kind: record.ByFullBoard}, zone.Whole(b.arena, p, b.winner)}, nil
	case v.Move == arena.NoCell || !legal.Has(v.Move):
		return answer{}, core.ErrContradiction
	}
	if _, searched := b.oracle.Result(p.Play(v.Move)); !searched && b.know.Uses.Has(core.Connections) {
		if a, found := b.winByConnection(own, &v.Zone); found {
			return a, nil
		}
	}
	a, err := b.proveLoss(p.Play(v.Move), v.Zone)
	a.zone.Require(v.Move.Set())
	return a, err
}

func byWinningMove(m cell) answer {
	return answer{reason{kind: record.ByWinningMove, cell: m}, zone.OfWinningMove(m)}
}

// proveLoss proves that the mover loses p, within the hint if it can.
func (b *builder) proveLoss(p arena.Position, hint zone.Zone) (answer, error) {
	hint = b.asHint(hint, p)
	if known, ok := b.lemmas.recall(p, &hint); ok {
		return known, nil
	}
	f, err := b.fill(p)
	if err != nil {
		return answer{}, err
	}
	a, err := b.proveFilledLoss(f, b.asHint(hint, f.position))
	if err != nil || f.steps == 0 {
		return a, err
	}
	a.fill = f.steps
	a.zone.AddCaptured(f.captured, b.know.Uses.Has(core.Pairs))
	return b.lemmas.addFilled(p, a), nil
}

// proveFilledLoss is proveLoss for a position after the fill-in. It goes back to the
// position in which the search proved the loss, where its tables have the rest of the proof.
func (b *builder) proveFilledLoss(f filledIn, hint zone.Zone) (answer, error) {
	p := f.position
	if known, ok := b.lemmas.recall(p, &hint); ok {
		return known, nil
	}
	if f.connected {
		a := b.byLine(p)
		a.refutes = arena.NoCell
		return b.lemmas.add(provedLoss{stones: p.Opponent(), zone: a.zone, answers: []reason{a.reason}}), nil
	}
	if b.playsToEnd {
		return b.coverMoves(p, hint)
	}
	var err error
	switch l, found := b.oracle.Loss(p, &hint); {
	case !found:
		err = b.addLossWithSpare(p, &hint)
	case l.Origin == p:
		return b.coverAndMend(p, hint, l.Mended)
	default:
		_, err = b.coverAndMend(l.Origin, b.asHint(l.Zone, l.Origin), l.Mended)
	}
	if known, ok := b.lemmas.recall(p, &hint); ok || err != nil {
		return known, err
	}
	return b.coverAndMend(p, hint, set{})
}

// coverMoves makes a lemma for p.
func (b *builder) coverMoves(p arena.Position, hint zone.Zone) (answer, error) {
	if b.oracle.Stopped() {
		return answer{}, core.ErrStopped
	}
	if h, found := b.halvesOf(p); found {
		return b.proveLossByHalves(p, &h, hint)
	}
	if b.depth == len(b.covers) {
		b.covers = append(b.covers, new(cover))
	}
	t := b.covers[b.depth]
	b.depth++
	defer func() { b.depth-- }()
	if err := t.find(b, p, hint); err != nil {
		return answer{}, err
	}
	return b.lemmas.add(t.lemma()), nil
}
