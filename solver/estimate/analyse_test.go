package estimate

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func analyseMoves(t testing.TB, b *game.Board, moves string, config Config) []Option {
	t.Helper()
	g, err := game.Replay(b, moves)
	if err != nil {
		t.Fatal(err)
	}
	options, err := Analyse(t.Context(), g, config)
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func optionOf(options []Option, m game.Move) Option {
	return options[slices.IndexFunc(options, func(o Option) bool { return o.Move == m })]
}

func TestWhatAnalyseCallsProvedAgreesWithPlain(t *testing.T) {
	plain, s, ctx := newSolver(t, solver.Plain), newSolver(t, solver.DFPN), t.Context()
	configs := []Config{
		{Playouts: 4000}, {Playouts: 100, Solver: s}, {Playouts: 2000, NoModel: true},
	}
	for _, b := range []*game.Board{
		gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 3, game.NoFoul), gametest.Hex(t, 4, 4),
	} {
		for i, config := range configs {
			proved := 0
			gametest.CheckCases(t, 12, func(t *rapid.T) {
				p := gametest.DrawPosition(t, b, 6)
				g, _ := game.Resume(p)
				options, err := Analyse(ctx, g, config)
				if err != nil || len(options) != p.Empty().Len() {
					t.Fatalf("%s: %d options, with the error %v", p, len(options), err)
				}
				for _, o := range options {
					if !o.Basis.IsExact() {
						continue
					}
					proved++
					if r, _ := plain.Solve(ctx, p.Play(o.Move.Cell())); o.Chance != scoreOf(r.Winner, p.ToMove) {
						t.Fatalf("%s: %s is said to score %v, and the winner is %s",
							p, b.MoveName(o.Move), o.Chance, r.Winner)
					}
				}
			})
			if proved == 0 {
				t.Errorf("%s: configuration %d proved nothing", b, i)
			}
		}
	}
}

func TestAPassIsWorthWhatThePositionAfterItIs(t *testing.T) {
	b, config := gametest.Unlur(t, 5, game.Standard), Config{Playouts: 60_000}
	options := analyseMoves(t, b, "e5 c3 g3", config)
	after := analyseMoves(t, b, "e5 c3 g3 pass", config)
	pass := optionOf(options, game.Pass)
	if math.Abs(pass.Chance-(1-after[0].Chance)) > 0.08 || len(options) != b.Interior().Len()-3+1 {
		t.Errorf("of %d options the pass has %.2f, and White then has %.2f", len(options), pass.Chance, after[0].Chance)
	}
	for _, o := range options {
		g, _ := game.Replay(b, "e5 c3 g3")
		_, err := g.PlayAll(append([]game.Move{o.Move}, o.Line...))
		if err != nil || o.Low > o.Chance || o.High < o.Chance || o.Visits == 0 {
			t.Errorf("%s: %+v: %v", b.MoveName(o.Move), o, err)
		}
	}
}

func TestAStoneThatMakesBlackTheFavouriteIsBad(t *testing.T) {
	options := analyseMoves(t, gametest.Unlur(t, 5, game.Standard), "e5 c3 g3 c5 g5 e3 e7", Config{Playouts: 5000})
	if options[0].Move != game.Pass || options[0].Chance < 0.7 || options[1].Chance > 0.3 {
		t.Errorf("after seven central stones the best two are %+v", options[:2])
	}
}

func TestAnalyseIsTheSameOnAnyThreads(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	with := func(threads int, seed uint64) string { // as text, in which two NaNs are equal
		return fmt.Sprint(analyseMoves(t, b, "d4 b2", Config{Playouts: 8000, Threads: threads, Seed: seed}))
	}
	if with(1, 1) != with(3, 1) || with(1, 1) == with(1, 2) {
		t.Error("the options must depend on the seed, and not on the threads")
	}
}

func TestEachRuleSetNamesItsEngine(t *testing.T) {
	network := BuiltIn(game.Unlur).Name()
	for rules, want := range map[game.Rules]string{
		game.Standard: network, game.OpenBorder: network, game.NoFoul: PlayoutEngine, game.FirstShape: PlayoutEngine,
	} {
		a, err := Search(t.Context(), gametest.Unlur(t, 4, rules).Start(), Config{Playouts: 1})
		if err != nil || a.Engine != want {
			t.Errorf("%s: the engine is %q, with the error %v", rules, a.Engine, err)
		}
	}
	if _, err := Search(t.Context(), gametest.Hex(t, 4, 4).Start(), Config{Model: BuiltIn(game.Unlur)}); err == nil {
		t.Error("a network for Unlur plays Hex")
	}
}

func TestTheNetworksGamesDiffer(t *testing.T) {
	b := gametest.Unlur(t, 5, game.Standard)
	p, _ := b.Contract(gametest.Cells(t, b, "e5,c3,g3"))
	if e, err := SelfPlay(t.Context(), p, Config{Games: 10, Playouts: 200}); err != nil || e.Distinct < 9 {
		t.Errorf("%+v, with the error %v", e, err)
	}
}

func TestAMemoryKeepsTheSearchOfItsBoard(t *testing.T) {
	config := Config{Playouts: 2000, Memory: new(Memory)}
	evaluationsAfter := func(p game.Position) int {
		a, err := Search(t.Context(), p, config)
		if err != nil || !p.Empty().Has(a.Best) || a.Playouts != config.Playouts {
			t.Fatalf("%s: %d playouts, with the error %v", p, a.Playouts, err)
		}
		return config.Memory.tree.search.Evaluations()
	}
	b := gametest.Unlur(t, 5, game.Standard)
	first, second := evaluationsAfter(b.Start()), evaluationsAfter(b.Start().Play(b.Centre()))
	elsewhere := evaluationsAfter(gametest.Unlur(t, 4, game.Standard).Start())
	if second < 2*first-2 || elsewhere != first {
		t.Errorf("the memory holds %d, then %d, and on another board %d evaluations", first, second, elsewhere)
	}
}
