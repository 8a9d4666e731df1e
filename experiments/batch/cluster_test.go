package batch

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/proof"
)

func contract(t *testing.T, side int, stones string) game.Position {
	t.Helper()
	b := gametest.Unlur(t, side, game.Standard)
	p, err := b.Contract(gametest.Cells(t, b, stones))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches too long for the race detector")
	}
}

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
		if err = errors.Join(err, c.WriteProof(ctx, &file, proof.Claim{Start: p, Winner: r.Winner}, []game.Position{p})); err == nil {
			report, err = proof.Verify(ctx, &file)
		}
		return err
	})
	return report, err
}

func TestAClusterWritesACertificateWithinTheServersLimits(t *testing.T) {
	for name, c := range map[string]struct{ config, logs string }{
		"no limits":             {"jetstream {}", ""},
		"small messages":        {"jetstream {}\nmax_payload: 1024", ""},
		"small requests":        {"jetstream { limits { max_request_batch: 2 } }", ""},
		"a small account":       {account("max_file: 10MB"), ""},
		"one consumer a stream": {account("max_consumers: 1"), "does without the others' lemmas"},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "small messages" {
				skipIfShort(t)
			}
			t.Parallel()
			address, logged := serve(t, c.config), newLines()
			var stops []func() error
			for range 2 {
				w := realWorker(t)
				w.Log = logged.log
				stops = append(stops, inBackground(t, w, mustConnect(t, address)))
			}
			report, err := certify(t, onServer(address), contract(t, 4, "b2"))
			if err = errors.Join(err, stops[0](), stops[1]()); err != nil || report.Winner != game.WhiteWins || report.Format != 3 || report.Sections < 3 {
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
	_, err := certify(t, opts, contract(t, 4, "b2"))
	if err == nil || !strings.Contains(err.Error(), `were rejected, the last from worker "real"`) || len(logged) != mostRejections-1 {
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
		r, err := c.Solve(ctx, contract(t, 5, "e5"))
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
	skipIfShort(t)
	address, p := serve(t, "jetstream {}"), contract(t, 4, "b2,d4")
	q := mustConnect(t, address)
	leaveAnswers(t, q, []byte(storedAnswer))
	// Each run has a new worker, and is stopped after the given nodes. Its steps depend too much on timing to go by.
	run := func(nodes uint64) (r solver.Result) {
		limited, cancel := context.WithCancel(t.Context())
		defer cancel()
		w, cluster := realWorker(t), new(atomic.Pointer[Cluster])
		honest := w.step
		w.step = func(ctx context.Context, task []byte, news [][]byte) ([]byte, error) {
			if c := cluster.Load(); c != nil && c.Nodes() >= nodes {
				cancel()
			}
			return honest(ctx, task, news)
		}
		stop := inBackground(t, w, mustConnect(t, address))
		err := WithCluster(t.Context(), onServer(address), func(_ context.Context, c *Cluster) (err error) {
			cluster.Store(c)
			r, err = c.Solve(limited, p)
			return err
		})
		if err = errors.Join(err, stop()); err != nil {
			t.Fatal(err)
		}
		return r
	}
	// The stop comes past half way, so that a second part which started afresh would stand out.
	// In so small a proof, what is saved depends much on where it falls.
	whole := run(math.MaxUint64)
	begun := run(12_500)
	ended := run(math.MaxUint64)
	wasteful := ended.Nodes+begun.Nodes/2 > whole.Nodes*5/4 || ended.Nodes > whole.Nodes*19/20
	if begun.Winner != game.Unknown || ended.Winner != game.WhiteWins || wasteful {
		t.Errorf("a whole run takes %d nodes, and one in two parts %d for %s and %d for %s", whole.Nodes, begun.Nodes, begun.Winner, ended.Nodes, ended.Winner)
	}
	answers, err := q.js.Stream(t.Context(), q.stream(answersStream))
	if err != nil || answers.CachedInfo().State.Msgs != 1 {
		t.Errorf("the batch's answer is gone: %v", err)
	}
}

func TestABatchSplitsWhatOutlastsItsBudget(t *testing.T) {
	skipIfShort(t)
	s := newSolver(t)
	for _, rules := range []string{"standard", "no-foul", "first-shape"} {
		w := realWorker(t)
		w.Slots = 2
		w.solve = func(context.Context, game.Position) (solver.Result, error) {
			return solver.Result{BestMove: game.NoCell}, nil
		}
		jobs := mustJobs(t, "unlur,3,"+rules+",1,50ms,20")
		rows, err := coordinate(t.Context(), mustEmbed(t, ""), jobs, Options{Memory: 16 << 20, Lease: time.Hour}, w)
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
	s, p := newSolver(t), contract(t, 3, "b2,c3")
	want, err := s.SolveMoves(t.Context(), p)
	err = errors.Join(err, WithCluster(t.Context(), Options{Worker: &Worker{Solver: newSolver(t)}, Memory: 16 << 20}, func(ctx context.Context, c *Cluster) error {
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
