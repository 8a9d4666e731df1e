package gametest

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
)

// rapid keeps its settings in flags, so properties run one at a time.
var settings sync.Mutex

// Check is [CheckCases] with rapid's usual number of cases.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	CheckCases(t, usualCases, property)
}

const usualCases = 100

// CheckCases tests a property on a number of cases, which are the same on every run,
// and shrinks one that fails. RAPID_SEED and RAPID_CHECKS give other cases, and more.
func CheckCases(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	if testing.Short() {
		cases *= 5 // rapid draws a fifth of them under -short, too few for a test that counts the kinds of its cases
	}
	settings.Lock()
	defer settings.Unlock()
	defer override(t, "rapid.seed", "0", "1")()
	defer override(t, "rapid.checks", strconv.Itoa(usualCases), strconv.Itoa(cases))()
	defer override(t, "rapid.nofailfile", "false", "true")()
	rapid.Check(t, property)
}

// override sets a flag that has its usual value, until undo is called.
func override(t *testing.T, name, usual, value string) (undo func()) {
	t.Helper()
	f := flag.Lookup(name)
	if f.Value.String() != usual {
		return func() {}
	}
	set := func(value string) {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	set(value)
	return func() { set(usual) }
}

// DrawCell draws a cell of a set that is not empty.
func DrawCell(t *rapid.T, s game.Set) game.Cell {
	return rapid.SampledFrom(s.Cells()).Draw(t, "cell")
}

// DrawRand draws a source of uniform random numbers, which rapid's own draws are not.
func DrawRand(t *rapid.T) *rand.Rand {
	var seed uint64
	for _, bit := range rapid.SliceOfN(rapid.Bool(), 32, 32).Draw(t, "seed") {
		seed *= 2
		if bit {
			seed++
		}
	}
	return rand.New(rand.NewPCG(seed, 0))
}

// DrawPosition draws a position like those of [Random], with up to the given
// number of empty cells. It shrinks by filling the cells that a failure does not need.
func DrawPosition(t *rapid.T, b *game.Board, empties int) game.Position {
	return Shrinkable(t, Random(DrawRand(t), b, empties))
}

// Shrinkable returns the unfinished position p, with a stone on about one in
// sixteen of its empty cells. A failure shrinks towards stones on all of them.
func Shrinkable(t *rapid.T, p game.Position) game.Position {
	for x := range p.Empty().All() {
		coins := [5]bool(rapid.SliceOfN(rapid.Bool(), 5, 5).Draw(t, p.Board.Name(x)))
		if staysEmpty := coins[0] || coins[1] || coins[2] || coins[3]; staysEmpty {
			continue
		}
		filled, owner := p, game.Black
		if coins[4] {
			owner = game.White
		}
		filled.Stones[owner] = filled.Stones[owner].With(x)
		if isQuiet(filled) {
			p = filled
		}
	}
	return p
}

// isQuiet reports whether the game goes on in p, and neither colour can win at once.
func isQuiet(p game.Position) bool {
	blackWins, _ := p.Immediate(game.Black)
	whiteWins, _ := p.Immediate(game.White)
	return !p.Ending().Over() && blackWins.IsEmpty() && whiteWins.IsEmpty()
}

// SkipIfShort leaves a test out of the run under the race detector, for which it works too long.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it works too long for the race detector")
	}
}
