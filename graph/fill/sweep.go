package fill

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"unlur/game"
)

// A payload is what a sweep carries along with each state.
type payload uint8

const (
	nothing   payload = iota
	counts            // the number of partial boards that lead to the state
	witnesses         // one such board, as a bit for each step that placed a white stone
)

// A sweep colours the cells one at a time in both ways, drops the partial boards
// on which a colour has the shape that it must avoid, and merges those with
// equal frontiers. It assumes nothing of the grid, not even that it is planar.
type sweep struct {
	steps   []step
	rules   [2]rule
	payload payload
	// beam, if not zero, is the most states that a bucket keeps.
	beam int

	buckets   []bucket    // by colouring
	truncated atomic.Bool // the beam has dropped a state
	peak      int         // the most states after any step
}

func (b *Board) newSweep(avoid [2]shape, c payload) *sweep {
	return &sweep{steps: b.plan(), rules: [2]rule{newRule(avoid[game.Black]), newRule(avoid[game.White])}, payload: c}
}

// index returns the bucket of a colouring of the given slots.
//
// If both colours avoid the same shape, exchanging them maps the partial boards
// of a colouring one to one on those of its opposite, with the same frontiers.
// So the two share a bucket, unless the boards themselves are wanted.
func (s *sweep) index(c, slots colouring) colouring {
	if s.payload != witnesses && s.rules[game.Black] == s.rules[game.White] {
		return min(c, slots&^c)
	}
	return c
}

// run returns the buckets of the full boards that are left, one for each colouring that has any.
func (s *sweep) run(ctx context.Context, budget Budget) ([]bucket, error) {
	threads := budget.Threads
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	mergers := make([]merger, threads)
	var slots colouring
	for i := range s.steps {
		slots |= s.steps[i].after()
	}
	s.buckets = make([]bucket, slots+1)
	s.buckets[0] = bucket{[]frontier{emptyFrontier()}, []tally{{}}}
	if s.payload == counts {
		s.buckets[0].tallies[0][0] = 1
	}
	next := make([]bucket, len(s.buckets))
	for i := range s.steps {
		states, err := s.advance(ctx, i, next, mergers, s.capacity(budget.Memory))
		if err != nil {
			return nil, err
		}
		s.buckets, next = next, s.buckets
		s.peak = max(s.peak, states)
		if budget.Progress != nil {
			budget.Progress(i+1, len(s.steps))
		}
	}
	var left []bucket
	last := s.steps[len(s.steps)-1].after()
	for _, c := range subsets(last) {
		if b := s.buckets[s.index(c, last)]; len(b.states) > 0 {
			left = append(left, b)
		}
	}
	return left, nil
}

// capacity returns the number of states that fit in memory, or zero for any
// number. The heap may grow to twice the live states between two collections.
func (s *sweep) capacity(memory int64) int64 {
	if memory <= 0 {
		return 0
	}
	size := unsafe.Sizeof(frontier{})
	if s.payload != nothing {
		size += unsafe.Sizeof(tally{})
	}
	return max(1, memory/int64(size)*2/5) // a little under half
}

// advance takes step i. It empties s.buckets into next, and returns the number of states there.
//
// The old buckets fall into groups by their colours on the slots that the step keeps. A group
// gives two new buckets, one for each colour of the new stone, and shares nothing with another.
func (s *sweep) advance(ctx context.Context, i int, next []bucket, mergers []merger, capacity int64) (int, error) {
	st := &s.steps[i]
	storedElsewhere := func(c colouring) bool { return s.index(c, st.kept) != c }
	groups := slices.DeleteFunc(subsets(st.kept), storedElsewhere)
	leaving := subsets(st.before &^ st.kept)

	var taken, states atomic.Int64
	full := func() bool { return capacity > 0 && states.Load() > capacity }
	work := func(m *merger) {
		for ctx.Err() == nil && !full() {
			n := int(taken.Add(1)) - 1
			if n >= len(groups) {
				return
			}
			kept := groups[n]
			for colour := game.Black; colour <= game.White; colour++ {
				b := s.extend(m, i, kept, leaving, colour)
				next[s.index(kept.with(st.slot, colour), st.after())] = b
				states.Add(int64(len(b.states)))
			}
			for _, rest := range leaving {
				s.buckets[s.index(kept|rest, st.before)] = bucket{}
			}
		}
	}
	var workers sync.WaitGroup
	for w := range min(len(mergers), len(groups)) {
		workers.Go(func() { work(&mergers[w]) })
	}
	workers.Wait()
	if full() {
		return 0, ErrMemory
	}
	return int(states.Load()), ctx.Err()
}

// extend returns the states after step i places a stone of the given colour,
// where the slots that it keeps are coloured as in kept.
func (s *sweep) extend(m *merger, i int, kept colouring, leaving []colouring, colour game.Colour) bucket {
	st := &s.steps[i]
	r := &s.rules[colour]
	most := 0
	for _, rest := range leaving {
		most += len(s.buckets[s.index(kept|rest, st.before)].states)
	}
	m.reset(most)
	for _, rest := range leaving {
		friends := make([]slot, 0, numSlots) // the new stone's neighbours of its own colour
		for _, n := range st.neighbours {
			if !r.ignored && (kept|rest).at(n) == colour {
				friends = append(friends, n)
			}
		}
		from := s.buckets[s.index(kept|rest, st.before)]
		for j, f := range from.states {
			if !f.place(st.slot, st.sides, friends, r) {
				continue
			}
			for _, gone := range st.leaving {
				f.vacate(gone)
			}
			at, fresh := m.insert(&f)
			switch {
			case s.payload == nothing:
			case fresh:
				m.tallies = append(m.tallies, from.tallies[j])
				if s.payload == witnesses && colour == game.White {
					m.tallies[at].markWhite(i)
				}
			case s.payload == counts:
				m.tallies[at].add(&from.tallies[j])
			}
		}
	}
	n := len(m.states)
	if s.beam > 0 && n > s.beam {
		n = s.beam
		s.truncated.Store(true)
	}
	return bucket{slices.Clone(m.states[:n]), slices.Clone(m.tallies[:min(n, len(m.tallies))])}
}
