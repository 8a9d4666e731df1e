package network

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"unlur/game"
	"unlur/solver/internal/eval/network/vector"
)

// The planes of the input. Those in pairs have one for each role.
const (
	planeOne = iota
	planeEmpty
	planeBorder
	planeSize
	planeOddEmpties // which tells who runs out of moves first
	planeSensible
	planeStones
	_
	planeWins
	_
	planeFouls
	_
	firstDistancePlane
	planes = firstDistancePlane + 4*planesPerMeasure
)

// The planes of one role's distances by one measure.
const (
	planesToSides    = 0  // the distance to each side
	planesOfYs       = 6  // how much longer each Y is through the point than the shortest Y
	planesOfLines    = 8  // the same for each line
	planeBestY       = 11 // the length of the shortest Y
	planeBestLine    = 12
	planesPerMeasure = 13
)

// A falloff turns a distance into an input that falls towards zero.
type falloff [256]uint8

func newFalloff(ratio float64) (f falloff) {
	for d := range f {
		f[d] = uint8(math.Round(vector.MaxByte * math.Pow(ratio, float64(d))))
	}
	return f
}

var toSide, excess, length = newFalloff(0.7), newFalloff(0.6), newFalloff(0.85)

// The taps of a convolution: the point itself, its six neighbours, and the pool of its chain.
const (
	tapsOfPoint     = 1
	tapsOfNeighbour = 7
	tapsOfChain     = 8
)

// An input is a position as the network takes it.
type input struct {
	layout
	orientation
	distanceMap distanceMap
	lengths     []perShape // the length of each Y and each line through a point

	moves  []point
	planes vector.Bytes
	taps   vector.Taps
}

func newInput(g *geometry) *input {
	in := &input{
		layout: newLayout(g), distanceMap: newDistanceMap(g),
		lengths: make([]perShape, len(g.cells)), moves: make([]point, 0, len(g.cells)),
	}
	in.planes = vector.Bytes{Data: make([]uint8, (g.height+1)*planes), Width: planes, Unit: 1.0 / vector.MaxByte}
	in.taps = vector.Taps{Height: g.height, Blank: g.offBoard()}
	in.taps.Rows = slices.Repeat([]point{g.offBoard()}, tapsOfChain*g.height)
	copy(in.taps.Of(0), vector.Count(len(g.cells)))
	return in
}

// describe takes in the unfinished position p. If the winner shows within a move,
// it returns that and leaves the planes unfinished.
func (in *input) describe(p game.Position, v View) game.Outcome {
	in.read(p)
	var winner game.Outcome
	in.moves, winner = in.sensibleMoves(in.moves[:0])
	if winner != game.Unknown {
		return winner
	}
	in.orientation = orient(p, v)
	in.setTaps()
	in.setBoardPlanes()
	in.distanceMap.measure(&in.layout, &in.side)
	for c := game.Black; c <= game.White; c++ {
		first := firstDistancePlane + 2*int(in.roles[c])*planesPerMeasure
		in.setDistancePlanes(first, 2*int(c))
		in.setDistancePlanes(first+planesPerMeasure, 2*int(c)+1)
	}
	return game.Unknown
}

func (in *input) mover() role { return in.roles[in.position.ToMove] }

// setTaps points each tap at its rows. Chains of several stones have their pools
// in the rows after the one off the board, in their order. A lone stone is its own pool.
func (in *input) setTaps() {
	for i, direction := range in.direction {
		copy(in.taps.Of(1+i), in.along[direction])
	}
	pools, last := in.taps.Of(tapsOfChain-1), in.offBoard()
	for _, x := range in.empties {
		pools[x] = in.offBoard()
	}
	for _, chain := range in.chains {
		pool := chain.stones[0]
		if len(chain.stones) > 1 {
			last++
			pool = last
		}
		for _, x := range chain.stones {
			pools[x] = pool
		}
	}
}

// poolOf returns the row that holds the pool of a chain.
func (in *input) poolOf(c *chain) int { return int(in.taps.Of(tapsOfChain - 1)[c.stones[0]]) }

