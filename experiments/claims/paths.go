package claims

import (
	"iter"

	"unlur/game"
	"unlur/graph/connections"
	"unlur/graph/template"
	"unlur/solver"
)

// A pathCase is Black's best spanning path in a position of Hex, beside the position's true value.
type pathCase struct {
	position game.Position
	// weakest is the most moves that one link needs, and total those of the whole path.
	weakest, total int
	// wins says by the colour to move whether Black wins.
	wins [2]bool
}

const pathSamples = 500

// pathCases takes every position of 3x3 and random ones of 4x4. Plain minimax
// values them, because the other searches themselves rely on connections.
func (l *lab) pathCases() []pathCase {
	small, large := l.hex(3, 3), l.hex(4, 4)
	if l.paths != nil {
		return l.paths
	}
	plain, err := solver.New(solver.Config{Algorithm: solver.Plain, Threads: 1, Memory: 64 << 20})
	if l.failed(err) {
		return nil
	}
	defer plain.Close()
	add := func(p game.Position) {
		if l.failed() || p.Validate() != nil || p.Ending().Over() {
			return
		}
		path, err := connections.BestPath(l.ctx, p, game.Black)
		if l.failed(err) || path == nil || !path.Least {
			return
		}
		c := pathCase{position: p, total: path.Moves.Len()}
		for _, link := range path.Links {
			c.weakest = max(c.weakest, link.Moves.Len())
		}
		for _, mover := range []game.Colour{game.Black, game.White} {
			p.ToMove = mover
			r, err := plain.Solve(l.ctx, p)
			l.failed(err)
			c.wins[p.ToMove] = r.Winner == game.BlackWins
		}
		l.paths = append(l.paths, c)
	}
	for p := range colourings(small) {
		add(p)
	}
	rng := l.stream("paths")
	for range pathSamples * l.Effort {
		n := 2 + rng.IntN(3)
		black := pick(rng, large.Cells(), n)
		add(game.Position{Board: large, Stones: [2]game.Set{black, pick(rng, large.Cells().Minus(black), n)}})
	}
	return l.paths
}

// colourings yields every way to leave each cell empty, black or white.
func colourings(b *game.Board) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		var fill func(p game.Position, rest game.Set) bool
		fill = func(p game.Position, rest game.Set) bool {
			if rest.IsEmpty() {
				return yield(p)
			}
			c, black, white := rest.First(), p, p
			black.Stones[game.Black] = p.Stones[game.Black].With(c)
			white.Stones[game.White] = p.Stones[game.White].With(c)
			rest = rest.Without(c)
			return fill(p, rest) && fill(black, rest) && fill(white, rest)
		}
		fill(b.Start(), b.Cells())
	}
}

// tallyPaths counts the cases that a rule applies to and those that break it, and returns the first of the latter.
func (l *lab) tallyPaths(applies, holds func(pathCase) bool) (cases, broken int, first game.Position) {
	for _, c := range l.pathCases() {
		if !applies(c) {
			continue
		}
		cases++
		if holds(c) {
			continue
		}
		broken++
		if broken == 1 {
			first = c.position
		}
	}
	return cases, broken, first
}

func bridgesAndPaths(l *lab) (f Finding) {
	b, bridges, safe := l.hex(5, 5), 0, 0
	for from := range b.Cells().All() {
		for to := range b.Cells().All() {
			ends := []game.Set{game.SetOf(from), game.SetOf(to)}
			duals := b.Grow(ends[0]).Intersect(b.Grow(ends[1]))
			if to <= from || duals.Len() != 2 {
				continue
			}
			bridge := template.Connection{Board: b, Stones: game.SetOf(from, to), Carrier: duals, Ends: ends}
			bridges++
			if bridge.Holds(l.ctx) == template.Yes {
				safe++
			}
		}
	}
	cases, lost, first := l.tallyPaths(func(c pathCase) bool { return c.total == 0 },
		func(c pathCase) bool { return c.wins[game.White] })
	f.Verdict = weakest(shownIf(cases > 0), provedIf(safe == bridges && lost == 0))
	f.say("Of the %d bridges on 5x5, %d hold on their two dual points alone.", bridges, safe)
	f.say("Among all positions of 3x3 and %d random ones of 4x4, Black has a 0-connected spanning path in %d. "+
		"By plain minimax, with White to move, Black loses %d of them.",
		pathSamples*l.Effort, cases, lost)
	if lost > 0 {
		f.say("One is %s.", describe(first))
	}
	return f
}

func weakestLink(l *lab) (f Finding) {
	// A link that needs one move is lost to the opponent's move, and one that needs more even to the owner's.
	cases, better, first := l.tallyPaths(func(c pathCase) bool { return c.weakest > 0 }, func(c pathCase) bool {
		return !c.wins[game.White] && (c.weakest == 1 || !c.wins[game.Black])
	})
	single, worse, _ := l.tallyPaths(func(c pathCase) bool { return c.weakest == 1 },
		func(c pathCase) bool { return c.wins[game.Black] })
	f.Verdict = weakest(shownIf(cases > 0), provedIf(better == 0))
	f.say("Among all positions of 3x3 and %d random ones of 4x4, "+
		"the weakest link of Black's best path is unsafe in %d.", pathSamples*l.Effort, cases)
	f.say("By plain minimax %d are better than that link allows: won with White to move, "+
		"or won at all though the link needs two moves.", better)
	if better > 0 {
		f.say("One is %s.", describe(first))
	}
	f.say("They can be worse: of the %d whose weakest link is 1-connected, Black loses %d even moving first.",
		single, worse)
	return f
}

func forcingMoveTurns(l *lab) (f Finding) {
	const tries = 5000
	b := l.hex(5, 5)
	for i := 0; i < tries*l.Effort && !l.failed(); i++ {
		n := 3 + l.rng.IntN(3)
		black := pick(l.rng, b.Cells(), n)
		p := game.Position{
			Board: b, Stones: [2]game.Set{black, pick(l.rng, b.Cells().Minus(black), n-1)}, ToMove: game.White,
		}
		if p.Ending().Over() || l.solve(p).Winner != game.WhiteWins {
			continue
		}
		path, err := connections.BestPath(l.ctx, p, game.Black)
		if l.failed(err) || path == nil || path.Moves.Len() != 1 {
			continue
		}
		wins := l.solveMoves(p).WinningMoves
		for _, forcing := range path.Forcing {
			if !wins.Has(forcing.Intrusion) || wins.Meets(path.Moves) {
				continue
			}
			f.Verdict = Proved
			f.say("The article's figures are lost, so random positions were searched. "+
				"At %s, Black's spanning path needs only %s.", describe(p), b.FormatCells(path.Moves))
			f.say("White loses by taking that cell, and wins by the intrusion %s, "+
				"which threatens a safe link that %s would save.", b.Name(forcing.Intrusion), b.Name(forcing.Reply))
			f.See = "unlur connections --game hex --size 5 --black " + b.FormatCells(black) + " --white " +
				b.FormatCells(p.Stones[game.White])
			f.show(p, game.SetOf(forcing.Intrusion),
				"White wins by the marked forcing move, and loses by blocking at "+b.FormatCells(path.Moves)+".")
			return f
		}
	}
	f.Verdict = Undecided
	f.say("None of %d random positions of 5x5 shows it.", tries*l.Effort)
	return f
}
