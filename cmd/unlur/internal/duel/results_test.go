package duel

import (
	"math"
	"math/rand/v2"
	"testing"

	"unlur/game"
)

// A model makes up matches. Each start gives the first engine an edge, and Black another.
type model struct {
	starts, pairs int
	// skill is the first engine's mean edge, and spread and bias are the widths of the starts' two edges.
	skill, spread, bias float64
	draws               float64
	// lines is the number of games that the engines can play from a start, by the first one's colour. Zero is no limit.
	lines [2]int
}

// numbered returns a position that stands for the number n.
func numbered(n int) game.Position {
	var p game.Position
	for c := range game.Cell(31) {
		if n>>c&1 == 1 {
			p.Stones[game.Black] = p.Stones[game.Black].With(c)
		}
	}
	return p
}

func (m model) play(rng *rand.Rand) (rs results) {
	edges := make([][2]float64, m.starts)
	for i := range edges {
		edge, forBlack := m.skill+m.spread*(2*rng.Float64()-1), m.bias*(2*rng.Float64()-1)
		edges[i] = [2]float64{edge + forBlack, edge - forBlack}
	}
	played := map[[3]int]result{}
	for i := range 2 * m.pairs {
		start, first, line := i/2%m.starts, game.Colour(i%2), i
		if m.lines[first] > 0 {
			line = rng.IntN(m.lines[first])
		}
		key := [3]int{start, int(first), line}
		if _, again := played[key]; !again {
			r := result{start: numbered(start), end: numbered(i), first: first, outcome: first.Other().Wins()}
			if rng.Float64() < m.draws {
				r.outcome = game.Draw
			} else if rng.Float64() < 0.5+edges[start][first] {
				r.outcome = first.Wins()
			}
			played[key] = r
		}
		rs = append(rs, played[key])
	}
	return rs
}

func TestTheIntervalCoversTheTrueScore(t *testing.T) {
	const matches = 1000
	for name, c := range map[string]struct {
		model
		widest float64 // the mean width, so that no interval passes by saying nothing
	}{
		"even engines":              {model{starts: 50, pairs: 50}, 0.21},
		"a far stronger engine":     {model{starts: 50, pairs: 50, skill: 0.47}, 0.12},
		"a short match":             {model{starts: 5, pairs: 5, skill: 0.2}, 0.6},
		"lopsided starts":           {model{starts: 50, pairs: 50, skill: 0.02, bias: 0.48}, 0.18},
		"mostly draws":              {model{starts: 50, pairs: 50, skill: 0.4, draws: 0.9}, 0.1},
		"one start":                 {model{starts: 1, pairs: 50, skill: 0.2}, 0.2},
		"starts that suit one side": {model{starts: 12, pairs: 120, spread: 0.5}, 0.4},
		"three such starts":         {model{starts: 3, pairs: 60, skill: 0.1, spread: 0.4}, 0.7},
		"two games repeated":        {model{starts: 1, pairs: 10, lines: [2]int{1, 1}}, 0.9},
		"a table played in rounds":  {model{starts: 20, pairs: 50, skill: 0.1, lines: [2]int{1, 1}}, 0.35},
		"a few lines":               {model{starts: 1, pairs: 50, skill: -0.1, lines: [2]int{6, 6}}, 0.6},
		"one colour repeats":        {model{starts: 1, pairs: 50, lines: [2]int{1, 0}}, 0.9},
	} {
		rng := rand.New(rand.NewPCG(1, 2))
		truth, covered, width := 0.5+c.skill*(1-c.draws), 0.0, 0.0
		for range matches {
			rs := c.play(rng)
			low, high := rs.interval()
			if share := rs.share(); !(low <= share && share <= high) {
				t.Fatalf("%s: %g to %g lacks the share %g", name, low, high, share)
			}
			if low <= truth && truth <= high {
				covered++
			}
			width += (high - low) / matches
		}
		t.Logf("%s: coverage %.3f, width %.3f", name, covered/matches, width)
		// The margin is twice the standard error of the simulation.
		if covered/matches < 0.95-2*math.Sqrt(0.95*0.05/matches) || width > c.widest {
			t.Errorf("%s: the coverage is %.3f, and the mean width %.3f", name, covered/matches, width)
		}
	}
}

func TestRepeatingAMatchLeavesItsInterval(t *testing.T) {
	once := model{starts: 10, pairs: 10, skill: 0.2}.play(rand.New(rand.NewPCG(3, 4)))
	low, high := once.interval()
	lowAgain, highAgain := append(once, once...).interval()
	if math.Abs(low-lowAgain)+math.Abs(high-highAgain) > 1e-9 {
		t.Errorf("%g to %g became %g to %g", low, high, lowAgain, highAgain)
	}
}
