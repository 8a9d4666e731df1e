package game

import (
	"iter"
	"math/bits"
	"slices"
)

// Sides is a set of a board's sides: bit i stands for side i of [Board.Side].
type Sides uint8

// SideSets is the number of sets of sides.
const SideSets = 1 << 6

// Has reports whether side i is in the set.
func (s Sides) Has(i int) bool { return s>>i&1 != 0 }

// Contains reports whether every side of t is in s.
func (s Sides) Contains(t Sides) bool { return s&t == t }

// Len returns the number of sides.
func (s Sides) Len() int { return bits.OnesCount8(uint8(s)) }

// All yields the numbers of the sides, the lowest first.
func (s Sides) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint8(s); rest != 0 && yield(bits.TrailingZeros8(rest)); {
			rest &= rest - 1
		}
	}
}

// HasLine reports whether the set holds two opposite sides of an Unlur board.
func (s Sides) HasLine() bool { return s&(s>>3)&7 != 0 }

// HasY reports whether the set holds three alternating sides of an Unlur board.
func (s Sides) HasY() bool { return s&0b010101 == 0b010101 || s&0b101010 == 0b101010 }

// A Shapes is a set of Unlur's two shapes.
type Shapes uint8

// The shapes.
const (
	Line Shapes = 1 << iota
	Y
	Either = Line | Y
)

var shapesNames = []string{"none", "line", "y", "either"}

func (s Shapes) String() string { return shapesNames[s] }

func (s Sides) shapes() (shapes Shapes) {
	if s.HasLine() {
		shapes |= Line
	}
	if s.HasY() {
		shapes |= Y
	}
	return shapes
}

// Goals say what a chain does to the game, by its colour and the sides that it touches. That one
// table defines the game for the referee, the search and the networks. All else here is derived from it.
type Goals struct {
	sides   int
	endings [2][SideSets]Ending

	winning, fouling             [2][]Sides
	foulPatterns                 [2][]FoulPattern
	exclusive, drawable, hasFoul bool
	standard                     bool
}

// unlurGoals returns the goals under which each colour wins by its shapes.
// With fouls, a chain that has some other shape, and none of those, loses.
func unlurGoals(s Settings) *Goals {
	reasons := [...]Reason{Line: ByLine, Y: ByY, Either: ByBoth}
	foulReasons := [2][Either]Reason{
		Black: {Line: ByBlackLineFoul, Y: ByBlackYFoul}, White: {Line: ByWhiteLineFoul, Y: ByWhiteYFoul},
	}
	g := &Goals{sides: 6, standard: s.Goal == Standard.Settings().Goal && s.Fouls}
	for c, goal := range s.Goal {
		for touched := range Sides(SideSets) {
			switch shapes := touched.shapes(); {
			case shapes&goal != 0:
				g.endings[c][touched] = Ending{Colour(c).Wins(), reasons[shapes]}
			case shapes != 0 && s.Fouls:
				g.endings[c][touched] = Ending{Colour(c).Other().Wins(), foulReasons[c][shapes]}
			}
			// The fill theorem: on a full board, some chain has a shape. So a draw needs a shape that ends nothing.
			g.drawable = g.drawable || touched.shapes() != 0 && !g.endings[c][touched].Over()
		}
	}
	return g.derive()
}

// hexGoals returns the goals of Hex. On a full board one colour has joined its two sides, so there is no draw.
func hexGoals() *Goals {
	g := &Goals{sides: 4, standard: true}
	for c := Black; c <= White; c++ {
		for touched := range Sides(1 << g.sides) {
			if touched.Contains(0b0101 << c) {
				g.endings[c][touched] = Ending{c.Wins(), ByLine}
			}
		}
	}
	return g.derive()
}

// Goals returns the goals of the board's game and rule set.
func (b *Board) Goals() *Goals { return b.goals }

// Judge returns what a chain of colour c that touches the given sides does to the game.
func (b *Board) Judge(c Colour, touched Sides) Ending { return b.goals.endings[c%2][touched%SideSets] }

// Wins reports whether a chain of colour c on the given sides wins.
func (g *Goals) Wins(c Colour, touched Sides) bool {
	return g.endings[c%2][touched%SideSets].Outcome == c.Wins()
}

