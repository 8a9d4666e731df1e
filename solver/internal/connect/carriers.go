package connect

import "unlur/solver/internal/arena"

// carriers is a short list of connections, none of whose carriers contains another.
// Its unused places hold every cell, so that it can be searched without a branch.
type carriers struct {
	sets [4]set
	ids  [4]connectionID
}

func (l *carriers) clear() {
	unused := arena.Everything()
	l.sets[0], l.sets[1], l.sets[2], l.sets[3] = unused, unused, unused, unused
	l.ids = [4]connectionID{}
}

// covers reports whether a listed carrier lies within c, which makes c useless.
func (l *carriers) covers(c set) bool { return c.HoldsOneOf(&l.sets) }

// has reports whether a connection is listed.
func (l *carriers) has(i connectionID) bool {
	return min(l.ids[0]^i, l.ids[1]^i, l.ids[2]^i, l.ids[3]^i) == 0
}

// add lists a connection whose carrier c is not covered, in place of the largest. It
// reports false if the list is full of carriers that are no larger than c.
func (l *carriers) add(c set, id connectionID) bool {
	const places = uint(len(l.sets))
	var largest uint // its size, and then its place, in one number that compares without a branch
	for i := range places {
		if c.Within(l.sets[i]) {
			l.sets[i], l.ids[i] = arena.Everything(), noConnection
		}
		largest = max(largest, uint(l.sets[i].Len())*places+i)
	}
	if int(largest/places) <= c.Len() {
		return false
	}
	l.sets[largest%places], l.ids[largest%places] = c, id
	return true
}

// disjoint reports whether two places of carrier lists are both in use, and share no cell.
func disjoint(a, b set) bool { return !a.Meets(b) && a.Union(b) != arena.Everything() }
