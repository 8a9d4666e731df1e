package fill

import (
	"math/big"
	"math/bits"
	"slices"
)

// A tally is a payload's 256 bits, the lowest word first.
type tally [4]uint64

func (t *tally) add(u *tally) {
	var carry uint64
	for i := range t {
		t[i], carry = bits.Add64(t[i], u[i], carry)
	}
}

func (t *tally) big() *big.Int {
	n := new(big.Int)
	for _, word := range slices.Backward(t[:]) {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(word))
	}
	return n
}

// markWhite records in a witness that the given step placed a white stone.
func (t *tally) markWhite(step int) { t[step/64] |= 1 << (step % 64) }

func (t *tally) isWhite(step int) bool { return t[step/64]&(1<<(step%64)) != 0 }

// A bucket holds the states that share a colouring. A step changes the colours
// of few slots, so each new bucket comes from a few old ones. That keeps the
// search for duplicates in the cache, and lets threads work without locks.
type bucket struct {
	states  []frontier
	tallies []tally // beside states, unless the payload is nothing
}

// A merger collects a bucket without duplicates. It is reused from bucket to bucket.
type merger struct {
	bucket
	table []int32 // open addressing: an index into states plus one, or zero
	shift int     // that brings a hash down to an index into table
}

// reset empties the merger, and makes room for the given number of states.
func (m *merger) reset(most int) {
	width := bits.Len(uint(2*most + 1))
	m.table = slices.Grow(m.table[:0], 1<<width)[:1<<width]
	clear(m.table)
	m.shift = 64 - width
	m.states = m.states[:0]
	m.tallies = m.tallies[:0]
}

// insert returns the index of f, and whether it is new.
func (m *merger) insert(f *frontier) (at int, fresh bool) {
	for h := int(f.hash() >> m.shift); ; h = (h + 1) & (len(m.table) - 1) {
		at := int(m.table[h]) - 1
		if at < 0 {
			m.states = append(m.states, *f)
			m.table[h] = int32(len(m.states))
			return len(m.states) - 1, true
		}
		if old := &m.states[at]; old[0] == f[0] && old[1] == f[1] {
			return at, false
		}
	}
}
