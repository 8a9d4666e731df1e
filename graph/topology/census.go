package topology

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"unlur/game"
)

// MaxCensusSide is the largest side of which [Census] examines every position.
const MaxCensusSide = 3

// A census knows every set of cells of a small board.
type census struct {
	*analyser
	cells    []game.Cell
	sets     [2][]facts // by colour and mask
	controls []controls // by mask, where the game can go on. They are the same for both colours

	// lean lists the unexplained positions so far that need every white stone.
	lean []weightedPosition

	// These serve one set of black stones after another.
	whites   []mask
	possible []outcomes
}

// A weightedPosition stands for weight images of itself.
type weightedPosition struct {
	black, white mask
	winner       game.Outcome
	weight       int64
}

// facts are what one colour's stones do by themselves.
type facts struct {
	// ending is how they have ended the game, or empty.
	ending     outcomes
	controlled game.Sides
	// If the game goes on, a further stone on one of these cells ends it so.
	blackWins, whiteWins mask
	// If it is over, these stones can have been the last.
	last mask
}

// Census examines every unfinished position, whatever the numbers of stones,
// over every continuation. It tells progress, if not nil, how far it is.
func Census(ctx context.Context, board *game.Board, progress func(done, total int)) (Survey, error) {
	an, err := newAnalyser(board)
	if err != nil {
		return Survey{}, err
	}
	if size, _ := board.Dimensions(); size > MaxCensusSide {
		return Survey{}, fmt.Errorf("size %d is too large: every position is examined up to side %d",
			size, MaxCensusSide)
	}
	c, err := an.newCensus(ctx)
	if err != nil {
		return Survey{}, err
	}
	var s Survey
	for black := range mask(1) << len(c.cells) {
		if c.sets[game.Black][black].ending != 0 {
			continue
		}
		orbit := c.orbit(black)
		if orbit == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Survey{}, err
		}
		c.examine(&s, black, orbit)
		if progress != nil {
			progress(int(black), 1<<len(c.cells))
		}
	}
	c.addCores(&s)
	return s, nil
}

func (an *analyser) newCensus(ctx context.Context) (*census, error) {
	cells := an.board.Cells().Cells()
	sets := mask(1) << len(cells)
	c := &census{analyser: an, cells: cells, controls: make([]controls, sets)}
	c.sets = [2][]facts{make([]facts, sets), make([]facts, sets)}
	c.possible = make([]outcomes, max(sets, wordSize))
	var found controls
	for m := range sets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found = controls{list: found.list[:0]}
		for chain := range an.board.Chains(c.set(m)) {
			touched := an.board.Touched(chain)
			found.add(chain, touched)
			for colour := game.Black; colour <= game.White; colour++ {
				if e := an.board.Judge(colour, touched); e.Over() {
					c.sets[colour][m].ending |= only(e.Outcome)
				}
			}
		}
		if c.sets[game.Black][m].ending == 0 || c.sets[game.White][m].ending == 0 {
			c.controls[m] = controls{found.sides, slices.Clone(found.list)}
		}
		for _, sets := range c.sets {
			sets[m].controlled = found.sides
			noteLastStones(sets, m)
		}
	}
	return c, nil
}

// noteLastStones finds the stones with which a set can have ended the game, and tells the sets before them.
func noteLastStones(sets []facts, m mask) {
	after := &sets[m]
	for stones := m; stones != 0 && after.ending != 0; stones = stones.withoutLowest() {
		last := stones.lowest()
		before := &sets[m&^last]
		if before.ending != 0 {
			continue
		}
		after.last |= last
		if after.ending == only(game.BlackWins) {
			before.blackWins |= last
		} else {
			before.whiteWins |= last
		}
	}
}

func (c *census) set(m mask) game.Set {
	var s game.Set
	for ; m != 0; m = m.withoutLowest() {
		s = s.With(c.cells[bits.TrailingZeros32(uint32(m))])
	}
	return s
}

