package topology

import (
	"context"
	"iter"
	"slices"

	"unlur/game"
	"unlur/graph/internal/shape"
)

// A tripod is a way in which Black might win: a last stone, and an arm from next
// to it to each side of a Y.
//
// Before the last stone no chain may have a shape, so each chain keeps to three
// consecutive sides. Arms that keep to the same three may touch, and others may
// not. Every win has such arms, and any such arms make a win.
type tripod struct {
	last game.Cell
	arms [3]arm
}

type arm struct {
	side   side
	middle side     // of the three sides that the arm's chain keeps to
	room   game.Set // where it may run. A black chain that it must not join is left out with its neighbours
}

// blackCanWin reports whether Black can make a Y with no line before it. Most
// tripods are settled at once and any one that stands is enough, so they take
// turns, with a growing allowance of steps.
func (an *analyser) blackCanWin(ctx context.Context, p game.Position) (bool, error) {
	s := tripodSearch{board: an.board, black: p.Stones[game.Black], ctx: ctx}
	open := an.tripods(p)
	for allowance := 4; ctx.Err() == nil; allowance *= 4 {
		var unsettled []tripod
		for t := range open {
			s.steps = allowance
			if s.armsKeepApart(t) {
				return true, nil
			}
			if s.steps < 0 {
				unsettled = append(unsettled, t)
			}
		}
		if len(unsettled) == 0 {
			return false, nil
		}
		open = slices.Values(unsettled)
	}
	return false, ctx.Err()
}

// An armChoice is an arm with the cells on which a last stone could finish it.
type armChoice struct {
	arm
	lastStones game.Set
}

// armChoices returns three arms to each side, one for each run of three sides that holds it.
func (an *analyser) armChoices(p game.Position) [numSides][]armChoice {
	var choices [numSides][]armChoice
	for middle := range side(numSides) {
		room := shape.Room(an.board, p.Stones[game.Black], p.Empty(), middle.bit()|middle.flanks())
		for _, s := range []side{middle, middle.next(), middle.previous()} {
			border := an.board.Side(int(s))
			reach := an.board.Flood(border, room)
			lastStones := an.board.Grow(reach).Union(border).Intersect(p.Empty())
			choices[s] = append(choices[s], armChoice{arm{s, middle, reach}, lastStones})
		}
	}
	return choices
}

// tripods yields those in which each arm, taken alone, has a path.
func (an *analyser) tripods(p game.Position) iter.Seq[tripod] {
	choices := an.armChoices(p)
	return func(yield func(tripod) bool) {
		for first := range side(2) { // the even Y, and the odd one
			for _, z := range choices[first+4] {
				for _, y := range choices[first+2] {
					for _, x := range choices[first] {
						for last := range x.lastStones.Intersect(y.lastStones).Intersect(z.lastStones).All() {
							if !yield(newTripod(last, x.arm, y.arm, z.arm)) {
								return
							}
						}
					}
				}
			}
		}
	}
}

func newTripod(last game.Cell, x, y, z arm) tripod {
	t := tripod{last, [3]arm{x, y, z}}
	for i := range t.arms {
		t.arms[i].room = t.arms[i].room.Without(last)
	}
	return t
}

// A tripodSearch decides whether the arms of a tripod fit on the board together.
type tripodSearch struct {
	board *game.Board
	black game.Set
	ctx   context.Context
	steps int // left; negative once the search has given up
}

// armsKeepApart reports whether the tripod's arms can keep apart. It lays each along a
// shortest path. Where two touch, at a cell of the first, either the first does
// without that cell or the others keep away from it, and it tries both.
func (s *tripodSearch) armsKeepApart(t tripod) bool {
	s.steps--
	if s.steps < 0 || s.ctx.Err() != nil {
		s.steps = -1
		return false
	}
	var chains [3]game.Set
	for i, a := range t.arms {
		path, ok := s.path(a, t.last)
		if !ok {
			return false
		}
		chains[i] = s.board.Flood(path, path.Union(s.black))
	}
	var branches []tripod
	for i, a := range t.arms {
		var rivals game.Set
		for j, other := range t.arms {
			if other.middle != a.middle {
				rivals = rivals.Union(chains[j])
			}
		}
		for c := range s.board.Grow(rivals).Intersect(chains[i]).All() {
			without, apart := s.split(t, i, c)
			// A cell that leaves no choice is settled first, so that a bottleneck is found only once.
			switch {
			case !s.hasPaths(without):
				return s.armsKeepApart(apart)
			case !s.hasPaths(apart):
				return s.armsKeepApart(without)
			case branches == nil:
				branches = []tripod{without, apart}
			}
		}
	}
	if branches == nil {
		return true // no two arms touch that must not
	}
	return s.armsKeepApart(branches[0]) || s.armsKeepApart(branches[1])
}

// split returns t where the chain of arm i lacks c, and t where it has c.
func (s *tripodSearch) split(t tripod, i int, c game.Cell) (without, apart tripod) {
	around := s.board.Grow(s.board.Flood(game.SetOf(c), s.black.With(c)))
	without, apart = t, t
	without.arms[i].room = t.arms[i].room.Without(c)
	if s.black.Has(c) {
		without.arms[i].room = t.arms[i].room.Minus(around)
	}
	for j, other := range t.arms {
		if other.middle != t.arms[i].middle {
			apart.arms[j].room = other.room.Minus(around)
		}
	}
	return without, apart
}

// hasPaths reports whether each arm, taken alone, can reach its side.
func (s *tripodSearch) hasPaths(t tripod) bool {
	aroundLast := s.board.Grow(game.SetOf(t.last))
	for _, a := range t.arms {
		border := s.board.Side(int(a.side))
		if !border.Has(t.last) && !s.board.Flood(aroundLast, a.room).Meets(border) {
			return false
		}
	}
	return true
}

// path returns a shortest path from next to last to the arm's side. It is empty if last lies on that side.
func (s *tripodSearch) path(a arm, last game.Cell) (path game.Set, ok bool) {
	border := s.board.Side(int(a.side))
	reached := game.SetOf(last)
	within := []game.Set{reached} // the cells within each number of steps
	for !reached.Meets(border) {
		further := s.board.Grow(reached).Intersect(a.room).With(last)
		if further == reached {
			return game.Set{}, false
		}
		reached = further
		within = append(within, reached)
	}
	// Walk back from the side.
	candidates := border
	for i := len(within) - 1; i > 0; i-- {
		c := within[i].Intersect(candidates).First()
		path = path.With(c)
		candidates = s.board.Grow(game.SetOf(c))
	}
	return path, true
}
