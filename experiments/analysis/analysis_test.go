package analysis

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/estimate"
)

func Example() {
	b, _ := game.NewUnlur(4, game.Standard)
	g, _ := game.Replay(b, "d4 b2 e4 b3")
	study, err := new(Analyst).Study(LineAt(g), estimate.Config{Playouts: 1000})
	if err != nil {
		log.Fatal(err)
	}
	best, _ := study.Choose(context.Background())
	fmt.Println(b.MoveName(best.Move), best.Result, best.Basis)
	// Output: pass win proved
}

func withoutTables() *Analyst { return &Analyst{Tables: fstest.MapFS{}} }

func newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func studyAfter(a *Analyst, b *game.Board, moves string, engine estimate.Config) *Study {
	l := Line{Start: game.NewGame(b), Current: must(game.Replay(b, moves)), Swap: b.Kind() == game.Hex}
	for name := range strings.FieldsSeq(moves) {
		l.Moves = append(l.Moves, must(b.ParseMove(name)))
	}
	return must(a.Study(l, engine))
}

func contractOf(t *testing.T, b *game.Board, stones string) game.Position {
	return must(b.Contract(gametest.Cells(t, b, stones)))
}

func remember(t *testing.T, a *Analyst, p game.Position, v Verdict) {
	t.Helper()
	if err := a.remember(p, v); err != nil {
		t.Fatal(err)
	}
}

// plainMinimax returns the mover's worst and best score over some winners, with no memory and no cut-off.
func plainMinimax(p game.Position, winners map[game.Position]game.Outcome) contracts.Score {
	best := contracts.ScoreOf(winners[classOf(p)], game.Black)
	for c := range p.Board.ContractMoves(p.Stones[game.Black]).All() {
		next := p
		next.Stones[game.Black] = p.Stones[game.Black].With(c)
		best = best.Or(plainMinimax(next, winners).ForOpponent())
	}
	return best
}

func TestTheContractPhaseProvesWhatPlainMinimaxDoes(t *testing.T) {
	b, rng, seen := gametest.Unlur(t, 3, game.NoFoul), rand.New(rand.NewPCG(3, 4)), map[basis.Basis]int{}
	classes := slices.Collect(must(contracts.Classes(b, contracts.Range{Min: 2, Max: 7})))
	for range 30 {
		a, all, provedHere := withoutTables(), map[game.Position]game.Outcome{}, map[game.Position]game.Outcome{}
		for _, class := range classes {
			v := wonBy(game.Outcome(rng.IntN(4)), basis.Proved.ImportedIf(rng.IntN(4) == 0))
			remember(t, a, class.Position, v)
			if all[class.Position] = v.Winner; v.Basis == basis.Proved {
				provedHere[class.Position] = v.Winner
			}
		}
		for _, class := range classes {
			want := plainMinimax(class.Position, all)
			wantBasis := basis.ProvedIf(want.IsExact())
			wantBasis = wantBasis.ImportedIf(want.IsExact() && !plainMinimax(class.Position, provedHere).IsExact())
			got, _ := a.phaseScore(class.Position, false)
			if got.Low != want.Low || got.High != want.High || got.basis != wantBasis {
				t.Fatalf("%s: got %+v, want %+v (%s)", class, got, want, wantBasis)
			}
			seen[got.basis]++
		}
	}
	if len(seen) != 3 {
		t.Errorf("the scores had only the bases %v", seen)
	}
}

func TestAProofComesBeforeRecordedGames(t *testing.T) {
	b, a, engine := gametest.Unlur(t, 6, game.Standard), new(Analyst), estimate.Config{Playouts: 100, Games: 1}
	p := slices.Collect(maps.Keys(PlayedOn(b)))[0]
	if v := must(a.Value(t.Context(), p, engine)); !v.Recorded || v.Games < 100 || v.Black+v.White != v.Games {
		t.Errorf("before the proof the value is %+v", v)
	}
	if v := must(a.Value(t.Context(), p, estimate.Config{NoModel: true, Playouts: 20, Games: 1})); v.Recorded {
		t.Errorf("another engine gets the recorded games: %+v", v)
	}
	remember(t, a, p, wonBy(game.BlackWins, basis.Imported))
	if v := must(a.Value(t.Context(), p, engine)); v.Proved != game.BlackWins || v.Basis != basis.Imported ||
		v.Games != 0 {
		t.Errorf("the value is %+v", v)
	}
	if s := must(a.Search(t.Context(), p, engine)); s.Proved != game.BlackWins || s.Basis != basis.Imported {
		t.Errorf("a search gives the winner %s (%s)", s.Proved, s.Basis)
	}
	if err := a.remember(p, wonBy(game.WhiteWins, basis.Proved)); err == nil {
		t.Error("two winners of one contract are no error")
	}
}

