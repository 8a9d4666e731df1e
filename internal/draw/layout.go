package draw

import (
	"cmp"
	"math"
	"slices"

	"unlur/game"
)

const (
	stoneRadius  = 0.41
	labelRadius  = 0.35
	titleSize    = 0.38
	smallSize    = 0.29
	minTextWidth = 7.0
	margin       = 0.2
)

var stoneFills = [2]RGB{game.Black: ink, game.White: paper}

// layout places everything that the figure shows.
func (f Figure) layout() *scene {
	s, b := newScene(), f.Position.Board
	cells := b.Cells()
	s.edges(b, f.Edges)
	for c := range cells.All() {
		s.cell(Centre(b, c), 1, f.Notes[c])
	}
	s.bonds(f.Position, f.Bonded)
	for _, l := range f.Links {
		s.link(b, l)
	}
	for c := range cells.All() {
		background := cmp.Or(f.Notes[c].Fill, boardFill)
		if colour, ok := f.Position.At(c); ok {
			background = stoneFills[colour]
			s.disc(disc{Centre(b, c), stoneRadius, pen{fill: background, line: ink, width: 0.035}})
		} else if f.Notes[c].Label != "" && f.linkLengthWithin(Centre(b, c), Point{0.4, 0.4}) > 0 {
			s.noteBesideLinks(f, c, background.readableInk())
			continue
		}
		if f.Latest.Has(c) {
			s.latest(Centre(b, c), f.Notes[c], background.readableInk())
		}
		s.note(Centre(b, c), 1, f.Notes[c], background.readableInk())
	}
	for _, l := range f.Links {
		s.linkLabel(b, l)
	}
	for _, c := range Coordinates(b, cells) {
		s.text(text{at: c.At, content: c.Text, size: smallSize, colour: faintInk})
	}
	s.words(f)
	s.min, s.max = s.min.minus(Point{margin, margin}), s.max.plus(Point{margin, margin})
	return s
}

// edges draws Black's sides as solid bands and White's as hollow ones.
func (s *scene) edges(b *game.Board, sides game.Sides) {
	for side := range b.NumSides() {
		from, to, ok := Band(b, side, b.Cells())
		if wanted := sides.Has(side) || sides == 0 && b.Kind() == game.Hex; !ok || !wanted {
			continue
		}
		s.path(path{points: []Point{from, to}, pen: pen{line: ink, width: 0.16}})
		if b.Kind() == game.Hex && side%2 == 1 {
			s.path(path{points: []Point{from, to}, pen: pen{line: paper, width: 0.1}})
		}
	}
}

// bonds draws black bars solid and white ones hollow.
func (s *scene) bonds(p game.Position, bonded game.Set) {
	for colour, stones := range p.Stones {
		stones = stones.Intersect(bonded)
		for from := range stones.All() {
			for _, to := range p.Board.Neighbours(from) {
				if to > from && stones.Has(to) {
					ends := []Point{Centre(p.Board, from), Centre(p.Board, to)}
					s.path(path{points: ends, pen: pen{line: ink, width: 0.26}})
					s.path(path{points: ends, pen: pen{line: stoneFills[colour], width: 0.2}})
				}
			}
		}
	}
}

// latest rings the middle of a stone, or its label.
func (s *scene) latest(at Point, n Note, colour RGB) {
	radius := 0.15
	if n.Label != "" {
		radius = labelRadius
	}
	s.disc(disc{at, radius, pen{line: colour, width: 0.03}})
}

func (s *scene) cell(at Point, scale float64, n Note) {
	fill := cmp.Or(n.Fill, boardFill)
	s.path(path{regular(at, scale*cellRadius, 6, 0), true, pen{fill: fill, line: gridLine, width: 0.025}})
	if n.Status == Estimated {
		frame := pen{line: fill.readableInk(), width: 0.018, dash: [2]float64{0.06, 0.07}}
		s.path(path{regular(at, 0.87*scale*cellRadius, 6, 0), true, frame})
	}
}

func (s *scene) note(at Point, scale float64, n Note, colour RGB) {
	if n.Label == "" {
		s.mark(at, 0.19*scale, n.Mark, colour)
		return
	}
	if n.Mark != NoMark {
		s.mark(at.minus(Point{0, 0.22 * scale}), 0.1*scale, n.Mark, colour)
		at.Y += 0.1 * scale
	}
	if n.Sublabel != "" {
		s.text(text{at: at.plus(Point{0, 0.19 * scale}), content: n.Sublabel, size: 0.2 * scale, colour: colour})
		at.Y -= 0.08 * scale
		scale *= 0.85
	}
	s.label(at, scale, n, colour)
}

func (s *scene) label(at Point, scale float64, n Note, colour RGB) {
	if n.Status == Estimated {
		n.Label = "~" + n.Label
	}
	size := scale * min(0.34, 0.66/textWidth(n.Label, 1))
	s.text(text{
		at: at, content: n.Label, size: size, colour: colour, bold: n.Status == Proved, italic: n.Status == Estimated,
	})
}

