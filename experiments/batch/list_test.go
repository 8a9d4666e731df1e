package batch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/split"
	"unlur/tt"
)

func mustJobs(t testing.TB, rows string) []Job {
	t.Helper()
	jobs, err := ReadJobs(t.Context(), strings.NewReader("game,size,rules,stones,budget,split\n"+rows))
	if err != nil {
		t.Fatal(err)
	}
	return jobs
}

func newSolver(t testing.TB) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Memory: 4 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func mustSolve(t *testing.T, s *solver.Solver, p game.Position) solver.Result {
	t.Helper()
	r, err := s.Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mustList(t *testing.T, rows string, store *tt.Store) *list {
	t.Helper()
	proofs, err := newProofs(Options{Store: store, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = proofs.close() })
	l, err := newList(t.Context(), mustJobs(t, rows), Options{Store: store}, proofs)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestBudgetsRiseInRoundsAndThenGiveUp(t *testing.T) {
	tr := mustList(t, "unlur,3,standard,1,2s,0", nil)
	var got []string
	for k, ok := tr.next(); ok; k, ok = tr.next() {
		p := k.item.position
		got = append(got, p.Board.FormatCells(p.Stones[game.Black])+" "+k.budget.String())
		if err := tr.apply(split.RootResult{Position: p, Time: k.budget, Move: game.NoCell}, "w"); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"b2 125ms", "c3 125ms", "b2 500ms", "c3 500ms", "b2 2s", "c3 2s"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if rows := tr.rows(); tr.open != 0 || rows[0].Winner != game.Unknown || rows[1].Winner != game.Unknown {
		t.Errorf("%d open, rows %v", tr.open, rows)
	}
}

func TestAListSpendsNoEffortThatAnEarlierRunHasSpent(t *testing.T) {
	for _, c := range []struct {
		earlier Finding
		next    string
	}{
		{Finding{Budget: 125 * time.Millisecond}, "500ms"},
		{Finding{Budget: time.Second, Split: 5}, "2s"},
		{Finding{Budget: 2 * time.Second, Split: 1}, "split"},
		{Finding{Budget: 2 * time.Second, Split: 2}, "nothing"},
		{Finding{Winner: game.WhiteWins, Basis: basis.Proved}, "nothing"},
	} {
		opts := Options{Earlier: func(game.Position) (Finding, bool) { return c.earlier, true }}
		l, err := newList(t.Context(), mustJobs(t, "unlur,3,standard,0,2s,2"), opts, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := "nothing"
		if k, ok := l.next(); ok {
			got = k.budget.String()
		} else if len(l.toSplit) > 0 {
			got = "split"
		}
		if got != c.next || (got == "nothing") != (l.open == 0) {
			t.Errorf("after %+v: %s with %d open, want %s", c.earlier, got, l.open, c.next)
		}
	}
}
