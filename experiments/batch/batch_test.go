package batch

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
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

// workerThat returns a worker that answers at once, whatever its budget.
func workerThat(winner func(game.Position) game.Outcome) *worker {
	return &worker{Worker: Worker{Name: "test", Slots: 2}, solve: func(_ context.Context, p game.Position) (solver.Result, error) {
		return solver.Result{Winner: winner(p), BestMove: game.NoCell, Basis: basis.Proved}, nil
	}}
}

func whiteWins(game.Position) game.Outcome { return game.WhiteWins }

func leaveAnswers(t *testing.T, q *queue, answers ...[]byte) {
	t.Helper()
	_, err := q.create(t.Context(), time.Second)
	for _, data := range answers {
		if err == nil {
			_, err = q.js.Publish(t.Context(), q.subject("answer"), data)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTwoAnswersThatDisagreeStopTheRun(t *testing.T) {
	q, jobs := mustEmbed(t, ""), mustJobs(t, "unlur,3,standard,all,1s,0")
	empty := task{jobs[0].Board.Start(), time.Second}
	leaveAnswers(t, q,
		answer{empty, game.WhiteWins, game.NoCell, 1, "north", basis.Proved}.message().encode(),
		answer{empty, game.BlackWins, game.NoCell, 1, "south", basis.Proved}.message().encode())
	_, err := coordinate(t.Context(), q, jobs, Options{}, workerThat(whiteWins))
	if !errors.Is(err, tt.ErrConflict) || !strings.Contains(err.Error(), `white by worker "north", and black by worker "south"`) {
		t.Errorf("got %v", err)
	}
	if _, err := coordinate(t.Context(), q, jobs, Options{Fresh: true}, workerThat(whiteWins)); err != nil {
		t.Errorf("after a fresh start: %v", err)
	}
}

// The text pins format 1.
const storedAnswer = `{"format":1,"game":"unlur","size":"3","rules":"standard","black":"d3","white":"-","to_move":"white","budget_ns":1000000000,"winner":"white","best_move":"e3","nodes":7,"worker":"w"}`

func TestRepeatedAnswersCountOnceAndSurviveARestart(t *testing.T) {
	dir := t.TempDir()
	first := mustEmbed(t, dir)
	leaveAnswers(t, first, []byte(storedAnswer), []byte("not an answer"), []byte(storedAnswer))
	first.close()

	var solved, logged atomic.Int32
	worker := workerThat(func(game.Position) game.Outcome { solved.Add(1); return game.BlackWins })
	rows, err := coordinate(t.Context(), mustEmbed(t, dir), mustJobs(t, "unlur,3,standard,1,1s,0"), Options{Lease: time.Hour, Log: func(string) { logged.Add(1) }}, worker)
	if err != nil {
		t.Fatal(err)
	}
	if r := rows[0]; r.Winner != game.WhiteWins || r.Nodes != 7 || r.Position.Board.Name(r.BestMove) != "a1" || rows[1].Winner != game.BlackWins {
		t.Errorf("got %+v", rows)
	}
	if solved.Load() != 1 || logged.Load() == 0 {
		t.Errorf("solved %d positions and logged %d lines", solved.Load(), logged.Load())
	}
}

func TestNewerStateIsRefused(t *testing.T) {
	q, jobs := mustEmbed(t, ""), mustJobs(t, "unlur,3,standard,1,1s,0")
	leaveAnswers(t, q, []byte(`{"format":4,"black":["d3"]}`))
	if _, err := coordinate(t.Context(), q, jobs, Options{}, nil); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer answer gives %v", err)
	}
	tasks, err := q.js.Stream(t.Context(), q.stream(tasksStream))
	if err != nil {
		t.Fatal(err)
	}
	config := tasks.CachedInfo().Config
	config.Metadata[formatKey] = "4"
	if _, err := q.js.UpdateStream(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	if err := workerThat(whiteWins).work(t.Context(), q); !errors.Is(err, tt.ErrNewer) {
		t.Errorf("a newer stream gives a worker %v", err)
	}
}

func TestALostTaskIsSentAgain(t *testing.T) {
	q, done := mustEmbed(t, ""), make(chan error)
	s, err := q.create(t.Context(), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	jobs := mustJobs(t, "unlur,3,standard,0,1s,0")
	go func() {
		_, err := coordinate(t.Context(), q, jobs, Options{Lease: time.Hour}, nil)
		done <- err
	}()
	lost, err := s.workers.Next(jetstream.FetchMaxWait(time.Minute))
	if err != nil || lost.DoubleAck(t.Context()) != nil {
		t.Fatal("no task to lose:", err)
	}
	if _, err := coordinate(t.Context(), q, jobs, Options{}, nil); err == nil || !strings.Contains(err.Error(), "another batch is running") {
		t.Errorf("a second coordinator gets %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() { done <- workerThat(whiteWins).work(ctx, q) }()
	err = <-done
	cancel()
	if err = errors.Join(err, <-done); err != nil {
		t.Error(err)
	}
}

func TestErrorsKeepSecretsOut(t *testing.T) {
	if got := withoutSecrets(`nats://ann:p@ss@hub:4222,token@spoke "tls://a:b@c"`); got != `nats://hub:4222,spoke "tls://c"` {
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