// noteBesideLinks draws the note of an empty cell that links cross. The label is
// small, and moves to the part of the cell where it hides the least of them.
func (s *scene) noteBesideLinks(f Figure, c game.Cell, colour RGB) {
	centre, n := Centre(f.Position.Board, c), f.Notes[c]
	places := []Point{{0, 0.25}, {0, -0.25}, {0.17, 0.2}, {-0.17, 0.2}, {0.17, -0.2}, {-0.17, -0.2}, {0.28, 0}}
	hidden := func(offset Point) int { return f.linkLengthWithin(centre.plus(offset), Point{0.27, 0.12}) }
	best := slices.MinFunc(places, func(p, q Point) int { return cmp.Compare(hidden(p), hidden(q)) })
	s.mark(centre, 0.09, n.Mark, colour)
	s.label(centre.plus(best), 0.68, n, colour)
}

// linkLengthWithin measures the links within a box, in fiftieths of the distance between neighbours.
func (f Figure) linkLengthWithin(centre, halfSize Point) int {
	length := 0
	for _, l := range f.Links {
		from, to := l.Ends(f.Position.Board)
		along := to.minus(from)
		steps := math.Ceil(50 * math.Hypot(along.X, along.Y))
		for i := range int(steps) {
			p := from.plus(along.times(float64(i) / steps)).minus(centre)
			if math.Abs(p.X) < halfSize.X && math.Abs(p.Y) < halfSize.Y {
				length++
			}
		}
	}
	return length
}

func (s *scene) mark(at Point, r float64, m Mark, colour RGB) {
	outline := pen{line: colour, width: r / 4}
	switch m {
	case NoMark:
	case Dot:
		s.disc(disc{at, 0.55 * r, pen{fill: colour}})
	case Ring:
		s.disc(disc{at, r, outline})
	case Cross:
		ends := regular(at, 1.2*r, 4, 0.125)
		s.path(path{[]Point{ends[0], ends[2]}, false, outline})
		s.path(path{[]Point{ends[1], ends[3]}, false, outline})
	case Square:
		s.path(path{regular(at, 1.2*r, 4, 0.125), true, outline})
	case Triangle:
		s.path(path{regular(at, 1.2*r, 3, 0), true, outline})
	case Diamond:
		s.path(path{regular(at, 1.1*r, 4, 0), true, pen{fill: colour}})
	}
}

func (k Stroke) pen() pen {
	switch k {
	case Dashed:
		return pen{line: linkInk, width: 0.06, dash: [2]float64{0.16, 0.14}}
	case Dotted:
		return pen{line: linkInk, width: 0.07, dash: [2]float64{0.005, 0.14}}
	case Thick:
		return pen{line: linkInk, width: 0.16}
	default:
		return pen{line: linkInk, width: 0.06}
	}
}

// Ends returns the two ends of the link's line.
func (l Link) Ends(b *game.Board) (from, to Point) {
	if l.ToSide {
		return Centre(b, l.From), SidePoint(b, l.From, l.Side)
	}
	return Centre(b, l.From), Centre(b, l.To)
}

func (s *scene) link(b *game.Board, l Link) {
	from, to := l.Ends(b)
	s.path(path{points: []Point{from, to}, pen: l.Stroke.pen()})
}

func (s *scene) linkLabel(b *game.Board, l Link) {
	if l.Label == "" {
		return
	}
	from, to := l.Ends(b)
	middle := from.plus(to).times(0.5)
	s.disc(disc{middle, 0.17, pen{fill: paper, line: linkInk, width: 0.025}})
	s.text(text{at: middle, content: l.Label, size: min(0.24, 0.28/textWidth(l.Label, 1)), colour: ink})
}

// words puts the title above what is drawn, and the legend and the caption below.
func (s *scene) words(f Figure) {
	left, width, middle := s.min.X, max(s.max.X-s.min.X, minTextWidth), (s.min.X+s.max.X)/2
	title := wrap(f.Title, 1.12*titleSize, width)
	y := s.min.Y - 1.3*titleSize*float64(len(title))
	for _, line := range title {
		s.text(text{at: Point{middle, y}, content: line, size: titleSize, colour: ink, bold: true})
		y += 1.3 * titleSize
	}
	left, y = min(left, s.min.X), s.max.Y+0.2
	for _, key := range f.Legend {
		half := 0.4
		if key.Stroke != NoStroke {
			half = 0.24
		}
		y += half
		s.sample(Point{left + 0.4, y}, key)
		y = s.paragraph(Point{left + 0.95, y}, key.Text, width-0.95, ink) + half
	}
	s.paragraph(Point{left, y + 0.4}, f.Caption, width, faintInk)
}

func (s *scene) sample(at Point, key Key) {
	const scale = 0.66
	if key.Stroke != NoStroke {
		s.path(path{points: []Point{at.minus(Point{0.35, 0}), at.plus(Point{0.35, 0})}, pen: key.Stroke.pen()})
		return
	}
	s.cell(at, scale, key.Note)
	s.note(at, scale, key.Note, cmp.Or(key.Note.Fill, boardFill).readableInk())
}

// paragraph returns the height at which its last line stands.
func (s *scene) paragraph(at Point, content string, width float64, colour RGB) float64 {
	for i, line := range wrap(content, smallSize, width) {
		if i > 0 {
			at.Y += 1.3 * smallSize
		}
		s.text(text{at: at, content: line, size: smallSize, colour: colour, left: true})
	}
	return at.Y
}
