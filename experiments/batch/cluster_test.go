package batch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/proof"
)

func onServer(address string) Options {
	return Options{Server: &Server{URL: address, Queue: DefaultQueue}, Memory: 16 << 20}
}

func realWorker(t *testing.T) *worker { return newWorker(Worker{Name: "real", Solver: newSolver(t)}) }

// certify proves a position on a cluster, and returns what the checker says of its certificate.
func certify(t *testing.T, opts Options, p game.Position) (report proof.Report, err error) {
	opts.Parts = t.TempDir()
	err = WithCluster(t.Context(), opts, func(ctx context.Context, c *Cluster) error {
		r, err := c.Solve(ctx, p)
		var file bytes.Buffer
		claim := proof.Claim{Start: p, Winner: r.Winner}
		if err = errors.Join(err, c.WriteProof(ctx, &file, claim, []game.Position{p})); err == nil {
			report, err = proof.Verify(ctx, &file)
		}
		return err
	})
	return report, err
}

func TestAClusterWritesACertificateWithinTheServersLimits(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ config, logs string }{
		"no limits":             {"jetstream {}", ""},
		"small messages":        {"jetstream {}\nmax_payload: 1024", ""},
		"small requests":        {"jetstream { limits { max_request_batch: 2 } }", ""},
		"a small account":       {account("max_file: 10MB"), ""},
		"one consumer a stream": {account("max_consumers: 1"), "does without the others' lemmas"},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "small messages" {
				gametest.SkipIfShort(t)
			}
			t.Parallel()
			address, logged := serve(t, c.config), newLines()
			var stops []func() error
			for range 2 {
				w := realWorker(t)
				w.Log = logged.log
				stops = append(stops, inBackground(t, w, mustConnect(t, address)))
			}
			report, err := certify(t, onServer(address), gametest.Contract(t, 4, "b2"))
			must(t, errors.Join(err, stops[0](), stops[1]()))
			if report.Winner != game.WhiteWins || report.Format != 4 || report.Sections < 3 {
				t.Errorf("got %+v, %v", report, err)
			}
			for len(logged) > 0 {
				if line := <-logged; c.logs == "" || !strings.Contains(line, c.logs) {
					t.Errorf("logged %q", line)
				}
			}
		})
	}
}

func TestAnswersThatTheCheckerRejectsEndTheRun(t *testing.T) {
	t.Parallel()
	address, w, logged := serve(t, "jetstream {}"), realWorker(t), newLines()
	honest := w.step
	w.step = func(ctx context.Context, task []byte, news [][]byte) ([]byte, error) {
		answer, err := honest(ctx, task, news)
		return append(answer, 0), err
	}
	stop, opts := inBackground(t, w, mustConnect(t, address)), onServer(address)
	opts.Log = logged.log
	_, err := certify(t, opts, gametest.Contract(t, 4, "b2"))
	if err == nil || !strings.Contains(err.Error(), `were rejected, the last from worker "real"`) ||
		len(logged) != mostRejections-1 {
		t.Errorf("got %v after %d lines", err, len(logged))
	}
	if err := stop(); err != nil {
		t.Error(err)
	}
}

func TestAProofThatIsGivenUpStopsItsWorker(t *testing.T) {
	started, stopped := make(chan bool), make(chan bool)
	w := realWorker(t)
	w.step = func(ctx context.Context, _ []byte, _ [][]byte) ([]byte, error) {
		close(started)
		<-ctx.Done()
		close(stopped)
		return nil, nil
	}
	address := serve(t, "jetstream {}")
	stop := inBackground(t, w, mustConnect(t, address))
	err := WithCluster(t.Context(), onServer(address), func(ctx context.Context, c *Cluster) error {
		ctx, cancel := context.WithCancel(ctx)
		go func() { <-started; cancel() }()
		r, err := c.Solve(ctx, gametest.Contract(t, 5, "e5"))
		if <-stopped; r.Winner != game.Unknown {
			t.Errorf("got %s", r.Winner)
		}
		return err
	})
	if err = errors.Join(err, stop()); err != nil {
		t.Error(err)
	}
}

func TestAClusterGoesOnFromTheQueueAndLeavesABatchAlone(t *testing.T) {
	address, p := serve(t, "jetstream {}"), gametest.Contract(t, 3, "c3")
	q := mustConnect(t, address)
	leaveAnswer(t, q, newSolver(t), "w", gametest.Contract(t, 3, "b2"), time.Hour)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	run := func(opts Options, ending error) (r solver.Result) {
		err := WithCluster(ctx, opts, func(ctx context.Context, c *Cluster) (err error) {
			r, err = c.Solve(ctx, p)
			return cmp.Or(err, ending)
		})
		if !errors.Is(err, ending) || r.Winner != game.WhiteWins {
			t.Fatalf("got %+v, %v", r, err)
		}
		return r
	}
	working, failure := onServer(address), errors.New("the result could not be saved")
	working.Worker = &Worker{Solver: newSolver(t)}
	run(working, failure)
	run(onServer(address), failure) // With no worker, it has only the answers in the queue.
	working.Fresh, working.Worker.Solver = true, newSolver(t)
	if run(working, nil).Nodes == 0 {
		t.Error("a fresh run has used the answers of an earlier one")
	}
	answers, err := q.js.Stream(t.Context(), q.stream(answersStream))
	must(t, err)
	_, err = answers.GetLastMsgForSubject(ctx, q.subject("root"))
	if err != nil || answers.CachedInfo().State.Msgs != 1 {
		t.Errorf("%d answers are left, want the batch's alone: %v", answers.CachedInfo().State.Msgs, err)
	}
}

func TestABatchSplitsWhatOutlastsItsBudget(t *testing.T) {
	gametest.SkipIfShort(t)
	s := newSolver(t)
	for _, rules := range []string{"standard", "no-foul", "first-shape"} {
		jobs := mustJobs(t, "unlur,3,"+rules+",1,50ms,20")
		outlasted := func(game.Position) (Finding, bool) { return Finding{Budget: jobs[0].Budget}, true }
		opts := Options{Memory: 16 << 20, Lease: time.Hour, Earlier: outlasted}
		rows, err := coordinate(t.Context(), mustEmbed(t, ""), jobs, opts, newTestWorker(t))
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			if want := mustSolve(t, s, row.Position).Winner; row.Winner != want {
				t.Errorf("%s: got %s, want %s", row.Position, row.Winner, want)
			}
		}
	}
}

func TestAClusterListsTheWinningMoves(t *testing.T) {
	gametest.SkipIfShort(t)
	s, p := newSolver(t), gametest.Contract(t, 3, "b2,c3")
	want, err := s.SolveMoves(t.Context(), p)
	opts := Options{Worker: &Worker{Solver: newSolver(t)}, Memory: 16 << 20}
	err = errors.Join(err, WithCluster(t.Context(), opts, func(ctx context.Context, c *Cluster) error {
		got, err := c.SolveMoves(ctx, p)
		if got.WinningMoves != want.WinningMoves || got.WinningMoves.IsEmpty() || !got.UnknownMoves.IsEmpty() {
			t.Errorf("got %+v, want %+v", got, want)
		}
		return err
	}))
	if err != nil {
		t.Error(err)
	}
}
