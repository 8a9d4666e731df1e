package estimate

import (
	"math"
	"slices"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
)

func TestAKnownMoveIsTakenAsItIs(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	knowing := func(move game.Move, value Option) Config {
		return Config{Playouts: 200, Known: func(p game.Position, m game.Move) Option {
			if p == b.Start() && m == move {
				return value
			}
			return Option{}
		}}
	}
	win := Option{Chance: 1, Low: 1, High: 1, Basis: basis.Imported}
	corner := b.Cells().First() // which no engine would choose
	a := search(t, b.Start(), knowing(game.Place(corner), win))
	if a.Best != corner || a.Proved != game.WhiteWins || a.Basis != basis.Imported {
		t.Errorf("the best move is %s, with the winner %s (%s)", b.Name(a.Best), a.Proved, a.Basis)
	}
	for moves, m := range map[string]game.Move{"pass": game.Place(corner), "": game.Place(b.Centre())} {
		if best := analyseMoves(t, b, moves, knowing(m, win))[0]; best.Move != m || best.Basis != basis.Imported {
			t.Errorf("after %q the best option is %+v", moves, best)
		}
	}
	games := Option{Chance: 0.9, Low: 0.8, High: 0.95, Games: 100, Basis: basis.Estimated}
	best := analyseMoves(t, b, "", knowing(game.Pass, games))[0]
	if best.Move != game.Pass || best.Chance != games.Chance || best.Low != games.Low || best.Games != games.Games {
		t.Errorf("with games on the contract the best option is %+v", best)
	}
}

func TestADrawScoresAHalf(t *testing.T) {
	b := gametest.Unlur(t, 3, game.NoFoul)
	p, _ := b.Contract(game.SetOf(b.Centre()))
	s := newSolver(t, solver.DFPN)
	e := selfPlay(t, p, Config{Solver: s})
	if e.Proved != game.Draw || e.BlackWins != 0.5 || e.Low != 0.5 || e.High != 0.5 {
		t.Errorf("a proved draw gives %+v", e)
	}
	// Later in a drawn game, the engine can hold the draw by itself.
	for p.Empty().Len() > 10 {
		cells := p.Empty().Cells()
		draws := func(c game.Cell) bool { return winner(t, s, p.Play(c)) == game.Draw }
		p = p.Play(cells[slices.IndexFunc(cells, draws)])
	}
	e = selfPlay(t, p, Config{Games: 20, Playouts: 2000})
	want := (float64(e.Black) + float64(e.Draws)/2) / 20
	if e.Draws == 0 || e.BlackWins != want || e.Low > want || e.High < want {
		t.Errorf("games with draws give %+v", e)
	}
}

// countingStones is a [Config.Known] under which Black's score depends only on the number of stones.
func countingStones(p game.Position, m game.Move) Option {
	if m != game.Pass {
		return Option{}
	}
	score := min(0.07+0.1*float64(p.Stones[game.Black].Len()), 0.97)
	return Option{Chance: score, Low: score - 0.01, High: score + 0.01, Basis: basis.Estimated}
}

// Black scores 47% with four stones and 57% with five. So the fourth stone is the
// last that can be added, and whoever has to answer it does best to pass, for 47%.
func TestAStoneIsWorthTheContractOnWhichThePhaseEnds(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	for moves, want := range map[string]float64{"": 0.47, "d4": 0.53, "d4 b2": 0.47, "d4 b2 c3": 0.53} {
		best := analyseMoves(t, b, moves, Config{Playouts: 60_000, Known: countingStones})[0]
		g, _ := game.Replay(b, moves)
		if _, err := g.PlayAll(append([]game.Move{best.Move}, best.Line...)); err != nil {
			t.Fatal(err)
		}
		if math.Abs(best.Chance-want) > 1e-9 || g.InContract() || g.Position().Stones[game.Black].Len() != 4 {
			t.Errorf("after %q the best move is %+v, want %v", moves, best, want)
		}
	}
}

func TestANarrowSearchGivesNoFigureAndAPartialOneNoInterval(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	for _, c := range []struct {
		moves            string
		playouts         int
		figure, interval bool
	}{{"", 300, false, false}, {"", 30_000, true, false}, {"d4 b2 c3", 60_000, true, true}} {
		best := analyseMoves(t, b, c.moves, Config{Playouts: c.playouts, Known: countingStones})[0]
		if best.Move == game.Pass || math.IsNaN(best.Chance) == c.figure || math.IsNaN(best.Low) == c.interval {
			t.Errorf("%+v: the best move is %+v", c, best)
		}
	}
}

func TestTheFirstStoneVariesWithTheSeed(t *testing.T) {
	b, first := gametest.Unlur(t, 6, game.Standard), map[game.Move]bool{}
	for seed := range uint64(4) {
		first[choose(t, b, "", Config{Playouts: 1000, Seed: seed})] = true
	}
	if len(first) < 2 || first[game.Pass] {
		t.Errorf("four seeds open with %v", first)
	}
}

func TestOnlyAFittedFigureHasAnInterval(t *testing.T) {
	b, config := gametest.Unlur(t, 6, game.Standard), Config{Playouts: 4000}
	pass := optionOf(analyseMoves(t, b, "b2 c4 d6 h7", config), game.Pass)
	if !(pass.High-pass.Low > 0.3) {
		t.Errorf("a close contract has %+v", pass)
	}
	best := analyseMoves(t, b, "b2 c4 d6 h7 pass", config)[0]
	if math.IsNaN(best.Chance) || !math.IsNaN(best.Low) || !math.IsNaN(best.High) {
		t.Errorf("a move of the game has %+v", best)
	}
	if p := Predict(b, "network-00000000", 0.3); p.Score != 0.3 || !math.IsNaN(p.Low) {
		t.Errorf("another network's rating gives %+v", p)
	}
}
