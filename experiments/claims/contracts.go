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

// openingCounts looks for the conventions under which the article's figures come out. Its "about" allows a quarter.
func openingCounts(l *lab) (f Finding) {
	classes := func(rules game.Rules, stones int) int {
		n, err := contracts.Count(l.unlur(playedSide, rules), contracts.Range{Min: stones, Max: stones})
		l.failed(err)
		return n
	}
	isAbout := func(n, published int) bool { return 4*max(n-published, published-n) <= published }
	open, n := l.unlur(playedSide, game.OpenBorder), l.unlur(playedSide, game.Standard).ContractCells().Len()
	first, anywhere := classes(game.Standard, 1), classes(game.OpenBorder, 1)-1
	onDiagonal, replies := open.Neighbours(open.Centre())[0], map[game.Position]bool{}
	for c := range open.Cells().Without(onDiagonal).All() {
		class, _ := contract(open, game.SetOf(onDiagonal)).Play(c).Canonical()
		replies[class] = true
	}
	three, four := n*(n-1)*(n-2), anywhere*(n-1)*(n-2)*(n-3)
	f.Verdict = provedIf(anywhere == 11 && isAbout(len(replies), 50) &&
		isAbout(three, 200_000) && isAbout(four, 2_000_000))
	f.say("The figures come out if moves are counted in their order. With the border, which the 2002 rules allowed, "+
		"side 6 has %d first stones besides the centre, up to symmetry, and %d replies to one on a long diagonal.",
		anywhere, len(replies))
	f.say("Off the border, three stones can be played in %d x %d x %d = %d ways, and four in %d x %d x %d x %d = %d.",
		n, n-1, n-2, three, anywhere, n-1, n-2, n-3, four)
	f.say("No one convention gives them all. Under today's rules there are %d first stones, and since order does not "+
		"matter to a contract, %d classes of three stones and %d of four.",
		first, classes(game.Standard, 3), classes(game.Standard, 4))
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
