package claims

import (
	"slices"
	"strings"

	"unlur/experiments/opening"
	"unlur/game"
	"unlur/graph/maps"
)

// largestHex is the largest Hex board that the claims solve.
func (l *lab) largestHex() int {
	if l.Effort >= thorough {
		return 6
	}
	return 5
}

// hexFills returns how many of the boards up to a size have a full board without a winner, and one with two.
func (l *lab) hexFills(size int) (boards, drawn, doubled int) {
	for columns := 2; columns <= size; columns++ {
		for rows := 2; rows <= size; rows++ {
			b, err := game.NewHex(columns, rows)
			if l.failed(err) {
				return 0, 0, 0
			}
			board, budget, ok := l.filler(b)
			if !ok {
				return 0, 0, 0
			}
			counts, err := board.Count(l.ctx, budget)
			if l.failed(err) {
				return 0, 0, 0
			}
			boards, drawn, doubled = boards+1, drawn+counts.Draws.Sign(), doubled+counts.Both.Sign()
		}
		l.hex(columns, columns)
	}
	return boards, drawn, doubled
}

const largestFill = 7

func oneWinner(l *lab) (f Finding) {
	boards, drawn, doubled := l.hexFills(largestFill)
	f.Verdict = provedIf(drawn+doubled == 0)
	f.say("All colourings of the %d boards from 2x2 to %dx%[2]d, oblong ones included, were counted. "+
		"%d boards have one without a winner, and %d have one with two.",
		boards, largestFill, drawn, doubled)
	return f
}

func firstPlayerWins(l *lab) (f Finding) {
	var won, lost []string
	var example *game.Board
	longer := true
	for columns := 2; columns <= l.largestHex(); columns++ {
		for rows := max(columns-1, 2); rows <= min(columns+1, l.largestHex()); rows++ {
			b := l.hex(columns, rows)
			if l.solve(b.Start()).Winner == game.BlackWins {
				won = append(won, b.Size())
				continue
			}
			lost = append(lost, b.Size())
			longer = longer && rows > columns
			if example == nil || columns == 3 {
				example = b
			}
		}
	}
	f.Verdict = provedIf(lost == nil)
	f.say("Black, moving first, wins the boards %s, and loses %s (columns x rows).", prose(won), prose(lost))
	if example != nil {
		f.show(example.Start(), game.Set{}, "Black joins top to bottom, moves first, and loses.")
	}
	if example != nil && longer {
		f.say("So the article is wrong about oblong boards: a first player with the longer way to go loses.")
	}
	return f
}

func swapHelps(l *lab) (f Finding) {
	holds := true
	for size := 2; size <= l.largestHex(); size++ {
		b := l.hex(size, size)
		without := l.solveMoves(b.Start())
		with, err := opening.Solve(l.ctx, l.solver(), b, opening.Options{Swap: true, Parallel: l.threads()})
		l.failed(err)
		l.timedOut = l.timedOut || with.Winner == game.NoSeat
		holds = holds && without.Winner == game.BlackWins && with.Winner == game.SecondSeat
		f.say("On %dx%[1]d, %d of %d first moves win without the swap, and with it seat %s wins.",
			size, without.WinningMoves.Len(), b.Cells().Len(), with.Winner)
	}
	f.Verdict = provedIf(holds)
	if holds {
		f.say("With perfect play the swap does not just reduce the advantage, but hands it over.")
	}
	return f
}

const mapMemory = 64 << 20

func blackWinsTheMap(l *lab) (f Finding) {
	g, err := maps.UnitedStates()
	if l.failed(err) {
		return f
	}
	s := maps.NewSolver(g, mapMemory)
	first, errFirst := s.SolveMoves(l.ctx, maps.Position{ToMove: game.Black})
	second, errSecond := s.Solve(l.ctx, maps.Position{ToMove: game.White})
	l.failed(errFirst, errSecond)
	f.Verdict = provedIf(first.Winner == game.BlackWins && second.Winner != game.WhiteWins)
	f.say("Black, moving first, wins by %d of the %d states (%s).",
		len(first.WinningMoves), len(g.Vertices()), strings.Join(first.WinningMoves, ","))
	if second.Winner == game.Draw {
		f.say("The article overstates it if White starts: White then holds a draw by %s.", second.BestMove)
	} else {
		f.say("If White starts, %s wins.", second.Winner)
	}
	f.say("The article's figure is lost; docs/topology.md states the map that stands in for it.")
	return f
}

func mapDeadlocks(l *lab) (f Finding) {
	g, err := maps.UnitedStates()
	if l.failed(err) {
		return f
	}
	stones, found, err := maps.NewSolver(g, mapMemory).Deadlock(l.ctx)
	l.failed(err)
	black, white := stones.Black, stones.White
	holds := func(names []string, a, b string) bool { return slices.Contains(names, a) && slices.Contains(names, b) }
	crossed := holds(black, "AZ", "CO") && holds(white, "NM", "UT") ||
		holds(white, "AZ", "CO") && holds(black, "NM", "UT")
	boards, drawn, _ := l.hexFills(largestFill)
	f.Verdict = provedIf(found && crossed && drawn == 0)
	if found {
		f.say("With Black on %s and White on %s, neither colour can connect.",
			strings.Join(black, ","), strings.Join(white, ","))
	} else {
		f.say("Every full colouring of the map has a winner.")
	}
	if crossed {
		f.say("The colours cross at the Four Corners, where AZ, CO, NM and UT meet.")
	}
	f.say("Of the %d hexagonal boards up to %dx%[2]d, %d can deadlock.", boards, largestFill, drawn)
	return f
}