func (in *input) setBoardPlanes() {
	const on = vector.MaxByte
	var common [firstDistancePlane]uint8
	common[planeOne] = on
	common[planeSize] = uint8(min(on, len(in.cells)*on/200))
	common[planeOddEmpties] = uint8(len(in.empties) % 2 * on)
	for x := range in.cells {
		row := in.planes.Row(x)
		copy(row, common[:])
		if in.sides[x] != 0 {
			row[planeBorder] = on
		}
		if c := in.holds[x]; c != empty {
			row[planeStones+int(in.roles[c])] = on
			continue
		}
		row[planeEmpty] = on
		for c := game.Black; c <= game.White; c++ {
			switch in.outcome(c, point(x)) {
			case c.Wins():
				row[planeWins+int(in.roles[c])] = on
			case c.Other().Wins():
				row[planeFouls+int(in.roles[c])] = on
			default:
			}
		}
	}
	for _, x := range in.moves {
		in.planes.Row(int(x))[planeSensible] = on
	}
}

// setDistancePlanes writes one lane of the distance map, from the given plane on.
func (in *input) setDistancePlanes(first, lane int) {
	shares, shortest := sideShares(), perShape(eachByte*vector.MaxByte)
	for x := range in.lengths {
		d := distances(in.distanceMap.ofPoints[x][lane])
		sum := shares[d.field(0)][0].plus(shares[d.field(1)][1]).plus(shares[d.field(2)][2]).
			plus(shares[d.field(3)][3]).plus(shares[d.field(4)][4]).plus(shares[d.field(5)][5])
		binary.LittleEndian.PutUint64(in.planes.Data[x*planes+first+planesToSides:], sum.planes)
		in.lengths[x] = sum.lengths
		shortest ^= (shortest ^ sum.lengths) & perShape(atLeast(uint64(shortest), uint64(sum.lengths)))
	}
	bestY, bestLine := min(shortest.y(0), shortest.y(1)), min(shortest.line(0), shortest.line(1), shortest.line(2))
	ofBestY, ofBestLine := length[bestY], length[bestLine]
	for x, l := range in.lengths {
		row := (*[planesPerMeasure]uint8)(in.planes.Data[x*planes+first:])
		row[planesOfYs], row[planesOfYs+1] = excess[l.y(0)-bestY], excess[l.y(1)-bestY]
		row[planesOfLines], row[planesOfLines+1] = excess[l.line(0)-bestLine], excess[l.line(1)-bestLine]
		row[planesOfLines+2] = excess[l.line(2)-bestLine]
		row[planeBestY], row[planeBestLine] = ofBestY, ofBestLine
	}
}

const eachByte = 0x0101010101010101

// atLeast returns all bits of each byte in which a is at least b. Their top bits
// are clear, so with those set in a, a subtraction leaves them set where a is no smaller.
func atLeast(a, b uint64) uint64 { return ((a | eachByte<<7) - b) >> 7 & eachByte * 0xff }

// A perShape holds a byte for each shape that the input measures: the two Ys, and then the three lines.
type perShape uint64

func (p perShape) y(i int) uint8    { return uint8(p >> (8 * i)) }
func (p perShape) line(i int) uint8 { return p.y(planesOfLines - planesOfYs + i) }

// A sideShare is what the distance to one side adds to a point's planes, a byte for each side, and to the lengths
// of the shapes through it.
type sideShare struct {
	planes  uint64
	lengths perShape
}

func (s sideShare) plus(t sideShare) sideShare {
	return sideShare{s.planes + t.planes, s.lengths + t.lengths}
}

// sideShares returns the shares by the bits of a distance, and by side. The shapes are the goals of standard Unlur,
// Black's and then White's. They are the same on every board, since Hex is turned so that its goals are lines.
var sideShares = sync.OnceValue(func() (shares *[1 << far][6]sideShare) {
	shares = new([1 << far][6]sideShare)
	unlur, _ := game.NewUnlur(game.MinUnlurSide, game.Standard) // that is a valid board
	goals := unlur.Goals()
	for d := range far + 1 {
		ofSide := &shares[1<<far-1<<d]
		for i, shape := range slices.Concat(goals.Winning(game.Black), goals.Winning(game.White)) {
			for side := range shape.All() {
				ofSide[side].planes = uint64(toSide[d]) << (8 * side)
				ofSide[side].lengths |= perShape(d) << (8 * i)
			}
		}
	}
	return shares
})
