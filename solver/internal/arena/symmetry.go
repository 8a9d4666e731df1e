package arena

import "unlur/game"

// MaxSymmetries is the most symmetries that a board has, the identity included.
const MaxSymmetries = 12

// A Symmetry is a rotation or reflection of an arena.
type Symmetry struct {
	to      [MaxCells]Cell
	Inverse *Symmetry
}

// addSymmetries takes over the symmetries of a board.
func (a *Arena) addSymmetries(symmetries []game.Symmetry) {
	for i, s := range symmetries {
		image := Symmetry{Inverse: new(Symmetry)}
		for from, c := range a.cells {
			to := a.index[s.Cell(c)]
			image.to[from], image.Inverse.to[to] = to, Cell(from)
			a.images[from][i+1] = to.Set()
		}
		a.Symmetries = append(a.Symmetries, image)
	}
}

// Cell returns the image of c.
func (s *Symmetry) Cell(c Cell) Cell { return s.to[c%MaxCells] }

// Set returns the image of a set.
func (s *Symmetry) Set(cells Set) Set { return permute(&s.to, cells) }

// Position returns the image of p.
func (s *Symmetry) Position(p Position) Position {
	return Position{[2]Set{s.Set(p.Stones[game.Black]), s.Set(p.Stones[game.White])}, p.ToMove}
}

func permute(to *[MaxCells]Cell, cells Set) Set {
	var image Set
	for c := range cells.All() {
		image = image.With(to[c])
	}
	return image
}

// Images holds a set under every symmetry: first the set itself, and then its
// image under each of [Arena.Symmetries]. The zero value is that of no cells.
type Images [MaxSymmetries]Set

// ToggleImages takes a cell from the set whose images are given, or adds it if it is not there.
func (a *Arena) ToggleImages(images *Images, c Cell) {
	for i, image := range &a.images[c%MaxCells] {
		images[i] = images[i].Minus(image).Union(image.Minus(images[i]))
	}
}

// AddImages adds cells to the set whose images are given.
func (a *Arena) AddImages(images *Images, cells Set) {
	for c := range cells.All() {
		for i, image := range &a.images[c] {
			images[i] = images[i].Union(image)
		}
	}
}
