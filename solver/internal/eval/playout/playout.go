package playout

import (
	"math/bits"

	"unlur/game"
)

// A random is the SplitMix64 generator. It is here because it inlines, and
// because a seed must give the same games in every release of Go.
type random uint64

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int(high)
}

// Stream returns the seed of the i-th of many independent runs under one seed.
func Stream(seed, i uint64) uint64 {
	r := random(seed)
	r = random(r.next() + i)
	return r.next()
}

// playout finishes the game. Each side repairs a bridge that the last move
// entered, and otherwise plays at random. It fouls only when every move does.
func (b *board) playout(rng *random) game.Outcome {
	for b.empties > 0 {
		c := b.mover & 1
		p := b.empty[rng.below(b.empties)&pointMask]
		if repairs := b.bridgeRepairs(); repairs != 0 {
			p = b.toward(b.last, repairs)
		}
		l := b.link(p, c)
		verdict := b.verdict[c][l.sides%game.SideSets]
		if verdict == c.Other().Wins() {
			p = b.anyFairMove(rng)
			if p == noPoint {
				return verdict
			}
			l = b.link(p, c)
			verdict = b.verdict[c][l.sides%game.SideSets]
		}
		b.place(p, l)
		if verdict != game.Unknown {
			return verdict
		}
	}
	return game.Draw
}

// bridgeRepairs returns the directions from the last move to each empty cell
// that lies between two of the mover's stones, or between one and a side.
func (b *board) bridgeRepairs() ring {
	if b.last == noPoint {
		return 0
	}
	last, c := b.last&pointMask, b.mover&1
	around := b.spots[last].around
	own := around[c] | b.goal[c][last]
	return turnLeft(own) & turnRight(own) &^ (around[0] | around[1] | b.outside[last])
}

// anyFairMove returns a move that is no foul, or noPoint if there is none.
func (b *board) anyFairMove(rng *random) point {
	foul, start := b.mover.Other().Wins(), rng.below(b.empties)
	for i := range b.empties {
		if p := b.empty[(start+i)%b.empties]; b.judge(p, b.mover) != foul {
			return p
		}
	}
	return noPoint
}