// IsFoul reports whether a chain of colour c on the given sides loses.
func (g *Goals) IsFoul(c Colour, touched Sides) bool {
	return g.endings[c%2][touched%SideSets].Outcome == c.Other().Wins()
}

// Winning returns the minimal sets of sides that win for colour c: a chain wins if and only if it
// touches all sides of one of them. They are in ascending order, and the caller must not change the slice.
func (g *Goals) Winning(c Colour) []Sides { return g.winning[c%2] }

// Fouling is like [Goals.Winning]: a chain is a foul if and only if it touches all sides of one set, and does not win.
func (g *Goals) Fouling(c Colour) []Sides { return g.fouling[c%2] }

// A FoulPattern is one way to foul: a chain that touches all sides of Needs, and none of Avoids.
type FoulPattern struct{ Needs, Avoids Sides }

// FoulPatterns returns patterns such that a chain of colour c is a foul if and only if it fits one of them.
// The caller must not change the slice.
func (g *Goals) FoulPatterns(c Colour) []FoulPattern { return g.foulPatterns[c%2] }

// AreStandard reports whether these are the published goals of Unlur or Hex. Only the opening may then differ.
func (g *Goals) AreStandard() bool { return g.standard }

// HasFouls reports whether a move can lose at once.
func (g *Goals) HasFouls() bool { return g.hasFoul }

// Exclusive reports whether the goals exclude each other: no board has a winning chain of each colour.
func (g *Goals) Exclusive() bool { return g.exclusive }

// AreComplementary reports whether the goals exclude each other and differ, as in Hex and in standard Unlur.
// To block the opponent's goal then comes close to making one's own, which keeps proofs short.
func (g *Goals) AreComplementary() bool {
	return g.exclusive && !slices.Equal(g.winning[Black], g.winning[White])
}

// AllowsDraws reports whether a full board may be without a winner. If not, every game has one.
func (g *Goals) AllowsDraws() bool { return g.drawable }

// Cross reports whether two chains that touch the sides s and t must share a cell.
//
// The board is a disc. So two chains can keep apart only if its rim can be cut at two points, into
// an arc with the sides of one and an arc with those of the other. A side that is cut lies on both arcs.
func (g *Goals) Cross(s, t Sides) bool {
	all := Sides(1)<<g.sides - 1
	for first := range g.sides {
		var arc Sides
		for length := range g.sides {
			last := (first + length) % g.sides
			arc |= 1 << last
			rest := all&^arc | 1<<first | 1<<last
			if arc.Contains(s) && rest.Contains(t) || arc.Contains(t) && rest.Contains(s) {
				return false
			}
		}
	}
	return true
}

// Blocks reports whether a chain on the given sides crosses every winning chain of colour c.
func (g *Goals) Blocks(touched Sides, c Colour) bool {
	return !slices.ContainsFunc(g.Winning(c), func(goal Sides) bool { return !g.Cross(touched, goal) })
}

// derive works out all that follows from the table of endings.
func (g *Goals) derive() *Goals {
	all := Sides(1)<<g.sides - 1
	for c := Black; c <= White; c++ {
		wins := func(s Sides) bool { return g.Wins(c, s) }
		fouls := func(s Sides) bool { return g.IsFoul(c, s) }
		g.winning[c], g.fouling[c] = minimalSets(all, wins), minimalSets(all, fouls)
		g.hasFoul = g.hasFoul || len(g.fouling[c]) > 0
		// Each pattern avoids as few sides as it can.
		for _, needs := range g.fouling[c] {
			for _, avoids := range minimalSets(all&^needs, func(s Sides) bool { return fouls(all &^ s) }) {
				g.foulPatterns[c] = append(g.foulPatterns[c], FoulPattern{needs, avoids})
			}
		}
	}
	g.exclusive = !slices.ContainsFunc(g.winning[Black], func(goal Sides) bool { return !g.Blocks(goal, White) })
	return g
}

// minimalSets returns, in ascending order, the subsets of all that have a property which none of their own subsets has.
func minimalSets(all Sides, has func(Sides) bool) (minimal []Sides) {
next:
	for s := range all + 1 {
		if !all.Contains(s) || !has(s) {
			continue
		}
		for _, smaller := range minimal {
			if s.Contains(smaller) {
				continue next
			}
		}
		minimal = append(minimal, s)
	}
	return minimal
}
