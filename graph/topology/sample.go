package topology

import (
	"context"
	"math/rand/v2"
	"slices"
	"sort"

	"unlur/game"
)

// playouts is the number of random continuations that check each pattern found in a sample.
const playouts = 10

// Sample examines random games in which both players put off the end as long
// as they can. The first position of a game with each pattern is checked by
// [Decided] and by random continuations before the referee. The first
// decided position is unexplained if it has no pattern. The same seed gives the
// same survey. It tells progress, if not nil, how far it is. If ctx ends, the
// error comes with the survey of the games that were finished.
func Sample(
	ctx context.Context, board *game.Board, games int, seed uint64, progress func(done, total int),
) (Survey, error) {
	an, err := newAnalyser(board)
	if err != nil {
		return Survey{}, err
	}
	var s Survey
	for i := range games {
		next := s // a copy, so that a game that is cut short leaves no trace
		next.Groups = slices.Clone(s.Groups)
		if err := an.examineGame(ctx, &next, rand.New(rand.NewPCG(seed, uint64(i)))); err != nil {
			return s, err
		}
		s = next
		if progress != nil {
			progress(i+1, games)
		}
	}
	return s, nil
}

func pick(rng *rand.Rand, s game.Set) game.Cell { return s.Cells()[rng.IntN(s.Len())] }

// longGame returns the unfinished positions of a game with a random contract.
func (an *analyser) longGame(rng *rand.Rand) []game.Position {
	p := an.board.Start()
	size, _ := an.board.Dimensions()
	for range rng.IntN(2 * size) {
		p.Stones[game.Black] = p.Stones[game.Black].With(pick(rng, an.board.Interior()))
	}
	var positions []game.Position
	for {
		positions = append(positions, p)
		wins, fouls := p.Immediate(p.ToMove)
		quiet := p.Empty().Minus(wins).Minus(fouls)
		if quiet.IsEmpty() {
			return positions
		}
		p = p.Play(pick(rng, quiet))
	}
}

// examineGame adds one game to s. A pattern stays once it is there, and a decided position
// stays decided, so bisection finds the first position of each kind.
func (an *analyser) examineGame(ctx context.Context, s *Survey, rng *rand.Rand) error {
	positions := an.longGame(rng)
	decided := func(p game.Position) game.Outcome {
		winner, _ := an.decided(ctx, p) // the error of ctx is returned below
		return winner
	}
	s.Examined++
	for _, win := range an.wins(positions[len(positions)-1]) {
		hasPattern := func(i int) bool {
			return slices.ContainsFunc(an.wins(positions[i]), func(w Win) bool { return w.Pattern == win.Pattern })
		}
		p := positions[sort.Search(len(positions), hasPattern)]
		winner := win.Pattern.Winner()
		holds := decided(p) == winner && alwaysEnds(rng, p, winner)
		s.Checks[win.Pattern].add(p, 1, holds)
	}
	first := sort.Search(len(positions), func(i int) bool { return decided(positions[i]) != game.Unknown })
	if first < len(positions) && len(an.wins(positions[first])) == 0 {
		core, err := an.core(ctx, positions[first])
		if err != nil {
			return err
		}
		s.Unexplained++
		an.addCore(s, core, decided(core), 1)
	}
	return ctx.Err()
}

// alwaysEnds reports whether the referee ends random continuations of p as wanted.
func alwaysEnds(rng *rand.Rand, p game.Position, want game.Outcome) bool {
	start, err := game.Resume(p)
	if err != nil {
		return false
	}
	cells := p.Empty().Cells()
	for range playouts {
		g := start
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		for _, c := range cells {
			if g.Ending().Over() {
				break
			}
			if err := g.Play(game.Place(c)); err != nil {
				return false
			}
		}
		if g.Ending().Outcome != want {
			return false
		}
	}
	return true
}
