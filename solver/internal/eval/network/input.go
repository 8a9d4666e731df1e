package network

import (
	"math"
	"slices"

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
type falloff [3*far + 1]uint8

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
	goals       [][5]uint8 // the length of each Y and each line through a point

	moves  []point
	planes vector.Bytes
	taps   vector.Taps
}

func newInput(g *geometry) *input {
	in := &input{
		layout: newLayout(g), distanceMap: newDistanceMap(g),
		goals: make([][5]uint8, len(g.cells)), moves: make([]point, 0, len(g.cells)),
	}
	in.planes = vector.Bytes{Data: make([]uint8, (g.height+1)*planes), Width: planes, Unit: 1.0 / vector.MaxByte}
	in.taps = vector.Taps{Rows: slices.Repeat([]point{g.offBoard()}, tapsOfChain*g.height), Height: g.height}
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
	for c := game.Black; c <= game.White; c++ {
		in.distanceMap.measure(&in.layout, c, &in.side[c])
		first := firstDistancePlane + 2*int(in.roles[c])*planesPerMeasure
		in.setDistancePlanes(first, false)
		in.setDistancePlanes(first+planesPerMeasure, true)
	}
	return game.Unknown
}

func (in *input) mover() role { return in.roles[in.position.ToMove] }

// setTaps points each tap at its rows. Chains of several stones have their pools
// in the rows after the one off the board, in their order. A lone stone is its own pool.
func (in *input) setTaps() {
	for i, direction := range in.direction {
		rows := in.taps.Of(1 + i)
		for x := range in.near {
			rows[x] = in.near[x][direction]
		}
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

// setDistancePlanes writes the latest distanceMap, by one of its measures, from the given plane on.
func (in *input) setDistancePlanes(first int, contested bool) {
	bestY, bestLine := uint8(3*far), uint8(2*far)
	for x := range in.goals {
		of := in.distanceMap.ofPoints[x].direct
		if contested {
			of = in.distanceMap.ofPoints[x].contested
		}
		d0, d1, d2, d3, d4, d5 := uint8(of.to(0)), uint8(of.to(1)), uint8(of.to(2)), uint8(of.to(3)), uint8(of.to(4)), uint8(of.to(5))
		row := (*[planesPerMeasure]uint8)(in.planes.Data[x*planes+first:])
		row[planesToSides], row[planesToSides+1], row[planesToSides+2] = toSide[d0], toSide[d1], toSide[d2]
		row[planesToSides+3], row[planesToSides+4], row[planesToSides+5] = toSide[d3], toSide[d4], toSide[d5]
		oneY, otherY, line0, line1, line2 := d0+d2+d4, d1+d3+d5, d0+d3, d1+d4, d2+d5
		g := &in.goals[x]
		g[0], g[1], g[2], g[3], g[4] = oneY, otherY, line0, line1, line2
		bestY, bestLine = min(bestY, oneY, otherY), min(bestLine, line0, line1, line2)
	}
	for x := range in.goals {
		g, row := &in.goals[x], (*[planesPerMeasure]uint8)(in.planes.Data[x*planes+first:])
		row[planesOfYs], row[planesOfYs+1] = excess[g[0]-bestY], excess[g[1]-bestY]
		row[planesOfLines], row[planesOfLines+1], row[planesOfLines+2] = excess[g[2]-bestLine], excess[g[3]-bestLine], excess[g[4]-bestLine]
		row[planeBestY], row[planeBestLine] = length[bestY], length[bestLine]
	}
}
