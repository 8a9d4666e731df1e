package estimate

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func TestWhatIsKnownComesBeforeAnyEstimate(t *testing.T) {
	p := contract(t, 6, "b2") // which the engine gives to White
	config := Config{Playouts: 100, Known: func(q game.Position) (game.Outcome, game.Cell) {
		if q == p {
			return game.BlackWins, game.NoCell
		}
		return game.Unknown, game.NoCell
	}}
	if e := selfPlay(t, p, config); e.Proved != game.BlackWins || e.BlackWins != 1 || e.Games != 0 {
		t.Errorf("self-play gives %+v", e)
	}
	if a := search(t, p, config); a.Proved != game.BlackWins || a.WinRate != 0 {
		t.Errorf("a search gives White %v, and the winner %s", a.WinRate, a.Proved)
	}
	if best := analyseMoves(t, p.Board, "b2", config)[0]; best.Move != game.Pass || !best.Proved || best.Chance != 1 {
		t.Errorf("in the contract the best option is %+v", best)
	}
	for _, o := range analyseMoves(t, p.Board, "b2 pass", config) {
		if !o.Proved || o.Chance != 0 {
			t.Fatalf("after the pass White has the option %+v", o)
		}
	}
}

func TestAKnownWinOrDrawKeepsItsMove(t *testing.T) {
	for rules, winner := range map[game.Rules]game.Outcome{game.Standard: game.WhiteWins, game.NoFoul: game.Draw} {
		b := gametest.Unlur(t, 5, rules)
		corner := b.Cells().First() // which no engine would choose
		config := Config{Playouts: 200, Known: func(p game.Position) (game.Outcome, game.Cell) {
			if p == b.Start() {
				return winner, corner
			}
			return game.Unknown, game.NoCell
		}}
		if a := search(t, b.Start(), config); a.Best != corner || a.Proved != winner || a.Moves[0].Cell != corner {
			t.Errorf("%s: the best move is %s, with the winner %s", rules, b.Name(a.Best), a.Proved)
		}
		if o := optionOf(analyseMoves(t, b, "pass", config), game.Place(corner)); !o.Proved {
			t.Errorf("%s: the known move has %+v", rules, o)
		}
	}
}

func TestTheContractPhaseOverSomeProofsAgreesWithThatOverAll(t *testing.T) {
	b, s := gametest.Unlur(t, 3, game.Standard), newSolver(t, solver.DFPN)
	all, proved := Config{Solver: s}.ContractProofs(t.Context()), 0
	ctx := t.Context()
	gametest.CheckCases(t, 40, func(t *rapid.T) {
		rng, hidden := gametest.DrawRand(t), map[game.Position]bool{}
		some := Config{Known: func(p game.Position) (game.Outcome, game.Cell) {
			class, _ := p.Canonical()
			if _, drawn := hidden[class]; !drawn {
				hidden[class] = rng.IntN(5) == 0
			}
			if r, err := s.Solve(ctx, p); err == nil && !hidden[class] {
				return r.Winner, r.BestMove
			}
			return game.Unknown, game.NoCell
		}}.ContractProofs(ctx)
		p := b.Start()
		for range rng.IntN(3) {
			p = withStone(p, gametest.DrawCell(t, b.ContractMoves(p.Stones[game.Black])))
		}
		want := all.Moves(p)
		for move, score := range some.Moves(p) {
			proved++
			if exact, found := want[move]; !found || score != exact {
				t.Fatalf("%s: %s is said to score %v, and all proofs give %v", p, b.MoveName(move), score, want)
			}
		}
	})
	if proved == 0 {
		t.Error("nothing was proved")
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

func TestAnEarlyStoneHasNoFigure(t *testing.T) {
	b, first := gametest.Unlur(t, 6, game.Standard), map[game.Move]bool{}
	for seed := range uint64(4) {
		options := analyseMoves(t, b, "", Config{Playouts: 1000, Seed: seed})
		first[options[0].Move] = true
		for _, o := range options {
			if math.IsNaN(o.Chance) == (o.Move == game.Pass) || math.IsNaN(o.Low) != math.IsNaN(o.Chance) {
				t.Fatalf("%s: %+v", b.MoveName(o.Move), o)
			}
		}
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