func TestAKnownWinOrDrawKeepsItsMove(t *testing.T) {
	for rules, winner := range map[game.Rules]game.Outcome{game.Standard: game.WhiteWins, game.NoFoul: game.Draw} {
		b, a, engine := gametest.Unlur(t, 5, rules), withoutTables(), estimate.Config{Playouts: 200}
		p, corner := contractOf(t, b, "b3,c3"), b.Cells().First() // which no engine would choose
		remember(t, a, p, Verdict{winner, corner, basis.Proved})
		if s := must(a.Search(t.Context(), p, engine)); s.Best != corner || s.Proved != winner {
			t.Errorf("%s: the best move is %s, with the winner %s", rules, b.Name(s.Best), s.Proved)
		}
		chosen := must(studyAfter(a, b, "b3 c3 pass", engine).Choose(t.Context()))
		if chosen.Move != game.Place(corner) {
			t.Errorf("%s: the choice is %+v", rules, chosen)
		}
	}
}

func TestAWhiteContractIsSafeButUnproved(t *testing.T) {
	b, a := gametest.Unlur(t, 6, game.Standard), withoutTables()
	remember(t, a, contractOf(t, b, "f6"), wonBy(game.WhiteWins, basis.Proved))
	remember(t, a, contractOf(t, b, "b2"), wonBy(game.BlackWins, basis.Proved))
	r := studyAfter(a, b, "", estimate.Config{}).Report()
	first, last := r.Moves[0], r.Moves[len(r.Moves)-1]
	if !first.Safe || first.Basis.IsExact() || last.Result != contracts.Loss || r.Position.Basis != basis.Unknown {
		t.Errorf("got %+v, %+v and %+v, want safe, loss and unknown", first, last, r.Position)
	}
}

func TestEstimatesAreTheMovers(t *testing.T) {
	// White has no stone against a black wall through the centre.
	b := gametest.Unlur(t, 5, game.Standard)
	for toMove, ahead := range map[game.Colour]bool{game.Black: true, game.White: false} {
		p := must(b.ParsePosition("e5,c3,c5,e3,e7,g3,g5", "", toMove))
		s := must(withoutTables().Study(LineAt(must(game.Resume(p))), estimate.Config{Playouts: 256 * p.Empty().Len()}))
		must(s.Analyse(t.Context()))
		for _, v := range s.Report().Moves {
			if e := v.Estimate; e == nil || e.Visits == 0 || e.Chance > 0.5 != ahead || v.Basis != basis.Estimated {
				t.Fatalf("%s to move: %+v, %+v", toMove, v, e)
			}
		}
	}
}

func estimateOf(b *game.Board, move string, chance float64) estimate.Option {
	return estimate.Option{Move: must(b.ParseMove(move)), Chance: chance, Basis: basis.Estimated}
}

func TestAdviceKeepsToTheLineAmongEqualMoves(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	for chance, want := range map[float64]string{0.48: "f8", 0.3: "f7"} {
		s := studyAfter(withoutTables(), b, "b3 c5 d2 f6 pass", estimate.Config{})
		s.expected = must(b.ParseMove("f8"))
		s.believe([]estimate.Option{estimateOf(b, "f7", 0.5), estimateOf(b, "f8", chance)})
		if got := b.MoveName(s.Report().Moves[0].Move); got != want {
			t.Errorf("with f8 at %v the advice is %s, want %s", chance, got, want)
		}
	}
}

func TestAnEstimateThatDoubtsAProvedWinIsWithheld(t *testing.T) {
	b, a := gametest.Unlur(t, 4, game.Standard), new(Analyst)
	won := b.Name(a.LookUp(contractOf(t, b, "d4,b3,f2")).Move)
	s := studyAfter(a, b, "d4 b3 f2 pass "+won+" a1", estimate.Config{})
	s.believe([]estimate.Option{estimateOf(b, "a2", 0.3)})
	if r := s.Report(); r.Position.Result != contracts.Win || r.Position.Note != MoveNotFound ||
		r.Moves[0].Estimate != nil {
		t.Errorf("got %+v and %+v, want a win and no estimate", r.Position, r.Moves[0])
	}
}

func TestTheFirstStoneCountsTheSwap(t *testing.T) {
	b := gametest.Hex(t, 7, 7)
	s := studyAfter(withoutTables(), b, "", estimate.Config{Playouts: firstPlayouts})
	if err := s.record(b.Start().Play(b.Centre()), wonBy(game.BlackWins, basis.Proved)); err != nil {
		t.Fatal(err)
	}
	must(s.Analyse(t.Context()))
	r := s.Report()
	best, centre := r.Moves[0], r.Moves[len(r.Moves)-1]
	if best.Estimate.Chance > 0.5 || centre.Move.Cell() != b.Centre() || centre.Result != contracts.Loss ||
		r.Position.Result != contracts.Undecided {
		t.Errorf("got %+v, %+v and %+v", best.Estimate, centre, r.Position)
	}
}

