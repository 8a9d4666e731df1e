package claims

import (
	"fmt"
	"math/big"
	"math/rand/v2"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/graph/fill"
	"unlur/graph/topology"
	"unlur/solver/estimate"
)

// playedSide is the board of which the article on Unlur speaks.
const playedSide = 6

// thorough is the effort from which the exact tests take a further size.
const thorough = 10

func (l *lab) filler(b *game.Board) (*fill.Board, fill.Budget, bool) {
	board, err := fill.NewBoard(b, fill.Hexagonal)
	return board, fill.Budget{Threads: l.threads()}, !l.failed(err)
}

// shapeless looks for a full board without a shape, and returns the largest side that it tried.
func (l *lab) shapeless() (example *game.Position, side int) {
	most := playedSide
	if l.Effort >= thorough {
		most++
	}
	for side = game.MinUnlurSide; side <= most; side++ {
		b := l.unlur(side, game.Standard)
		v, done := l.fills[b]
		if board, budget, ok := l.filler(b); ok && !done {
			var err error
			v, err = board.Check(l.ctx, budget)
			l.fills[b] = v
			l.failed(err)
		}
		if !v.Holds && !l.failed() {
			return &v.Counterexample, side
		}
	}
	return nil, most
}

func fillTheorem(l *lab) (f Finding) {
	example, side := l.shapeless()
	f.Verdict = provedIf(example == nil)
	if example != nil {
		f.say("This full board has no shape: %s.", describe(*example))
		return f
	}
	f.say("A sweep over every full board of sides 2 to %d finds none without a shape. "+
		"docs/theorems.md has a proof for every size.", side)
	return f
}

func noDrawWithFoul(l *lab) (f Finding) {
	example, side := l.shapeless()
	b, shapes, ending := l.unlur(playedSide, game.Standard), 0, 0
	for sides := range game.Sides(1 << b.NumSides()) {
		if sides.HasLine() || sides.HasY() {
			shapes++
			if b.Judge(game.Black, sides).Over() && b.Judge(game.White, sides).Over() {
				ending++
			}
		}
	}
	f.Verdict = provedIf(example == nil && ending == shapes)
	f.say("Of the %d sets of sides that hold a shape, %d end the game whichever colour joins them.", shapes, ending)
	if example != nil {
		f.say("This full board has no shape: %s.", describe(*example))
	} else {
		f.say("Every full board of sides 2 to %d has a shape, so a game has a winner by the time the board is full.",
			side)
	}
	return f
}

func drawWithoutFoul(l *lab) (f Finding) {
	var sides []string
	for side := game.MinUnlurSide; side <= 5; side++ {
		board, budget, ok := l.filler(l.unlur(side, game.NoFoul))
		if !ok {
			return f
		}
		p, found, err := board.Draw(l.ctx, budget)
		if l.failed(err) || !found || fill.Moves(p) == nil {
			continue
		}
		sides = append(sides, p.Board.Size())
		if f.Example == nil || side <= 4 {
			f.show(p, game.Set{}, "White has no line and Black no Y.")
		}
	}
	f.Verdict = shownIf(sides != nil)
	f.say("Of sides 2 to 5, the referee accepts a drawn game under no-foul on %s.", prose(sides))
	if f.Example != nil {
		f.say("The article's diagram is lost; a search found this one: %s.", describe(f.Example.Position()))
	}
	return f
}

func firstShape(l *lab) (f Finding) {
	const games, controlSide = 200, 9
	starts := true
	for side := game.MinUnlurSide; side <= 3; side++ {
		b := l.unlur(side, game.FirstShape)
		r := l.solveMoves(b.Start())
		starts = starts && r.Winner == game.BlackWins
		f.say("On side %d, %d of the %d first moves are proved to win.", side, r.WinningMoves.Len(), b.Cells().Len())
	}
	b := l.unlur(playedSide, game.FirstShape)
	chance := l.selfPlay(games, l.Playouts, func(*rand.Rand) game.Position { return b.Start() })
	hex := l.hex(controlSide, controlSide)
	control := l.count(games, func(rng *rand.Rand) (bool, error) {
		engine := l.engine(rng, l.Playouts)
		engine.NoModel = true
		e, err := estimate.SelfPlay(l.ctx, hex.Start(), engine)
		return e.BlackWins == 1, err
	})
	f.say("On side 6 the first player wins %s of %s, where too strong is over %.0f%%.",
		chance, l.strength(games), 100*atlas.EvenHigh)
	f.say("No network knows these rules, so random playouts judge the games. "+
		"As a control they play Hex of size %s, where the first move is known to be too strong: it wins %s.",
		hex.Size(), control)
	f.Verdict = weakest(provedIf(starts), controlled(chance.above(atlas.EvenHigh), control.above(atlas.EvenHigh)))
	return f
}

