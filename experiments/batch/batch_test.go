package batch

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/split"
	"unlur/tt"
)

func mustEmbed(t *testing.T, dir string) *queue {
	t.Helper()
	q, err := embed(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(q.close)
	return q
}

// newTestWorker returns a worker with a solver of its own, which calls before at the start of each task.
func newTestWorker(t testing.TB, before ...func()) *worker {
	w := newWorker(Worker{Name: "test", Solver: newSolver(t), Slots: 2})
	w.step = func(ctx context.Context, task []byte, news [][]byte) ([]byte, error) {
		for _, f := range before {
			f()
		}
		return w.Solver.Step(ctx, task, news)
	}
	return w
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// leaveAnswer puts in the queue what a solver answers to a root step, as if its coordinator had died.
func leaveAnswer(t *testing.T, q *queue, s *solver.Solver, worker string, p game.Position, limit time.Duration) {
	t.Helper()
	task := split.RootStep(p, limit)
	answer, err := s.Step(t.Context(), task.Message, nil)
	must(t, err)
	leaveMessages(t, q, q.piecesOf(answer, task.ID, worker)...)
}

func leaveMessages(t *testing.T, q *queue, messages ...*nats.Msg) {
	t.Helper()
	_, err := q.create(t.Context(), time.Second)
	must(t, err)
	for _, m := range messages {
		_, err = q.js.PublishMsg(t.Context(), m)
		must(t, err)
	}
}

func mustStore(t *testing.T) *tt.Store {
	store, err := tt.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// solverWithImport returns a solver whose store says that Black wins p, in which White is to move.
func solverWithImport(t *testing.T, p game.Position) *solver.Solver {
	store := mustStore(t)
	store.Put(p, tt.Record{Winner: game.BlackWins, Move: game.NoCell, Zone: p.Board.Cells(), Basis: basis.Imported})
	s, err := solver.New(solver.Config{Memory: 4 << 20, Store: store})
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestTwoAnswersThatDisagreeStopTheRun(t *testing.T) {
	q, jobs, p := mustEmbed(t, ""), mustJobs(t, side3), gametest.Contract(t, 3, "c3")
	leaveAnswer(t, q, newSolver(t), "north", p, time.Hour)
	leaveAnswer(t, q, solverWithImport(t, p), "south", p, time.Hour)
	_, err := coordinate(t.Context(), q, jobs, Options{}, newTestWorker(t))
	const want = `white by worker "north", and black by worker "south" (imported)`
	if !errors.Is(err, tt.ErrConflict) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
	if _, err := coordinate(t.Context(), q, jobs, Options{Fresh: true}, newTestWorker(t)); err != nil {
		t.Errorf("after a fresh start: %v", err)
	}
}

func TestRepeatedAnswersCountOnceAndSurviveARestart(t *testing.T) {
	dir, p := t.TempDir(), gametest.Contract(t, 3, "c3")
	first, s := mustEmbed(t, dir), newSolver(t)
	leaveAnswer(t, first, s, "w", p, time.Hour)
	nodes := s.Nodes()
	leaveMessages(t, first, &nats.Msg{Subject: first.subject("root"), Data: []byte("not an answer")})
	leaveAnswer(t, first, newSolver(t), "w", p, time.Hour)
	first.close()

	var tasks atomic.Int32
	jobs, logged := mustJobs(t, "unlur,3,standard,1,1h,0"), newLines()
	opts := Options{Lease: time.Hour, Log: logged.log, Earlier: lastRoundOnly}
	rows, err := coordinate(t.Context(), mustEmbed(t, dir), jobs, opts, newTestWorker(t, func() { tasks.Add(1) }))
	must(t, err)
	if r := rows[1]; r.Position != p || r.Winner != game.WhiteWins || r.Nodes != nodes || r.Basis != basis.Proved {
		t.Errorf("got %+v, want %d nodes", r, nodes)
	}
	if tasks.Load() != 1 || len(logged) != 1 {
		t.Errorf("worked on %d tasks and logged %d lines", tasks.Load(), len(logged))
	}
}

// lastRoundOnly leaves one round to a job with a budget of an hour, so that no task runs out of time on a busy machine.
func lastRoundOnly(game.Position) (Finding, bool) {
	return Finding{Move: game.NoCell, Budget: time.Hour / 2}, true
}

func TestTrimmingKeepsTheAnswersToRootSteps(t *testing.T) {
	q := mustEmbed(t, "")
	leaveAnswer(t, q, newSolver(t), "w", gametest.Contract(t, 5, "e5"), time.Nanosecond)
	leaveMessages(t, q, &nats.Msg{Subject: q.subject("step")}, &nats.Msg{Subject: q.subject("step")})
	c, err := newCoordinator(q, Options{Store: mustStore(t)})
	must(t, err)
	defer c.proofs.close()
	c.trimmed, c.read.Sequence = time.Time{}, 2
	must(t, errors.Join(c.createStreams(t.Context()), c.trim(t.Context())))
	info, err := c.answers.Info(t.Context(), jetstream.WithSubjectFilter(">"))
	must(t, err)
	if left := info.State.Subjects; left[q.subject("root")] != 1 || left[q.subject("step")] != 1 {
		t.Errorf("left %v, want the root step's answer and the one that was not read", left)
	}
}

func TestNewerStateIsRefused(t *testing.T) {
	q, jobs := mustEmbed(t, ""), mustJobs(t, side3)
	leaveMessages(t, q, q.piecesOf([]byte{99}, "a", "w")...)
	if _, err := coordinate(t.Context(), q, jobs, Options{}, nil); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer answer gives %v", err)
	}
	leaveMessages(t, q, &nats.Msg{Subject: q.subject("task", "a"), Data: []byte(`{"format":5,"step":[[]]}`)})
	if err := newTestWorker(t).work(t.Context(), q); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer task gives a worker %v", err)
	}
	tasks, err := q.js.Stream(t.Context(), q.stream(tasksStream))
	must(t, err)
	config := tasks.CachedInfo().Config
	config.Metadata[formatKey] = "5"
	_, err = q.js.UpdateStream(t.Context(), config)
	must(t, errors.Join(err, tasks.Purge(t.Context())))
	if err := newTestWorker(t).work(t.Context(), q); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer stream gives a worker %v", err)
	}
}

func TestALostTaskIsSentAgain(t *testing.T) {
	q, done := mustEmbed(t, ""), make(chan error)
	s, err := q.create(t.Context(), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	jobs := mustJobs(t, onePosition)
	go func() {
		_, err := coordinate(t.Context(), q, jobs, Options{Lease: time.Hour}, nil)
		done <- err
	}()
	lost, err := s.workers.Next(jetstream.FetchMaxWait(time.Minute))
	if err != nil || lost.DoubleAck(t.Context()) != nil {
		t.Fatal("no task to lose:", err)
	}
	_, err = coordinate(t.Context(), q, jobs, Options{}, nil)
	if err == nil || !strings.Contains(err.Error(), "another batch is running") {
		t.Errorf("a second coordinator gets %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() { done <- newTestWorker(t).work(ctx, q) }()
	err = <-done
	cancel()
	if err = errors.Join(err, <-done); err != nil {
		t.Error(err)
	}
}

func TestErrorsKeepSecretsOut(t *testing.T) {
	got := withoutSecrets(`nats://ann:p@ss@hub:4222,token@spoke "tls://a:b@c"`)
	if got != `nats://hub:4222,spoke "tls://c"` {
		t.Error(got)
	}
}

func TestRunRefusesWhatCouldNeverFinish(t *testing.T) {
	job := mustJobs(t, "unlur,2,standard,all,1s,0")[0]
	worker := &Worker{Solver: newSolver(t)}
	for want, c := range map[string]struct {
		jobs   []Job
		worker *Worker
	}{
		"job 2 repeats positions of job 1": {[]Job{job, job}, worker},
		"needs a board and a budget":       {[]Job{{Board: job.Board}}, worker},
		"needs a worker":                   {[]Job{job}, nil},
		"needs a solver":                   {[]Job{job}, &Worker{}},
	} {
		err := Run(t.Context(), c.jobs, Options{Worker: c.worker}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadingJobsStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := ReadJobs(ctx, strings.NewReader("size,rules,stones,budget\n4,open-border,5,1s"))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzReadJobs(f *testing.F) {
	f.Add("game,size,rules,stones,budget,split\nunlur,3,standard,0-2,1m,1\nhex,3x2,,all,5,\n")
	f.Fuzz(func(t *testing.T, text string) {
		jobs, _ := ReadJobs(t.Context(), strings.NewReader(text))
		for _, j := range jobs {
			if first := j.nextBudget(0); first <= 0 || first > j.Budget || j.Positions > maxPositions {
				t.Errorf("%+v starts with a budget of %s", j, first)
			}
		}
	})
}