func TestGamesOverruleASearchOnWhetherToPass(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	passes := func(stones string, low, high float64) bool {
		s := studyAfter(withoutTables(), b, stones, estimate.Config{Playouts: 100})
		s.UseGames(panel.Score{Games: 50, Mean: (low + high) / 2, Low: low, High: high, Basis: basis.Estimated})
		return must(s.Suggest(t.Context())).Move == game.Pass
	}
	const strong, weak = "d4 d6 f4 f6 f8 h4 h6", "b2"
	if !passes(strong, 0, 1) || passes(weak, 0, 1) {
		t.Fatal("the search misjudges the contracts")
	}
	if passes(strong, 0.1, 0.2) || !passes(weak, 0.8, 0.9) {
		t.Error("the advice goes against the games")
	}
}

// Side 3 is won by one seat, whatever the other tries in the contract.
func TestChooseIsExactInATinyContract(t *testing.T) {
	b, a, judge := gametest.Unlur(t, 3, game.Standard), withoutTables(), newSolver(t)
	a.Solver = newSolver(t)
	var wins func(g game.Game, engine game.Seat) bool
	wins = func(g game.Game, engine game.Seat) bool {
		if !g.InContract() {
			colour, _ := must(judge.Solve(t.Context(), g.Position())).Winner.Winner()
			return g.SeatOf(colour) == engine
		}
		moves := LineAt(g).LegalMoves()
		if g.SeatToMove() == engine {
			moves = []game.Move{must(must(a.Study(LineAt(g), estimate.Config{Playouts: 20})).Choose(t.Context())).Move}
		}
		return !slices.ContainsFunc(moves, func(m game.Move) bool {
			next := g
			return next.Play(m) != nil || !wins(next, engine)
		})
	}
	if !wins(game.NewGame(b), game.FirstSeat) || wins(game.NewGame(b), game.SecondSeat) {
		t.Error("the engine must always win as the first seat, and not as the second")
	}
}

func TestOffTheClockTheProverTriesOnlyThePass(t *testing.T) {
	b, a, alone := gametest.Unlur(t, 4, game.NoFoul), withoutTables(), newSolver(t)
	a.Solver = newSolver(t)
	must(studyAfter(a, b, "", estimate.Config{Playouts: 100, Timeout: 15 * time.Second}).Choose(t.Context()))
	pass := must(alone.Solve(t.Context(), b.Start()))
	if v := a.LookUp(b.Start()); v.Winner != pass.Winner || a.Solver.Nodes() != alone.Nodes() {
		t.Errorf("after %d nodes the pass is %+v, and its proof takes %d", a.Solver.Nodes(), v, alone.Nodes())
	}
}

func TestOnAClockASureWinGoesToTheProver(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	won := must(b.ParsePosition("a6,b6,c6,d4,d6,d8,e6,e8,f3,f4,f5,f6,f7,f8,f9,g2,g6,g9,h3,h7,h9,i2,i4,i5,i6,i7,i8",
		"a5,b5,c5,c7,d2,d5,d7,e2,e3,e4,e5,e7,f2,g1,g3,g4,g5,g7,g8,h1,h2,h5,h6,h8,i1", game.Black))
	won.Stones[game.White] = won.Stones[game.White].Minus(gametest.Cells(t, b, "d2,e2,e3"))
	if worthProving(won) {
		t.Fatal("the prover would get the position anyway")
	}
	a := withoutTables()
	a.Solver = newSolver(t)
	study := func(p game.Position, playouts int) *Study {
		engine := estimate.Config{Timeout: time.Hour, Playouts: playouts, Threads: 1}
		return must(a.Study(LineAt(must(game.Resume(p))), engine))
	}
	if chosen := must(study(won, 100).Choose(t.Context())); chosen.Basis.IsExact() || a.Solver.Nodes() > 0 {
		t.Errorf("with a budget of playouts the prover ran: %+v", chosen)
	}
	if study(contractOf(t, b, "b3,d4,d5,e4"), 0).engineIsSureToWin(t.Context()) {
		t.Error("the engine is sure of an even game")
	}
	chosen := must(study(won, 0).Choose(t.Context()))
	after := must(newSolver(t).Solve(t.Context(), won.Play(chosen.Move.Cell())))
	if chosen.Basis != basis.Proved || after.Winner != game.BlackWins {
		t.Errorf("the choice is %+v, after which the winner is %s", chosen, after.Winner)
	}
}
