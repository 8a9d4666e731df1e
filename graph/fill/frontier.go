package fill

import (
	"math/bits"

	"unlur/game"
)

// A slot is a place on the frontier: the coloured cells that still have an uncoloured neighbour.
type slot uint8

const numSlots = 16

// A colouring has bit s set if slot s holds a white stone.
type colouring uint32

func (c colouring) at(s slot) game.Colour { return game.Colour(c >> s & 1) }

// with returns c with a stone in the unused slot s.
func (c colouring) with(s slot, colour game.Colour) colouring { return c | colouring(colour)<<s }

// A frontier is all that the uncoloured cells need to know of the coloured
// ones, apart from the slots' colours: which slots belong to one chain, and the
// sides that each chain touches.
//
// It has a byte a slot. The lowest slot of a chain is its head, and holds
// isHead and the chain's sides. The chain's other slots hold the head's number.
// An unused slot is a head without sides. So equal states have equal bytes.
type frontier [2]uint64

const (
	isHead   = 0x80
	eachByte = 0x0101010101010101
)

func emptyFrontier() frontier { return frontier{isHead * eachByte, isHead * eachByte} }

// word returns the index of the word with the slot's byte. Its range lets the compiler drop bounds checks.
func (s slot) word() slot { return s / 8 % 2 }

// shift returns the place of the slot's byte in its word.
func (s slot) shift() slot { return s % 8 * 8 }

func (f *frontier) at(s slot) byte { return byte(f[s.word()] >> s.shift()) }

func (f *frontier) set(s slot, b byte) {
	word, shift := &f[s.word()], s.shift()
	*word = *word&^(0xff<<shift) | uint64(b)<<shift
}

// head returns the head of the chain in slot s.
func (f *frontier) head(s slot) slot {
	if b := f.at(s); b < isHead {
		return slot(b)
	}
	return s
}

// followers returns a 1 in each byte of word that holds the number of head.
func followers(word uint64, head slot) uint64 {
	const low = 0x7f * eachByte
	differences := word ^ (uint64(head) * eachByte)
	// Adding 0x7f to a byte's low seven bits carries into its top bit unless they are all zero.
	nonZero := ((differences & low) + low) | differences
	return ^(nonZero | low) >> 7
}

// redirect makes the followers of one head follow another.
func (f *frontier) redirect(from, to slot) {
	f[0] ^= followers(f[0], from) * uint64(from^to)
	f[1] ^= followers(f[1], from) * uint64(from^to)
}

// place puts a stone that lies on the given sides in the unused slot s, and
// joins it to the chains of friends. It reports false if that makes a shape to avoid.
func (f *frontier) place(s slot, sides game.Sides, friends []slot, r *rule) bool {
	head := s
	for _, friend := range friends {
		other := f.head(friend)
		if other == head {
			continue
		}
		sides |= game.Sides(f.at(other) &^ isHead)
		head, other = min(head, other), max(head, other)
		f.redirect(other, head)
		f.set(other, byte(head))
	}
	class := r.classOf[sides%game.SideSets]
	f.set(head, isHead|byte(class))
	return class != avoided
}

// vacate frees a slot. If it was a head, the next slot of its chain takes over.
func (f *frontier) vacate(s slot) {
	if b := f.at(s); b >= isHead {
		if low, high := followers(f[0], s), followers(f[1], s); low|high != 0 {
			heir := slot(bits.TrailingZeros64(low) / 8)
			if low == 0 {
				heir += slot(bits.TrailingZeros64(high) / 8)
			}
			f.redirect(s, heir)
			f.set(heir, b)
		}
	}
	f.set(s, isHead)
}

// hash mixes the two words by multiplication. Its high bits are the good ones.
func (f *frontier) hash() uint64 {
	high, low := bits.Mul64(f[0]^0x9e3779b97f4a7c15, f[1]^0x5851f42d4c957f2d)
	return (high ^ low) * 0x9e3779b97f4a7c15
}
