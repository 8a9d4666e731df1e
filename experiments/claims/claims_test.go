package claims

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/graph/fill"
	"unlur/graph/topology"
	"unlur/solver"
)

func testLab(t *testing.T) *lab {
	t.Helper()
	s, err := solver.New(solver.Config{Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	config := DefaultConfig()
	config.Library = &fairness.Library{Solver: s}
	l, err := newLab(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func expect(t *testing.T, l *lab, id string, verdict Verdict, evidence string) {
	t.Helper()
	chosen, err := Select(id)
	if err != nil {
		t.Fatal(err)
	}
	if f := l.test(chosen[0]); l.err != nil || f.Verdict != verdict || !strings.Contains(f.Evidence, evidence) {
		t.Errorf("%s is %s (error %v), want %s with %q: %s", id, f.Verdict, l.err, verdict, evidence, f.Evidence)
	}
}

func TestEveryClaimIsListed(t *testing.T) {
	var got, want []string
	for _, c := range All() {
		got = append(got, c.ID)
	}
	for i := range 21 {
		want = append(want, fmt.Sprint("U", i+1))
	}
	for i := range 8 {
		want = append(want, fmt.Sprint("H", i+1))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestQuickExactClaims(t *testing.T) {
	l := testLab(t)
	expect(t, l, "U2", Proved, "on 2, 3, 4 and 5")
	expect(t, l, "U11", Proved, "black b2,b3,c3")
	expect(t, l, "U13", NotTestable, "by definition")
	expect(t, l, "U15", Proved, "there are 9 first stones")
	expect(t, l, "H2", Refuted, "loses 2x3, 3x4 and 4x5")
	expect(t, l, "H3", Proved, "13 of 25")
	expect(t, l, "H5", Proved, "Four Corners")
}

func TestVerdictsFollowTheirExperiments(t *testing.T) {
	l := testLab(t)
	side2, side3, side6 := l.unlur(2, game.Standard), l.unlur(3, game.Standard), l.unlur(6, game.Standard)

	l.fills[side2] = fill.Verdict{Counterexample: side2.Start()}
	expect(t, l, "U1", Refuted, "has no shape: size 2")
	expect(t, l, "U3", Refuted, "has no shape: size 2")

	var survey topology.Survey
	survey.Checks[topology.Opposite] = topology.Check{Cases: 5, Example: side3.Start()}
	survey.Checks[topology.Adjacent] = topology.Check{Cases: 5, Failures: 1, Example: side3.Start()}
	l.surveys[side3], l.surveys[side6] = survey, topology.Survey{}
	expect(t, l, "U7", Proved, "has 5 unfinished")
	expect(t, l, "U8", Undecided, "has 0 unfinished")
	expect(t, l, "U9", Refuted, "counterexample")

	start := l.hex(3, 3).Start()
	l.paths = []pathCase{{position: start}, {position: start, weakest: 2, total: 2, wins: [2]bool{game.Black: true}}}
	expect(t, l, "H6", Refuted, "Black loses 1 of them")
	expect(t, l, "H7", Refuted, "1 are better")

	l.confirmed = func(*game.Board) []atlas.Entrant { return nil }
	expect(t, l, "U21", Undecided, "has been confirmed")
}

// The table says that a lone centre stone is even. Fresh games must show that it is not.
func TestAnEvenContractNeedsFreshGames(t *testing.T) {
	l := testLab(t)
	l.Playouts = 1
	l.confirmed = func(b *game.Board) []atlas.Entrant {
		return []atlas.Entrant{{Class: contracts.Class{Position: contract(b, game.SetOf(b.Centre()))}}}
	}
	expect(t, l, "U21", Undecided, "chose f6")
}

func TestAFailedControlVoidsAVerdict(t *testing.T) {
	for _, v := range []Verdict{Supported, Contradicted} {
		if controlled(v, Supported) != v || controlled(v, Undecided) != Undecided ||
			controlled(v, Contradicted) != Undecided {
			t.Errorf("%s does not follow its control", v)
		}
	}
}

func TestAnIntervalDecidesOnlyOnOneSide(t *testing.T) {
	for _, c := range []struct {
		hits         int
		above, below Verdict
	}{
		{39, Contradicted, Supported}, {41, Undecided, Undecided}, {59, Undecided, Undecided},
		{61, Supported, Contradicted},
	} {
		if i := share(c.hits, 100); i.above(0.5) != c.above || i.below(0.5) != c.below {
			t.Errorf("%s: above a half is %s, and below %s", i, i.above(0.5), i.below(0.5))
		}
	}
	if weakest(Proved, Supported) != Supported || weakest(Supported, Undecided) != Undecided ||
		weakest(Undecided, Contradicted) != Contradicted || weakest(Supported, Contradicted) != Partly {
		t.Error("a claim is surer than its least sure part")
	}
}

func TestSamplesDoNotDependOnThreads(t *testing.T) {
	var got [2]interval
	for i := range got {
		l := testLab(t)
		l.rng, l.Library.Parallel, l.Playouts = l.stream("test"), 1+3*i, 20
		b := l.unlur(4, game.Standard)
		got[i] = l.selfPlay(20, l.Playouts, func(rng *rand.Rand) game.Position {
			return contract(b, game.SetOf(blocks(rng, b, 3)...))
		})
	}
	if got[0] != got[1] || got[0].value == 0 || got[0].value == 1 {
		t.Errorf("got %s", got)
	}
}

func TestEveryExperimentStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	config := testLab(t).Config
	for _, c := range All() {
		for f, err := range Test(ctx, []Claim{c}, config) {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s: %s, error %v", c.ID, f.Verdict, err)
			}
		}
	}
}
