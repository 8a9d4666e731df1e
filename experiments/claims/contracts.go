package claims

import (
	"math"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/internal/sidecells"
)

// countAmong adds to a rate the cells of a class that are hits or unknown among some cells, once
// for each of its contracts.
func countAmong(r *fairness.Rate, c *fairness.Class, hits, unknown, among game.Set) {
	among = among.Intersect(c.Free())
	r.Hits += c.Orbit * hits.Intersect(among).Len()
	r.Unknown += c.Orbit * unknown.Intersect(among).Len()
	r.All += c.Orbit * among.Len()
}

func borderHurts(l *lab) (f Finding) {
	m := l.measure(3, game.OpenBorder)
	b := m.Board
	var corner, edge, inner fairness.Rate
	for c := range m.Classes(contracts.All()) {
		hurts, unknown := c.Hurts()
		l.timedOut = l.timedOut || c.Winner == game.Unknown
		if c.Winner != game.BlackWins {
			continue
		}
		countAmong(&corner, c, hurts, unknown, sidecells.Corners(b))
		countAmong(&edge, c, hurts, unknown, b.Border().Minus(sidecells.Corners(b)))
		countAmong(&inner, c, hurts, unknown, b.Interior())
		if f.Example == nil && hurts.Meets(b.Border()) {
			f.show(c.Position, hurts, "Black wins this contract, and loses it with one more stone on any marked cell.")
		}
	}
	_, open := groups.Extremes(m)
	_, standard := groups.Extremes(l.measure(3, game.Standard))
	f.Verdict = provedIf(corner.Hits > 0 && corner.Low() > max(edge.Low(), inner.Low()) && open > standard)
	f.say("On side 3 under open-border, one more black stone turns Black's win into a loss in %s of the cases on a "+
		"corner, %s elsewhere on the border and %s inside.",
		groups.Percent(corner), groups.Percent(edge), groups.Percent(inner))
	if f.Example != nil {
		stones := f.Example.Position().Stones[game.Black]
		hurts, _ := m.Find(stones).Hurts()
		f.say("For example, Black wins %s and loses it with %s added.",
			b.FormatCells(stones), b.Name(hurts.Intersect(b.Border()).First()))
	}
	f.say("White still wins contracts of %d stones, against %d under the standard rules.", open, standard)
	return f
}

func openingCounts(l *lab) (f Finding) {
	const published = 11
	classes := func(rules game.Rules, stones int) int {
		n, err := contracts.Count(l.unlur(playedSide, rules), contracts.Range{Min: stones, Max: stones})
		l.failed(err)
		return n
	}
	n := l.unlur(playedSide, game.Standard).ContractCells().Len()
	first, anywhere := classes(game.Standard, 1), classes(game.OpenBorder, 1)
	f.Verdict = provedIf(first == published)
	f.say("Side 6 has %d opening stones up to symmetry, and the article says %d. "+
		"With the border, which the 2002 rules allowed, there are %d, or %d without the corner or the centre.",
		first, published, anywhere, anywhere-1)
	f.say("After that there are %d choices, then %d and %d.", n-1, n-2, n-3)
	f.say("The larger figures fit ordered sequences: %d x %d x %d = %d of three stones, "+
		"and %d x %d x %d x %d = %d of four with only the first reduced by symmetry (%d with %d first moves).",
		n, n-1, n-2, n*(n-1)*(n-2), first, n-1, n-2, n-3, first*(n-1)*(n-2)*(n-3), published*(n-1)*(n-2)*(n-3),
		published)
	f.say("Order does not matter to a contract: there are %d classes of three stones and %d of four.",
		classes(game.Standard, 3), classes(game.Standard, 4))
	return f
}

// sayGroups gives Black's exact share on side 4 for the contracts above and below the mean of a measure.
func (l *lab) sayGroups(f *Finding, above, below string, measure func(*game.Board, game.Set) float64) {
	m := l.measure(4, game.Standard)
	if l.failed() {
		return
	}
	fairest := groups.Fairest(m)
	if fairest.UnknownClasses == fairest.Classes {
		return
	}
	stones, mean := contracts.Range{Min: fairest.Stones, Max: fairest.Stones}, 0.0
	for c := range m.Classes(stones) {
		mean += measure(m.Board, c.Stones()) * float64(c.Orbit) / float64(fairest.Black().All)
	}
	halves := groups.By(m, stones, func(s game.Set) float64 { return math.Copysign(1, measure(m.Board, s)-mean) })
	if len(halves) == 2 {
		f.say("Exactly, on side 4 with %d stones, Black wins %s of the contracts %s than the mean and %s of those %s.",
			fairest.Stones, groups.Percent(halves[1].Black()), above, groups.Percent(halves[0].Black()), below)
	}
}

// adjacentFlips returns the exact rates at which a further stone turns a win of White, next to the
// contract and apart from it.
func adjacentFlips(m *fairness.Measures) (next, apart fairness.Rate) {
	for c := range m.Classes(contracts.Range{Min: 1, Max: game.CellLimit}) {
		if c.Winner == game.WhiteWins {
			flips, unknown := c.Flips()
			around := m.Board.Grow(c.Stones())
			countAmong(&next, c, flips, unknown, around)
			countAmong(&apart, c, flips, unknown, m.Board.Cells().Minus(around))
		}
	}
	return next, apart
}

// A centreTally counts White's wins with a full list of winning moves.
type centreTally struct {
	free, centreWins, taken, nextWins int
	counterexample                    *fairness.Class
}

func tallyCentre(m *fairness.Measures) (t centreTally) {
	centre := game.SetOf(m.Board.Centre())
	for c := range m.Classes(contracts.All()) {
		switch {
		case c.Winner != game.WhiteWins || !c.MovesListed():
		case c.Stones().Meets(centre):
			t.taken++
			if c.WinningMoves.Meets(m.Board.Grow(centre)) {
				t.nextWins++
			}
		case c.WinningMoves.Meets(centre):
			t.free++
			t.centreWins++
		default:
			t.free++
			if t.counterexample == nil {
				t.counterexample = c
			}
		}
	}
	return t
}
