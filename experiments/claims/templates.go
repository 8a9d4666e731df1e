package claims

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"unlur/game"
	"unlur/graph/template"
	"unlur/graph/template/catalogue"
	"unlur/graph/template/pitfall"
	"unlur/internal/draw"
	"unlur/internal/sidecells"
)

// hexTemplates are II, IIIa, IIIb, IVa and IVb of David King's catalogue.
func hexTemplates() []string {
	return []string{
		"-X/..", "--X./-.../....", "--.X./-..../..-..", "----X.-/--...../-....../.......",
		"----.X.-/--....../-...-.../........",
	}
}

func templatesCarryOver(l *lab) (f Finding) {
	placed, held := 0, 0
	for _, side := range []int{playedSide, 8} {
		b := l.unlur(side, game.Standard)
		for _, shape := range hexTemplates() {
			t, err := template.Parse(shape)
			if l.failed(err) {
				return f
			}
			for _, c := range placements(t, b) {
				placed++
				if c.Holds(l.ctx) == template.Yes {
					held++
				}
			}
		}
	}
	f.Verdict = weakest(shownIf(placed > 0), provedIf(held == placed))
	f.say("Hex's %d single-stone templates of rows 2 to 4 fit along one side of boards 6 and 8 in %d places, "+
		"and %d of those hold with the opponent to move.",
		len(hexTemplates()), placed, held)
	f.say("That is about the connection alone: completing it can still be a foul (U11, U13).")
	return f
}

// placements returns the connections that a template makes wherever it fits on the bottom side.
func placements(t template.Template, b *game.Board) []template.Connection {
	_, rows := t.Board().Dimensions()
	var placed []template.Connection
	for shift := range 3 * b.Side(0).Len() {
		// Hex's edge is below its last row, and Unlur's before its first, so the template makes a half turn.
		move := func(cells game.Set) (image game.Set) {
			for c := range cells.All() {
				x, y := t.Board().XY(c)
				if to := b.At(shift-x, rows-1-y); to != game.NoCell {
					image = image.With(to)
				}
			}
			return image
		}
		if stones, carrier := move(t.Stones()), move(t.Carrier()); stones.Len() == t.Stones().Len() &&
			carrier.Len() == t.Carrier().Len() {
			placed = append(placed, template.Connection{
				Board: b, Stones: stones, Carrier: carrier, Ends: []game.Set{stones, b.Side(0)},
			})
		}
	}
	return placed
}

func connectedYCanLose(l *lab) (f Finding) {
	b := l.unlur(3, game.Standard)
	r, err := pitfall.Smallest(l.ctx, l.solver(), pitfall.Query{Board: b, Owner: game.Black})
	l.failed(err)
	l.timedOut = !r.Complete
	f.Verdict = shownIf(len(r.Examples) > 0)
	if f.Verdict != Proved {
		f.say("No position of side 3 shows it.")
		return f
	}
	e := r.Examples[0]
	f.say("The article's diagram is lost, so all positions of side 3 were searched in order of stones. "+
		"At %s, Black's Y is 0-connected, yet White wins by %s: Black cannot complete it without a line first.",
		describe(e.Position), b.Name(e.Refutation))
	f.show(e.Position, game.SetOf(e.Refutation), "Black's Y is 0-connected, and White wins by the marked move.")
	return f
}

func connectedLineRarelyLoses(l *lab) (f Finding) {
	const samples, others, rare = 200, 50, 0.05
	b := l.unlur(4, game.Standard)
	line, y := l.connectedLosses(b, game.White, samples), l.connectedLosses(b, game.Black, others)
	f.Verdict = line.below(rare)
	f.say("In %d random games on side 4, the first position with at most %d empty cells in which White's line is "+
		"0-connected, with Black to move, was solved: White loses %s. Rarely is taken as under %.0f%%.",
		samples*l.Effort, mostEmpty, line, 100*rare)
	f.say("Black's 0-connected Y, sampled in the same way in %d games, loses %s.", others*l.Effort, y)
	return f
}