func (c *census) position(black, white mask) game.Position {
	return game.Position{Board: c.board, Stones: [2]game.Set{c.set(black), c.set(white)}, ToMove: game.White}
}

// orbit returns the number of a set's images, or zero if another of them stands for it.
func (c *census) orbit(m mask) int64 {
	set, fixed := c.set(m), 0
	for _, symmetry := range c.board.Symmetries() {
		switch symmetry.Set(set).Compare(set) {
		case -1:
			return 0
		case 0:
			fixed++
		}
	}
	return int64(len(c.board.Symmetries()) / fixed)
}

// continuations returns each set of white stones that fits beside black, and where the game goes on, the outcomes
// of all continuations from there. Both are valid until the next call.
//
// As in [analyser.decided], each colour's endings are found alone. Stones that have not ended the game have
// no part that has, so they can come in any order. Black can then end the game in some room if a part of that
// room is a set of stones with a last one. White can end it if its stones are part of a set that one more stone ends.
func (c *census) continuations(black mask) (whites []mask, possible []outcomes) {
	c.whites = appendSubsets(c.whites[:0], (mask(1)<<len(c.cells)-1)&^black)
	all := len(c.whites) - 1
	possible = c.possible[:max(len(c.whites), wordSize)]
	clear(possible)
	for i, white := range c.whites {
		further := c.whites[all&^i] // Black's, which fit beside these white stones and beside any part of them
		if f := &c.sets[game.Black][black|further]; f.last&further != 0 {
			possible[i] = f.ending
		}
		f := &c.sets[game.White][white]
		if f.blackWins&^black != 0 {
			possible[i] |= only(game.BlackWins)
		}
		if f.whiteWins&^black != 0 {
			possible[i] |= only(game.WhiteWins)
		}
	}
	addToSubsets(possible)
	return c.whites, possible
}

// examine adds every unfinished position with the given black stones to s, weight times.
func (c *census) examine(s *Survey, black mask, weight int64) {
	whites, possible := c.continuations(black)
	var mayHavePattern [1 << numSides]bool // by the sides that White controls
	for sides := range mayHavePattern {
		mayHavePattern[sides] = c.mayMatch(c.controls[black].sides, game.Sides(sides))
	}
	for i, white := range whites {
		f := &c.sets[game.White][white]
		if f.ending != 0 {
			continue
		}
		s.Examined += weight
		winner := single(possible[i])
		var wins []Win
		if mayHavePattern[f.controlled] {
			wins = c.match(c.controls[black], c.controls[white])
		}
		for _, win := range wins {
			s.Checks[win.Pattern].add(c.position(black, white), weight, winner == win.Pattern.Winner())
		}
		if len(wins) > 0 || winner == game.Unknown {
			continue
		}
		s.Unexplained += weight
		if needsEveryWhite(possible, mask(i)) {
			c.lean = append(c.lean, weightedPosition{black, white, winner, weight})
		}
	}
}

// needsEveryWhite reports whether the outcomes at index i change without any one of its white stones.
func needsEveryWhite(possible []outcomes, i mask) bool {
	for stone := i; stone != 0; stone = stone.withoutLowest() {
		if possible[i&^stone.lowest()] == possible[i] {
			return false
		}
	}
	return true
}

// addCores adds the lean positions that need every black stone too.
//
// If one is still decided without a black stone, then what remains is lean itself: it has no pattern, and a white
// stone that it could spare could be spared beside the black one too. So the list answers that question.
func (c *census) addCores(s *Survey) {
	classOf := func(black, white mask) [2]game.Set {
		class, _ := c.position(black, white).Canonical()
		return class.Stones
	}
	isLean := map[[2]game.Set]bool{}
	for _, l := range c.lean {
		isLean[classOf(l.black, l.white)] = true
	}
	for _, l := range c.lean {
		untried := l.black
		for untried != 0 && !isLean[classOf(l.black&^untried.lowest(), l.white)] {
			untried = untried.withoutLowest()
		}
		if untried == 0 {
			c.addCore(s, c.position(l.black, l.white), l.winner, l.weight)
		}
	}
}
