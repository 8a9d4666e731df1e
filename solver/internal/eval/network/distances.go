package network

import (
	"math/bits"

	"unlur/game"
)

// A distances holds how many more stones a point needs to reach each of six sides.
// Each side has a field of ten bits, in which bit i says "at most i". So the least
// of two distances is their OR, and one more stone is a shift.
type distances uint64

const (
	far                  = 10 // or further
	lowestBits distances = 1 | 1<<far | 1<<(2*far) | 1<<(3*far) | 1<<(4*far) | 1<<(5*far)
	allFields            = lowestBits * (1<<far - 1)
)

func (d distances) plusOne() distances { return d << 1 & (allFields &^ lowestBits) }

// to returns the distance in one field.
func (d distances) to(field int) int {
	return bits.TrailingZeros64(uint64(d>>(far*field)) | 1<<far)
}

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

// A distanceMap holds one colour's distances in a position.
type distanceMap struct {
	ofPoints []distancePair // of the empty points, by row; stones get theirs last
	ofChains []distancePair
}

func newDistanceMap(g *geometry) distanceMap {
	return distanceMap{make([]distancePair, g.height+1), make([]distancePair, len(g.cells))}
}

// measure finds colour c's distances to the given sides, one for each field.
func (s *distanceMap) measure(l *layout, c game.Colour, sides *[6]int) {
	var touching [game.SideSets]distancePair // by the sides touched
	for field, side := range sides {
		if side != noSide {
			d := distances(1<<far-1) << (far * field)
			touching[1<<side] = distancePair{d, d}
		}
	}
	for set := 1; set < len(touching); set++ {
		touching[set] = touching[set&-set].or(touching[set&(set-1)])
	}
	clear(s.ofPoints)
	for _, x := range l.empties {
		s.ofPoints[x] = touching[l.reach[x][c]]
	}
	for i := range l.chains {
		s.ofChains[i] = touching[l.chains[i].sides]
	}
	for backwards, changed := false, true; changed; backwards = !backwards {
		s.crossChains(l, c)
		changed = s.sweep(l, backwards) || s.crossChains(l, c)
	}
	for i, chain := range l.chains {
		for _, x := range chain.stones {
			if chain.colour == c {
				s.ofPoints[x] = s.ofChains[i]
			}
		}
	}
}

// sweep lets each empty point step to its neighbours, and reports whether a distance fell.
func (s *distanceMap) sweep(l *layout, backwards bool) (changed bool) {
	of := s.ofPoints
	for i := range l.empties {
		if backwards {
			i = len(l.empties) - 1 - i
		}
		x := l.empties[i]
		near := &l.near[x]
		w := neighbourDistances{}.with(of[near[0]]).with(of[near[1]]).with(of[near[2]])
		w = w.with(of[near[3]]).with(of[near[4]]).with(of[near[5]])
		shorter := of[x].or(distancePair{w.direct.plusOne(), w.twice.plusOne()})
		changed = changed || shorter != of[x]
		of[x] = shorter
	}
	return changed
}

// crossChains carries distances from some liberties of each chain to the others, and reports whether one fell.
func (s *distanceMap) crossChains(l *layout, c game.Colour) (changed bool) {
	for i := range l.chains {
		chain := &l.chains[i]
		if chain.colour != c {
			continue
		}
		var w neighbourDistances
		for _, x := range chain.liberties {
			w = w.with(s.ofPoints[x])
		}
		shorter := s.ofChains[i].or(distancePair{w.direct.plusOne(), w.twice})
		if shorter == s.ofChains[i] {
			continue
		}
		s.ofChains[i], changed = shorter, true
		for _, x := range chain.liberties {
			s.ofPoints[x] = s.ofPoints[x].or(shorter)
		}
	}
	return changed
}