// mostEmpty is where the search for a 0-connected shape starts in a game.
const mostEmpty = 18

// connectedLosses returns how often the owner loses when it first has a 0-connected shape in a random game.
func (l *lab) connectedLosses(b *game.Board, owner game.Colour, samples int) interval {
	const contractStones = 5
	var open atomic.Bool
	losses := l.count(samples, func(rng *rand.Rand) (bool, error) {
		for l.ctx.Err() == nil {
			for p := range randomGame(rng, contract(b, pick(rng, b.Interior(), contractStones))) {
				if p.ToMove == owner || p.Empty().Len() > mostEmpty || !l.zeroConnected(p, owner) {
					continue
				}
				r, err := l.solver().Solve(l.ctx, p)
				if r.Winner == game.Unknown {
					open.Store(true)
				}
				return r.Winner == p.ToMove.Wins(), err
			}
		}
		return false, nil
	})
	l.timedOut = l.timedOut || open.Load()
	return losses
}

// zeroConnected reports whether the owner can join the sides of one shape by force, fouls aside,
// with the opponent to move.
func (l *lab) zeroConnected(p game.Position, owner game.Colour) bool {
	return slices.ContainsFunc(p.Board.Goals().Winning(owner), func(sides game.Sides) bool {
		g := template.Connection{Board: p.Board, Stones: p.Stones[owner], Carrier: p.Empty()}
		g.Ends = sidecells.Each(p.Board, sides)
		return g.Holds(l.ctx) == template.Yes
	})
}

func (l *lab) catalogue(side int) []catalogue.Entry {
	entries, err := catalogue.Stored(l.unlur(side, game.Standard))
	l.failed(err)
	return entries
}

func cornersCanBeForced(l *lab) (f Finding) {
	covering, forced := 0, 0
	for _, side := range catalogue.StoredSides() {
		for _, e := range l.catalogue(side) {
			if !e.CoversCorner() {
				continue
			}
			covering++
			withoutCorners := e.Connection()
			withoutCorners.Carrier = e.Carrier.Minus(sidecells.Corners(e.Board))
			if withoutCorners.Holds(l.ctx) == template.No {
				forced++
			}
			if f.Example == nil && side == playedSide {
				f.Example = &Example{templateFigure(e)}
			}
		}
	}
	f.Verdict = NotTestable
	f.say("No experiment could fail. A minimal template needs every cell, so by definition the opponent can force " +
		"any corner in it, and a corner that a template can spare is never forced.")
	f.say("The catalogue of minimal templates on sides 4 to 6 has %d that cover a corner, "+
		"and %d of them fail without their corners.", covering, forced)
	return f
}

func twoSidedTemplates(l *lab) (f Finding) {
	holding := map[catalogue.Goal]int{}
	for _, e := range l.catalogue(playedSide) {
		if e.Connection().Holds(l.ctx) != template.Yes {
			continue
		}
		holding[e.Goal]++
		if e.Goal == catalogue.BothSides {
			f.Example = &Example{templateFigure(e)}
		}
	}
	limits := catalogue.StoredLimits()
	f.Verdict = shownIf(holding[catalogue.EitherSide] > 0 && holding[catalogue.BothSides] > 0)
	f.say("The diagrams are lost, so templates were searched for. Up to symmetry, the minimal single-stone templates "+
		"of side 6 number %d to either of two sides (within %d cells) and %d to both (within %d), "+
		"against %d to one side (within %d).",
		holding[catalogue.EitherSide], limits[catalogue.EitherSide], holding[catalogue.BothSides],
		limits[catalogue.BothSides], holding[catalogue.OneSide], limits[catalogue.OneSide])
	f.say("Whether that is too many is a matter of taste, and no part of the verdict.")
	return f
}

func templateFigure(e catalogue.Entry) draw.Figure {
	t := draw.Template{Board: e.Board, Stone: e.Stone, Sides: e.Sides, Carrier: e.Carrier}
	t.Corner, t.ThirdSide = e.ForcingIntrusions()
	return t.Figure(e.String())
}
