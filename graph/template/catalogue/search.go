package catalogue

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/internal/sidecells"
)

// The limits of [Search].
const (
	MaxSide    = 7
	MaxCarrier = 40
)

// Search lists the minimal templates of an Unlur board within the limits, one of
// each symmetry class, by goal, stone, sides and size. If ctx ends first, it returns
// those that it has proved, and complete is false. Progress may be nil.
func Search(
	ctx context.Context, b *game.Board, limits Limits, progress func(done, total int),
) (entries []Entry, complete bool, err error) {
	if side, _ := b.Dimensions(); b.Kind() != game.Unlur || side > MaxSide {
		return nil, false, fmt.Errorf("the catalogue is for Unlur boards up to side %d, not for %s", MaxSide, b)
	}
	for _, g := range Goals() {
		if limits[g] < 0 || limits[g] > MaxCarrier {
			return nil, false, fmt.Errorf("a carrier of %d cells is out of range: use 0 to %d", limits[g], MaxCarrier)
		}
	}
	s := searcher{limits: limits, oneSide: map[Entry][]game.Set{}}
	all := tasks(b)
	for i, task := range all {
		if progress != nil {
			progress(i, len(all))
		}
		found, complete := s.entries(ctx, task)
		entries = append(entries, found...)
		if !complete {
			return entries, false, nil
		}
	}
	return entries, true, nil
}

// tasks returns an entry without a carrier for each class of stone, goal and sides.
func tasks(b *game.Board) []Entry {
	var all []Entry
	for _, goal := range Goals() {
		for stone := range b.Cells().All() {
			for sides := range game.Sides(1 << b.NumSides()) {
				e := Entry{Board: b, Stone: stone, Goal: goal, Sides: sides}
				if sides.Len() == goal.numSides() && sides&b.SidesOf(stone) == 0 && e.isCanonical() {
					all = append(all, e)
				}
			}
		}
	}
	return all
}

func (g Goal) numSides() int {
	if g == OneSide {
		return 1
	}
	return 2
}

// image returns the stone, sides and carrier under a symmetry.
func (e Entry) image(s game.Symmetry) Entry {
	image := Entry{Board: e.Board, Stone: s.Cell(e.Stone), Goal: e.Goal, Carrier: s.Set(e.Carrier)}
	for i := range e.Sides.All() {
		image.Sides |= 1 << sideNumber(e.Board, s.Set(e.Board.Side(i)))
	}
	return image
}

func sideNumber(b *game.Board, cells game.Set) int {
	i := 0
	for b.Side(i) != cells {
		i++
	}
	return i
}

func compare(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.Stone, b.Stone), cmp.Compare(a.Sides, b.Sides),
		cmp.Compare(a.Carrier.Len(), b.Carrier.Len()), a.Carrier.Compare(b.Carrier))
}

// canonical returns the symmetry that takes an entry to the one that stands for its class.
func (e Entry) canonical() game.Symmetry {
	return slices.MinFunc(e.Board.Symmetries(), func(s, t game.Symmetry) int { return compare(e.image(s), e.image(t)) })
}

func (e Entry) isCanonical() bool { return compare(e, e.image(e.canonical())) == 0 }

type searcher struct {
	solver  shannon.Solver
	limits  Limits
	oneSide map[Entry][]game.Set // the carriers of each task to one side
}

func (s *searcher) entries(ctx context.Context, task Entry) (entries []Entry, complete bool) {
	carriers, complete := s.carriers(ctx, task)
	for _, carrier := range carriers {
		e := task
		e.Carrier = carrier
		if !e.isCanonical() || e.Goal == EitherSide && s.reachesOneSide(e) {
			continue
		}
		var cornerProved, sideProved bool
		e.Corner, cornerProved = s.forces(ctx, e, sidecells.Corners(e.Board))
		e.ThirdSide, sideProved = s.forces(ctx, e, e.thirdSides())
		if !cornerProved || !sideProved {
			complete = false
			continue
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, compare)
	return entries, complete
}

func (s *searcher) carriers(ctx context.Context, task Entry) ([]game.Set, bool) {
	g := task.game().Within(task.Board.Cells().Without(task.Stone))
	size := s.limits[task.Goal]
	seeds := []game.Set{{}}
	switch task.Goal {
	case OneSide: // the other goals build on these, so look as far as any goal does
		carriers, complete := s.solver.Small(ctx, g, slices.Max(s.limits[:]), seeds)
		s.oneSide[task] = slices.Clone(carriers)
		return slices.DeleteFunc(carriers, func(c game.Set) bool { return c.Len() > size }), complete
	case BothSides: // a template to both sides contains one to each
		first, second := split(task.Sides)
		seeds = nil
		for _, a := range s.toSide(task, first) {
			for _, b := range s.toSide(task, second) {
				seeds = append(seeds, a.Union(b))
			}
		}
	case EitherSide:
	}
	return s.solver.Small(ctx, g, size, seeds)
}

// toSide returns the carriers from an entry's stone to one side. The tasks to one side come first, so they are known.
func (s *searcher) toSide(e Entry, side game.Sides) []game.Set {
	task := Entry{Board: e.Board, Stone: e.Stone, Goal: OneSide, Sides: side}
	symmetry := task.canonical()
	var carriers []game.Set
	for _, carrier := range s.oneSide[task.image(symmetry)] {
		carriers = append(carriers, symmetry.Inverse().Set(carrier))
	}
	return carriers
}

func (s *searcher) reachesOneSide(e Entry) bool {
	first, second := split(e.Sides)
	return slices.Contains(s.toSide(e, first), e.Carrier) || slices.Contains(s.toSide(e, second), e.Carrier)
}

// forces returns the first intrusion outside the given cells after which the
// owner needs one of them, or else one inside them.
func (s *searcher) forces(ctx context.Context, e Entry, cells game.Set) (intrusion game.Cell, proved bool) {
	for _, c := range slices.Concat(e.Carrier.Minus(cells).Cells(), e.Carrier.Intersect(cells).Cells()) {
		if winner := s.winnerWithout(ctx, e, cells, c); winner != shannon.Owner {
			return c, winner == shannon.Opponent
		}
	}
	return game.NoCell, true
}

// winnerWithout returns who wins after an intrusion if the owner shuns some cells,
// which makes them as good as the opponent's.
func (s *searcher) winnerWithout(ctx context.Context, e Entry, shunned game.Set, intrusion game.Cell) shannon.Player {
	return s.solver.Solve(ctx, e.game().Within(e.Carrier.Minus(shunned).Without(intrusion)), shannon.Owner).Winner
}

// ForcingIntrusions returns every intrusion that forces a corner, and every one that forces a third side.
// [Entry.Corner] and [Entry.ThirdSide] are one of each. It searches within the carrier.
func (e Entry) ForcingIntrusions() (corner, thirdSide game.Set) {
	var s searcher
	forcing := func(cells game.Set) (intrusions game.Set) {
		for c := range e.Carrier.All() {
			if cells.Meets(e.Carrier) && s.winnerWithout(context.Background(), e, cells, c) == shannon.Opponent {
				intrusions = intrusions.With(c)
			}
		}
		return intrusions
	}
	return forcing(sidecells.Corners(e.Board)), forcing(e.thirdSides())
}

// thirdSides returns the cells of the sides that are neither the goal's nor the stone's.
func (e Entry) thirdSides() game.Set {
	return sidecells.Union(e.Board, ^(e.Sides | e.Board.SidesOf(e.Stone)))
}
