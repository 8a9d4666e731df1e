package game_test

import (
	"slices"
	"testing"

	"unlur/game"
)

// eachGoals visits every combination of goals, with and without fouls.
func eachGoals(visit func(g *game.Goals, black, white game.Shapes, fouls bool)) {
	for black := game.Line; black <= game.Line|game.Y; black++ {
		for white := game.Line; white <= game.Line|game.Y; white++ {
			for _, fouls := range []bool{false, true} {
				rules, _ := game.Settings{Goal: [2]game.Shapes{black, white}, Fouls: fouls}.Rules()
				b, _ := game.NewUnlur(3, rules)
				visit(b.Goals(), black, white, fouls)
			}
		}
	}
}

// fullBoards returns what the full boards show: for each colour, a bit for each set of sides that
// one of its chains touches.
func fullBoards(b *game.Board) map[[2]uint64]bool {
	seen, cells := map[[2]uint64]bool{}, b.Cells().Cells()
	for colouring := range 1 << (len(cells) - 1) { // The other half has the colours exchanged.
		var stones [2]game.Set
		for i, c := range cells {
			stones[colouring>>i&1] = stones[colouring>>i&1].With(c)
		}
		var touched [2]uint64
		for c := range stones {
			for chain := range b.Chains(stones[c]) {
				touched[c] |= 1 << b.Touched(chain)
			}
		}
		seen[touched], seen[[2]uint64{touched[1], touched[0]}] = true, true
	}
	return seen
}

func TestWhatSoundnessRestsOnAgreesWithEveryFullBoard(t *testing.T) {
	check := func(g *game.Goals, boards map[[2]uint64]bool, name ...any) {
		bothWin, drawn := false, false
		for touched := range boards {
			var wins, ends [2]bool
			for c := game.Black; c <= game.White; c++ {
				for s := range game.Sides(game.SideSets) {
					present := touched[c]>>s&1 != 0
					wins[c] = wins[c] || present && g.Wins(c, s)
					ends[c] = ends[c] || present && (g.Wins(c, s) || g.IsFoul(c, s))
				}
			}
			bothWin, drawn = bothWin || wins[0] && wins[1], drawn || !ends[0] && !ends[1]
		}
		if g.Exclusive() == bothWin || g.AllowsDraws() != drawn {
			t.Errorf("%v: exclusive %t and draws %t, but a board has both goals: %t, and one is drawn: %t",
				name, g.Exclusive(), g.AllowsDraws(), bothWin, drawn)
		}
	}
	unlur, _ := game.NewUnlur(3, game.Standard)
	boards := fullBoards(unlur)
	eachGoals(func(g *game.Goals, black, white game.Shapes, fouls bool) { check(g, boards, black, white, fouls) })
	hex, _ := game.NewHex(3, 4)
	check(hex.Goals(), fullBoards(hex), hex)

	var apart [game.SideSets]uint64 // the sets of sides that a white chain has beside a black one
	for touched := range boards {
		for s := range game.SideSets {
			apart[s] |= touched[game.White] * (touched[game.Black] >> s & 1)
		}
	}
	for s := range game.Sides(game.SideSets) {
		for u := range game.Sides(game.SideSets) {
			if unlur.Goals().Cross(s, u) && apart[s]>>u&1 != 0 {
				t.Errorf("chains on the sides %06b and %06b are said to cross, but a board has both", s, u)
			}
		}
	}
}

func TestTheListsOfSidesSayWhatTheTableDoes(t *testing.T) {
	eachGoals(func(g *game.Goals, black, white game.Shapes, fouls bool) {
		for c := game.Black; c <= game.White; c++ {
			for s := range game.Sides(game.SideSets) {
				wins := slices.ContainsFunc(g.Winning(c), s.Contains)
				bySets := !wins && slices.ContainsFunc(g.Fouling(c), s.Contains)
				byPatterns := slices.ContainsFunc(g.FoulPatterns(c), func(p game.FoulPattern) bool {
					return s.Contains(p.Needs) && s&p.Avoids == 0
				})
				if wins != g.Wins(c, s) || bySets != g.IsFoul(c, s) || byPatterns != g.IsFoul(c, s) {
					t.Errorf("goals %d and %d, fouls %t: the lists are wrong about %s on %06b",
						black, white, fouls, c, s)
				}
			}
		}
	})
}
