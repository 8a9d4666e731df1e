package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// The goals are the same under each of the board's symmetries, so the image of a proof is a proof.

// distinctMoves returns f's live moves without those that mirror a lower one. In
// a position that a symmetry keeps, a move and its image have the same winner.
func (w *Worker) distinctMoves(f *Frame) arena.Set {
	live := f.live()
	distinct := live
	for _, s := range f.stabiliser {
		for m := range live.All() {
			if twin := s.Cell(m); twin < m && live.Has(twin) {
				distinct = distinct.Without(m)
			}
		}
	}
	return distinct
}

// refute narrows f's candidates by a win of the opponent within z. Where the position
// is symmetric, each image of that win refutes moves too, with its own image of the zone.
func (w *Worker) refute(f *Frame, z *zone.Zone) {
	f.candidates.Refute(z, f.position.Mover())
	for _, s := range f.stabiliser {
		image := z.Image(s, w.arena)
		f.candidates.Refute(&image, f.position.Mover())
	}
}

// symmetriesFrom returns the symmetries for a search of p. They cost more
// than they save on a wide board that is half full, where no two lines mirror each other.
func (w *Worker) symmetriesFrom(p arena.Position) []arena.Symmetry {
	const wideBoard = 64
	cells := w.arena.All.Len()
	if !w.uses(core.Symmetry) || cells > wideBoard && w.arena.Empty(p).Len()*2 < cells {
		return nil
	}
	return w.arena.Symmetries
}

// findSymmetries finds the images of f's stones, their canonical forms, and the symmetries that keep the position.
func (w *Worker) findSymmetries(f *Frame) {
	stones := &f.position.Stones
	f.images = [2]arena.Images{}
	if f.depth > 0 {
		f.images = w.frames[f.depth-1].images
	}
	for c := range f.images {
		w.arena.AddImages(&f.images[c], stones[c].Minus(f.images[c][0]))
		f.canonical[c] = w.canonicalOf(&f.images[c])
	}
	f.stabiliser = f.stabiliserStore[:0]
	for i := range w.symmetries {
		if f.images[game.Black][i+1] == stones[game.Black] && f.images[game.White][i+1] == stones[game.White] {
			f.stabiliser = append(f.stabiliser, &w.symmetries[i])
		}
	}
}

// A canonical form is the least image of one colour's stones, under which its lemmas are stored.
// The methods with "to" in their names turn cells of the position into that orientation, and those with "from" back.
type canonical struct {
	stones arena.Set
	by     *arena.Symmetry // nil for the identity
	number uint8           // of the symmetry, from 1
}

func (w *Worker) canonicalOf(images *arena.Images) canonical {
	c := canonical{stones: images[0]}
	for i := range w.symmetries {
		if images[i+1].Less(c.stones) {
			c = canonical{images[i+1], &w.symmetries[i], uint8(i + 1)}
		}
	}
	return c
}

func (w *Worker) canonicalOfStones(stones arena.Set) canonical {
	var images arena.Images
	w.arena.AddImages(&images, stones)
	return w.canonicalOf(&images)
}

func (c canonical) to(s arena.Set) arena.Set {
	if c.by == nil {
		return s
	}
	return c.by.Set(s)
}

func (c canonical) from(s arena.Set) arena.Set {
	if c.by == nil {
		return s
	}
	return c.by.Inverse.Set(s)
}

func (c canonical) cellTo(x arena.Cell) arena.Cell { return c.to(x.Set()).First() }

func (c canonical) cellFrom(x arena.Cell) arena.Cell { return c.from(x.Set()).First() }

func (w *Worker) zoneTo(c canonical, z *zone.Zone) zone.Zone {
	if c.by == nil {
		return *z
	}
	return z.Image(c.by, w.arena)
}

func (w *Worker) zoneFrom(c canonical, z *zone.Zone) zone.Zone {
	if c.by == nil {
		return *z
	}
	return z.Image(c.by.Inverse, w.arena)
}