func linesAreEasier(l *lab) (f Finding) {
	const games = 20
	board, budget, ok := l.filler(l.unlur(4, game.Standard))
	if !ok {
		return f
	}
	counts, err := board.Count(l.ctx, budget)
	if l.failed(err) {
		return f
	}
	percent := func(n *big.Int) string {
		return new(big.Rat).SetFrac(new(big.Int).Mul(n, big.NewInt(100)), counts.Colourings).FloatString(1)
	}
	f.say("On side 4 a colour has a line on %s%% of the full boards, and a Y on %s%%.",
		percent(counts.BlackLine), percent(counts.BlackY))
	holds := counts.BlackLine.Cmp(counts.BlackY) > 0
	for side := game.MinUnlurSide; side <= 3; side++ {
		b := l.unlur(side, game.Standard)
		first, second := l.solve(b.Start()).Winner, l.solve(game.Position{Board: b, ToMove: game.Black}).Winner
		holds = holds && first == game.WhiteWins && second == game.WhiteWins
		f.say("The empty side %d is won by %s if White starts, and by %s if Black does.", side, first, second)
	}
	b := l.unlur(playedSide, game.Standard)
	chance := l.selfPlay(games, l.Playouts, func(*rand.Rand) game.Position {
		return game.Position{Board: b, ToMove: game.Black}
	})
	f.say("So much is proved. On side 6 Black, starting, wins %s of %s.", chance, l.strength(games))
	f.Verdict = provedIf(holds)
	if holds && chance.below(0.5) == Contradicted {
		f.Verdict = Contradicted
	}
	return f
}

func oppositeControl(l *lab) Finding    { return l.control(topology.Opposite) }
func alternatingControl(l *lab) Finding { return l.control(topology.Alternating) }
func adjacentControl(l *lab) Finding    { return l.control(topology.Adjacent) }

// control checks a topological win in every position of side 3, and in random games on side 6.
func (l *lab) control(pattern topology.Pattern) (f Finding) {
	const games = 300
	whole := l.survey(topology.MaxCensusSide, 0).Checks[pattern]
	sample := l.survey(playedSide, games*l.Effort).Checks[pattern]
	f.Verdict = weakest(shownIf(whole.Cases > 0), provedIf(whole.Failures+sample.Failures == 0))
	f.say("Side 3 has %d unfinished positions with the pattern, and in %d of them some continuation ends otherwise.",
		whole.Cases, whole.Failures)
	f.say("On side 6 it arises in %d of %d random games, and fails in %d.",
		sample.Cases, games*l.Effort, sample.Failures)
	example := whole.Example
	if sample.Failures > 0 {
		example = sample.Example
	}
	if f.Verdict == Refuted {
		f.say("A counterexample: %s.", describe(example))
	} else {
		f.say("docs/theorems.md has a proof for every size.")
	}
	if example.Board != nil {
		f.show(example, game.Set{}, fmt.Sprintf("The smallest case of the pattern %q.", pattern))
	}
	return f
}

// survey samples games on a board, or with none examines all its positions.
func (l *lab) survey(side, games int) topology.Survey {
	b := l.unlur(side, game.Standard)
	s, done := l.surveys[b]
	if done || l.failed() {
		return s
	}
	var err error
	if games == 0 {
		s, err = topology.Census(l.ctx, b, nil)
	} else {
		s, err = topology.Sample(l.ctx, b, games, l.Seed, nil)
	}
	l.failed(err)
	l.surveys[b] = s
	return s
}
