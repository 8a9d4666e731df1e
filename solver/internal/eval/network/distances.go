package network

import (
	"slices"

	"unlur/game"
	"unlur/solver/internal/eval/network/vector"
)

// A distances holds how many more stones a point needs to reach each of six sides.
// Each side has a field of ten bits, in which bit i says "at most i". So the least
// of two distances is their OR, and one more stone is a shift.
type distances uint64

const (
	far                  = 10 // or further
	lowestBits distances = 1 | 1<<far | 1<<(2*far) | 1<<(3*far) | 1<<(4*far) | 1<<(5*far)
	higherBits           = lowestBits * (1<<far - 2)
)

func (d distances) plusOne() distances { return d << 1 & higherBits }

// field returns the bits of the distance to one side.
func (d distances) field(side int) distances { return d >> (far * side) & (1<<far - 1) }

// A distancePair is a colour's distances from a point, by two measures.
type distancePair struct {
	// direct counts the stones if the opponent never moves.
	direct distances
	// contested counts them if the opponent always blocks the best way on (Van Rijswijck's
	// two-distance). A chain with two ways on takes one for nothing, as across a bridge.
	contested distances
}

func (r distancePair) or(other distancePair) distancePair {
	return distancePair{r.direct | other.direct, r.contested | other.contested}
}

// neighbourDistances gathers the distances of the empty points next to a point or a chain.
type neighbourDistances struct{ direct, once, twice distances }

func (w neighbourDistances) with(r distancePair) neighbourDistances {
	return neighbourDistances{w.direct | r.direct, w.once | r.contested, w.twice | w.once&r.contested}
}

// A distanceMap holds both colours' distances in a position.
type distanceMap struct {
	// ofPoints has Black's pair and then White's, by row. Stones get their own colour's last.
	ofPoints  []vector.Lanes
	ofChains  []distancePair
	backwards []point // the empty points
}

func newDistanceMap(g *geometry) distanceMap {
	return distanceMap{ofPoints: make([]vector.Lanes, g.height+1), ofChains: make([]distancePair, len(g.cells)),
		backwards: make([]point, 0, len(g.cells))}
}

func (s *distanceMap) at(x point, c game.Colour) distancePair {
	lanes := &s.ofPoints[x]
	return distancePair{distances(lanes[c%2*2]), distances(lanes[c%2*2+1])}
}

// shorten lowers a point's distances to the given ones.
func (s *distanceMap) shorten(x point, c game.Colour, to distancePair) {
	lanes := &s.ofPoints[x]
	lanes[c%2*2] |= uint64(to.direct)
	lanes[c%2*2+1] |= uint64(to.contested)
}

// measure finds each colour's distances to its given sides, one for each field.
func (s *distanceMap) measure(l *layout, sides *[2][6]int) {
	clear(s.ofPoints)
	s.start(l, game.Black, &sides[game.Black])
	s.start(l, game.White, &sides[game.White])
	s.backwards = append(s.backwards[:0], l.empties...)
	slices.Reverse(s.backwards)
	for order, next, changed := l.empties, s.backwards, true; changed; order, next = next, order {
		s.crossChains(l)
		changed = vector.Sweep(s.ofPoints, order, l.near, uint64(higherBits)) || s.crossChains(l)
	}
	for i, chain := range l.chains {
		for _, x := range chain.stones {
			s.shorten(x, chain.colour, s.ofChains[i])
		}
	}
}

// start gives a colour's chains, and the empty points, a distance of 0 to the sides that they touch.
func (s *distanceMap) start(l *layout, c game.Colour, sides *[6]int) {
	var touching [game.SideSets]distances // by the sides touched
	for field, side := range sides {
		if side != noSide {
			touching[1<<side] = distances(1<<far-1) << (far * field)
		}
	}
	for set := 1; set < len(touching); set++ {
		touching[set] = touching[set&-set] | touching[set&(set-1)]
	}
	for _, x := range l.empties {
		d := touching[l.reach[x][c]]
		s.shorten(x, c, distancePair{d, d})
	}
	for i := range l.chains {
		if chain := &l.chains[i]; chain.colour == c {
			s.ofChains[i] = distancePair{touching[chain.sides], touching[chain.sides]}
		}
	}
}

// crossChains carries distances from some liberties of each chain to the others, and reports whether one fell.
func (s *distanceMap) crossChains(l *layout) (changed bool) {
	for i := range l.chains {
		chain := &l.chains[i]
		var w neighbourDistances
		for _, x := range chain.liberties {
			w = w.with(s.at(x, chain.colour))
		}
		shorter := s.ofChains[i].or(distancePair{w.direct.plusOne(), w.twice})
		if shorter == s.ofChains[i] {
			continue
		}
		s.ofChains[i], changed = shorter, true
		for _, x := range chain.liberties {
			s.shorten(x, chain.colour, shorter)
		}
	}
	return changed
}
