package batch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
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

func newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Memory: 16 << 20})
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
		got = append(got, k.item.position.Board.FormatCells(k.item.position.Stones[game.Black])+" "+k.budget.String())
		if err := tr.apply(answer{task: k.task(), move: game.NoCell}); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"b2 125ms", "c3 125ms", "b2 500ms", "c3 500ms", "b2 2s", "c3 2s"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if rows := tr.rows(); tr.open != 0 || rows[0].Winner != game.Unknown || rows[1].Winner != game.Unknown {
		t.Errorf("%d open, rows %v", tr.open, rows)
	}
}

// The queue of format 1 holds answers for the replies of a position that was split.
func TestAnImportedAnswerForAReplyMarksWhatFollowsFromIt(t *testing.T) {
	store, err := tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	const rows = "unlur,5,standard,0,1h,1"
	q, jobs := mustEmbed(t, ""), mustJobs(t, rows)
	start := jobs[0].Board.Start()
	reply := answer{task: task{start.Play(start.Board.Centre()), jobs[0].Budget}, winner: game.WhiteWins, move: game.NoCell, basis: basis.Imported}.message()
	if reply.Format == format {
		t.Error("a coordinator of the first format would take the answer for a proof")
	}
	leaveAnswers(t, q, answer{task: task{start, jobs[0].Budget}, move: game.NoCell}.message().encode(), reply.encode())
	got, err := coordinate(t.Context(), q, jobs, Options{Store: store, Memory: 16 << 20}, realWorker(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range slices.Concat(got, mustList(t, rows, store).rows()) {
		if row.Winner != game.WhiteWins || row.BestMove != start.Board.Centre() || !row.Basis.IsImported() {
			t.Errorf("got %+v", row.Result)
		}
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
