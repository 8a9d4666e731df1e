package claims

import (
	"slices"

	"unlur/game"
	"unlur/solver/estimate"
)

// A replyTrial says whether White does as well as by its best other move: with the move of the
// claim, and with that of the control.
type replyTrial struct{ claimed, control bool }

// compareReplies forces White's first move into some cells, and then into those of a control, on
// close contracts with the fixed stones.
// One search chooses the moves, and each is valued by a fresh one, so that the first one's bias does not count.
func (l *lab) compareReplies(
	b *game.Board, samples int, fixed, claimed game.Set, control func(*judge) game.Set,
) (ofClaim, ofControl interval) {
	const margin = 0.05
	all := judged(l, samples, func(j *judge) replyTrial {
		p := contract(b, j.contested(b, func() game.Set {
			return pick(j.rng, ring(b, 1, 4), 2+j.rng.IntN(3)).Union(fixed)
		}))
		moves := j.search(p, choiceFactor).Moves
		best := func(cells game.Set) float64 {
			i := slices.IndexFunc(moves, func(m estimate.MoveValue) bool { return cells.Has(m.Cell) })
			if i < 0 {
				return 0
			}
			return 1 - j.blackWins(p.Play(moves[i].Cell), choiceFactor)
		}
		isAsGood := func(cells game.Set) bool { return best(cells) >= best(b.Cells().Minus(cells))-margin }
		return replyTrial{isAsGood(claimed), isAsGood(control(j))}
	})
	return shareOf(all, func(t replyTrial) bool { return t.claimed }),
		shareOf(all, func(t replyTrial) bool { return t.control })
}

func centreFirst(l *lab) (f Finding) {
	const samples = 60
	exact := l.solvedCentres(&f)
	b := l.unlur(playedSide, game.Standard)
	centre := ring(b, 0, 0)
	free, otherCell := l.compareReplies(b, samples, game.Set{}, centre, func(j *judge) game.Set {
		return pick(j.rng, ring(b, 1, 2), 1)
	})
	next, otherRing := l.compareReplies(b, samples, centre, ring(b, 1, 1), func(*judge) game.Set {
		return ring(b, 3, 3)
	})
	f.Verdict = weakest(exact, controlled(free.above(mostly), otherCell.below(mostly)),
		controlled(next.above(mostly), otherRing.below(mostly)))
	f.say("On side 6, White's first move was forced on %d close contracts of each kind, "+
		"and valued by a search of %d playouts. It counts if it is within 5 points of the best other move.",
		samples*l.Effort, choiceFactor*l.Playouts)
	f.say("The free centre does in %s, and the best move next to a black centre in %s. "+
		"The claim needs over half of each.", free, next)
	f.say("As controls, a random cell within two steps of the free centre does in %s, "+
		"and the best move three steps from a black one in %s.", otherCell, otherRing)
	return f
}

// solvedCentres says what the solved boards show, and refutes the claim by a win of White that the centre throws away.
func (l *lab) solvedCentres(f *Finding) Verdict {
	exact := Proved
	for side := 3; side <= 4; side++ {
		t := tallyCentre(l.measure(side, game.Standard))
		if t.free+t.taken == 0 {
			continue
		}
		f.say("On side %d, among the classes with White's winning moves listed, the centre wins in %d of the %d "+
			"where it is free, and a move next to it in %d of the %d where it is not.",
			side, t.centreWins, t.free, t.nextWins, t.taken)
		if e := t.counterexample; e != nil && exact == Proved {
			exact = Refuted
			f.say("After the contract %s the centre loses, and White wins by %s.",
				e.Class, e.Position.Board.FormatCells(e.WinningMoves))
			f.show(e.Position, e.WinningMoves, "White wins by the marked moves, and not by the centre.")
		}
	}
	return exact
}
